import type { Pose } from "@unclash/math";
import * as trees from "@unclash/simd-traverse";
import { bodyPairQueries } from "@unclash/simd-traverse/internal";
import { allowFallback, convexRoute, operand } from "./route.js";
import { Shape } from "./shape.js";

/** Whether two bodies share a point: they touch, cross, or one is inside the other's solid. */
export function intersects(a: Shape, poseA: Pose, b: Shape, poseB: Pose): boolean {
  const first = Shape.geometryOf(a);
  const second = Shape.geometryOf(b);
  const route = convexRoute(first, second);
  try {
    if (route) return route.intersects(operand(route, first), poseA, operand(route, second), poseB);
  } catch (error) {
    allowFallback(error, first, second);
  }
  return trees.intersects(first.tree(), poseA, second.tree(), poseB);
}

/** How far apart two bodies are, and where. Fills and returns `out` if there is one. */
export function distance(a: Shape, poseA: Pose, b: Shape, poseB: Pose, out?: trees.Distance): trees.Distance {
  const first = Shape.geometryOf(a);
  const second = Shape.geometryOf(b);
  const route = convexRoute(first, second);
  try {
    if (route) return route.distance(operand(route, first), poseA, operand(route, second), poseB, out);
  } catch (error) {
    allowFallback(error, first, second);
  }
  return trees.distance(first.tree(), poseA, second.tree(), poseB, out);
}

/** Whether the bodies do not intersect and their `distance` is at least `clearance`. Stops as soon as it knows. */
export function isClear(a: Shape, poseA: Pose, b: Shape, poseB: Pose, clearance: number): boolean {
  const first = Shape.geometryOf(a);
  const second = Shape.geometryOf(b);
  const route = convexRoute(first, second);
  try {
    if (route) return route.isClear(operand(route, first), poseA, operand(route, second), poseB, clearance);
  } catch (error) {
    allowFallback(error, first, second);
  }
  return trees.isClear(first.tree(), poseA, second.tree(), poseB, clearance);
}

/**
 * Every pair of triangles that share a point, as [triangle of A, triangle of B, ...] in the caller's numbering and in
 * no promised order. A primitive's whole surface is its triangle 0. Empty when one body only contains the other.
 */
export function intersectingPairs(a: Shape, poseA: Pose, b: Shape, poseB: Pose): Uint32Array {
  const first = Shape.geometryOf(a);
  const second = Shape.geometryOf(b);
  // Hulls and triangles round differently, so for a convex mesh the hull says first whether there can be any pair.
  const hasHull = bodyPairQueries === convexRoute(first, second) && !(first.primitive && second.primitive);
  if (hasHull && !intersects(a, poseA, b, poseB)) return new Uint32Array(0);
  const primitive = first.primitive ?? second.primitive;
  if (!primitive) return trees.intersectingPairs(first.tree(), poseA, second.tree(), poseB);
  try {
    return primitive.intersectingPairs(first.own, poseA, second.own, poseB);
  } catch (error) {
    allowFallback(error, first, second);
  }
  const pairs = trees.intersectingPairs(first.tree(), poseA, second.tree(), poseB);
  return mergePrimitives(pairs, first.primitive !== undefined, second.primitive !== undefined);
}

/** Renumbers the triangles of one or two polytopes as 0, and drops the repeats. */
function mergePrimitives(pairs: Uint32Array, isFirst: boolean, isSecond: boolean): Uint32Array {
  const others = new Set<number>();
  for (let at = 0; at < pairs.length; at += 2) others.add(isFirst && isSecond ? 0 : pairs[at + Number(isFirst)]);
  return Uint32Array.from([...others].flatMap((other: number): number[] => (isFirst ? [0, other] : [other, 0])));
}

/** The distance if it is at most `reach`. A pair that is further apart is dismissed without measuring it. */
export function distanceWithin(
  a: Shape,
  poseA: Pose,
  b: Shape,
  poseB: Pose,
  reach: number,
): trees.Distance | undefined {
  // `isClear` is true at exactly its clearance, so it is asked about slightly more, even of the least distance.
  if (isClear(a, poseA, b, poseB, reach * (1 + 1e-12) + Number.MIN_VALUE)) return undefined;
  const found = distance(a, poseA, b, poseB);
  return found.distance <= reach ? found : undefined;
}
