import { DOP_SIZES } from "@unclash/bv/internal";
import { buildTree } from "@unclash/bvh-build";
import { DEGREES } from "@unclash/bvh-build/internal";
import { TRAVERSALS, type TraversalOptions } from "@unclash/simd-traverse";
import { atLeast, atMost, type Benchmark, type Context, type Plot, type Report, type Table } from "../benchmark.js";
import { describeMeshes } from "../meshes.js";
import { distanceLabel } from "../poses.js";
import { figure } from "../render.js";
import { BUILDERS, type BuildTime, DISTANCES, measureGrid } from "../simdop/grid.js";
import { rankVariants, type Variant, variantName, verdict } from "../simdop/variants.js";
import { sum } from "../statistics.js";

/** Each method at each of its degrees. */
const METHODS = TRAVERSALS.filter(({ k }) => k === DOP_SIZES[0]).map(({ method, degree }) => ({ method, degree }));
const BUILDER_NAMES = Object.keys(BUILDERS);

function methodName({ method, degree }: Omit<TraversalOptions, "k">): string {
  return `${method}, degree ${degree}`;
}

/** The first item that has all these properties. Among ranked variants, that is the fastest. */
function firstWith<Item extends object>(items: readonly Item[], properties: Partial<Item>): Item {
  const keys = Object.keys(properties) as (keyof Item)[];
  const found = items.find((item) => keys.every((key) => item[key] === properties[key]));
  if (!found) throw new Error(`nothing was measured for ${JSON.stringify(properties)}`);
  return found;
}

function defaultVariant(variants: readonly Variant[]): Variant {
  const tree = buildTree({ positions: [0, 0, 0, 1, 0, 0, 0, 1, 0] });
  tree.dispose();
  return firstWith(variants, { method: "many-vs-many", degree: tree.degree, k: tree.k, builder: "SAH" });
}

function queryTables(variants: readonly Variant[], scalar: Variant, standard: Variant): Table[] {
  const best = METHODS.map((method) => firstWith(variants, method));
  return [
    {
      title: "Each traversal with its best k and builder, in µs a query",
      columns: ["Traversal", "k", "Builder", "intersects", "pairs", "Overall", "Speed-up"],
      rows: best.map((v) => [
        methodName(v),
        v.k,
        v.builder,
        v.intersects,
        v.pairs,
        v.overall,
        scalar.overall / v.overall,
      ]),
    },
    {
      title: `Overall µs a query by k, built by ${standard.builder}`,
      isDetail: true,
      columns: ["Traversal", ...DOP_SIZES.map((k) => `k = ${k}`)],
      rows: METHODS.map((method) => [
        methodName(method),
        ...DOP_SIZES.map((k) => firstWith(variants, { ...method, k, builder: standard.builder }).overall),
      ]),
    },
    {
      title: `Overall µs a query by builder, with k = ${standard.k}`,
      isDetail: true,
      columns: ["Traversal", ...BUILDER_NAMES],
      rows: METHODS.map((method) => [
        methodName(method),
        ...BUILDER_NAMES.map((builder) => firstWith(variants, { ...method, k: standard.k, builder }).overall),
      ]),
    },
  ];
}

function buildTable(builds: readonly BuildTime[], { k }: Variant): Table {
  return {
    title: `Build time of ${builds[0].mesh} with k = ${k}, in µs a triangle`,
    columns: ["Builder", ...DEGREES.map((degree) => `Degree ${degree}`)],
    rows: BUILDER_NAMES.map((builder) => [
      builder,
      ...DEGREES.map((degree) => firstWith(builds, { builder, degree, k }).microsecondsPerTriangle),
    ]),
  };
}

function plots(variants: readonly Variant[], { method, degree, k, builder }: Variant): Plot[] {
  const plot = (name: string, title: string, lines: [string, Partial<Variant>][]): Plot => ({
    name,
    title,
    xLabel: "Distance, as a share of the diagonal (negative: pushed in)",
    yLabel: "µs for intersects",
    steps: DISTANCES.intersects.map(distanceLabel),
    series: lines.map(([label, properties]) => ({ name: label, values: firstWith(variants, properties).curve })),
  });
  const walk = methodName({ method, degree });
  return [
    plot(
      "traversals",
      "Traversals, each with its best k and builder",
      METHODS.map((m) => [methodName(m), m]),
    ),
    plot(
      "builders",
      `Builders (${walk}, k = ${k})`,
      BUILDER_NAMES.map((name) => [name, { method, degree, k, builder: name }]),
    ),
    plot(
      "k",
      `DOP sizes (${walk}, ${builder})`,
      DOP_SIZES.map((size) => [`k = ${size}`, { method, degree, k: size, builder }]),
    ),
  ];
}

function run(context: Context): Report {
  const { queries, builds } = measureGrid(context);
  const variants = rankVariants(queries);
  const [fastest] = variants;
  const [simd] = variants.filter(({ method }) => method !== "scalar");
  const scalar = firstWith(variants, { method: "scalar" });
  const traditional = firstWith(variants, { method: "scalar", builder: "longest axis" });
  const standard = defaultVariant(variants);
  const defaultCost = standard.overall / fastest.overall;
  const standing =
    standard === fastest
      ? "That is the default."
      : `The default (${variantName(standard)}) takes ${figure(defaultCost)} times as long.`;
  return {
    tables: [...queryTables(variants, scalar, standard), buildTable(builds, standard)],
    findings: [
      describeMeshes(context.meshes()),
      verdict(scalar.overall / simd.overall, traditional.overall / simd.overall),
      `The fastest of the ${variants.length} combinations is ${variantName(fastest)}. ${standing}`,
    ],
    targets: [
      atMost("Answers that differ from the standard query's", sum(queries.map((q) => q.disagreements)), 0),
      atLeast("Speed-up of the best SIMD variant over the best scalar one", scalar.overall / simd.overall, 1),
      atMost("The default's time over the fastest combination's", defaultCost, 1.15),
    ],
    plots: plots(variants, standard),
    data: { variants, queries, builds },
  };
}

export const simdop: Benchmark = {
  name: "simdop",
  summary: "Query time against distance, and build time, for every traversal, degree, k and builder",
  takesMeshes: true,
  run,
};
