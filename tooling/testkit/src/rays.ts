import { type TestMesh, type Triangle, trianglesOf } from "./meshes.js";
import { inner, minus, norm, outer, type Point } from "./vectors.js";

/** Cramer's rule for origin + t * direction = a + u * ab + v * ac. */
function crossingOf([a, b, c]: Triangle, origin: Point, direction: Point): number {
  const [ab, ac, offset] = [minus(b, a), minus(c, a), minus(origin, a)];
  const volume = -inner(direction, outer(ab, ac));
  const t = inner(offset, outer(ab, ac)) / volume;
  const u = -inner(direction, outer(offset, ac)) / volume;
  const v = -inner(direction, outer(ab, offset)) / volume;
  return t >= 0 && u >= 0 && v >= 0 && u + v <= 1 ? t * norm(direction) : Infinity;
}

/** The first triangle that a ray crosses, or null. For rays in general position: it rounds at edges and in planes. */
export function bruteRaycast(
  mesh: TestMesh,
  origin: Point,
  direction: Point,
): { distance: number; triangle: number } | null {
  const first = { distance: Infinity, triangle: -1 };
  for (const [triangle, corners] of trianglesOf(mesh).entries()) {
    const distance = crossingOf(corners, origin, direction);
    if (distance < first.distance) Object.assign(first, { distance, triangle });
  }
  return first.triangle < 0 ? null : first;
}
