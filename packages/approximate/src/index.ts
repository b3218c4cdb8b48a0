export type { Approximation, PlacedVolume } from "./approximation.js";
export { approximateTree } from "./build/index.js";
export type { ApproximateOptions } from "./build/options.js";
export type { ApproximationChild, ApproximationCopy, ApproximationNode } from "./node.js";
export {
  createWitnessCache,
  type DistanceBounds,
  distanceBounds,
  type IntersectionBounds,
  intersectionBounds,
  type WalkOptions,
  type WitnessCache,
} from "./queries.js";
export { loadApproximation, saveApproximation } from "./saving.js";
