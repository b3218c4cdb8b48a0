// The kernels' slate of arguments and results, in float64 numbers from its start. See assembly/convex-slate.ts.
import type { Vec3 } from "@unclash/math";
import { heap } from "@unclash/wasm";

export const POSE_B = 13;
export const FIRST_VECTOR = 26;
export const SECOND_VECTOR = 29;
export const CACHED_AXIS = 32;
export const LENGTH = 35;
export const LOWER = 36;
export const STEPS = 37;

export function readVector(at: number): Vec3 {
  const numbers = heap.f64;
  return [numbers[at], numbers[at + 1], numbers[at + 2]];
}
