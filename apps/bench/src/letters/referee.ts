// Runs an engine and judges it from the poses and velocities that it reports, so that all engines are judged alike.
import { createScene, interference, penetration, type Shape } from "@unclash/core";
import { type LettersScene, type MassProperties, massProperties } from "@unclash/dynamics";
import { dot, length, transformPoint } from "@unclash/math";
import { cpuMicroseconds } from "../timing.js";
import { type BodyState, type Engine, FRAME, shapesOf } from "./engine.js";

/** In letter heights a second: a pile is at rest when no letter's point is faster. */
export const RESTING_SPEED = 0.02;

export interface Outcome {
  readonly engine: string;
  readonly cpuSeconds: number;
  readonly slowestFrameSeconds: number;
  /** Letters that are not in the bin at the end. */
  readonly escapes: number;
  /** From when the pile stays at rest. Null if it still moves at the end. */
  readonly restsFrom: number | null;
  /** At the end, in letter heights a second. */
  readonly fastest: number;
  /** In letter heights, at the end: a bound on the thickest overlap, and the longest move that would free a pair. */
  readonly overlap: number;
  readonly depth: number;
  /** The most by which the energy ever exceeds an earlier value, as a share of that at the start. */
  readonly energyRise: number;
}

function energyOf({ mass, centre, inertia }: MassProperties, state: BodyState): number {
  const { position, rotation, velocity, angularVelocity } = state;
  const spin = transformPoint({ rotation: [rotation[0], rotation[1], rotation[2], -rotation[3]] }, angularVelocity);
  const momentum = [0, 3, 6].map((row) => dot(inertia.slice(row), spin));
  const height = transformPoint({ position, rotation }, centre)[2];
  return 0.5 * (mass * dot(velocity, velocity) + dot(momentum, spin)) + mass * 9.81 * height;
}

/** A letter that is pinched in another's slot hardly overlaps it, though it must move far to come free. So both are measured. */
function overlapsOf(
  { bodies, letterHeight }: LettersScene,
  shapes: Record<string, Shape>,
  engine: Engine,
): Pick<Outcome, "overlap" | "depth"> {
  const placed = createScene();
  for (const [index, { name, options }] of bodies.entries()) {
    const { position, rotation } = engine.stateOf(index);
    placed.add(shapes[name], { position, rotation }, { group: options.fixed ? "fixed" : "letter" });
  }
  placed.ignore("fixed", "fixed");
  const pairs = placed.collidingPairs();
  let [thickest, deepest] = [0, 0];
  for (let at = 0; at < pairs.length; at += 2) {
    const [a, b] = pairs.subarray(at, at + 2);
    const pair = [placed.shapeOf(a), placed.poseOf(a), placed.shapeOf(b), placed.poseOf(b)] as const;
    const { depth } = penetration(...pair);
    if (depth > thickest) thickest = Math.max(thickest, Math.min(depth, interference(...pair).upper));
    deepest = Math.max(deepest, depth);
  }
  return { overlap: thickest / letterHeight, depth: deepest / letterHeight };
}

export function referee(
  scene: LettersScene,
  engine: Engine,
  seconds: number,
  progress: (share: number) => void,
): Outcome {
  const { bodies, letterHeight, bin } = scene;
  const shapes = shapesOf(scene);
  const letters = [...bodies.keys()].filter((index) => !bodies[index].options.fixed);
  const masses = letters.map((index) => massProperties(shapes[bodies[index].name], bodies[index].options.density));
  const states = (): BodyState[] => letters.map((index) => engine.stateOf(index));
  const total = (all: BodyState[]): number => all.reduce((sum, state, at) => sum + energyOf(masses[at], state), 0);
  const startingEnergy = total(states());
  let [leastEnergy, lastEnergy] = [startingEnergy, startingEnergy];
  let [cpuSeconds, slowestFrameSeconds, energyRise, fastest, lastMotion] = [0, 0, 0, 0, 0];
  const frames = Math.round(seconds / FRAME);
  for (let frame = 1; frame <= frames; frame++) {
    const start = cpuMicroseconds();
    engine.frame();
    const spent = (cpuMicroseconds() - start) / 1e6;
    cpuSeconds += spent;
    slowestFrameSeconds = Math.max(slowestFrameSeconds, spent);
    const now = states();
    const energy = total(now);
    energyRise = Math.max(energyRise, (energy - leastEnergy) / startingEnergy);
    // One frame may catch a bounce halfway, with its energy in a spring, so a low counts only if it lasts for two.
    leastEnergy = Math.min(leastEnergy, Math.max(energy, lastEnergy));
    lastEnergy = energy;
    // No point of a letter is further than its height from its centre of mass.
    fastest = Math.max(...now.map((state) => length(state.velocity) / letterHeight + length(state.angularVelocity)));
    if (!(fastest <= RESTING_SPEED)) lastMotion = frame;
    progress(frame / frames);
  }
  const isInBin = ({ position: [x, y, z] }: BodyState): boolean =>
    Math.hypot(x, y) < bin.radius && z > 0 && z < bin.height;
  return {
    engine: engine.name,
    cpuSeconds,
    slowestFrameSeconds,
    escapes: states().filter((state) => !isInBin(state)).length,
    restsFrom: lastMotion < frames ? (lastMotion + 1) * FRAME : null,
    fastest,
    ...overlapsOf(scene, shapes, engine),
    energyRise,
  };
}
