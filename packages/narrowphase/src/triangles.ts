import type { Vec3 } from "@unclash/math";
import { kernel } from "./generated/triangles.js";
import { readUnscaled, type Triangle, writeTriangles } from "./triangle-arguments.js";

export type { Triangle };

export interface TriangleDistance {
  distance: number;
  /** The point of A that is nearest to B. When the triangles intersect, both points are one that they share. */
  pointA: Vec3;
  pointB: Vec3;
}

/** Whether two triangles share a point. Exact while no coordinate but zero is below 1e-150 of the largest. */
export function trianglesIntersect(a: Triangle, b: Triangle): boolean {
  writeTriangles(kernel().trianglesAddress(), a, b);
  return kernel().intersects() !== 0;
}

/** How far apart two triangles are, and where, to within the rounding of their coordinates. */
export function triangleDistance(a: Triangle, b: Triangle): TriangleDistance {
  const factor = writeTriangles(kernel().trianglesAddress(), a, b);
  const distance = kernel().distance() / factor / factor;
  const points = kernel().pointsAddress();
  return { distance, pointA: readUnscaled(points, factor), pointB: readUnscaled(points + 24, factor) };
}
