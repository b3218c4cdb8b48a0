import { UnclashError } from "@unclash/math";
import { refuseOption } from "@unclash/math/internal";
import { orient2d, orient3d } from "robust-predicates";
import { endOf } from "./edges.js";
import { MAX_COORDINATE } from "./extent.js";
import { type Height, quickhull, type Surface } from "./quickhull.js";
import type { Mesh } from "./types.js";

/** A convex hull. Its vertices are the extreme points among those given, unchanged. */
export interface Hull extends Mesh {
  /** 3 for a solid, 2 for a polygon, 1 for a segment, 0 for a point. */
  dimension: number;
  /**
   * Each face's vertices, counter-clockwise from outside; exactly coplanar triangles make one face. A polygon has
   * two faces, a segment has one of two vertices, and a point has none.
   */
  faces: number[][];
}

export const MAX_HULL_POINTS = 5_000_000;

/** A copy, scaled by a power of two to where the exact predicates neither overflow nor underflow. */
function scaledCopy(points: ArrayLike<number>): Float64Array {
  const count = typeof points === "object" && points !== null ? points.length : 0;
  if (!(count > 0 && count % 3 === 0)) refuseOption("a hull's points", "x y z for one or more points", points);
  if (count > 3 * MAX_HULL_POINTS) {
    throw new UnclashError("too-large", `a hull takes ${MAX_HULL_POINTS} points at most, not ${count / 3}`);
  }
  let largest = 0;
  for (let i = 0; i < count; i++) {
    if (typeof points[i] !== "number" || !(Math.abs(points[i]) <= MAX_COORDINATE)) {
      const where = `the ${"xyz"[i % 3]} coordinate of point ${Math.floor(i / 3)}`;
      refuseOption(where, "a number within 1e102", points[i]);
    }
    largest = Math.max(largest, Math.abs(points[i]));
  }
  const factor = 2 ** Math.min(1000, 200 - Math.ceil(Math.log2(largest)));
  // Below 2^-500 of the largest, a coordinate counts as zero: a product of three would be lost.
  return Float64Array.from(points, (value: number): number =>
    Math.abs(value * factor) < 2 ** -300 ? 0 : value * factor,
  );
}

/** Positive when points a, b, c turn one way, seen along `axis`. The sign is exact. */
function turn(p: Float64Array, axis: number, a: number, b: number, c: number): number {
  const u = (axis + 1) % 3;
  const v = (axis + 2) % 3;
  return orient2d(p[3 * a + u], p[3 * a + v], p[3 * b + u], p[3 * b + v], p[3 * c + u], p[3 * c + v]);
}

function compare(p: Float64Array, a: number, b: number): number {
  return p[3 * a] - p[3 * b] || p[3 * a + 1] - p[3 * b + 1] || p[3 * a + 2] - p[3 * b + 2];
}

function bestOf(ids: number[], score: (id: number) => number): [id: number, score: number] {
  let best = ids[0];
  let top = 0;
  for (const id of ids) {
    const value = Math.abs(score(id));
    if (value > top) [best, top] = [id, value];
  }
  return [best, top];
}

/** Andrew's monotone chain, for coplanar points that have area when seen along `axis`. */
function polygonOf(p: Float64Array, ids: number[], axis: number): number[] {
  const chain = (order: number[]): number[] => {
    const kept: number[] = [];
    for (const id of order) {
      while (kept.length > 1 && turn(p, axis, kept[kept.length - 2], kept[kept.length - 1], id) <= 0) kept.pop();
      kept.push(id);
    }
    return kept.slice(0, -1);
  };
  ids.sort((a: number, b: number): number => compare(p, a, b));
  return chain(ids).concat(chain(ids.reverse()));
}

/** Merges coplanar triangles, and drops the points that lie within a face or an edge. */
function facesOf({ corners, twins }: Surface, height: Height, count: number): number[][] {
  const creased = new Uint8Array(corners.length);
  const creases = new Uint32Array(count);
  for (let side = 0; side < corners.length; side++) {
    if (corners[side] < 0) continue;
    const far = corners[endOf(endOf(twins[side]))];
    if (height(corners[side], corners[endOf(side)], corners[endOf(endOf(side))], far) === 0) continue;
    creased[side] = 1;
    creases[corners[side]]++;
  }
  const faces: number[][] = [];
  for (let first = 0; first < corners.length; first++) {
    if (creased[first] !== 1) continue;
    const face: number[] = [];
    for (let side = first; creased[side] === 1; ) {
      creased[side] = 2;
      if (creases[corners[side]] > 2) face.push(corners[side]);
      side = endOf(side);
      while (creased[side] === 0) side = endOf(twins[side]);
    }
    faces.push(face);
  }
  return faces;
}

/** Returns the dimension and the faces, in the numbering of the points. */
function findFaces(p: Float64Array): [number, number[][]] {
  const ids = Array.from({ length: p.length / 3 }, (_: unknown, id: number): number => id);
  const a = ids.reduce((least: number, id: number): number => (compare(p, id, least) < 0 ? id : least));
  const b = ids.reduce((most: number, id: number): number => (compare(p, id, most) > 0 ? id : most));
  if (compare(p, a, b) === 0) return [0, [[a]]];
  const widest = [0, 1, 2].map((axis: number): [number, number] =>
    bestOf(ids, (id: number): number => turn(p, axis, a, b, id)),
  );
  const [axis, area] = bestOf([0, 1, 2], (k: number): number => widest[k][1]);
  if (area === 0) return [1, [[a, b]]];
  const c = widest[axis][0];
  // biome-ignore format: one point a line
  const height: Height = (i: number, j: number, k: number, l: number): number => -orient3d(
    p[3 * i], p[3 * i + 1], p[3 * i + 2],
    p[3 * j], p[3 * j + 1], p[3 * j + 2],
    p[3 * k], p[3 * k + 1], p[3 * k + 2],
    p[3 * l], p[3 * l + 1], p[3 * l + 2],
  );
  const [d, volume] = bestOf(ids, (id: number): number => height(a, b, c, id));
  if (volume > 0) return [3, facesOf(quickhull(ids, [a, b, c, d], height), height, ids.length)];
  const polygon = polygonOf(p, ids, axis);
  return [2, [polygon, [...polygon].reverse()]];
}

/**
 * The convex hull of points given as x y z for each, decided by exact signs. Points may repeat, and may all lie in a
 * plane, on a line or at one place. A polygon gets triangles on both sides; a segment or a point gets none.
 */
export function convexHull(points: ArrayLike<number>): Hull {
  const [dimension, loops] = findFaces(scaledCopy(points));
  const numbers = new Int32Array(points.length / 3).fill(-1);
  const positions: number[] = [];
  const renumber = (id: number): number => {
    if (numbers[id] < 0)
      numbers[id] = positions.push(points[3 * id] + 0, points[3 * id + 1] + 0, points[3 * id + 2] + 0) / 3 - 1;
    return numbers[id];
  };
  const faces = loops.map((loop: number[]): number[] => loop.map(renumber));
  const indices: number[] = [];
  for (const face of faces) for (let k = 2; k < face.length; k++) indices.push(face[0], face[k - 1], face[k]);
  return {
    positions: Float64Array.from(positions),
    indices: Uint32Array.from(indices),
    dimension,
    faces: dimension === 0 ? [] : faces,
  };
}
