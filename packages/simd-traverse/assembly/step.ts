// One step of a walk of two standard trees: what a pair of slots calls for, and the pairs below it that overlap.
// A pair is two addresses in a u64, with A's in the low half.
import { LEAF_BIT, MAX_DEPTH, STANDARD_K } from "@unclash/bvh-build/assembly/tree";
import { OPEN_BOTH } from "./descent";
import { treeA, treeB } from "./pair";

// The steps besides those of `descent`.
export const TWO_FACES = 3;
/** A face is tested by its own planes, rather than by its DOP, against the other tree's node. */
export const FACE_OF_B = 4;
export const FACE_OF_A = 5;
export const EMPTY_SLOT = 6;

/** Where a slot's link is. Its size is in the next row. */
export const LINK_ROW = 16 * STANDARD_K;

/** Taken one at a time, a step leaves at most 15 more pairs behind, and there are at most 2 * MAX_DEPTH steps. */
export const MOST_WAITING = 16 * 2 * MAX_DEPTH;

/** For OPEN_A, OPEN_B and OPEN_BOTH, the pair of byte offsets from the opened addresses to each entry's slots. */
// biome-ignore format: four entries a line
const ENTRY_OFFSETS = memory.data<u32>([
  0, 0,    4, 0,    8, 0,    12, 0,
  0, 0,    0, 4,    0, 8,    0, 12,
  0, 0,    4, 4,    8, 8,    12, 12,
  0, 4,    4, 8,    8, 12,   12, 0,
  0, 8,    4, 12,   8, 0,    12, 4,
  0, 12,   4, 0,    8, 4,    12, 8,
], 8);

/** @inline */
export function pairOf(ofA: usize, ofB: usize): u64 {
  return u64(ofA) | (u64(ofB) << 32);
}

/** @inline */
export function rootPair(): u64 {
  return pairOf(treeA.rootSlot(), treeB.rootSlot());
}

/** `linkOf` for the standard layout, in one instruction. @inline */
export function link(slot: usize): u32 {
  return load<u32>(slot, LINK_ROW);
}

/**
 * Looks the step for two slots up in `steps`, without a branch, since none could be predicted. A row of that table is for
 * two nodes, a face of A, a face of B, or two faces. Its eight columns are for the ratio of A's size to B's: under 1/8,
 * under 1/4, and so on to under 8, and more. `scale` takes A's sizes into B's coordinates.
 * @inline
 */
export function stepFor(steps: usize, slotA: usize, linkA: u32, slotB: usize, linkB: u32, scale: f32): i32 {
  // The bits of a float are nearly its logarithm.
  const sizeA = reinterpret<i32>(scale * load<f32>(slotA, LINK_ROW + 16));
  const doublings = (sizeA - load<i32>(slotB, LINK_ROW + 16)) >> 23;
  const row = (linkA & LEAF_BIT) + 2 * (linkB & LEAF_BIT);
  const step = load<i32>(steps + 32 * row + 4 * max(0, min(7, doublings + 4)));
  return select<i32>(EMPTY_SLOT, step, min(linkA, linkB) === 0);
}

/** @inline */
function entryPair(opening: i32, opened: u64, entry: u32): u64 {
  return opened + load<u64>(32 * opening + 8 * (entry & (opening === OPEN_BOTH ? 15 : 3)), ENTRY_OFFSETS);
}

/**
 * Pushes the pairs of slots for the bits of `hits`, going round from entry `first`, and returns the new top. It
 * writes four at a time, whether or not there are that many, so a stack needs room for four more.
 * @inline
 */
export function pushEntries(top: usize, opening: i32, opened: u64, hits: u32, first: u32): usize {
  const entries: u32 = opening === OPEN_BOTH ? 16 : 4;
  let left = ((hits | (hits << entries)) >> first) & ((1 << entries) - 1);
  let at = top;
  do {
    store<u64>(at, entryPair(opening, opened, first + ctz(left)));
    left &= left - 1;
    store<u64>(at, entryPair(opening, opened, first + ctz(left)), 8);
    left &= left - 1;
    store<u64>(at, entryPair(opening, opened, first + ctz(left)), 16);
    left &= left - 1;
    store<u64>(at, entryPair(opening, opened, first + ctz(left)), 24);
    left &= left - 1;
    at += 32;
  } while (opening === OPEN_BOTH && left !== 0);
  return top + 8 * popcnt(hits);
}
