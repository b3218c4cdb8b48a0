// What a sweep costs, counted in calls of `distance` on the same two meshes.
import { boxMesh, createShape, distance, IDENTITY, intersects, isClear, type Shape } from "@unclash/core";
import { add, cross, scale, unit } from "@unclash/math";
import { interpolatePose, sweep } from "@unclash/motion";
import { composePoses, rotationAbout } from "@unclash/testkit/poses";
import { createRandom } from "@unclash/testkit/random";
import { atMost, type Cell, type Context, condition, type Report } from "../benchmark.js";
import { describeMeshes } from "../meshes.js";
import { posesAt, type RigidPose } from "../poses.js";
import { quantile } from "../statistics.js";

const TOLERANCE = 1e-5;
/** `distance` is timed at this gap, as a share of the diagonal. */
const NEAR = 0.01;
const FIXED_STEPS = 16;

interface Flight {
  readonly from: RigidPose;
  readonly to: RigidPose;
}

interface Kind {
  readonly name: string;
  /** The distance at the middle of the flight. */
  readonly gap: number;
  readonly turn: number;
  readonly isHeadOn: boolean;
}

const KINDS: readonly Kind[] = [
  { name: "head on, straight", gap: 0, turn: 0, isHeadOn: true },
  { name: "head on, turning", gap: 0, turn: 2, isHeadOn: true },
  { name: "grazing, straight", gap: -0.002, turn: 0, isHeadOn: false },
  { name: "grazing, turning", gap: -0.002, turn: 2, isHeadOn: false },
  { name: "passing near, turning", gap: 0.05, turn: 2, isHeadOn: false },
];

function posesOf(shape: Shape, gap: number, count: number): RigidPose[] {
  return posesAt(gap, count, (pose, clearance) => isClear(shape, pose, shape, IDENTITY, clearance));
}

/** Flights of four diagonals, through a pose at the kind's gap. */
function flightsOf(shape: Shape, { gap, turn, isHeadOn }: Kind, count: number): Flight[] {
  const random = createRandom(2);
  return posesOf(shape, gap, count).map(({ position, rotation }) => {
    const heading = unit(isHeadOn ? scale(position, -1) : cross(position, random.direction()));
    const axis = random.direction();
    const at = (side: number): RigidPose => ({
      position: add(position, scale(heading, 2 * side)),
      rotation: composePoses({ position, rotation: rotationAbout(axis, (side * turn) / 2) }, { position, rotation })
        .rotation,
    });
    return { from: at(-1), to: at(1) };
  });
}

function isSeenInSteps(shape: Shape, { from, to }: Flight): boolean {
  const times = Array.from({ length: FIXED_STEPS }, (_, step) => (step + 0.5) / FIXED_STEPS);
  return times.some((time) => intersects(shape, interpolatePose(from, to, time), shape, IDENTITY));
}

/** A box on a floor, both finely meshed, that starts in touch or a hair apart. */
function slideRows(context: Context): Cell[][] {
  const box = createShape(boxMesh([1, 1, 1], context.quick ? 2 : 16), { convex: false });
  const floor = createShape(boxMesh([20, 20, 1], context.quick ? 4 : 100), { convex: false });
  const cases: [name: string, gap: number, rise: number, turn: number][] = [
    ["slides in touch", 0, 0, 0],
    ["slides in touch, spinning", 0, 0, 3],
    ["leaves from touch", 0, 1, 0],
    ["passes 1.01 tolerances above", 1.01 * TOLERANCE, 0, 0],
  ];
  const rows = cases.map(([name, gap, rise, turn]): Cell[] => {
    const from = { position: [-5, -1, 1 + gap] };
    const to = { position: [5, 2, 1 + gap + rise], rotation: rotationAbout([0, 0, 1], turn) };
    const run = (): boolean => sweep(box, from, to, floor, IDENTITY, { tolerance: TOLERANCE }).hit;
    const works = [run, (): unknown => distance(box, { position: [-5, -1, 1 + NEAR] }, floor, IDENTITY)];
    const [swept, measured] = context.time(works, { passes: 3 });
    return [name, run() ? "hit" : "miss", swept, swept / measured];
  });
  box.dispose();
  floor.dispose();
  return rows;
}

export function sweepSection(context: Context): Report {
  const count = context.quick ? 3 : 40;
  const timing = { passes: 2, passMilliseconds: 2 };
  const meshes = context.meshes();
  const rows: Cell[][] = [];
  const ratios: number[] = [];
  let tunnelled = 0;
  for (const [i, { name, mesh }] of meshes.entries()) {
    const shape = createShape(mesh);
    const distances = posesOf(shape, NEAR, count).map((pose) => (): unknown => distance(shape, pose, shape, IDENTITY));
    for (const [k, kind] of KINDS.entries()) {
      context.progress(`sweeping ${name}`, (0.5 * (i + k / KINDS.length)) / meshes.length);
      const flights = flightsOf(shape, kind, count);
      const sweeps = flights.map(
        ({ from, to }) =>
          (): boolean =>
            sweep(shape, from, to, shape, IDENTITY, { tolerance: TOLERANCE }).hit,
      );
      const times = context.time([...sweeps, ...distances], timing);
      const oneDistance = quantile(times.slice(count), 0.5);
      const costs = times.slice(0, count).map((time) => time / oneDistance);
      const hits = sweeps.map((run) => run());
      const seen = flights.map((flight) => isSeenInSteps(shape, flight));
      tunnelled += seen.filter((isSeen, j) => isSeen && !hits[j]).length;
      const skipped = hits.filter((hit, j) => hit && !seen[j]).length;
      ratios.push(...costs);
      const median = quantile(costs, 0.5);
      rows.push([
        name,
        kind.name,
        hits.filter(Boolean).length,
        skipped,
        median * oneDistance,
        median,
        quantile(costs, 0.95),
      ]);
    }
    shape.dispose();
  }
  return {
    tables: [
      {
        title: `Sweeps of a mesh against a copy of itself, ${count} of each kind`,
        columns: [
          "Mesh",
          "Flight",
          "Hits",
          `Missed by ${FIXED_STEPS} fixed steps`,
          "Median, µs",
          "Median, distances",
          "95th percentile, distances",
        ],
        rows,
      },
      {
        title: "A finely meshed box that crosses ten times its width of a finely meshed floor",
        columns: ["Motion", "Answer", "µs", "Distances"],
        rows: slideRows(context),
      },
    ],
    findings: [describeMeshes(meshes)],
    targets: [
      atMost("The median sweep, in calls of distance", quantile(ratios, 0.5), 15),
      condition(atMost("Collisions that fixed steps see and a sweep does not", tunnelled, 0)),
    ],
  };
}
