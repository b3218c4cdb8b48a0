import type { Approximation, DistanceBounds, IntersectionBounds, WalkOptions } from "@unclash/approximate";
import * as volumes from "@unclash/approximate";
import type { Pose } from "@unclash/math";
import { checkBoolean, refuseOption, refuseUnknownOptions } from "@unclash/math/internal";
import { distance, intersects } from "../proximity.js";
import type { Shape } from "../shape.js";
import { shapeOf } from "./approximate.js";

export interface BoundsOptions extends WalkOptions {
  /** Go down to the faces wherever the volumes do not settle it. It cannot go with `maxLevel` or `timeLimit`. */
  readonly exact?: boolean;
}

export const BOUNDS_OPTIONS: readonly string[] = ["maxLevel", "timeLimit", "cache", "exact"];

export function walkOptionsOf({ maxLevel, timeLimit, cache, exact = false }: BoundsOptions): WalkOptions {
  checkBoolean("exact", exact);
  if (exact && (maxLevel ?? timeLimit) !== undefined) {
    refuseOption("maxLevel and timeLimit", "left out of an exact query", maxLevel ?? timeLimit);
  }
  return { maxLevel, timeLimit, cache };
}

/** Asked for before it is known whether they are needed, so that a missing shape fails at every pose alike. */
export function shapesFor(a: Approximation, b: Approximation, { exact }: BoundsOptions): [Shape, Shape] | undefined {
  return exact ? [shapeOf(a), shapeOf(b)] : undefined;
}

/** Bounds on the distance of the true shapes. When complete, they differ by the sum of the two errors at most. */
export function distanceBounds(
  a: Approximation,
  poseA: Pose,
  b: Approximation,
  poseB: Pose,
  options: BoundsOptions = {},
): DistanceBounds {
  refuseUnknownOptions("distanceBounds", options, BOUNDS_OPTIONS);
  const walk = walkOptionsOf(options);
  if (!options.exact) return volumes.distanceBounds(a, poseA, b, poseB, walk);
  // The shapes' own trees prune better than any list of a leaf's faces, so the volumes only look for a sure overlap.
  const { verdict } = volumes.intersectionBounds(a, poseA, b, poseB, walk);
  const [first, second] = [shapeOf(a), shapeOf(b)];
  const exact = verdict === "intersecting" ? 0 : distance(first, poseA, second, poseB).distance;
  return { status: "complete", lower: exact, upper: exact };
}

/** Whether the true shapes intersect, as far as the volumes can tell. With `exact`, the verdict is never "unknown". */
export function intersectionBounds(
  a: Approximation,
  poseA: Pose,
  b: Approximation,
  poseB: Pose,
  options: BoundsOptions = {},
): IntersectionBounds {
  refuseUnknownOptions("intersectionBounds", options, BOUNDS_OPTIONS);
  const bounds = volumes.intersectionBounds(a, poseA, b, poseB, walkOptionsOf(options));
  const shapes = shapesFor(a, b, options);
  if (!shapes || bounds.verdict !== "unknown") return bounds;
  if (intersects(shapes[0], poseA, shapes[1], poseB)) return { ...bounds, verdict: "intersecting", upper: 0 };
  return { ...bounds, verdict: "apart" };
}
