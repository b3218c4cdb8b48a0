import { orient2d } from "robust-predicates";
import type { Point2, Polygon, Ring } from "./types.js";

/** A checked polygon: its outline, then its holes. The material is on the left of every edge. */
export type Region = readonly Ring[];

export interface Extent {
  readonly minX: number;
  readonly minY: number;
  readonly maxX: number;
  readonly maxY: number;
}

export function ringsOf(polygon: Polygon): readonly Ring[] {
  return "outline" in polygon ? [polygon.outline, ...(polygon.holes ?? [])] : [polygon];
}

export function extentOf(points: readonly ArrayLike<number>[]): Extent {
  let [minX, minY, maxX, maxY] = [Infinity, Infinity, -Infinity, -Infinity];
  for (const point of points) {
    minX = Math.min(minX, point[0]);
    minY = Math.min(minY, point[1]);
    maxX = Math.max(maxX, point[0]);
    maxY = Math.max(maxY, point[1]);
  }
  return { minX, minY, maxX, maxY };
}

/** Exactly: 1 where the way from `a` over `b` to `c` turns left, -1 where it turns right, and otherwise 0. */
export function turnOf(a: Point2, b: Point2, c: Point2): number {
  return -Math.sign(orient2d(a[0], a[1], b[0], b[1], c[0], c[1]));
}

/** For a ring that does not meet itself. Its leftmost corner turns the way that all of it does. */
export function isCounterClockwise(ring: Ring): boolean {
  let first = 0;
  for (const [i, [x, y]] of ring.entries()) {
    if (x < ring[first][0] || (x === ring[first][0] && y < ring[first][1])) first = i;
  }
  return turnOf(ring.at(first - 1) as Point2, ring[first], ring[(first + 1) % ring.length]) > 0;
}

/** Whether a point that is on none of the rings is inside an odd number of them. */
export function encloses(rings: readonly Ring[], x: number, y: number): boolean {
  let inside = false;
  for (const ring of rings) {
    for (let i = 0, from = ring[ring.length - 1]; i < ring.length; from = ring[i++]) {
      const to = ring[i];
      if (from[1] > y === to[1] > y) continue;
      if (orient2d(from[0], from[1], to[0], to[1], x, y) < 0 === to[1] > y) inside = !inside;
    }
  }
  return inside;
}

/** How far the furthest of some corners is from the origin. */
export function furthestOf(corners: readonly { readonly x: number; readonly y: number }[]): number {
  let most = 0;
  for (const { x, y } of corners) most = Math.max(most, Math.hypot(x, y));
  return most;
}
