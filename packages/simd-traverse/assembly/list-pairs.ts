// The kernel that lists the intersecting triangles of two trees. It reads the two placements at `placementsAddress()`.
import { startIntersections } from "./intersect";
import { listIntersections } from "./listing";
import { placements, setPair } from "./pair";
import { pairs } from "./pair-list";

export { pairsAddress, releasePairs } from "./pair-list";

export function placementsAddress(): usize {
  return placements;
}

/** Returns the number of pairs. */
export function intersectingPairs(first: usize, second: usize): u32 {
  setPair(first, second);
  pairs.length = 0;
  if (!startIntersections()) return 0;
  listIntersections();
  return pairs.length;
}
