// Queries on meshes that are already in the world, by trying every pair of triangles.
import { containsPoint } from "./containment.js";
import { exactTrianglesIntersect } from "./exact-triangles.js";
import { type TestMesh, type Triangle, trianglesOf } from "./meshes.js";
import { pointTriangleDistance, slowTriangleDistance } from "./triangle-distance.js";
import { forNearPairs } from "./triangle-pairs.js";
import type { Point } from "./vectors.js";

type Pair = [ofA: number, ofB: number];

/** Every pair of triangles that share a point, in ascending order. */
export function brutePairs(a: TestMesh, b: TestMesh): Pair[] {
  const pairs: Pair[] = [];
  const visit = (ofA: Triangle, ofB: Triangle, i: number, j: number): void => {
    if (exactTrianglesIntersect(ofA, ofB)) pairs.push([i, j]);
  };
  forNearPairs(a, b, (): number => 0, visit);
  return pairs;
}

/** A flat list of pairs, in the form and order of `brutePairs`. */
export function sortedPairs(flat: ArrayLike<number>): Pair[] {
  const pairs: Pair[] = [];
  for (let at = 0; at < flat.length; at += 2) pairs.push([flat[at], flat[at + 1]]);
  return pairs.sort((p: Pair, q: Pair): number => p[0] - q[0] || p[1] - q[1]);
}

/** For closed meshes that are wound outward, and inward around cavities. Containment counts. */
export function bruteIntersects(a: TestMesh, b: TestMesh): boolean {
  const holds = (solid: TestMesh, other: TestMesh): boolean =>
    trianglesOf(other).some(([corner]: Triangle): boolean => containsPoint(solid, corner));
  return brutePairs(a, b).length > 0 || holds(a, b) || holds(b, a);
}

/** Between the surfaces: containment does not count. */
export function bruteDistance(a: TestMesh, b: TestMesh): number {
  let least = Infinity;
  const visit = (ofA: Triangle, ofB: Triangle): void => {
    least = Math.min(least, slowTriangleDistance(ofA, ofB));
  };
  forNearPairs(a, b, (): number => least, visit);
  return least;
}

/** To the surface. */
export function distanceToMesh(point: Point, mesh: TestMesh): number {
  let least = Infinity;
  for (const triangle of trianglesOf(mesh)) least = Math.min(least, pointTriangleDistance(point, triangle));
  return least;
}
