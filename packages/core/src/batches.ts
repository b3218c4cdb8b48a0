// Many poses of A against one of B. `posesA` is flat: x y z qx qy qz qw for each, or matrices with { stride: 16 }.
import type { Pose } from "@unclash/math";
import * as trees from "@unclash/simd-traverse";
import { allowFallback, convexRoute, operand } from "./route.js";
import { Shape } from "./shape.js";

/** `intersects` for each pose of A, as 1 or 0. */
export function intersectsBatch(
  a: Shape,
  posesA: ArrayLike<number>,
  b: Shape,
  poseB: Pose,
  options?: trees.BatchOptions,
  out?: Uint8Array,
): Uint8Array {
  const first = Shape.geometryOf(a);
  const second = Shape.geometryOf(b);
  const route = convexRoute(first, second);
  try {
    if (route) return route.intersectsBatch(operand(route, first), posesA, operand(route, second), poseB, options, out);
  } catch (error) {
    allowFallback(error, first, second);
  }
  return trees.intersectsBatch(first.tree(), posesA, second.tree(), poseB, options, out);
}

/** The `distance` for each pose of A, without the points. */
export function distanceBatch(
  a: Shape,
  posesA: ArrayLike<number>,
  b: Shape,
  poseB: Pose,
  options?: trees.BatchOptions,
  out?: Float64Array,
): Float64Array {
  const first = Shape.geometryOf(a);
  const second = Shape.geometryOf(b);
  const route = convexRoute(first, second);
  try {
    if (route) return route.distanceBatch(operand(route, first), posesA, operand(route, second), poseB, options, out);
  } catch (error) {
    allowFallback(error, first, second);
  }
  return trees.distanceBatch(first.tree(), posesA, second.tree(), poseB, options, out);
}

/** `isClear` for each pose of A, as 1 or 0. */
export function isClearBatch(
  a: Shape,
  posesA: ArrayLike<number>,
  b: Shape,
  poseB: Pose,
  clearance: number,
  options?: trees.BatchOptions,
  out?: Uint8Array,
): Uint8Array {
  const first = Shape.geometryOf(a);
  const second = Shape.geometryOf(b);
  const route = convexRoute(first, second);
  try {
    if (route)
      return route.isClearBatch(operand(route, first), posesA, operand(route, second), poseB, clearance, options, out);
  } catch (error) {
    allowFallback(error, first, second);
  }
  return trees.isClearBatch(first.tree(), posesA, second.tree(), poseB, clearance, options, out);
}
