import { type TestMesh, trianglesOf } from "./meshes.js";
import { inner, minus, norm, outer, type Point, times } from "./vectors.js";

/** The solid angle of the mesh seen from `point`, in whole spheres. Meaningless for a point on the mesh. */
export function windingNumber(mesh: TestMesh, point: Point): number {
  const towards = (corner: Point): Point => times(minus(corner, point), 1 / norm(minus(corner, point)));
  let angle = 0;
  for (const triangle of trianglesOf(mesh)) {
    const [a, b, c] = triangle.map(towards);
    angle += 2 * Math.atan2(inner(a, outer(b, c)), 1 + inner(a, b) + inner(b, c) + inner(c, a));
  }
  return angle / (4 * Math.PI);
}

/** For a closed mesh that is wound outward, and inward around cavities. */
export function containsPoint(mesh: TestMesh, point: Point): boolean {
  return windingNumber(mesh, point) > 0.5;
}
