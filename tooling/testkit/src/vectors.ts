export type Point = [x: number, y: number, z: number];

export function plus(a: Point, b: Point): Point {
  return [a[0] + b[0], a[1] + b[1], a[2] + b[2]];
}

export function minus(a: Point, b: Point): Point {
  return [a[0] - b[0], a[1] - b[1], a[2] - b[2]];
}

export function times(v: Point, factor: number): Point {
  return [v[0] * factor, v[1] * factor, v[2] * factor];
}

export function inner(a: Point, b: Point): number {
  return a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
}

export function outer(a: Point, b: Point): Point {
  return [a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]];
}

export function norm(v: Point): number {
  return Math.hypot(v[0], v[1], v[2]);
}

export function distanceBetween(a: Point, b: Point): number {
  return norm(minus(a, b));
}

export function pointOf(coordinate: (axis: number) => number): Point {
  return [coordinate(0), coordinate(1), coordinate(2)];
}
