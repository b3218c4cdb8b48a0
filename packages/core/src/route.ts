// Which algorithm answers a proximity query on two shapes.
import type { Tree } from "@unclash/bvh-build";
import { UnclashError } from "@unclash/math";
import { bodyPairQueries, type ConvexQueries, type Operand } from "@unclash/simd-traverse/internal";
import type { Geometry } from "./geometry.js";
import { Shape } from "./shape.js";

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

/** Asks by the convex route if there is one, and else the trees. Single queries spell this out, to spare the closures. */
export function askByRoute<Result>(
  a: Shape,
  b: Shape,
  askConvex: (route: ConvexQueries, first: Operand, second: Operand) => Result,
  askTrees: (first: Tree, second: Tree) => Result,
): Result {
  const first = Shape.geometryOf(a);
  const second = Shape.geometryOf(b);
  const route = convexRoute(first, second);
  try {
    if (route) return askConvex(route, operand(route, first), operand(route, second));
  } catch (error) {
    allowFallback(error, first, second);
  }
  return askTrees(first.tree(), second.tree());
}
