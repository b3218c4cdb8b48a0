export { describeValue, type ErrorCode, refuseOption, refuseUnknownOptions, UnclashError } from "./error.js";
export { PLACEMENT_LENGTH, poseToMatrix, transformPoint, writePackedPlacement, writePlacement } from "./placement.js";
export { IDENTITY, type Pose, type PoseParts, type Quaternion } from "./pose.js";
export { add, cross, dot, length, scale, subtract, unit, type Vec3, type Vec3Like } from "./vec3.js";
