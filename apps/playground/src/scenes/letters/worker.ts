import { createShape, type Pose, type Shape } from "@unclash/core";
import { createRigidWorld, type LettersScene, lettersScene, type RigidResponse } from "@unclash/dynamics";
import { serve } from "../../shell/worker.js";

export interface Frame {
  /** For each of the scene's bodies, its position and then its rotation. */
  readonly poses: number[][];
  readonly time: number;
  readonly awakeCount: number;
  readonly milliseconds: number;
}

export type LettersApi = {
  start(count: number, response: RigidResponse): LettersScene;
  step(seconds: number): Frame;
  /** Throws these bodies upward, given by their places in the scene. */
  toss(bodies: number[]): void;
};

/** In metres, and in radians, a second. */
const TOSS_SPEED = 5;
const TOSS_SPIN = 8;
const LOWEST = -10;

const shapes: Record<string, Shape> = {};
let world = createRigidWorld();
let ids: number[] = [];
let starts: Pose[] = [];

const upTo = (size: number): number => size * (2 * Math.random() - 1);

serve({
  start(count, response) {
    const scene = lettersScene({ count });
    world = createRigidWorld({ response });
    ids = scene.bodies.map(({ name, pose, options }) => {
      shapes[name] ??= createShape(scene.meshes[name]);
      return world.add(shapes[name], pose, options);
    });
    starts = scene.bodies.map(({ pose }) => pose);
    return scene;
  },
  step(seconds) {
    const start = performance.now();
    world.step(seconds);
    const milliseconds = performance.now() - start;
    for (const [body, id] of ids.entries()) {
      // A letter that has missed the bin would fall for ever.
      if (world.poseOf(id).position[2] > LOWEST) continue;
      world.move(id, starts[body]);
      world.setVelocity(id, { velocity: [0, 0, 0], angularVelocity: [0, 0, 0] });
    }
    const poses = ids.map((id) => world.poseOf(id)).map(({ position, rotation }) => [...position, ...rotation]);
    return { poses, milliseconds, time: world.time, awakeCount: world.awakeCount };
  },
  toss(bodies) {
    for (const body of bodies) {
      world.setVelocity(ids[body], {
        velocity: [upTo(0.5), upTo(0.5), TOSS_SPEED + upTo(1)],
        angularVelocity: [upTo(TOSS_SPIN), upTo(TOSS_SPIN), upTo(TOSS_SPIN)],
      });
    }
  },
} satisfies LettersApi);
