import { buildTree, piecesOf, type Tree } from "@unclash/bvh-build";
import { IDENTITY, type Pose } from "@unclash/math";
import { blobMesh, cylinderMesh, latheMesh, type Mesh } from "@unclash/mesh";
import { type Penetration, penetration } from "@unclash/pd-gpu";
import { distance, intersectingPairs } from "@unclash/simd-traverse";
import { rotationAbout } from "@unclash/testkit/poses";
import {
  atLeast,
  atMost,
  type Benchmark,
  type Cell,
  type Context,
  headline,
  type Report,
  type Table,
} from "../benchmark.js";
import type { RigidPose } from "../poses.js";
import { figure } from "../render.js";
import { geometricMean, quantile } from "../statistics.js";
import { sink } from "../timing.js";

const TIME_LIMIT_MS = 10;
const PASSES = 3;
/** Gives just over 80,000 triangles. */
const SEGMENTS = 328;

/** Two lumpy balls of about unit radius, which stay the same bodies however finely they are meshed. */
interface Scene {
  readonly a: Tree;
  readonly b: Tree;
}

function sceneOf(segments: number): Scene {
  return { a: buildTree(blobMesh(1, segments)), b: buildTree(blobMesh(2, segments)) };
}

/** A circles B and tumbles, while it is pressed in and drawn out again. Nearly one step in ten is clear. */
function dragPoses(steps: number): RigidPose[] {
  const { a, b } = sceneOf(96);
  return Array.from({ length: steps }, (_: unknown, step: number): RigidPose => {
    const angle = (Math.PI * step) / 1000;
    const rotation = rotationAbout([1, 2, 3], angle);
    const at = (reach: number): RigidPose => ({
      position: [reach * Math.cos(angle), reach * Math.sin(angle) * 0.8, reach * Math.sin(angle) * 0.6],
      rotation,
    });
    let contact = 4;
    for (let approach = 0; approach < 20; approach++) contact -= distance(a, at(contact), b, IDENTITY).distance;
    return at(contact - 0.1 * (0.955 + Math.cos(8 * angle)));
  });
}

/** Wall-clock microseconds for each pose: the least of a few passes over all of them in order. */
function timeEach(
  poses: readonly RigidPose[],
  passes: number,
  step: (pose: RigidPose, index: number) => unknown,
): number[] {
  const times = poses.map((): number => Infinity);
  for (let pass = 0; pass < passes; pass++) {
    poses.forEach((pose: RigidPose, index: number): void => {
      const start = performance.now();
      sink.last = step(pose, index);
      times[index] = Math.min(times[index], 1000 * (performance.now() - start));
    });
  }
  return times;
}

interface Drag {
  readonly triangles: number;
  readonly overlapping: number;
  readonly pairs: number;
  readonly tracked: number;
  readonly trackedWorst: number;
  readonly proven: number;
  readonly provenShare: number;
  /** Of the sampled steps, the share at which tracking is within the gap of the proven depth. */
  readonly trackedIsGlobal: number;
}

function measureDrag({ a, b }: Scene, poses: readonly RigidPose[]): Drag {
  const tracked: Penetration[] = [];
  const trackedTimes = timeEach(poses, PASSES, (pose: Pose, index: number): void => {
    tracked[index] = penetration(a, pose, b, IDENTITY, { mode: "local", previous: tracked[index - 1] });
  });
  const pairsTimes = timeEach(poses, PASSES, (pose: Pose): unknown => intersectingPairs(a, pose, b, IDENTITY));

  const sampled = [...poses.keys()].filter((index: number): boolean => index % 20 === 0 && tracked[index].depth > 0);
  const proven: Penetration[] = [];
  const samples = sampled.map((index: number): RigidPose => poses[index]);
  const provenTimes = timeEach(samples, PASSES, (pose: Pose, index: number): void => {
    proven[index] = penetration(a, pose, b, IDENTITY);
  });
  const share = (results: Penetration[], holds: (result: Penetration, index: number) => boolean): number =>
    (100 * results.filter(holds).length) / results.length;
  return {
    triangles: a.triangleCount,
    overlapping: share(tracked, ({ depth }: Penetration): boolean => depth > 0),
    pairs: quantile(pairsTimes, 0.5),
    tracked: quantile(trackedTimes, 0.5),
    trackedWorst: quantile(trackedTimes, 0.99),
    proven: geometricMean(provenTimes),
    provenShare: share(proven, ({ status }: Penetration): boolean => status === "proven"),
    trackedIsGlobal: share(
      proven,
      ({ depth }: Penetration, k: number): boolean => tracked[sampled[k]].depth <= 1.01 * depth,
    ),
  };
}

function opened({ positions, indices }: Mesh): Tree {
  return buildTree({ positions, indices: indices.subarray(3) });
}

/** The most by which a call outlasts its limit, in ms. Open surfaces deep in each other always use all of it. */
function worstOverrun(segments: number, poses: readonly RigidPose[]): number {
  const [a, b] = [opened(blobMesh(1, segments)), opened(blobMesh(2, segments))];
  const deep = poses
    .filter((_: RigidPose, index: number): boolean => index % 20 === 0)
    .map(({ position: [x, y, z], rotation }: RigidPose): RigidPose => ({ position: [x / 3, y / 3, z / 3], rotation }));
  const times = timeEach(deep, 2, (pose: Pose): unknown =>
    penetration(a, pose, b, IDENTITY, { timeLimit: TIME_LIMIT_MS }),
  );
  a.dispose();
  b.dispose();
  return quantile(times, 1) / 1000 - TIME_LIMIT_MS;
}

/** A pin 4 long in a plate 2 thick, a quarter above the middle, so that it must be pulled out by 2.75. */
function pressFit(context: Context): { result: Penetration; microseconds: number } {
  const pin = buildTree(cylinderMesh(1.005, 4, 64));
  // biome-ignore format: an outline
  const plate = buildTree(latheMesh([[1, -1], [6, -1], [6, 1], [1, 1]], 64));
  const solve = (): Penetration => penetration(pin, { position: [0, 0, 0.25] }, plate, IDENTITY);
  return { result: solve(), microseconds: context.time([solve])[0] };
}

function piecesTable(context: Context): Table {
  const rows = context.meshes().map(({ name, mesh }: { name: string; mesh: Mesh }): Cell[] => {
    const tree = buildTree(mesh);
    const { pieceCount, milliseconds } = piecesOf(tree);
    tree.dispose();
    return [name, tree.triangleCount, pieceCount, milliseconds];
  });
  return {
    title: "Convex pieces, prepared when a proof runs long",
    columns: ["Mesh", "Triangles", "Pieces", "ms"],
    rows,
  };
}

function run(context: Context): Report {
  const sizes = context.quick ? [12, 24] : [SEGMENTS, Math.round(SEGMENTS * Math.sqrt(10))];
  const poses = dragPoses(context.quick ? 60 : 1000);
  const [small, large] = sizes.map((segments: number, index: number): Drag => {
    context.progress("dragging", 0.4 * index);
    const scene = sceneOf(segments);
    const drag = measureDrag(scene, poses);
    scene.a.dispose();
    scene.b.dispose();
    return drag;
  });
  context.progress("time limit, press fit and pieces", 0.8);
  const overrun = worstOverrun(sizes[0], poses);
  const { result, microseconds } = pressFit(context);
  const row = (label: string, key: keyof Drag): Cell[] => [label, small[key], large[key]];
  return {
    tables: [
      {
        title: `A drag of ${figure(poses.length)} steps`,
        columns: [
          "Measure",
          ...[small, large].map(({ triangles }: Drag): string => `${figure(triangles)} triangles each`),
        ],
        rows: [
          row("Steps that overlap, %", "overlapping"),
          row("intersectingPairs, median µs", "pairs"),
          row("Tracked step, median µs", "tracked"),
          row("Tracked step, 99th percentile µs", "trackedWorst"),
          row("Tracked steps within 1% of the global depth, %", "trackedIsGlobal"),
          row("Cold and proven to 1%, geometric mean µs", "proven"),
        ],
      },
      piecesTable(context),
    ],
    findings: [
      `A 64-sided pin 0.5% too wide for its bore has depth ${figure(result.depth)}, with the status "${result.status}", in ${figure(microseconds / 1000)} ms.`,
    ],
    targets: [
      atLeast("Steps that overlap, %", small.overlapping, 90),
      atMost("A tracked step in intersectingPairs calls", small.tracked / small.pairs, 20),
      atMost("Growth of a tracked step with ten times the triangles", large.tracked / small.tracked, 3),
      atMost("Growth of a proven depth with ten times the triangles", large.proven / small.proven, 3),
      atLeast("Cold depths that are proven, %", Math.min(small.provenShare, large.provenShare), 100),
      headline(atMost(`Worst overrun of a ${TIME_LIMIT_MS} ms limit, ms`, overrun, 5)),
      atMost("Error of the press fit's depth", Math.abs(result.depth - 2.75), 1e-9),
      atLeast("The press fit's lower bound over its depth", result.lower / result.depth, 0.99),
    ],
  };
}

export const depth: Benchmark = {
  name: "depth",
  summary: "Tracked and proven depth on a drag of large meshes, a time limit, and a press fit",
  takesMeshes: true,
  run,
};
