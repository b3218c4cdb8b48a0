// The experiment of the DyOP thesis, which reports the method to be faster than Lin-Canny and GJK, and as accurate.
import { deepestCrossing, slowTriangleDistance, soupOf } from "@unclash/testkit";
import type { Benchmark, Cell, Context, Report, Table } from "../benchmark.js";
import { figure } from "../render.js";
import { meshPairs, NEAREST_PAIRS, type TrianglePair, thesisPairs } from "./dyop-pairs.js";
import { METHODS, type Method, type Result, race, WRONG } from "./dyop-race.js";

const DISTANCE_METHODS = ["published", "checked", "linCanny", "linCannyWarm", "gjk", "exact", "empty"] as const;
const MESH_METHODS = [...DISTANCE_METHODS, "checkedApart", "exactApart"] as const;
const DEPTH_METHODS = ["publishedDepth", "epa", "exactDepth"] as const;
const MAY_FALL_BACK: readonly Method[] = ["checked", "checkedApart", "linCanny", "linCannyWarm"];

type Results<Methods extends readonly Method[]> = Record<Methods[number], Result>;

/** Times within this factor of each other count as equal. */
const NOISE = 1.05;
/** A method that is wrong on no more of the pairs than this, in percent, counts as accurate. */
const ACCURATE = 1;

const trueDistance = ([a, b]: TrianglePair): number => slowTriangleDistance(a, b);
const trueDepth = ([a, b]: TrianglePair): number => deepestCrossing(soupOf([a]), soupOf([b]));
const isFaster = (one: Result, other: Result): boolean => one.nanoseconds * NOISE < other.nanoseconds;

function tableOf(title: string, count: number, results: Partial<Record<Method, Result>>): Table {
  const entries = Object.entries(results) as [Method, Result][];
  const rows = entries
    .filter(([method]) => method !== "empty")
    .map(([method, { nanoseconds, wrongPercent, medianError, highError, worstError, fallbackPercent }]): Cell[] => [
      METHODS[method],
      ...[nanoseconds, wrongPercent, medianError, highError, worstError],
      MAY_FALL_BACK.includes(method) ? fallbackPercent : null,
    ]);
  const columns = ["Method", "ns a pair", "Wrong, %", "Median error, %", "95th percentile", "Worst", "Falls back, %"];
  return { title: `${title} (${figure(count)} pairs)`, columns, rows, isDetail: true };
}

function speed(one: Result, other: Result): string {
  const ratio = other.nanoseconds / one.nanoseconds;
  if (isFaster(one, other)) return `${figure(ratio)} times as fast as`;
  return isFaster(other, one) ? `${figure(1 / ratio)} times as slow as` : "about as fast as";
}

function accuracy({ wrongPercent, worstError }: Result): string {
  if (wrongPercent === 0) return "is never wrong";
  return `is wrong on ${figure(wrongPercent)}% of the pairs, by up to ${figure(worstError)}%`;
}

function describe(
  setting: string,
  { published, checked, linCanny, gjk, exact }: Results<typeof DISTANCE_METHODS>,
): string {
  return (
    `${setting}, DyOP as published is ${speed(published, linCanny)} Lin-Canny and ${speed(published, gjk)} GJK, and ` +
    `${accuracy(published)}. Checked, it confirms ${figure(100 - checked.fallbackPercent)}% of its guesses, and is ` +
    `${speed(checked, exact)} the exact test.`
  );
}

function judgeThesis(settings: readonly Results<typeof DISTANCE_METHODS>[]): string {
  const fast = settings.filter(
    ({ published, linCanny, gjk }) => isFaster(published, linCanny) && isFaster(published, gjk),
  );
  const accurate = settings.filter(({ published }) => published.wrongPercent <= ACCURATE);
  const verdict = ({ length }: readonly unknown[]): string =>
    `${length === settings.length ? "agrees with" : "contradicts"} it (${length} of ${settings.length} settings)`;
  return (
    "The thesis reports DyOP to be faster than Lin-Canny and GJK, and about as accurate. For this reading of the " +
    `method, the speed ${verdict(fast)}, and the accuracy, taken as at most ${ACCURATE}% wrong, ${verdict(accurate)}.`
  );
}

function judgeMeshDistance({ checkedApart, exactApart }: Results<typeof MESH_METHODS>): string {
  return (
    `Mesh distance knows that its triangles are apart. On such pairs checked DyOP is ${speed(checkedApart, exactApart)} ` +
    `the exact test, so it ${isFaster(checkedApart, exactApart) ? "should" : "would not"} make mesh distance faster.`
  );
}

function run(context: Context): Report {
  const placements = context.quick ? 1 : 20;
  const tables: Table[] = [];
  const stage = <Entrant extends Method>(
    title: string,
    methods: readonly Entrant[],
    makePairs: () => TrianglePair[],
    oracle: (pair: TrianglePair) => number = trueDistance,
  ): Record<Entrant, Result> => {
    context.progress(title, tables.length / 4);
    const pairs = makePairs();
    const results = race(context, methods, pairs, oracle);
    tables.push(tableOf(title, pairs.length, results));
    return results;
  };
  const plane = stage("Distance of ten triangles in one plane", DISTANCE_METHODS, () =>
    thesisPairs("plane", placements),
  );
  const space = stage("Distance of ten triangles in space", DISTANCE_METHODS, () => thesisPairs("space", placements));
  const meshes = stage("Distance of triangles from nearly touching meshes", MESH_METHODS, () =>
    meshPairs(context.meshes(), 6 * placements),
  );
  const crossingPairs = (): TrianglePair[] => thesisPairs("crossing", placements);
  const depth = stage("Depth of ten triangles that cross", DEPTH_METHODS, crossingPairs, trueDepth);

  const findings = [
    `The ten triangles give 90 ordered pairs, placed ${placements === 1 ? "once" : `${placements} times`}; each placement ` +
      `of two meshes gives its ${NEAREST_PAIRS} nearest pairs. Errors are relative to a brute-force answer, and above ` +
      `${figure(WRONG)} count as wrong. Every loop runs inside WebAssembly, and adds ${figure(space.empty.nanoseconds)} ns ` +
      "a pair. Lin-Canny's half-edges are built beforehand. DyOP as published is timed without a test for crossing.",
    describe("In one plane", plane),
    describe("In space", space),
    describe("On meshes", meshes),
    `For depth, DyOP as published is ${speed(depth.publishedDepth, depth.exactDepth)} the separating axes, and ` +
      `${accuracy(depth.publishedDepth)}.`,
    judgeThesis([plane, space, meshes]),
    judgeMeshDistance(meshes),
  ];
  return { tables, findings, targets: [], data: { plane, space, meshes, depth } };
}

export const dyop: Benchmark = {
  name: "dyop",
  summary: "Time and error of DyOP, Lin-Canny, GJK and the exact test on nearly touching triangles",
  takesMeshes: true,
  run,
};
