export { type Contact, type ContactCandidate, contactId, FEATURE_LABELS } from "./contact.js";
export { ConvexBody, type ConvexKind } from "./convex-body.js";
export { ConvexCache } from "./convex-cache.js";
export { type PlacedConvexQueries, placedConvexQueries } from "./convex-placed.js";
export {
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
export { type DeepGuess, type DeepPenetration, deepPenetration } from "./deep.js";
export { type DyopContact, dyopChecked, dyopEstimate } from "./dyop.js";
export { type Feature, FeatureTracker, type TrackedDistance } from "./lin-canny.js";
export { reduceContacts } from "./patches.js";
export { type Triangle, type TriangleDistance, triangleDistance, trianglesIntersect } from "./triangles.js";
