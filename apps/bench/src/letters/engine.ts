// What the benchmark needs of a physics engine, and ours as one.
import { createShape, type Shape } from "@unclash/core";
import { createRigidWorld, type LettersScene, type RigidResponse } from "@unclash/dynamics";
import type { Quaternion, Vec3 } from "@unclash/math";

export const FRAME: number = 1 / 60;

export interface BodyState {
  readonly position: Vec3;
  readonly rotation: Quaternion;
  /** Of the centre of mass. */
  readonly velocity: Vec3;
  readonly angularVelocity: Vec3;
}

/** The scene, ready to run. Bodies go by their places in the scene's list. */
export interface Engine {
  readonly name: string;
  frame(): void;
  stateOf(body: number): BodyState;
}

export function shapesOf({ meshes }: LettersScene): Record<string, Shape> {
  return Object.fromEntries(Object.entries(meshes).map(([name, mesh]) => [name, createShape(mesh)]));
}

export function unclashEngine(scene: LettersScene, response: RigidResponse): Engine {
  const shapes = shapesOf(scene);
  const world = createRigidWorld({ response });
  const ids = scene.bodies.map(({ name, pose, options }) => world.add(shapes[name], pose, options));
  return {
    name: `Unclash, ${response}`,
    frame: () => world.step(FRAME),
    stateOf(body) {
      const { position, rotation } = world.poseOf(ids[body]);
      const { velocity, angularVelocity } = world.stateOf(ids[body]);
      return { position, rotation, velocity, angularVelocity };
    },
  };
}
