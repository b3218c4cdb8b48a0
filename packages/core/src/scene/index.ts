export type { SceneMember } from "./ignored-pairs.js";
export { createScene, type NearPair, type Scene, type SceneBodyOptions } from "./scene.js";
