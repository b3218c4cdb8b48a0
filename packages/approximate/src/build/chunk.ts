// A chunk is all of the shape that lies in one convex cell. Cells tile space, so volumes that hold every chunk hold the
// whole shape, interior included.
import { type Plane, Polytope, WORLD_AXES } from "@unclash/bv/internal";
import { scale, type Vec3 } from "@unclash/math";
import type { Field } from "./field.js";

export interface Chunk {
  readonly cell: Polytope;
  /** The corners of the clipped triangles, then those of the cell that are in the solid. Their hull holds the chunk. */
  readonly points: Float64Array;
  /** Three places in `points`, then the caller's number of the face. */
  readonly triangles: Uint32Array;
}

/** A cell's corner this near the shape counts as in it, since on a face the test for inside may go either way. */
const ON_FACE = 1e-9;

export function wholeChunk(points: Float64Array, indices: Uint32Array, faces: ArrayLike<number> | undefined): Chunk {
  const triangles = new Uint32Array((indices.length / 3) * 4);
  for (let t = 0; t < indices.length / 3; t++) {
    for (let k = 0; k < 3; k++) triangles[4 * t + k] = indices[3 * t + k];
    triangles[4 * t + 3] = faces ? faces[t] : t;
  }
  return { cell: Polytope.box([0, 0, 0], WORLD_AXES, [1, 1, 1]), points, triangles };
}

/** The part of a chunk behind a plane, or undefined if there is none. A triangle in the plane stays. */
export function clipChunk(chunk: Chunk, { normal, offset }: Plane, field: Field, rounding: number): Chunk | undefined {
  const { points, triangles } = chunk;
  const [x, y, z] = normal;
  const heights = new Float64Array(points.length / 3);
  for (let v = 0; v < heights.length; v++) {
    heights[v] = x * points[3 * v] + y * points[3 * v + 1] + z * points[3 * v + 2] - offset;
  }
  let [keptCount, crossingCount] = [0, 0];
  for (let at = 0; at < triangles.length; at += 4) {
    const below =
      +(heights[triangles[at]] <= 0) + +(heights[triangles[at + 1]] <= 0) + +(heights[triangles[at + 2]] <= 0);
    if (below > 0) keptCount += below === 2 ? 2 : 1;
    if (below === 1 || below === 2) crossingCount += 2;
  }
  const cell = chunk.cell.clip(normal, offset);
  const near = ON_FACE + rounding;
  const buried = cell.corners.filter((corner: Vec3): boolean => field.excessAt(corner, near) <= near);
  if (keptCount + buried.length === 0) return undefined;

  const newPoints = new Float64Array(points.length + 3 * (crossingCount + buried.length));
  const newTriangles = new Uint32Array(4 * keptCount);
  const renumbered = new Int32Array(heights.length).fill(-1);
  const polygon = [0, 0, 0, 0];
  let [pointCount, end] = [0, 0];
  const addPoint = (from: number, to: number, share: number): number => {
    for (let k = 0; k < 3; k++) {
      newPoints[3 * pointCount + k] = points[3 * from + k] + share * (points[3 * to + k] - points[3 * from + k]);
    }
    return pointCount++;
  };
  for (let at = 0; at < triangles.length; at += 4) {
    let size = 0;
    for (let k = 0; k < 3; k++) {
      const from = triangles[at + k];
      const to = triangles[at + (k === 2 ? 0 : k + 1)];
      if (heights[from] <= 0) {
        if (renumbered[from] < 0) renumbered[from] = addPoint(from, from, 0);
        polygon[size++] = renumbered[from];
      }
      if (heights[from] <= 0 !== heights[to] <= 0) {
        polygon[size++] = addPoint(from, to, heights[from] / (heights[from] - heights[to]));
      }
    }
    for (let k = 2; k < size; k++) {
      newTriangles[end++] = polygon[0];
      newTriangles[end++] = polygon[k - 1];
      newTriangles[end++] = polygon[k];
      newTriangles[end++] = triangles[at + 3];
    }
  }
  newPoints.set(buried.flat(), 3 * pointCount);
  return { cell, points: newPoints.slice(0, 3 * (pointCount + buried.length)), triangles: newTriangles };
}

export function flipped({ normal, offset }: Plane): Plane {
  return { normal: scale(normal, -1), offset: -offset };
}
