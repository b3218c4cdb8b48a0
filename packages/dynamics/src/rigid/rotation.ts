// Quaternions, and 3x3 matrices as nine numbers, column by column. Nothing here calls a trigonometric function, whose
// last bit differs between JavaScript engines.
import { add, cross, dot, type Quaternion, scale, type Vec3, type Vec3Like } from "@unclash/math";

export type Matrix3 = ArrayLike<number>;

export function times(m: Matrix3, v: Vec3Like): Vec3 {
  return [
    m[0] * v[0] + m[3] * v[1] + m[6] * v[2],
    m[1] * v[0] + m[4] * v[1] + m[7] * v[2],
    m[2] * v[0] + m[5] * v[1] + m[8] * v[2],
  ];
}

export function transposedTimes(m: Matrix3, v: Vec3Like): Vec3 {
  return [
    m[0] * v[0] + m[1] * v[1] + m[2] * v[2],
    m[3] * v[0] + m[4] * v[1] + m[5] * v[2],
    m[6] * v[0] + m[7] * v[1] + m[8] * v[2],
  ];
}

export function invertSymmetric(m: readonly number[]): number[] {
  const trace = m[0] + m[4] + m[8];
  const [x, y, z] = [0, 3, 6].map((at: number): Vec3 => scale(m.slice(at, at + 3), 1 / trace));
  const factor = 1 / dot(x, cross(y, z)) / trace;
  return [...cross(y, z), ...cross(z, x), ...cross(x, y)].map((entry: number): number => entry * factor);
}

/** Writes a symmetric tensor of a frame with these axes as the world sees it. */
export function writeTurnedTensor(out: Float64Array, axes: Float64Array, tensor: Float64Array): void {
  for (let i = 0; i < 3; i++) {
    const x = tensor[0] * axes[i] + tensor[3] * axes[3 + i] + tensor[6] * axes[6 + i];
    const y = tensor[1] * axes[i] + tensor[4] * axes[3 + i] + tensor[7] * axes[6 + i];
    const z = tensor[2] * axes[i] + tensor[5] * axes[3 + i] + tensor[8] * axes[6 + i];
    for (let j = 0; j < 3; j++) out[3 * i + j] = x * axes[j] + y * axes[3 + j] + z * axes[6 + j];
  }
}

/** Turns `q` about its own frame's axis `turn`, by 2 atan(|turn| / 2): Cayley's map, which is |turn| to third order. */
export function turnQuaternion(q: Quaternion, turn: Vec3Like): void {
  const a = 0.5 * turn[0];
  const b = 0.5 * turn[1];
  const c = 0.5 * turn[2];
  const x = q[0] + q[3] * a + q[1] * c - q[2] * b;
  const y = q[1] + q[3] * b + q[2] * a - q[0] * c;
  const z = q[2] + q[3] * c + q[0] * b - q[1] * a;
  const w = q[3] - q[0] * a - q[1] * b - q[2] * c;
  const size = Math.sqrt(x * x + y * y + z * z + w * w);
  q[0] = x / size;
  q[1] = y / size;
  q[2] = z / size;
  q[3] = w / size;
}

/** A vector, turned by the same map. */
export function turnVector(v: Vec3Like, turn: Vec3Like): Vec3 {
  const aside = cross(turn, v);
  return add(v, scale(add(aside, scale(cross(turn, aside), 0.5)), 1 / (1 + 0.25 * dot(turn, turn))));
}
