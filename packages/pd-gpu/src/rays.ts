import { Tree } from "@unclash/bvh-build/internal";
import type { Pose } from "@unclash/math";
import { pointAt, refuseArgument } from "@unclash/math/internal";
import { DEFAULT_SETTINGS, directionOf } from "./options.js";
import { DepthSearch } from "./search.js";

/**
 * For each direction (x y z in the world, of any length but zero), how far A must move along it before it is first
 * free. NaN marks a ray that was given up at the default budget.
 */
export function exitsAlong(a: Tree, poseA: Pose, b: Tree, poseB: Pose, directions: ArrayLike<number>): Float64Array {
  if (directions?.length % 3 !== 0) refuseArgument("directions must be three numbers each");
  Tree.addressOf(a);
  Tree.addressOf(b);
  const search = new DepthSearch(a, poseA, b, poseB, DEFAULT_SETTINGS);
  try {
    return new Float64Array(directions.length / 3).map((_: number, ray: number): number => {
      const direction = pointAt(directions, ray);
      return search.exitAlong(directionOf(`direction ${ray}`, direction));
    });
  } finally {
    search.end();
  }
}
