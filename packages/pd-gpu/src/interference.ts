import type { Pose, Vec3 } from "@unclash/math";
import { PLACEMENT_LENGTH, writePlacement } from "@unclash/math/internal";
import { ConvexBody } from "@unclash/narrowphase/internal";
import { heap } from "@unclash/wasm";
import { kernel } from "./generated/interference.js";
import { addressOf, type DepthBody } from "./search.js";

export interface InterferenceSettings {
  readonly gap: number;
  readonly tolerance: number;
  readonly budget: number;
}

export interface InterferenceBounds {
  lower: number;
  upper: number;
  /** In the world. Its depths add up to at least `lower`. Undefined while that is 0. */
  point: Vec3 | undefined;
  /** The steps that were spent. */
  work: number;
}

/**
 * Bounds on the greatest sum of one point's depths inside two solids: trees without open shells, or convex bodies with
 * a volume. Stops once `upper <= tolerance`, or `lower` is above the tolerance and within the gap of `upper`.
 */
export function solidInterference(
  a: DepthBody,
  poseA: Pose,
  b: DepthBody,
  poseB: Pose,
  { gap, tolerance, budget }: InterferenceSettings,
): InterferenceBounds {
  const bodies = [addressOf(a), a instanceof ConvexBody, addressOf(b), b instanceof ConvexBody] as const;
  const exports = kernel();
  const placements = exports.placementsAddress() >> 3;
  writePlacement(heap.f64, placements, poseA);
  writePlacement(heap.f64, placements + PLACEMENT_LENGTH, poseB);
  try {
    exports.measure(...bodies, gap, tolerance, budget);
  } finally {
    exports.release();
  }
  const at = exports.resultsAddress() >> 3;
  const [x, y, z, lower, upper, work] = heap.f64.subarray(at, at + 6);
  return { lower, upper, point: lower > 0 ? [x, y, z] : undefined, work };
}
