import {
  contacts as contactsOf,
  createShape,
  distance,
  IDENTITY,
  intersectingPairs,
  isClear,
  type Shape,
} from "@unclash/core";
import { atMost, type Benchmark, type Cell, type Context, type Report } from "../benchmark.js";
import { describeMeshes } from "../meshes.js";
import { distanceLabel, posesAt, type RigidPose } from "../poses.js";
import { geometricMean } from "../statistics.js";

/** As shares of the diagonal. A negative gap is how far one body has gone past its first contact. */
interface Band {
  readonly gap: number;
  readonly margin: number;
  readonly isGraze: boolean;
}

const BANDS: readonly Band[] = [
  { gap: 0.001, margin: 0.002, isGraze: true },
  { gap: -0.001, margin: 0, isGraze: true },
  { gap: -0.001, margin: 0.002, isGraze: false },
  { gap: -0.01, margin: 0, isGraze: false },
];

interface Measure {
  readonly count: number;
  readonly microseconds: number;
  readonly baseline: number;
}

function measure(context: Context, shape: Shape, { gap, margin }: Band): Measure {
  const poses = posesAt(gap, context.quick ? 3 : 60, (pose, clearance) =>
    isClear(shape, pose, shape, IDENTITY, clearance),
  );
  const sum = (each: (pose: RigidPose) => number): number =>
    poses.reduce((total: number, pose: RigidPose): number => total + each(pose), 0) / poses.length;
  const options = { margin };
  const count = (): number => sum((pose) => contactsOf(shape, pose, shape, IDENTITY, options).length);
  const others = (): number =>
    sum(
      (pose) =>
        distance(shape, pose, shape, IDENTITY).distance + intersectingPairs(shape, pose, shape, IDENTITY).length,
    );
  const found = count();
  const [microseconds, baseline] = context.time([count, others]).map((time: number): number => time / poses.length);
  return { count: found, microseconds, baseline };
}

function run(context: Context): Report {
  const meshes = context.meshes();
  const rows: Cell[][] = [];
  const ratios = BANDS.map((): number[] => []);
  for (const [index, { name, mesh }] of meshes.entries()) {
    context.progress(name, index / meshes.length);
    const shape = createShape(mesh);
    for (const [k, band] of BANDS.entries()) {
      const { count, microseconds, baseline } = measure(context, shape, band);
      ratios[k].push(microseconds / baseline);
      rows.push([
        name,
        distanceLabel(band.gap),
        distanceLabel(band.margin),
        count,
        microseconds,
        baseline,
        microseconds / baseline,
      ]);
    }
    shape.dispose();
  }
  const columns = ["Mesh", "Gap", "Margin", "Contacts", "contacts (µs)", "distance + intersectingPairs (µs)", "Ratio"];
  return {
    tables: [{ title: "Contacts of a mesh with its copy", columns, rows }],
    findings: [describeMeshes(meshes)],
    targets: BANDS.flatMap((band: Band, k: number) =>
      band.isGraze ? [atMost(`Ratio at a gap of ${distanceLabel(band.gap)}`, geometricMean(ratios[k]), 3)] : [],
    ),
  };
}

export const contacts: Benchmark = {
  name: "contacts",
  summary: "contacts at a graze, beside distance and intersectingPairs",
  takesMeshes: true,
  run,
};
