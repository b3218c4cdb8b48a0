// Right-handed frames, and how a cloud of points lies in one.
import { cross, dot, poseToMatrix, type Quaternion, unit, type Vec3, type Vec3Like } from "@unclash/math";
import { pointAt, quaternionOf } from "@unclash/math/internal";

export type Axes = readonly [x: Vec3, y: Vec3, z: Vec3];

export const WORLD_AXES: Axes = [
  [1, 0, 0],
  [0, 1, 0],
  [0, 0, 1],
];

/** The vector with these coordinates along the axes. */
export function fromAxes([x, y, z]: Axes, v: Vec3Like): Vec3 {
  const row = (k: number): number => x[k] * v[0] + y[k] * v[1] + z[k] * v[2];
  return [row(0), row(1), row(2)];
}

export function toAxes([x, y, z]: Axes, v: Vec3Like): Vec3 {
  return [dot(x, v), dot(y, v), dot(z, v)];
}

/** Some frame whose z is this unit vector. */
export function axesAbout(z: Vec3): Axes {
  const x = unit(Math.abs(z[0]) > Math.abs(z[2]) ? [-z[1], z[0], 0] : [0, -z[2], z[1]]);
  return [x, cross(z, x), z];
}

export function axesOf(rotation: ArrayLike<number>): Axes {
  const m = poseToMatrix({ rotation });
  return [m.slice(0, 3) as Vec3, m.slice(4, 7) as Vec3, m.slice(8, 11) as Vec3];
}

export function rotationOf(axes: Axes): Quaternion {
  return quaternionOf(axes.flat());
}

/** The least and the greatest product of the points with a direction. */
export function extentAlong(points: ArrayLike<number>, direction: Vec3Like): [low: number, high: number] {
  const x = direction[0];
  const y = direction[1];
  const z = direction[2];
  let low = Infinity;
  let high = -Infinity;
  for (let at = 0; at < points.length; at += 3) {
    const height = x * points[at] + y * points[at + 1] + z * points[at + 2];
    if (height < low) low = height;
    if (height > high) high = height;
  }
  return [low, high];
}

/** The box around the points that has these axes. */
export function boxAround(points: ArrayLike<number>, axes: Axes): { centre: Vec3; half: Vec3 } {
  const extents = axes.map((axis: Vec3): number[] => extentAlong(points, axis));
  const middle = extents.map(([low, high]: number[]): number => (low + high) / 2);
  const half = extents.map(([low, high]: number[]): number => (high - low) / 2) as Vec3;
  return { centre: fromAxes(axes, middle), half };
}

/** The eigenvectors of the vectors' second moments about `mean`, by Jacobi's turns, with the largest moment first. */
export function momentAxes(vectors: ArrayLike<number>, mean: Vec3Like): Axes {
  let largest = Number.MIN_VALUE;
  const [mx, my, mz] = [mean[0], mean[1], mean[2]];
  for (let at = 0; at < vectors.length; at += 3) {
    largest = Math.max(
      largest,
      Math.abs(vectors[at] - mx) + Math.abs(vectors[at + 1] - my) + Math.abs(vectors[at + 2] - mz),
    );
  }
  const m = new Float64Array(9);
  for (let at = 0; at < vectors.length; at += 3) {
    const x = (vectors[at] - mx) / largest;
    const y = (vectors[at + 1] - my) / largest;
    const z = (vectors[at + 2] - mz) / largest;
    m[0] += x * x;
    m[1] += x * y;
    m[2] += x * z;
    m[4] += y * y;
    m[5] += y * z;
    m[8] += z * z;
  }
  [m[3], m[6], m[7]] = [m[1], m[2], m[5]];
  const v = Float64Array.of(1, 0, 0, 0, 1, 0, 0, 0, 1);
  for (let turn = 0; turn < 15; turn++) {
    const [p, q] = [turn % 3, (turn + 1) % 3];
    if (Math.abs(m[3 * p + q]) <= 1e-15 * (m[0] + m[4] + m[8])) continue;
    const angle = 0.5 * Math.atan((2 * m[3 * p + q]) / (m[4 * p] - m[4 * q]));
    const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
    const mix = (values: Float64Array, i: number, j: number): void => {
      const first = values[i];
      values[i] = cos * first + sin * values[j];
      values[j] = cos * values[j] - sin * first;
    };
    for (let k = 0; k < 3; k++) mix(m, 3 * p + k, 3 * q + k);
    for (let k = 0; k < 3; k++) mix(m, 3 * k + p, 3 * k + q);
    for (let k = 0; k < 3; k++) mix(v, 3 * p + k, 3 * q + k);
  }
  const order = [0, 1, 2].sort((i: number, j: number): number => m[4 * j] - m[4 * i]);
  const [x, y] = order.map((row: number): Vec3 => unit(pointAt(v, row)));
  return [x, y, cross(x, y)];
}

export function meanOf(points: ArrayLike<number>): Vec3 {
  const mean: Vec3 = [0, 0, 0];
  for (let at = 0; at < points.length; at++) mean[at % 3] += (3 * points[at]) / points.length;
  return mean;
}

/** The directions in which the points spread most, less and least. */
export function principalAxes(points: ArrayLike<number>): Axes {
  return momentAxes(points, meanOf(points));
}
