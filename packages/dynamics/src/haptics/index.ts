export type { HapticCluster } from "./clusters.js";
export type { HapticContact, HapticMeasure } from "./depths.js";
export { createHapticRenderer, type HapticRenderer, type HapticTick } from "./renderer.js";
export { hapticProbeMesh, windingTubeMesh, windingTubePose } from "./scene.js";
export type { HapticOptions } from "./settings.js";
