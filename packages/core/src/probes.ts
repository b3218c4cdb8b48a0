// One shape against a point or a ray of the world. On a primitive, `triangle` is 0.
import type { Pose, Vec3Like } from "@unclash/math";
import * as trees from "@unclash/simd-traverse";
import { Shape } from "./shape.js";

/** Whether a point is inside the body's solid or on its surface. */
export function containsPoint(shape: Shape, pose: Pose, point: Vec3Like): boolean {
  const geometry = Shape.geometryOf(shape);
  if (geometry.primitive) return geometry.primitive.probes.containsPoint(geometry.body(), pose, point);
  return trees.containsPoint(geometry.tree(), pose, point);
}

/** The distance from a point to the surface: negative inside a solid. */
export function signedDistance(shape: Shape, pose: Pose, point: Vec3Like): number {
  const geometry = Shape.geometryOf(shape);
  if (geometry.primitive) return geometry.primitive.probes.signedDistance(geometry.body(), pose, point);
  return trees.signedDistance(geometry.tree(), pose, point);
}

/** The point of the surface that is nearest to a point. Fills and returns `out` if there is one. */
export function closestPoint(shape: Shape, pose: Pose, point: Vec3Like, out?: trees.ClosestPoint): trees.ClosestPoint {
  const geometry = Shape.geometryOf(shape);
  if (geometry.primitive) return geometry.primitive.probes.closestPoint(geometry.body(), pose, point, out);
  return trees.closestPoint(geometry.tree(), pose, point, out);
}

/**
 * Where a ray first meets the surface, from outside or inside, or null. `direction` may have any length but zero.
 * A hit fills and returns `out` if there is one; a miss leaves it as it was.
 */
export function raycast(
  shape: Shape,
  pose: Pose,
  origin: Vec3Like,
  direction: Vec3Like,
  options?: trees.RaycastOptions,
  out?: trees.RayHit,
): trees.RayHit | null {
  const geometry = Shape.geometryOf(shape);
  if (geometry.primitive)
    return geometry.primitive.probes.raycast(geometry.body(), pose, origin, direction, options, out);
  return trees.raycast(geometry.tree(), pose, origin, direction, options, out);
}
