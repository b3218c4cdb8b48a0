// Which algorithm answers a proximity query on two shapes.
import { UnclashError } from "@unclash/math";
import { bodyPairQueries, type ConvexQueries, type Operand } from "@unclash/simd-traverse";
import type { Geometry } from "./geometry.js";

/** The queries for a pair with a convex body in it, or undefined where two trees answer. */
export function convexRoute(first: Geometry, second: Geometry): ConvexQueries | undefined {
  if (first.mayUseBody && second.mayUseBody && first.isConvex() && second.isConvex()) return bodyPairQueries;
  return (first.primitive ?? second.primitive)?.againstTree;
}

export function operand(route: ConvexQueries, geometry: Geometry): Operand {
  return route === bodyPairQueries ? geometry.body() : geometry.own;
}

/** Throws a convex query's error again, unless it says that GJK gave up and both shapes have trees to ask instead. */
export function allowFallback(error: unknown, first: Geometry, second: Geometry): void {
  const gaveUp = error instanceof UnclashError && error.code === "not-converged";
  if (!(gaveUp && first.triangleCount > 0 && second.triangleCount > 0)) throw error;
}
