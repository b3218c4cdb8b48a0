export type { ConvexBody, ConvexKind } from "./convex-body.js";
export { type ConvexCache, type ConvexOptions, createConvexCache } from "./convex-cache.js";
export {
  type ConvexDistance,
  type ConvexPenetration,
  type ConvexPenetrationOptions,
  convexClosestPoint,
  convexDistance,
  convexIntersects,
  convexPenetration,
  convexRaycast,
  type RaycastOptions,
  type SurfacePoint,
} from "./convex-queries.js";
export {
  createConvexBox,
  createConvexCapsule,
  createConvexCone,
  createConvexCylinder,
  createConvexHull,
  createConvexPrism,
  createConvexSphere,
} from "./convex-shapes.js";
export { type DeepGuess, type DeepOptions, type DeepPenetration, deepPenetration } from "./deep.js";
export { type DyopContact, dyopChecked, dyopEstimate } from "./dyop.js";
export { createFeatureTracker, type Feature, type FeatureTracker, type TrackedDistance } from "./lin-canny.js";
export { type Triangle, type TriangleDistance, triangleDistance, trianglesIntersect } from "./triangles.js";
