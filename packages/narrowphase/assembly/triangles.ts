// The kernel for one pair of triangles. Each entry point reads the two at `trianglesAddress()`.
import { vec3At } from "@unclash/math/assembly/vec3";
import { TRIANGLE_BYTES, triangleAt } from "./triangle";
import { closestOfTriangles, sharedPointOfTriangles } from "./triangle-closest";
import { trianglesIntersect } from "./triangle-intersect";

const triangles = memory.data(2 * TRIANGLE_BYTES, 16);
const points = memory.data(48, 8);

export function trianglesAddress(): usize {
  return triangles;
}

/** Where `distance` leaves a point of the first triangle and one of the second. */
export function pointsAddress(): usize {
  return points;
}

export function intersects(): bool {
  return trianglesIntersect(triangleAt(triangles), triangleAt(triangles + TRIANGLE_BYTES));
}

export function distance(): f64 {
  const a = triangleAt(triangles);
  const b = triangleAt(triangles + TRIANGLE_BYTES);
  const pointA = vec3At(points);
  const pointB = vec3At(points + 24);
  if (!trianglesIntersect(a, b)) return sqrt(closestOfTriangles(pointA, pointB, a, b));
  sharedPointOfTriangles(pointA, a, b);
  pointB.copy(pointA);
  return 0;
}
