export type { Dop, DopK } from "./dop.js";
export { fitDop } from "./dop-fit.js";
export { dopsMayIntersect } from "./dop-overlap.js";
export { type FitOptions, fitVolume } from "./fit.js";
export { volumeMesh } from "./form.js";
export { measureVolume } from "./measure.js";
export { type VolumeDistance, volumeDistance, volumesIntersect } from "./queries.js";
export { transformVolume } from "./transform.js";
export {
  type Aabb,
  type ConvexHull,
  type Cylinder,
  type Obb,
  type Prism,
  type Sphere,
  VOLUME_KINDS,
  type Volume,
  type VolumeKind,
} from "./volume.js";
