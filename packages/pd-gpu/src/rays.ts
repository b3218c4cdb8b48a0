import type { Tree } from "@unclash/bvh-build";
import { type Pose, UnclashError } from "@unclash/math";
import { DEFAULT_BUDGET } from "./options.js";
import { DepthSearch } from "./search.js";

/**
 * For each direction (x y z in the world, of any length but zero), how far A must move along it before it is first
 * free. NaN marks a ray that was given up at the default budget.
 */
export function exitsAlong(a: Tree, poseA: Pose, b: Tree, poseB: Pose, directions: ArrayLike<number>): Float64Array {
  if (directions?.length % 3 !== 0) throw new UnclashError("invalid-argument", "directions must be three numbers each");
  const search = new DepthSearch(a, poseA, b, poseB);
  try {
    return new Float64Array(directions.length / 3).map((_: number, ray: number): number => {
      const direction = [directions[3 * ray], directions[3 * ray + 1], directions[3 * ray + 2]];
      const length = Math.hypot(...direction);
      if (!(length > 0 && length < Infinity)) {
        throw new UnclashError(
          "invalid-argument",
          `direction ${ray} is [${direction.join(", ")}], which points nowhere`,
        );
      }
      return search.exitAlong(
        direction.map((part: number): number => part / length),
        DEFAULT_BUDGET,
      );
    });
  } finally {
    search.end();
  }
}
