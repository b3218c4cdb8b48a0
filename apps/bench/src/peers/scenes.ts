import { buildTree } from "@unclash/bvh-build";
import { createConvexHull } from "@unclash/narrowphase";
import type { NamedMesh } from "../benchmark.js";
import { ellipsoidPoints, hullClearance } from "../hulls.js";
import { type ClearanceTest, meshClearance, posesAt } from "../poses.js";
import type { Case, Query, Scene } from "./library.js";

// None is within the peers' tolerances of touching.
const OVERLAPPING = [-0.05, -0.005];
const APART = [0.005, 0.03];

function casesOf(overlapQuery: Query, count: number, test: ClearanceTest): Case[] {
  return [...OVERLAPPING, ...APART].flatMap((distance) => {
    const poses = posesAt(distance, count, test);
    const queries: Query[] = ["intersects", distance < 0 ? overlapQuery : "distance"];
    return queries.map((query) => ({ query, distance, poses }));
  });
}

/** The vertices are rounded to float32, so that every library holds the same mesh. */
export function meshScene({ name, mesh: exact }: NamedMesh, quick: boolean): Scene {
  const mesh = { positions: Float64Array.from(exact.positions, Math.fround), indices: exact.indices };
  const tree = buildTree(mesh);
  const cases = casesOf("pairs", quick ? 4 : 64, meshClearance(tree));
  tree.dispose();
  return { name, mesh, cases };
}

export function hullScene(vertices: number, quick: boolean): Scene {
  const mesh = { positions: ellipsoidPoints(vertices), indices: new Uint32Array() };
  const body = createConvexHull(mesh.positions);
  const cases = casesOf("penetration", quick ? 4 : 200, hullClearance(body));
  body.dispose();
  return { name: `hull of ${vertices}`, mesh, cases };
}
