import type { Pose } from "@unclash/math";
import { writePlacement } from "@unclash/math/internal";
import { heap } from "@unclash/wasm";
import { checkDop, type Dop } from "./dop.js";
import { kernel } from "./generated/volumes.js";

function writePlacedDop(index: 0 | 1, dop: Dop, pose: Pose): void {
  checkDop(dop);
  const at = kernel().dopAddress(index) >> 3;
  heap.f64[at] = dop.k;
  heap.f64.set(dop.centre, at + 1);
  heap.f64.set(dop.supports, at + 4);
  writePlacement(heap.f64, kernel().placementAddress(index) >> 3, pose);
}

/**
 * False only when the two placed DOPs share no point. It tries the directions of both, so it may also be true for
 * DOPs that are near each other and turned. Their k may differ.
 */
export function dopsMayIntersect(a: Dop, poseA: Pose, b: Dop, poseB: Pose): boolean {
  writePlacedDop(0, a, poseA);
  writePlacedDop(1, b, poseB);
  return kernel().dopsOverlap() !== 0;
}
