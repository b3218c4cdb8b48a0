export { ConvexBody, type ConvexKind } from "./convex-body.js";
export {
  ConvexCache,
  type ConvexDistance,
  type ConvexPenetration,
  convexClosestPoint,
  convexDistance,
  convexIntersects,
  convexPenetration,
  convexRaycast,
  type SurfacePoint,
} from "./convex-queries.js";
export { box, capsule, cone, cylinder, hull, prism, sphere } from "./convex-shapes.js";
export { type Triangle, type TriangleDistance, triangleDistance, trianglesIntersect } from "./triangles.js";
