// Distances in float64, for coordinates of ordinary size. A distance is always measured between two points that are
// built on the triangles, so rounding can make it too long but hardly too short.
import { exactTrianglesIntersect } from "./exact-triangles.js";
import type { Triangle } from "./meshes.js";
import { inner, minus, type Point, plus, times } from "./vectors.js";

function shorter(a: Point, b: Point): Point {
  return inner(b, b) < inner(a, a) ? b : a;
}

function lowestOnSegment(from: Point, to: Point): Point {
  const edge = minus(to, from);
  const share = -inner(from, edge) / inner(edge, edge);
  return share >= 1 ? to : share > 0 ? plus(from, times(edge, share)) : from;
}

/** The point nearest to the origin of corner + s u + t v, with s and t not negative and allowed by `allows`. */
function lowestInside(corner: Point, u: Point, v: Point, allows: (s: number, t: number) => boolean): Point {
  const lean = inner(u, v) / inner(u, u);
  const across = minus(v, times(u, lean));
  const foot = minus(corner, times(u, inner(corner, u) / inner(u, u)));
  const t = -inner(foot, across) / inner(across, across);
  const s = -inner(corner, u) / inner(u, u) - t * lean;
  return s >= 0 && t >= 0 && allows(s, t) ? plus(corner, plus(times(u, s), times(v, t))) : corner;
}

/** The shortest vector from `point` to the triangle. */
export function offsetToTriangle(point: Point, triangle: Triangle): Point {
  const [a, b, c] = triangle.map((corner: Point): Point => minus(corner, point));
  const inside = lowestInside(a, minus(b, a), minus(c, a), (s: number, t: number): boolean => s + t <= 1);
  return [inside, lowestOnSegment(a, b), lowestOnSegment(b, c), lowestOnSegment(c, a)].reduce(shorter);
}

export function pointTriangleDistance(point: Point, triangle: Triangle): number {
  return Math.hypot(...offsetToTriangle(point, triangle));
}

export function slowTriangleDistance(a: Triangle, b: Triangle): number {
  if (exactTrianglesIntersect(a, b)) return 0;
  const offsets: Point[] = [];
  for (let i = 0; i < 3; i++) {
    offsets.push(offsetToTriangle(a[i], b), offsetToTriangle(b[i], a));
    for (let j = 0; j < 3; j++) {
      const u = minus(a[(i + 1) % 3], a[i]);
      const v = minus(b[j], b[(j + 1) % 3]);
      offsets.push(lowestInside(minus(a[i], b[j]), u, v, (s: number, t: number): boolean => s <= 1 && t <= 1));
    }
  }
  return Math.hypot(...offsets.reduce(shorter));
}
