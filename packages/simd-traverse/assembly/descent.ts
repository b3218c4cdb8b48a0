// Which of two slots to open, when they are not both leaves.
import { isLeaf, linkOf, sizeOf } from "@unclash/bvh-build/assembly/tree";

export const OPEN_A = 0;
export const OPEN_B = 1;
export const OPEN_BOTH = 2;

/** Where both may be opened at once, a slot this many times the size of the other is still opened alone. */
const SIZE_RATIO: f32 = 2;

/** The larger first. `scale` takes A's sizes into B's coordinates. @inline */
export function descent(degree: i32, k: i32, mayOpenBoth: bool, slotA: usize, slotB: usize, scale: f32): i32 {
  if (isLeaf(linkOf(slotB, degree, k))) return OPEN_A;
  if (isLeaf(linkOf(slotA, degree, k))) return OPEN_B;
  const sizeA = scale * sizeOf(slotA, degree, k);
  const sizeB = sizeOf(slotB, degree, k);
  if (!mayOpenBoth) return sizeA > sizeB ? OPEN_A : OPEN_B;
  if (sizeA > SIZE_RATIO * sizeB) return OPEN_A;
  return sizeB > SIZE_RATIO * sizeA ? OPEN_B : OPEN_BOTH;
}
