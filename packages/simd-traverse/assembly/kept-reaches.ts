// The node test of the listing walk. That walk meets each node of A with two or three nodes of B within a short time,
// so A's reaches along B's axes are kept, and a test only compares. It yields the entries that `testSlots` would.
import { STANDARD_DEGREE, STANDARD_K } from "@unclash/bvh-build/assembly/tree";
import { loadRow, reachOfA, testedAxes } from "./alignment";
import { fenced } from "./lanes";
import { signBytes, turnedOnce, turnedTwice } from "./overlap";

const KEPT = 32;
const keptNodes = memory.data(4 * KEPT, 16);
/** For each kept node and axis, how far a slot of B must reach against the axis to meet each slot, and then along it. */
const RECORD_BYTES = 256;
const records = memory.data(RECORD_BYTES * KEPT, 64);

/** Call when the alignment or the shift has changed. @inline */
export function forgetReaches(): void {
  for (let at: usize = 0; at !== 4 * KEPT; at += 16) v128.store(at, i32x4.splat(0), keptNodes);
}

function writeRecord(record: usize, node: usize): void {
  for (let at: usize = 0; at !== 4 * testedAxes(STANDARD_K); at += 4) {
    const along = reachOfA(true, node, at, 0);
    const against = reachOfA(true, node, at, 4 * STANDARD_DEGREE);
    v128.store(record + 8 * at, f32x4.sub(f32x4.splat(0), along));
    v128.store(record + 8 * at, f32x4.sub(f32x4.splat(0), against), 16);
  }
}

/** The record of a node of A, or the lane in it of one of the node's slots. @inline */
function recordOf(slot: usize): usize {
  const node = slot & ~15;
  // A node takes seven cache lines, so neighbours in the tree get different places.
  const place = (slot >> 6) & (KEPT - 1);
  const record = records + RECORD_BYTES * place;
  if (load<usize>(4 * place, keptNodes) !== node) {
    store<usize>(4 * place, node, keptNodes);
    writeRecord(record, node);
  }
  return record + (slot & 15);
}

/** All ones where B falls short of A. A NaN never does. @inline */
function gaps(neededAgainst: v128, neededAlong: v128, alongB: v128, againstB: v128): v128 {
  return v128.or(f32x4.lt(againstB, neededAgainst), f32x4.lt(alongB, neededAlong));
}

/** The gaps along one axis: four as lanes, or sixteen as bytes, of which the last eight have A's lanes turned twice. @inline */
function gapsAlong(axis: usize, manyA: bool, record: usize, manyB: bool, slotsB: usize): v128 {
  const first = loadRow(manyA, record + 32 * axis);
  const second = loadRow(manyA, record + 32 * axis + 16);
  const along = loadRow(manyB, slotsB + 32 * axis);
  const against = loadRow(manyB, slotsB + 32 * axis + 16);
  if (!(manyA && manyB)) return gaps(first, second, along, against);
  return signBytes(
    gaps(first, second, along, against),
    gaps(first, second, turnedOnce(along), turnedOnce(against)),
    gaps(turnedTwice(first), turnedTwice(second), along, against),
    gaps(turnedTwice(first), turnedTwice(second), turnedOnce(along), turnedOnce(against)),
  );
}

/** One bit for each entry without a gap. A side that is not `many` is one slot, and else a node. @inline */
export function testKept(manyA: bool, slotsA: usize, manyB: bool, slotsB: usize): u32 {
  const record = recordOf(slotsA);
  // The seven tested axes, spelled out, as neither compiler unrolls a loop of this size.
  let found = fenced(gapsAlong(0, manyA, record, manyB, slotsB));
  found = fenced(v128.or(found, gapsAlong(1, manyA, record, manyB, slotsB)));
  found = fenced(v128.or(found, gapsAlong(2, manyA, record, manyB, slotsB)));
  found = fenced(v128.or(found, gapsAlong(3, manyA, record, manyB, slotsB)));
  found = fenced(v128.or(found, gapsAlong(4, manyA, record, manyB, slotsB)));
  found = fenced(v128.or(found, gapsAlong(5, manyA, record, manyB, slotsB)));
  found = v128.or(found, gapsAlong(6, manyA, record, manyB, slotsB));
  if (!(manyA && manyB)) return i32x4.bitmask(found) ^ 0xf;
  return i8x16.bitmask(v128.shuffle<i16>(found, found, 0, 1, 2, 3, 5, 4, 7, 6)) ^ 0xffff;
}
