// Vectors in float32, with x, y and z in the first three lanes and 0 in the last.
import { Vec3 } from "@unclash/math/assembly/vec3";

/** @inline */
export function rounded(v: Vec3): v128 {
  return f32x4(f32(v.x), f32(v.y), f32(v.z), 0);
}

/** @inline */
function yzx(v: v128): v128 {
  return v128.shuffle<f32>(v, v, 1, 2, 0, 3);
}

/** @inline */
export function cross(a: v128, b: v128): v128 {
  return yzx(f32x4.sub(f32x4.mul(a, yzx(b)), f32x4.mul(yzx(a), b)));
}

/** The matrix with columns x, y and z, times `v`. @inline */
export function mapped(v: v128, x: v128, y: v128, z: v128): v128 {
  const alongX = f32x4.mul(x, v128.shuffle<f32>(v, v, 0, 0, 0, 0));
  const alongY = f32x4.mul(y, v128.shuffle<f32>(v, v, 1, 1, 1, 1));
  return f32x4.add(f32x4.add(alongX, alongY), f32x4.mul(z, v128.shuffle<f32>(v, v, 2, 2, 2, 2)));
}

/** The x of four vectors, one a lane. @inline */
export function xOfFour(a: v128, b: v128, c: v128, d: v128): v128 {
  return v128.shuffle<f64>(v128.shuffle<f32>(a, b, 0, 4, 1, 5), v128.shuffle<f32>(c, d, 0, 4, 1, 5), 0, 2);
}

/** @inline */
export function yOfFour(a: v128, b: v128, c: v128, d: v128): v128 {
  return v128.shuffle<f64>(v128.shuffle<f32>(a, b, 0, 4, 1, 5), v128.shuffle<f32>(c, d, 0, 4, 1, 5), 1, 3);
}

/** @inline */
export function zOfFour(a: v128, b: v128, c: v128, d: v128): v128 {
  return v128.shuffle<f64>(v128.shuffle<f32>(a, b, 2, 6, 3, 7), v128.shuffle<f32>(c, d, 2, 6, 3, 7), 0, 2);
}

/** The sum of all four lanes, in each. @inline */
export function total(v: v128): v128 {
  const pairs = f32x4.add(v, v128.shuffle<f32>(v, v, 2, 3, 0, 1));
  return f32x4.add(pairs, v128.shuffle<f32>(pairs, pairs, 1, 0, 3, 2));
}

/** The largest of all four lanes, in each. @inline */
export function largest(v: v128): v128 {
  const pairs = f32x4.pmax(v, v128.shuffle<f32>(v, v, 2, 3, 0, 1));
  return f32x4.pmax(pairs, v128.shuffle<f32>(pairs, pairs, 1, 0, 3, 2));
}

const fence = memory.data(16, 16);

/** V8 does all loads between two stores first, and then runs out of registers. This store parts them. @inline */
export function fenced(v: v128): v128 {
  v128.store(fence, v);
  return v;
}
