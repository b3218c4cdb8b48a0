export type Vec3 = [x: number, y: number, z: number];

/** Any three numbers: a tuple, an array or a typed array. */
export type Vec3Like = ArrayLike<number>;

export function add(a: Vec3Like, b: Vec3Like): Vec3 {
  return [a[0] + b[0], a[1] + b[1], a[2] + b[2]];
}

export function subtract(a: Vec3Like, b: Vec3Like): Vec3 {
  return [a[0] - b[0], a[1] - b[1], a[2] - b[2]];
}

export function scale(v: Vec3Like, factor: number): Vec3 {
  return [v[0] * factor, v[1] * factor, v[2] * factor];
}

export function dot(a: Vec3Like, b: Vec3Like): number {
  return a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
}

export function cross(a: Vec3Like, b: Vec3Like): Vec3 {
  return [a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]];
}

export function length(v: Vec3Like): number {
  return Math.hypot(v[0], v[1], v[2]);
}

/** `v` at length 1. It must not be zero. */
export function unit(v: Vec3Like): Vec3 {
  return scale(v, 1 / length(v));
}

/** Point number `index` of a list that holds x y z for each. */
export function pointAt(points: ArrayLike<number>, index: number): Vec3 {
  return [points[3 * index], points[3 * index + 1], points[3 * index + 2]];
}
