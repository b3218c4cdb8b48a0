export {
  type ApproximateOptions,
  type Approximation,
  type ApproximationChild,
  type ApproximationCopy,
  type ApproximationNode,
  createWitnessCache,
  type DistanceBounds,
  type IntersectionBounds,
  type PlacedVolume,
  type WitnessCache,
} from "@unclash/approximate";
export { type Volume, type VolumeKind, volumeMesh } from "@unclash/bv";
export { approximate, loadApproximation, saveApproximation } from "./approximate.js";
export { type BoundsOptions, distanceBounds, intersectionBounds } from "./bounds.js";
export { type Collider, type Colliders, toColliders } from "./colliders.js";
export { type BoundedContact, type ContactBounds, type ContactBoundsOptions, contactBounds } from "./contacts.js";
