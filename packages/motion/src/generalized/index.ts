export {
  type GeneralizedPenetration,
  type GeneralizedPenetrationOptions,
  generalizedPenetration,
} from "./generalized.js";
export type { ScrewMotion } from "./screws.js";
export { classifySpatialCell, type SpatialCell } from "./spatial-cell.js";
