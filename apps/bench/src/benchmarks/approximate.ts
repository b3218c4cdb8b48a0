import {
  type ApproximateOptions,
  type Approximation,
  approximate as approximateShape,
  createShape,
  distance,
  distanceBounds,
  IDENTITY,
  intersectionBounds,
  intersects,
  isClear,
  type Shape,
} from "@unclash/core";
import { kindsTable } from "../approximate/kinds.js";
import { disguisedSpacecraft } from "../approximate/spacecraft.js";
import {
  atLeast,
  atMost,
  type Benchmark,
  type Cell,
  type Context,
  condition,
  headline,
  type NamedMesh,
  type Report,
} from "../benchmark.js";
import { describeMeshes } from "../meshes.js";
import { posesAt } from "../poses.js";
import { cpuMicroseconds, overAll } from "../timing.js";

const SPACECRAFT_NODES = 31;
/** The gap between the two copies in a timed query, as a share of the diagonal. */
const GAP = 0.05;

interface Build {
  readonly shape: Shape;
  readonly rough: Approximation;
  readonly shapeMs: number;
  readonly roughMs: number;
}

function timed<Result>(work: () => Result): [Result, milliseconds: number] {
  const start = cpuMicroseconds();
  return [work(), (cpuMicroseconds() - start) / 1000];
}

function build({ mesh }: NamedMesh, maxNodes: number): Build {
  const [shape, shapeMs] = timed(() => createShape(mesh));
  const [rough, roughMs] = timed(() => approximateShape(shape, { maxNodes }));
  return { shape, rough, shapeMs, roughMs };
}

function leafKinds(rough: Approximation): Map<string, number> {
  const counts = new Map<string, number>();
  for (const { volume } of rough.volumes()) counts.set(volume.kind, (counts.get(volume.kind) ?? 0) + 1);
  return counts;
}

function compare(
  context: Context,
  name: string,
  { shape, rough, shapeMs, roughMs }: Build,
): { rows: Cell[][]; wrong: number } {
  const only = (kinds: ApproximateOptions["kinds"]): [Approximation, number] =>
    timed(() => approximateShape(shape, { maxNodes: rough.nodeCount, kinds }));
  const rivals = Object.entries({ mixed: [rough, roughMs] as const, spheres: only(["sphere"]), boxes: only(["obb"]) });
  const poses = posesAt(GAP, context.quick ? 4 : 40, (pose, gap) => isClear(shape, pose, shape, IDENTITY, gap));
  const works = [
    overAll(poses, (pose) => distance(shape, pose, shape, IDENTITY)),
    overAll(poses, (pose) => intersects(shape, pose, shape, IDENTITY)),
    ...rivals.flatMap(([, [own]]) => [
      overAll(poses, (pose) => distanceBounds(own, pose, own, IDENTITY)),
      overAll(poses, (pose) => intersectionBounds(own, pose, own, IDENTITY)),
    ]),
  ];
  const times = context.time(works, { passes: context.quick ? 1 : 5 }).map((time) => time / poses.length);
  const missed = poses.flatMap((pose) => {
    const truth = distance(shape, pose, shape, IDENTITY).distance;
    const bounds = rivals.map(([, [own]]) => distanceBounds(own, pose, own, IDENTITY));
    return bounds.filter(({ lower, upper }) => !(lower <= truth && truth <= upper));
  });
  const rows = rivals.map(([label, [own, ms]], i): Cell[] => {
    return [name, label, own.nodeCount, own.byteLength, 100 * own.error, ms, ...times.slice(2 + 2 * i, 4 + 2 * i)];
  });
  const exact = [name, "exact tree", shape.triangleCount, shape.byteLength, 0, shapeMs, times[0], times[1]];
  return { rows: [exact, ...rows], wrong: missed.length };
}

function run(context: Context): Report {
  const { quick } = context;
  const copies = disguisedSpacecraft(quick ? 44 : 144, quick ? 1 : 4).map((mesh) => ({ name: "spacecraft", mesh }));
  const meshes = context.meshes();
  context.progress("building the spacecraft", 0);
  // The first build pays for compiling both the shape's code and the approximation's.
  if (!quick) build(copies[0], SPACECRAFT_NODES).shape.dispose();
  const crafts = copies.map((copy) => build(copy, SPACECRAFT_NODES));
  const comparisons = [compare(context, "spacecraft", crafts[0])];
  for (const [i, named] of meshes.entries()) {
    context.progress(named.name, 0.3 + (0.6 * i) / meshes.length);
    const own = build(named, quick ? 4 : 255);
    comparisons.push(compare(context, named.name, own));
    own.shape.dispose();
  }
  for (const { shape } of crafts) shape.dispose();

  const worst = (of: (craft: Build) => number): number => Math.max(...crafts.map(of));
  const total = (of: (craft: Build) => number): number => crafts.reduce((sum, craft) => sum + of(craft), 0);
  return {
    tables: [
      {
        title: "The spacecraft, turned and shuffled anew each time",
        isDetail: true,
        columns: ["Nodes", "Leaves", "Error, %", "createShape, ms", "approximate, ms"],
        rows: crafts.map(({ rough, shapeMs, roughMs }) => {
          const leaves = [...leafKinds(rough)].map(([kind, count]) => `${count} ${kind}`).sort();
          return [rough.nodeCount, leaves.join(", "), 100 * rough.error, shapeMs, roughMs];
        }),
      },
      {
        title: `Hierarchies of one size, each against a copy of itself ${100 * GAP}% of the diagonal away`,
        columns: [
          "Mesh",
          "Volumes",
          "Nodes (exact: leaves)",
          "Bytes",
          "Error, %",
          "Build, ms",
          "Distance, µs",
          "Overlap, µs",
        ],
        rows: comparisons.flatMap(({ rows }) => rows),
      },
      { ...kindsTable(context), isDetail: true },
    ],
    findings: [
      describeMeshes([copies[0], ...meshes]),
      "Errors are proven bounds, as shares of the bounding box's diagonal.",
    ],
    targets: [
      condition(
        atMost(
          "The spacecraft's nodes",
          worst(({ rough }) => rough.nodeCount),
          SPACECRAFT_NODES,
        ),
      ),
      atLeast("Kinds among its leaves", -worst(({ rough }) => -leafKinds(rough).size), 3),
      headline(
        atMost(
          "The spacecraft's worst error, in % of the diagonal",
          worst(({ rough }) => 100 * rough.error),
          2,
        ),
      ),
      atMost(
        "Its build time over createShape's",
        total(({ roughMs }) => roughMs) / total(({ shapeMs }) => shapeMs),
        30,
      ),
      condition(atMost("Bounds that miss the exact distance", Math.max(...comparisons.map(({ wrong }) => wrong)), 0)),
    ],
  };
}

export const approximate: Benchmark = {
  name: "approximate",
  summary: "Hierarchies of mixed volumes against the exact tree, spheres and boxes; each kind of volume",
  takesMeshes: true,
  run,
};
