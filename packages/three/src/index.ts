export { HierarchyHelper } from "./helpers/hierarchy.js";
export { PenetrationHelper } from "./helpers/penetration.js";
export { ContactsHelper, DistanceHelper } from "./helpers/points.js";
export { type Penetration, type PenetrationOptions, penetration } from "./penetration.js";
export type { Part } from "./piece.js";
export {
  type Contact,
  contacts,
  type Distance,
  distance,
  intersectingParts,
  intersects,
  type PartPair,
} from "./proximity.js";
export { worldMesh } from "./union.js";
