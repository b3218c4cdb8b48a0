// One step of a walk of two standard trees: what a pair of slots calls for, and the pairs below it that overlap.
// A pair is two addresses in a u64, with A's in the low half.
import { isLeaf, linkOf, MAX_DEPTH, STANDARD_DEGREE, STANDARD_K, sizeOf } from "@unclash/bvh-build/assembly/tree";
import { testedAxes } from "./alignment";
import { descent, OPEN_A, OPEN_B, OPEN_BOTH } from "./descent";
import { testSlots } from "./overlap";
import { treeA, treeB } from "./pair";

// The steps besides those of `descent`.
export const TWO_FACES = 3;
/** A face is tested by its own planes, rather than by its DOP, against the other tree's node. */
export const FACE_OF_B = OPEN_A + 4;
export const FACE_OF_A = OPEN_B + 4;
export const EMPTY_SLOT = 6;

/** A face this many times the size of a slot is worth preparing for a test of its own. */
const LARGE_FACE: f32 = 0.75;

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

/** @inline */
export function link(slot: usize): u32 {
  return linkOf(slot, STANDARD_DEGREE, STANDARD_K);
}

/** Without a branch, since none could be predicted. `scale` takes A's sizes into B's coordinates. @inline */
export function stepFor(slotA: usize, slotB: usize, scale: f32): i32 {
  const linkA = link(slotA);
  const linkB = link(slotB);
  const sizeA = scale * sizeOf(slotA, STANDARD_DEGREE, STANDARD_K);
  const sizeB = sizeOf(slotB, STANDARD_DEGREE, STANDARD_K);
  const largeFace = (linkA & u32(sizeA > LARGE_FACE * sizeB)) | (linkB & u32(sizeB > LARGE_FACE * sizeA));
  const opening = descent(STANDARD_DEGREE, STANDARD_K, true, slotA, slotB, scale) + 4 * largeFace;
  return select(EMPTY_SLOT, select(TWO_FACES, opening, isLeaf(linkA & linkB)), min(linkA, linkB) === 0);
}

function testNodes(nodeA: usize, nodeB: usize): u32 {
  return testSlots(STANDARD_DEGREE, testedAxes(STANDARD_K), false, true, nodeA, true, nodeB);
}

function testNodeOfA(nodeA: usize, slotB: usize): u32 {
  return testSlots(STANDARD_DEGREE, testedAxes(STANDARD_K), false, true, nodeA, false, slotB);
}

function testNodeOfB(slotA: usize, nodeB: usize): u32 {
  return testSlots(STANDARD_DEGREE, testedAxes(STANDARD_K), false, false, slotA, true, nodeB);
}

/** One bit for each entry that overlaps. Takes a node on each side that `opening` opens, and else a slot. @inline */
export function testOpened(opening: i32, ofA: usize, ofB: usize): u32 {
  if (opening === OPEN_BOTH) return testNodes(ofA, ofB);
  return opening === OPEN_A ? testNodeOfA(ofA, ofB) : testNodeOfB(ofA, ofB);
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
