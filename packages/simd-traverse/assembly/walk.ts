// Walks two trees together and yields the pairs of faces whose DOPs meet, one for each call of `nextFaces`.
import { Face, isLeaf, linkOf, MAX_DEPTH, STANDARD_DEGREE, STANDARD_K, sizeOf } from "@unclash/bvh-build/assembly/tree";
import { Vec3 } from "@unclash/math/assembly/vec3";
import { align, shift } from "./alignment";
import { laneOfA, laneOfB, testSlots } from "./overlap";
import { aToB, treeA, treeB } from "./pair";

export const TESTED_AXES = 7;

/** A slot this many times the size of the other is opened alone. */
export const SIZE_RATIO: f32 = 2;

/** Pairs of slots. A step down leaves at most 15 more behind, and there are at most 2 * MAX_DEPTH steps. */
const stack = memory.data(8 * 16 * 2 * MAX_DEPTH, 8);
let stackTop: usize = 0;

export let faceOfA = changetype<Face>(0);
export let faceOfB = changetype<Face>(0);

/** Call once for each pair, before its first walk. */
export function alignPair(): void {
  align(STANDARD_DEGREE, STANDARD_K, TESTED_AXES);
}

/** Starts a walk with A's centre at `offset` from B's. It yields every pair of faces within `margin` of each other. */
export function startWalk(offset: Vec3, margin: f64): void {
  shift(TESTED_AXES, offset, margin);
  store<usize>(stack, treeA.rootSlot());
  store<usize>(stack, treeB.rootSlot(), 4);
  stackTop = stack + 8;
}

/** @inline */
function open(from: usize, manyA: bool, slotsA: usize, manyB: bool, slotsB: usize): usize {
  let top = from;
  for (let hits = testSlots(STANDARD_DEGREE, TESTED_AXES, manyA, slotsA, manyB, slotsB); hits !== 0; hits &= hits - 1) {
    const entry = ctz(hits);
    store<usize>(top, manyA ? slotsA + 4 * laneOfA(entry) : slotsA);
    store<usize>(top, manyB ? slotsB + 4 * laneOfB(entry) : slotsB, 4);
    top += 8;
  }
  return top;
}

/** Sets `faceOfA` and `faceOfB` to the next pair, or returns false when the walk is over. */
export function nextFaces(): bool {
  const scale = f32(aToB.scale);
  const a = treeA;
  const b = treeB;
  let top = stackTop;
  while (top !== stack) {
    top -= 8;
    const slotA = load<usize>(top);
    const slotB = load<usize>(top, 4);
    const linkA = linkOf(slotA, STANDARD_DEGREE, STANDARD_K);
    const linkB = linkOf(slotB, STANDARD_DEGREE, STANDARD_K);
    if (isLeaf(linkA & linkB)) {
      faceOfA = a.leaf(linkA);
      faceOfB = b.leaf(linkB);
      stackTop = top;
      return true;
    }
    if (linkA === 0 || linkB === 0) continue;
    const sizeA = scale * sizeOf(slotA, STANDARD_DEGREE, STANDARD_K);
    const sizeB = sizeOf(slotB, STANDARD_DEGREE, STANDARD_K);
    if (isLeaf(linkB) || (!isLeaf(linkA) && sizeA > SIZE_RATIO * sizeB))
      top = open(top, true, a.node(linkA), false, slotB);
    else if (isLeaf(linkA) || sizeB > SIZE_RATIO * sizeA) top = open(top, false, slotA, true, b.node(linkB));
    else top = open(top, true, a.node(linkA), true, b.node(linkB));
  }
  stackTop = top;
  return false;
}
