// Measures every traversal on every builder's trees.
import type { DopK } from "@unclash/bv";
import { DOP_SIZES } from "@unclash/bv/internal";
import {
  type Builder,
  buildTree,
  type Degree,
  extendedLongestAxis,
  longestAxis,
  neuralGas,
  surfaceArea,
  type Tree,
} from "@unclash/bvh-build";
import { DEGREES } from "@unclash/bvh-build/internal";
import { IDENTITY } from "@unclash/math";
import * as standard from "@unclash/simd-traverse";
import { createTraversal, TRAVERSALS, type Traversal, type TraversalOptions } from "@unclash/simd-traverse";
import type { Context, NamedMesh } from "../benchmark.js";
import { triangleCount } from "../meshes.js";
import { meshClearance, posesAt, type RigidPose } from "../poses.js";
import { overAll } from "../timing.js";

export const BUILDERS: Record<string, Builder> = {
  "longest axis": longestAxis,
  "extended longest axis": extendedLongestAxis,
  "neural gas": neuralGas(),
  SAH: surfaceArea,
};

export type Query = "intersects" | "pairs";

/** Bodies that are apart have no pairs, and their walk is that of `intersects`. */
export const DISTANCES: Record<Query, readonly number[]> = {
  intersects: [-0.1, -0.01, 0, 0.001, 0.01, 0.03, 0.1],
  pairs: [-0.05, -0.01],
};

const POSES: Record<Query, number> = { intersects: 128, pairs: 16 };

export interface QueryTime extends TraversalOptions {
  readonly builder: string;
  readonly mesh: string;
  readonly query: Query;
  readonly distance: number;
  readonly microseconds: number;
  /** Poses whose answer is not that of the standard query. */
  readonly disagreements: number;
}

export interface BuildTime {
  readonly builder: string;
  readonly degree: Degree;
  readonly k: DopK;
  readonly mesh: string;
  readonly microsecondsPerTriangle: number;
}

interface Case {
  readonly query: Query;
  readonly distance: number;
  readonly poses: readonly RigidPose[];
  readonly answers: readonly number[];
}

function asker(traversal: Traversal, tree: Tree, query: Query): (pose: RigidPose) => number {
  return query === "intersects"
    ? (pose) => Number(traversal.intersects(tree, pose, tree, IDENTITY))
    : (pose) => traversal.intersectingPairs(tree, pose, tree, IDENTITY).length;
}

function casesOf({ mesh }: NamedMesh, quick: boolean): Case[] {
  const tree = buildTree(mesh);
  const cases = (["intersects", "pairs"] as const).flatMap((query) =>
    DISTANCES[query].map((distance): Case => {
      const poses = posesAt(distance, quick ? 2 : POSES[query], meshClearance(tree));
      return { query, distance, poses, answers: poses.map(asker(standard, tree, query)) };
    }),
  );
  tree.dispose();
  return cases;
}

/** The traversals of one k and builder run side by side, so that no more than three trees are alive at once. */
function timeTraversals(context: Context, body: NamedMesh, cases: Case[], k: DopK, builder: string): QueryTime[] {
  const trees = DEGREES.map((degree) => buildTree(body.mesh, { degree, k, builder: BUILDERS[builder] }));
  const runs = TRAVERSALS.filter((options) => options.k === k).flatMap((options) => {
    const [traversal, tree] = [createTraversal(options), trees[DEGREES.indexOf(options.degree)]];
    return cases.map((item) => ({ ...item, options, ask: asker(traversal, tree, item.query) }));
  });
  const works = runs.map(({ poses, ask }) => overAll(poses, ask));
  const times = context.time(works, { passes: 3, passMilliseconds: 2 });
  const results = runs.map(({ options, query, distance, poses, answers, ask }, i) => ({
    ...options,
    builder,
    mesh: body.name,
    query,
    distance,
    microseconds: times[i] / poses.length,
    disagreements: poses.filter((pose, n) => ask(pose) !== answers[n]).length,
  }));
  for (const tree of trees) tree.dispose();
  return results;
}

function timeBuilds(context: Context, { name, mesh }: NamedMesh, k: DopK, builder: string): BuildTime[] {
  const works = DEGREES.map(
    (degree) => (): void => buildTree(mesh, { degree, k, builder: BUILDERS[builder] }).dispose(),
  );
  return context.time(works, { passes: 3 }).map((time, i) => ({
    builder,
    degree: DEGREES[i],
    k,
    mesh: name,
    microsecondsPerTriangle: time / triangleCount(mesh),
  }));
}

/** Builds are timed on the mesh of median size only. */
export function measureGrid(context: Context): { queries: QueryTime[]; builds: BuildTime[] } {
  const bodies = context.meshes().toSorted((x, y) => triangleCount(x.mesh) - triangleCount(y.mesh));
  const layouts = DOP_SIZES.flatMap((k) => Object.keys(BUILDERS).map((builder) => ({ k, builder })));
  const queries: QueryTime[] = [];
  const builds: BuildTime[] = [];
  for (const [n, body] of bodies.entries()) {
    context.progress(`${body.name}: finding poses`, n / bodies.length);
    const cases = casesOf(body, context.quick);
    for (const [i, { k, builder }] of layouts.entries()) {
      context.progress(`${body.name}: ${builder}, k = ${k}`, (n + i / layouts.length) / bodies.length);
      queries.push(...timeTraversals(context, body, cases, k, builder));
      if (n === bodies.length >> 1) builds.push(...timeBuilds(context, body, k, builder));
    }
  }
  return { queries, builds };
}
