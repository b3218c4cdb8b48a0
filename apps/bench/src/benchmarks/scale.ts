import { setFlagsFromString } from "node:v8";
import { runInNewContext } from "node:vm";
import {
  createShape,
  distance,
  IDENTITY,
  intersectingPairs,
  intersects,
  isClear,
  loadShape,
  memoryUsage,
  type Shape,
  saveShape,
  UnclashError,
} from "@unclash/core";
import { knotMesh, type Mesh } from "@unclash/mesh";
import { MAX_TRIANGLES } from "@unclash/mesh/internal";
import { atLeast, atMost, type Benchmark, type Context, type Report, type Target } from "../benchmark.js";
import { normalised, triangleCount } from "../meshes.js";
import { type ClearanceTest, distanceLabel, posesAt, type RigidPose } from "../poses.js";
import { figure } from "../render.js";
import { geometricMean, sum } from "../statistics.js";
import { cpuMicroseconds, overAll } from "../timing.js";

/** One measure of the small mesh and of the large one. */
interface Growth {
  readonly measure: string;
  readonly values: readonly number[];
}

const QUERIES = {
  intersects: { ask: intersects, distances: [-0.05, -0.002, 0.002, 0.05] },
  distance: { ask: distance, distances: [0.002, 0.05] },
};

function clearanceOf(shape: Shape): ClearanceTest {
  return (pose, clearance) => isClear(shape, pose, shape, IDENTITY, clearance);
}

function growthOf({ values: [small, large] }: Growth): number {
  return large / small;
}

function scriptBytes(): number {
  setFlagsFromString("--expose-gc");
  const collect: () => void = runInNewContext("gc");
  // The second collection takes what the first one's finalisers let go.
  collect();
  collect();
  const { heapUsed, arrayBuffers } = process.memoryUsage();
  return heapUsed + arrayBuffers;
}

/** It must run before the large meshes do: the room that they leave behind would hide a growth. */
function churn(count: number): Target[] {
  const meshes = Array.from({ length: 7 }, (_, i) => knotMesh(24 + 4 * i, 4 + i));
  const cycle = (shapes: number): void => {
    for (let made = 0; made < shapes; made += 10) {
      const alive = Array.from({ length: 10 }, (_, i) => createShape(meshes[(made + i) % meshes.length]));
      for (let i = 0; i < 10; i++) alive[(3 * i) % 10].dispose();
    }
  };
  cycle(Math.max(70, count / 10));
  const [scriptBefore, before] = [scriptBytes(), memoryUsage()];
  cycle(count);
  const [scriptAfter, after] = [scriptBytes(), memoryUsage()];
  const prefix = `After ${figure(count)} shapes:`;
  return [
    atMost(`${prefix} bytes still allocated`, after.usedBytes - before.usedBytes, 0),
    atMost(`${prefix} growth of the WebAssembly memory, bytes`, after.reservedBytes - before.reservedBytes, 0),
    atMost(`${prefix} growth of the JavaScript heap, MB`, (scriptAfter - scriptBefore) / 1e6, 1),
  ];
}

function queryGrowth(context: Context, shapes: readonly Shape[], query: keyof typeof QUERIES): Growth[] {
  const { ask, distances } = QUERIES[query];
  return distances.map((gap) => {
    const poses = posesAt(gap, context.quick ? 4 : 200, clearanceOf(shapes[0]));
    const times = context.time(shapes.map((shape) => overAll(poses, (pose) => ask(shape, pose, shape, IDENTITY))));
    return { measure: `${query} at ${distanceLabel(gap)}, µs`, values: times.map((time) => time / poses.length) };
  });
}

/** A finer mesh has more pairs to list, so the time is given for each pair found. */
function pairGrowth(context: Context, shapes: readonly Shape[]): Growth[] {
  const poses = posesAt(-0.05, context.quick ? 4 : 32, clearanceOf(shapes[0]));
  const count = (shape: Shape, pose: RigidPose): number => intersectingPairs(shape, pose, shape, IDENTITY).length / 2;
  const found = shapes.map((shape) => sum(poses.map((pose) => count(shape, pose))));
  const times = context.time(shapes.map((shape) => overAll(poses, (pose) => count(shape, pose))));
  return [
    { measure: "Pairs found in a query at -5%", values: found.map((pairs) => pairs / poses.length) },
    { measure: "pairs, µs a pair found", values: times.map((time, i) => time / found[i]) },
  ];
}

function refusal(shape: Shape): Target[] {
  const poses = posesAt(0.01, 8, clearanceOf(shape));
  const answers = (): number[] => poses.map((pose) => distance(shape, pose, shape, IDENTITY).distance);
  const before = answers();
  const tooLarge = { positions: [0, 0, 0, 1, 0, 0, 0, 1, 0], indices: new Uint32Array(3 * (MAX_TRIANGLES + 1)) };
  const start = cpuMicroseconds();
  let milliseconds = Number.POSITIVE_INFINITY;
  try {
    createShape(tooLarge).dispose();
  } catch (error) {
    if (!(error instanceof UnclashError && error.code === "too-large")) throw error;
    milliseconds = (cpuMicroseconds() - start) / 1000;
  }
  return [
    atMost(`Refusing ${figure(MAX_TRIANGLES + 1)} triangles, ms`, milliseconds, 50),
    atMost("Answers that changed after the refusal", answers().filter((answer, i) => answer !== before[i]).length, 0),
  ];
}

function savingTimes(context: Context, mesh: Mesh, shape: Shape): number[] {
  const saved = saveShape(shape);
  const works = [() => createShape(mesh).dispose(), () => saveShape(shape), () => loadShape(saved).dispose()];
  return context.time(works).map((time) => time / 1000);
}

function run(context: Context): Report {
  context.progress("making and disposing of shapes", 0);
  const flatMemory = churn(context.quick ? 70 : 10_000);

  context.progress("generating meshes", 0.15);
  const sizes = context.quick
    ? [
        [30, 5],
        [100, 15],
      ]
    : [
        [1500, 100],
        [4800, 313],
      ];
  const meshes = sizes.map(([segments, tubeSegments]) => normalised(knotMesh(segments, tubeSegments)));
  const shapes = meshes.map((mesh) => createShape(mesh));
  const bytes = { measure: "Bytes a triangle", values: shapes.map((shape) => shape.byteLength / shape.triangleCount) };

  context.progress("querying", 0.3);
  const [intersecting, distances] = [
    queryGrowth(context, shapes, "intersects"),
    queryGrowth(context, shapes, "distance"),
  ];
  const pairs = pairGrowth(context, shapes);
  const refused = refusal(shapes[1]);
  shapes[1].dispose();

  context.progress("saving and loading", 0.5);
  const [building, saving, loading] = savingTimes(context, meshes[0], shapes[0]);
  shapes[0].dispose();

  context.progress("building", 0.6);
  const buildTimes = context.time(
    meshes.map((mesh) => () => createShape(mesh).dispose()),
    { passes: 3 },
  );
  const build = { measure: "Build, ms", values: buildTimes.map((time) => time / 1000) };

  const [small, large] = meshes.map((mesh) => `${figure(triangleCount(mesh))} triangles`);
  return {
    tables: [
      {
        title: "One knot, meshed twice",
        columns: ["Measure", small, large, "Growth"],
        rows: [bytes, build, ...intersecting, ...distances, ...pairs].map((row) => [
          row.measure,
          ...row.values,
          growthOf(row),
        ]),
      },
      { title: `Saving ${small}, in ms`, columns: ["Build", "Save", "Load"], rows: [[building, saving, loading]] },
    ],
    findings: [],
    targets: [
      atMost("Bytes a triangle", Math.max(...bytes.values), 256),
      atMost("Growth of build time", growthOf(build), 13),
      atMost("Growth of intersects time", geometricMean(intersecting.map(growthOf)), 2),
      atMost("Growth of distance time", geometricMean(distances.map(growthOf)), 2),
      ...flatMemory,
      ...refused,
      atLeast("Speed-up of saving over building", building / saving, 10),
      atLeast("Speed-up of loading over building", building / loading, 10),
    ],
  };
}

export const scale: Benchmark = {
  name: "scale",
  summary: "Memory, build and query time up to 3,000,000 triangles; disposal, the size limit, saving",
  run,
};
