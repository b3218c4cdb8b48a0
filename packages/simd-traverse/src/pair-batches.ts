import { Tree } from "@unclash/bvh-build/internal";
import type { Pose } from "@unclash/math";
import { checkLimit } from "@unclash/math/internal";
import { type BatchOptions, type BatchQuery, runBatch } from "./batch.js";
import { kernel } from "./generated/traverse.js";
import { platesOf } from "./plates.js";

function queryOn<Results>(
  Results: new (length: number) => Results,
  a: Tree,
  b: Tree,
  ask: (first: number, second: number) => number,
): BatchQuery<Results> {
  const first = Tree.addressOf(a);
  const second = Tree.addressOf(b);
  return { Results, placementsAddress: kernel().placementsAddress(), answer: (): number => ask(first, second) };
}

/** `intersects` for each pose of A, as 1 or 0. */
export function intersectsBatch(
  a: Tree,
  posesA: ArrayLike<number>,
  b: Tree,
  poseB: Pose,
  options?: BatchOptions,
  out?: Uint8Array,
): Uint8Array {
  return runBatch(queryOn<Uint8Array>(Uint8Array, a, b, kernel().intersects), posesA, poseB, options, out);
}

/** The `distance` for each pose of A, without the points. */
export function distanceBatch(
  a: Tree,
  posesA: ArrayLike<number>,
  b: Tree,
  poseB: Pose,
  options?: BatchOptions,
  out?: Float64Array,
): Float64Array {
  const { distance } = kernel();
  const ask = (first: number, second: number): number => distance(first, second, platesOf(a), platesOf(b));
  return runBatch(queryOn<Float64Array>(Float64Array, a, b, ask), posesA, poseB, options, out);
}

/** `isClear` for each pose of A, as 1 or 0. */
export function isClearBatch(
  a: Tree,
  posesA: ArrayLike<number>,
  b: Tree,
  poseB: Pose,
  clearance: number,
  options?: BatchOptions,
  out?: Uint8Array,
): Uint8Array {
  checkLimit("the clearance", clearance);
  const { isClear } = kernel();
  const ask = (first: number, second: number): number => isClear(first, second, platesOf(a), platesOf(b), clearance);
  return runBatch(queryOn<Uint8Array>(Uint8Array, a, b, ask), posesA, poseB, options, out);
}
