export * from "./generalized/index.js";
export { type FullPose, interpolatePose } from "./sweep/course.js";
export type { SweepContact } from "./sweep/impact.js";
export { type Sweep, type SweepOptions, sweep } from "./sweep/sweep.js";
