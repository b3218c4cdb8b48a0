// Many poses of A against one of B. `posesA` is flat: x y z qx qy qz qw for each, or matrices with { stride: 16 }.
import type { Pose } from "@unclash/math";
import * as trees from "@unclash/simd-traverse";
import { askByRoute } from "./route.js";
import type { Shape } from "./shape.js";

/** `intersects` for each pose of A, as 1 or 0. */
export function intersectsBatch(
  a: Shape,
  posesA: ArrayLike<number>,
  b: Shape,
  poseB: Pose,
  options?: trees.BatchOptions,
  out?: Uint8Array,
): Uint8Array {
  return askByRoute(
    a,
    b,
    (route, first, second) => route.intersectsBatch(first, posesA, second, poseB, options, out),
    (first, second) => trees.intersectsBatch(first, posesA, second, poseB, options, out),
  );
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
  return askByRoute(
    a,
    b,
    (route, first, second) => route.distanceBatch(first, posesA, second, poseB, options, out),
    (first, second) => trees.distanceBatch(first, posesA, second, poseB, options, out),
  );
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
  return askByRoute(
    a,
    b,
    (route, first, second) => route.isClearBatch(first, posesA, second, poseB, clearance, options, out),
    (first, second) => trees.isClearBatch(first, posesA, second, poseB, clearance, options, out),
  );
}
