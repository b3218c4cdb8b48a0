// Points whose convex hull holds a shape. No point of the shape moves further, in a rigid motion, than one of these.

import type { Shape } from "@unclash/core";
import { dot, type Vec3 } from "@unclash/math";
import { pointAt } from "@unclash/math/internal";

/** Around the axis of a curved body, and twice as many as from pole to pole. */
const SEGMENTS = 32;
const EXTREME_DIRECTIONS = 96;

export function pointsOf(points: ArrayLike<number>): Vec3[] {
  return Array.from({ length: points.length / 3 }, (_: unknown, index: number): Vec3 => pointAt(points, index));
}

/** Computes `make` once for each shape. */
export function perShape<T>(make: (shape: Shape) => T): (shape: Shape) => T {
  const made = new WeakMap<Shape, T>();
  return (shape: Shape): T => {
    if (!made.has(shape)) made.set(shape, make(shape));
    return made.get(shape) as T;
  };
}

/** The [radius, z] corners of a polygon around half the section of a curved body. */
function profileOf({ kind, bounds }: Shape): [number, number][] {
  const [radius, , top] = bounds.max;
  if (kind === "cylinder" || kind === "cone") {
    return [
      [radius, -top],
      [kind === "cone" ? 0 : radius, top],
    ];
  }
  const widened = radius / Math.cos(Math.PI / SEGMENTS);
  return Array.from({ length: SEGMENTS / 2 }, (_: unknown, ring: number): [number, number] => {
    const polar = ((2 * ring + 1) * Math.PI) / SEGMENTS;
    return [widened * Math.sin(polar), Math.sign(Math.cos(polar)) * (top - radius) + widened * Math.cos(polar)];
  });
}

function revolve(profile: readonly [number, number][]): Float64Array {
  const points: number[] = [];
  for (const [radius, z] of profile) {
    const widened = radius / Math.cos(Math.PI / SEGMENTS);
    for (let segment = 0; segment < SEGMENTS; segment++) {
      const angle = (2 * Math.PI * segment) / SEGMENTS;
      points.push(widened * Math.cos(angle), widened * Math.sin(angle), z);
    }
  }
  return Float64Array.from(points);
}

/** x y z for each point, in the shape's frame. */
export const outlineOf: (shape: Shape) => ArrayLike<number> = /* @__PURE__ */ perShape(
  (shape: Shape): ArrayLike<number> => {
    if (shape.triangleCount > 0) return shape.toMesh().positions;
    if (shape.vertexCount === 0) return revolve(profileOf(shape));
    // A point or a segment has no mesh to give, but lies in its box.
    const { min, max } = shape.bounds;
    return Array.from(
      { length: 24 },
      (_: unknown, at: number): number => ((at / 3) & (1 << (at % 3)) ? max : min)[at % 3],
    );
  },
);

/** Direction number `index` of `count` that are spread evenly over the sphere, along a spiral. */
export function spreadDirection(index: number, count: number): Vec3 {
  const z = 1 - (2 * index + 1) / count;
  const angle = index * Math.PI * (3 - Math.sqrt(5));
  return [Math.sqrt(1 - z * z) * Math.cos(angle), Math.sqrt(1 - z * z) * Math.sin(angle), z];
}

/** The numbers of a few points of the outline that stand for it in a search: the furthest in each of many directions. */
export const extremesOf: (shape: Shape) => readonly number[] = /* @__PURE__ */ perShape((shape: Shape): number[] => {
  const points = outlineOf(shape);
  const { min, max } = shape.bounds;
  const longest = Math.max(max[0] - min[0], max[1] - min[1], max[2] - min[2]) || 1;
  const extremes = new Set<number>();
  for (let index = 0; index < EXTREME_DIRECTIONS; index++) {
    // Spread as if the box were a cube, or a long shape would get only its two tips.
    const [x, y, z] = spreadDirection(index, EXTREME_DIRECTIONS).map(
      (part: number, k: number): number => part / (max[k] - min[k] + 0.01 * longest),
    );
    let [furthest, most] = [0, -Infinity];
    for (let at = 0; at < points.length; at += 3) {
      const reach = x * points[at] + y * points[at + 1] + z * points[at + 2];
      if (reach > most) [furthest, most] = [at / 3, reach];
    }
    extremes.add(furthest);
  }
  return [...extremes];
});

/** How far the shape reaches from its frame's origin, at most. */
export const armOf: (shape: Shape) => number = /* @__PURE__ */ perShape((shape: Shape): number => {
  const points = outlineOf(shape);
  let squared = 0;
  for (let index = 0; index < points.length / 3; index++) {
    const point = pointAt(points, index);
    squared = Math.max(squared, dot(point, point));
  }
  return Math.sqrt(squared);
});
