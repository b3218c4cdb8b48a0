export type { Bounds } from "./bounds.js";
export { type ErrorCode, UnclashError } from "./error.js";
export { poseToMatrix, transformPoint } from "./placement.js";
export { type FullPose, IDENTITY, type Pose, type PoseParts, type Quaternion } from "./pose.js";
export { poseToParts } from "./rotation.js";
export { add, cross, dot, length, scale, subtract, unit, type Vec3, type Vec3Like } from "./vec3.js";
