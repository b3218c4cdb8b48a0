export {
  type ApproximateOptions,
  Approximation,
  type ApproximationNode,
  type DistanceBounds,
  type OverlapBounds,
  type PlacedVolume,
  WitnessCache,
} from "@unclash/approximate";
export { type Volume, type VolumeKind, volumeMesh } from "@unclash/bv";
export { approximate, loadApproximation, saveApproximation } from "./approximate.js";
export { type BoundsOptions, distanceBounds, overlapBounds } from "./bounds.js";
export { type Collider, type Colliders, toColliders } from "./colliders.js";
export { type BoundedContact, type ContactBounds, type ContactBoundsOptions, contactBounds } from "./contacts.js";
