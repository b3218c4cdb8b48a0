import { IDENTITY, scale } from "@unclash/math";
import {
  type ConvexBody,
  type ConvexCache,
  convexPenetration,
  createConvexCache,
  createConvexHull,
  type DeepGuess,
  deepPenetration,
} from "@unclash/narrowphase";
import { rotationAbout } from "@unclash/testkit/poses";
import { atLeast, atMost, type Benchmark, type Cell, type Context, type Report } from "../benchmark.js";
import { ellipsoidPoints, hullClearance } from "../hulls.js";
import { distanceLabel, posesAt, type RigidPose } from "../poses.js";
import { figure } from "../render.js";
import { mean, quantile } from "../statistics.js";
import { overAll } from "../timing.js";

const GUESSES: readonly DeepGuess[] = ["centroids", "features", "samples"];
const METHODS = ["Warm DEEP", "Cold DEEP", "Cold EPA"];
/** A depth further than this from EPA's, relatively, is another minimum and not rounding. */
const SAME_DEPTH = 1e-6;
const FRAMES_IN_A_LOOP = 1440;

/** Depth by DEEP over depth by EPA, less 1, for each pose that overlaps. */
interface Excesses {
  readonly vertices: number;
  readonly poses: string;
  readonly start: string;
  readonly values: readonly number[];
}

/** One body circles the other while it tumbles, a quarter of a degree each in a frame. They always overlap. */
function motion(frames: number): RigidPose[] {
  return Array.from({ length: frames }, (_, frame) => {
    const angle = (2 * Math.PI * frame) / FRAMES_IN_A_LOOP;
    const tilt = 0.5 * Math.sin(angle + 1);
    const reach = 0.36 / Math.hypot(1, tilt);
    return {
      position: scale([Math.cos(angle), Math.sin(angle), tilt], reach),
      rotation: rotationAbout([1, 2, 3], angle),
    };
  });
}

function timeMotion(context: Context, bodies: readonly ConvexBody[], frames: readonly RigidPose[]): number[][] {
  const works = bodies.flatMap((body) => {
    const cache = createConvexCache();
    return [
      overAll(frames, (pose) => deepPenetration(body, pose, body, IDENTITY, { cache })),
      overAll(frames, (pose) => deepPenetration(body, pose, body, IDENTITY)),
      overAll(frames, (pose) => convexPenetration(body, pose, body, IDENTITY)),
    ];
  });
  const times = context.time(works, { passes: 7 }).map((time) => time / frames.length);
  return bodies.map((_, i) => times.slice(METHODS.length * i, METHODS.length * (i + 1)));
}

function excessesOf(body: ConvexBody, poses: readonly RigidPose[], guess: DeepGuess, cache?: ConvexCache): number[] {
  return poses.flatMap((pose) => {
    const local = deepPenetration(body, pose, body, IDENTITY, { cache, guess }).depth;
    const global = convexPenetration(body, pose, body, IDENTITY).depth;
    return global > 0 ? [local / global - 1] : [];
  });
}

function accuracyOf(body: ConvexBody, vertices: number, frames: readonly RigidPose[], count: number): Excesses[] {
  const warm = excessesOf(body, frames, "centroids", createConvexCache());
  const cold = [-0.02, -0.3].flatMap((distance) => {
    const poses = posesAt(distance, count, hullClearance(body));
    const label = `random, ${distanceLabel(distance)}`;
    return GUESSES.map((start) => ({ vertices, poses: label, start, values: excessesOf(body, poses, start) }));
  });
  return [{ vertices, poses: "motion", start: "last frame", values: warm }, ...cold];
}

function missRow({ vertices, poses, start, values }: Excesses): Cell[] {
  const misses = values.filter((excess) => excess > SAME_DEPTH).map((excess) => 100 * excess);
  return [vertices, poses, start, (100 * misses.length) / values.length, quantile(misses, 0.5), quantile(misses, 1)];
}

function meanSteps(body: ConvexBody, frames: readonly RigidPose[]): number {
  const cache = createConvexCache();
  return mean(frames.map((pose) => deepPenetration(body, pose, body, IDENTITY, { cache }).steps));
}

function run(context: Context): Report {
  const sizes = context.quick ? [60, 120] : [60, 250, 1000, 4000];
  const last = sizes.length - 1;
  const bodies = sizes.map((vertices) => createConvexHull(ellipsoidPoints(vertices)));
  const frames = motion(context.quick ? 60 : FRAMES_IN_A_LOOP);

  context.progress("timing the motion", 0);
  const times = timeMotion(context, bodies, frames);
  const steps = bodies.map((body) => meanSteps(body, frames));
  context.progress("comparing with the global minimum", 0.6);
  const accuracy = [0, last].flatMap((i) => accuracyOf(bodies[i], sizes[i], frames, context.quick ? 20 : 1000));
  for (const body of bodies) body.dispose();

  const [warm, , epa] = times[last];
  const tooShort = accuracy.flatMap(({ values }) => values).filter((excess) => !(excess > -SAME_DEPTH));
  return {
    tables: [
      {
        title: "A coherent motion, in µs a frame",
        columns: ["Vertices", ...METHODS, "Warm steps"],
        rows: sizes.map((vertices, i) => [vertices, ...times[i], steps[i]]),
      },
      {
        title: "The cases in which DEEP missed the global minimum, and how much too long the misses were",
        columns: ["Vertices", "Poses", "Start", "Missed, %", "Median excess, %", "Worst excess, %"],
        rows: accuracy.filter(({ values }) => values.some((excess) => excess > SAME_DEPTH)).map(missRow),
      },
    ],
    findings: [],
    targets: [
      atMost(`Warm DEEP's time at ${figure(sizes[last])} vertices over that at ${sizes[0]}`, warm / times[0][0], 2),
      atLeast(`Speed-up of warm DEEP over cold EPA at ${figure(sizes[last])} vertices`, epa / warm, 3),
      atMost("Depths by DEEP that are below the global minimum", tooShort.length, 0),
    ],
    plots: [
      {
        name: "vertices",
        title: "Penetration depth on a coherent motion",
        xLabel: "Vertices of each hull",
        yLabel: "µs a frame",
        steps: sizes.map(figure),
        series: METHODS.map((name, method) => ({ name, values: times.map((row) => row[method]) })),
      },
    ],
  };
}

export const deep: Benchmark = {
  name: "deep",
  summary: "DEEP against EPA on a coherent motion, and how often it misses the global minimum",
  run,
};
