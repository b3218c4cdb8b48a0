export type { RaycastOptions } from "@unclash/narrowphase";
export type { BatchOptions } from "./batch.js";
export { type BroadPhase, createBroadPhase, type PairFilter } from "./broad-phase.js";
export { intersectingPairs } from "./intersecting-pairs.js";
export { type Distance, distance, intersects, isClear } from "./pair.js";
export { distanceBatch, intersectsBatch, isClearBatch } from "./pair-batches.js";
export { type ClosestPoint, closestPoint, containsPoint, type RayHit, raycast, signedDistance } from "./probe.js";
export {
  createTraversal,
  TRAVERSALS,
  type Traversal,
  type TraversalMethod,
  type TraversalOptions,
} from "./traversals.js";
