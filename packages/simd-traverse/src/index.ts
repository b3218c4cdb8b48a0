export { type BatchOptions, type BatchQuery, runBatch } from "./batch.js";
export { BroadPhase, type PairFilter } from "./broad-phase.js";
export { type FeatureContacts, featureContacts } from "./contacts.js";
export { bodyIntersectingPairs, bodyProbes, bodyTreeQueries } from "./convex-mesh.js";
export { bodyPairQueries, type ConvexQueries, type Operand } from "./convex-queries.js";
export { type Distance, distance, intersectingPairs, intersects, isClear } from "./pair.js";
export { distanceBatch, intersectsBatch, isClearBatch } from "./pair-batches.js";
export {
  type ClosestPoint,
  closestPoint,
  containsPoint,
  type Probes,
  type RaycastOptions,
  type RayHit,
  raycast,
  signedDistance,
} from "./probe.js";
export {
  createTraversal,
  TRAVERSALS,
  type Traversal,
  type TraversalMethod,
  type TraversalOptions,
} from "./traversals.js";
