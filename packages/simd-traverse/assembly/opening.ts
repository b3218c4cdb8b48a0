// One step of a plain walk of two trees of any degree: tests the children of one or both slots of a pair, and pushes the
// pairs that overlap.
//
// An entry of the stack is a slot of A and a slot of B; in a binary tree also the address of A's re-aligned record.
import { MAX_DEPTH, rowStride, slotStride } from "@unclash/bvh-build/assembly/tree";
import { testedAxes } from "./alignment";
import { laneOfA, laneOfB, realignGroup, testSlots } from "./overlap";
import { ALIGNED_BYTES, slotsMeet } from "./single-overlap";

/** Records form a stack too: no entry below a popped one refers to a later record. A step down in A takes two. */
const alignedRecords = memory.data(i32(ALIGNED_BYTES) * (2 * MAX_DEPTH + 4), 16);

/** @inline */
export function entryBytes(degree: i32): usize {
  return degree === 2 ? 12 : 8;
}

/** Returns the new top, as all of these do. @inline */
function pushIfMet(simd: bool, k: i32, top: usize, fresh: bool, slotA: usize, aligned: usize, slotB: usize): usize {
  if (!slotsMeet(simd, testedAxes(k), fresh, slotA, aligned, slotB)) return top;
  store<usize>(top, slotA);
  store<usize>(top, slotB, 4);
  store<usize>(top, aligned, 8);
  return top + entryBytes(2);
}

/** The entry that was just popped is still at `from`. @inline */
function openBinary(simd: bool, k: i32, from: usize, opensA: bool, slotsA: usize, slotsB: usize): usize {
  const aligned = load<usize>(from, 8);
  const nextRecord = opensA ? ALIGNED_BYTES : 0;
  const top = pushIfMet(simd, k, from, opensA, slotsA, aligned + nextRecord, slotsB);
  const secondA = opensA ? slotsA + slotStride(2, k) : slotsA;
  const secondB = opensA ? slotsB : slotsB + slotStride(2, k);
  return pushIfMet(simd, k, top, opensA, secondA, aligned + 2 * nextRecord, secondB);
}

/** For a group of four slots on each side that is `many`. @inline */
function openGroup(
  degree: i32,
  k: i32,
  realigned: bool,
  from: usize,
  manyA: bool,
  slotsA: usize,
  manyB: bool,
  slotsB: usize,
): usize {
  let top = from;
  for (
    let hits = testSlots(degree, testedAxes(k), realigned, manyA, slotsA, manyB, slotsB);
    hits !== 0;
    hits &= hits - 1
  ) {
    const entry = ctz(hits);
    store<usize>(top, manyA ? slotsA + 4 * laneOfA(entry) : slotsA);
    store<usize>(top, manyB ? slotsB + 4 * laneOfB(entry) : slotsB, 4);
    top += 8;
  }
  return top;
}

/** @inline */
function isEmptyGroup(k: i32, slots: usize): bool {
  return !v128.any_true(v128.load(slots + k * rowStride(16)));
}

/** @inline */
function openSixteen(k: i32, from: usize, manyA: bool, slotsA: usize, manyB: bool, slotsB: usize): usize {
  let top = from;
  for (let groupA = slotsA; groupA < slotsA + (manyA ? 64 : 16); groupA += 16) {
    if (manyA && isEmptyGroup(k, groupA)) continue;
    if (manyB) {
      realignGroup(16, testedAxes(k), manyA, groupA);
      for (let groupB = slotsB; groupB < slotsB + 64; groupB += 16) {
        if (!isEmptyGroup(k, groupB)) top = openGroup(16, k, true, top, manyA, groupA, true, groupB);
      }
    } else {
      top = openGroup(16, k, false, top, true, groupA, false, slotsB);
    }
  }
  return top;
}

// The walk takes one of these as a type argument, so that the compiler never sees the code for the other degrees.
// `open` takes a node on each side that is `many`, and a slot on the other. Only binary trees can do without SIMD.

@unmanaged
export class BinaryNodes {
  /** @inline */
  pushRoots(simd: bool, k: i32, top: usize, rootA: usize, rootB: usize): usize {
    return pushIfMet(simd, k, top, true, rootA, alignedRecords, rootB);
  }

  /** @inline */
  open(simd: bool, k: i32, top: usize, manyA: bool, slotsA: usize, _manyB: bool, slotsB: usize): usize {
    return openBinary(simd, k, top, manyA, slotsA, slotsB);
  }
}

@unmanaged
class WideNodes {
  /** Untested: opening them costs little more. @inline */
  pushRoots(_simd: bool, _k: i32, top: usize, rootA: usize, rootB: usize): usize {
    store<usize>(top, rootA);
    store<usize>(top, rootB, 4);
    return top + 8;
  }
}

@unmanaged
export class NodesOfFour extends WideNodes {
  /** @inline */
  open(_simd: bool, k: i32, top: usize, manyA: bool, slotsA: usize, manyB: bool, slotsB: usize): usize {
    return openGroup(4, k, false, top, manyA, slotsA, manyB, slotsB);
  }
}

@unmanaged
export class NodesOfSixteen extends WideNodes {
  /** @inline */
  open(_simd: bool, k: i32, top: usize, manyA: bool, slotsA: usize, manyB: bool, slotsB: usize): usize {
    return openSixteen(k, top, manyA, slotsA, manyB, slotsB);
  }
}
