// Apart from the other queries on two trees, so that a bundle without it does not hold its kernel.
import { Tree } from "@unclash/bvh-build/internal";
import type { Pose } from "@unclash/math";
import { PLACEMENT_LENGTH, writePlacement } from "@unclash/math/internal";
import { heap } from "@unclash/wasm";
import { kernel } from "./generated/list-pairs.js";
import { listPairs } from "./pair-list.js";

let placementsAt = 0;

/**
 * Every pair of triangles that share a point, as [triangle of A, triangle of B, ...] in the caller's numbering and
 * in no promised order. Empty when one body only contains the other.
 */
export function intersectingPairs(a: Tree, poseA: Pose, b: Tree, poseB: Pose): Uint32Array {
  const first = Tree.addressOf(a);
  const second = Tree.addressOf(b);
  const exports = kernel();
  placementsAt ||= exports.placementsAddress() >> 3;
  writePlacement(heap.f64, placementsAt, poseA);
  writePlacement(heap.f64, placementsAt + PLACEMENT_LENGTH, poseB);
  return listPairs(exports, first, second, 0);
}
