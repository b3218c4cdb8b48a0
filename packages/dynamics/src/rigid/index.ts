export { type LettersBody, type LettersScene, type LettersSceneOptions, lettersScene } from "./letters-scene.js";
export { type MassProperties, massProperties } from "./mass.js";
export type { RigidBodyOptions, RigidResponse, RigidVelocity, RigidWorldOptions } from "./options.js";
export { createRigidWorld, type RigidState, type RigidWorld } from "./world.js";
