// Fitting k-DOPs in float32. Supports are stored one after another, padded to a multiple of 4.
import { Vec3 } from "@unclash/math/assembly/vec3";
import { Directions } from "./dop";

/** Room for the supports of any k. */
export const SUPPORTS_BYTES = 112;

/** The support of nothing. Finite, so that a weight of zero does not make it NaN. */
export const EMPTY_SUPPORT: f32 = -1e30;

/** Covers the float32 rounding of a point, a direction and their dot product, per unit of |x| + |y| + |z|. */
const ROUNDING: f64 = 4e-7;

export function clearSupports(supports: usize): void {
  for (let at = 0; at < SUPPORTS_BYTES; at += 16) v128.store(supports + at, f32x4.splat(EMPTY_SUPPORT));
}

/** Widens a DOP about `centre` to hold `point`, rounding outward. @inline */
export function includePoint(supports: usize, k: i32, directions: Directions, point: Vec3, centre: Vec3): void {
  const x = point.x - centre.x;
  const y = point.y - centre.y;
  const z = point.z - centre.z;
  const padding = f32x4.splat(f32(ROUNDING * (abs(x) + abs(y) + abs(z)) + 1e-30));
  const xs = f32x4.splat(f32(x));
  const ys = f32x4.splat(f32(y));
  const zs = f32x4.splat(f32(z));
  for (let first = 0; first < k; first += 4) {
    const reach = f32x4.add(directions.project(first, xs, ys, zs), padding);
    v128.store(supports + 4 * first, f32x4.pmax(v128.load(supports + 4 * first), reach));
  }
}
