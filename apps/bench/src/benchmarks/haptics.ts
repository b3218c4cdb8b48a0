// A probe slides through a winding tube, against the clock. Then it is pressed into the wall, a little more each tick.
import { createShape, IDENTITY, isClear } from "@unclash/core";
import {
  createHapticRenderer,
  type HapticRenderer,
  type HapticTick,
  hapticProbeMesh,
  windingTubeMesh,
  windingTubePose,
} from "@unclash/dynamics";
import { length, type PoseParts, subtract, transformPoint } from "@unclash/math";
import { atLeast, atMost, type Benchmark, condition, headline } from "../benchmark.js";
import { mean, quantile, sum } from "../statistics.js";
import { cpuMicroseconds } from "../timing.js";

const TICKS = 10_000;
/** How many times the hand goes out to the wall and back, and how far from the tube's middle, in metres. */
const STROKES = 5;
const [NEAREST, FURTHEST] = [0.005, 0.012];

/** The hand circles the tube's middle as it goes along, and rolls the probe. */
function handAt(tick: number, offset?: number): PoseParts {
  const time = tick / TICKS;
  const middle = windingTubePose(0.06 + 0.88 * time);
  const out = offset ?? NEAREST + (FURTHEST - NEAREST) * Math.abs(Math.sin(Math.PI * STROKES * time));
  const [x, y, , w] = middle.rotation;
  const [sine, cosine] = [Math.sin(4 * time), Math.cos(4 * time)];
  return {
    position: transformPoint(middle, [out * Math.cos(11 * time), out * Math.sin(11 * time), 0]),
    rotation: [x * cosine + y * sine, y * cosine - x * sine, w * sine, w * cosine],
  };
}

/** What is kept of a tick. Keeping all of it would give the collector work that a device's loop does not. */
interface Sample {
  readonly microseconds: number;
  readonly force: HapticTick["force"];
  readonly torque: HapticTick["torque"];
  readonly clusters: number;
  readonly isPenetrating: boolean;
  readonly byDeep: number;
  readonly byBorder: number;
}

function timeTick(renderer: HapticRenderer, hand: PoseParts): Sample {
  const start = performance.now();
  const { force, torque, clusters } = renderer.tick(hand);
  const microseconds = 1000 * (performance.now() - start);
  const sunk = clusters.flatMap(({ contacts }) => contacts).filter(({ distance }) => distance < 0);
  const byDeep = sunk.filter(({ measure }) => measure === "deep").length;
  const isPenetrating = sunk.length > 0;
  return {
    microseconds,
    force,
    torque,
    clusters: clusters.length,
    isPenetrating,
    byDeep,
    byBorder: sunk.length - byDeep,
  };
}

/** Presses the probe outward from one place, and counts the ticks in contact at which the force failed to grow. */
function countSlumps(renderer: HapticRenderer, tick: number): number {
  renderer.reset();
  let [last, slumps] = [0, 0];
  for (let offset = 0; last < 0.8 * renderer.options.maxForce && offset < 0.02; offset += 2e-5) {
    const { force, torque } = renderer.tick(handAt(tick, offset));
    const { stiffness, angularStiffness } = renderer.options;
    const strength = Math.hypot(length(force), length(torque) * Math.sqrt(stiffness / angularStiffness));
    if (last > 0 && strength <= last) slumps++;
    last = strength;
  }
  return last > 0 ? slumps : 1;
}

function largestChange(samples: readonly Sample[], field: "force" | "torque"): number {
  return Math.max(...samples.slice(1).map((sample, i) => length(subtract(sample[field], samples[i][field]))));
}

export const haptics: Benchmark = {
  name: "haptics",
  summary: "A probe slides through a winding tube: the rate of haptic ticks, and the forces' physical conditions",
  run({ quick, progress }) {
    const count = quick ? TICKS / STROKES : TICKS;
    progress("preparing", 0);
    const [tool, tube] = [createShape(hapticProbeMesh()), createShape(windingTubeMesh())];
    const started = cpuMicroseconds();
    const renderer = createHapticRenderer(tool, tube);
    const preparation = (cpuMicroseconds() - started) / 1000;
    const { margin, maxForce, stiffness, angularStiffness } = renderer.options;
    const hands = Array.from({ length: count }, (_, tick) => handAt(tick));

    progress("warming up", 0.2);
    // The compiler warms up on another stretch of wall, so the timed run meets its pieces for the first time.
    if (!quick) for (let tick = 0; tick < 3000; tick++) renderer.tick(handAt(tick, -0.012 * Math.min(1, tick / 500)));
    renderer.reset();
    progress("sliding", 0.4);
    const samples = hands.map((hand) => timeTick(renderer, hand));

    progress("checking", 0.8);
    const touching = samples.filter(({ clusters }) => clusters > 0);
    // The hand never goes far enough out to be clear of the tube on its outside.
    const free = samples.filter((_, tick) => isClear(tool, hands[tick], tube, IDENTITY, 1.001 * margin));
    const pushed = free.filter(({ force, torque }) => length(force) + length(torque) > 0);
    const places = Array.from({ length: quick ? 2 : 20 }, (_, place) => (place * TICKS) / 20);
    const slumps = places.reduce((total, tick) => total + countSlumps(renderer, tick), 0);
    const maxTorque = maxForce * Math.sqrt(angularStiffness / stiffness);
    const jump = Math.max(largestChange(samples, "force") / maxForce, largestChange(samples, "torque") / maxTorque);
    const [byDeep, byBorder] = (["byDeep", "byBorder"] as const).map((field) => sum(samples.map((s) => s[field])));
    const inTime = samples.filter(({ microseconds }) => microseconds <= 1000).length;
    const groups = [
      ["All", samples],
      ["Free", samples.filter(({ clusters }) => clusters === 0)],
      ["Near contacts only", touching.filter(({ isPenetrating }) => !isPenetrating)],
      ["Penetrating", touching.filter(({ isPenetrating }) => isPenetrating)],
    ] as const;
    const title = `A probe of ${tool.triangleCount} triangles in a tube of ${tube.triangleCount}, by the wall clock`;
    for (const made of [renderer, tool, tube]) made.dispose();
    return {
      tables: [
        {
          title,
          columns: ["Ticks", "Count", "Ticks a second", "Median µs", "99th percentile µs", "Slowest µs"],
          rows: groups.map(([name, group]) => {
            const times = group.map(({ microseconds }) => microseconds);
            const figures = [1e6 / mean(times), ...[0.5, 0.99, 1].map((share) => quantile(times, share))];
            return [name, group.length, ...figures.map((figure) => (group.length > 0 ? Math.round(figure) : null))];
          }),
        },
      ],
      findings: [
        `Preparing the pieces took ${Math.round(preparation)} ms.`,
        `The force reached ${Math.max(...samples.map(({ force }) => length(force))).toFixed(2)} N, of ${maxForce.toFixed(2)} N at most.`,
        `DEEP gave the depth of ${byDeep} penetrating contacts. At ${byBorder} it left by a piece's border, and was overruled.`,
      ],
      targets: [
        headline(atLeast("Ticks within 1 ms, %", (100 * inTime) / count, 99)),
        condition(atLeast("Ticks in contact, %", (100 * touching.length) / count, 50)),
        condition(atLeast("Ticks in free space, %", (100 * free.length) / count, 10)),
        condition(atMost("Ticks in free space with a force or a torque", pushed.length, 0)),
        condition(atMost("Ticks of a steady press at which the force did not grow", slumps, 0)),
        condition(atMost("Largest change of force or torque in one tick, % of its limit", 100 * jump, 3)),
      ],
      data: samples,
    };
  },
};
