// The node test of binary trees: one slot against one, a slab at a time or with four slabs across the lanes.
//
// A slot of A is re-aligned once, into a record that all its later tests read: for each of B's axes, how far B must
// reach along it to meet the slot, and AGAINST bytes on, how far against it.
import { blendRow, blendRows, blendShift, blendShifts, blendWeight, blendWeights } from "./alignment";

/** Room for 12 axes. */
const AGAINST: usize = 48;
export const ALIGNED_BYTES: usize = 96;

/** @inline */
function scalarReach(slot: usize, axis: i32, against: bool): f32 {
  const flip: u32 = against ? 4 : 0;
  const first = blendWeight(0, axis) * load<f32>(slot + (blendRow(0, axis) ^ flip));
  const second = blendWeight(1, axis) * load<f32>(slot + (blendRow(1, axis) ^ flip));
  const third = blendWeight(2, axis) * load<f32>(slot + (blendRow(2, axis) ^ flip));
  return first + blendShift(against, axis) + (second + third);
}

/** Whether one slab parts the slots. Either of its sides ends the test. @inline */
function slabParts(fresh: bool, slotA: usize, aligned: usize, slotB: usize, axis: i32): bool {
  const at = aligned + 4 * axis;
  const along = fresh ? -scalarReach(slotA, axis, true) : load<f32>(at);
  if (load<f32>(slotB + 8 * axis) < along) return true;
  const against = fresh ? -scalarReach(slotA, axis, false) : load<f32>(at, AGAINST);
  if (load<f32>(slotB + 8 * axis, 4) < against) return true;
  if (fresh) {
    store<f32>(at, along);
    store<f32>(at, against, AGAINST);
  }
  return false;
}

/** @inline */
function evenLanes(low: v128, high: v128): v128 {
  return v128.shuffle<f32>(low, high, 0, 2, 4, 6);
}

/** @inline */
function oddLanes(low: v128, high: v128): v128 {
  return v128.shuffle<f32>(low, high, 1, 3, 5, 7);
}

/** Both supports of the slabs that a term of two neighbouring axes draws on. @inline */
function gatherSlabs(slot: usize, term: i32, axis: i32): v128 {
  const first = v128.load64_zero(slot + (blendRow(term, axis) & ~4));
  return v128.load64_lane(slot + (blendRow(term, axis + 1) & ~4), first, 1);
}

/** Whether any of `count` slabs, from axis `first` on, parts the slots. @inline */
function fourSlabsPart(fresh: bool, slotA: usize, aligned: usize, slotB: usize, first: i32, count: i32): bool {
  const at = aligned + 4 * first;
  let along = fresh ? f32x4.neg(blendShifts(true, first)) : v128.load(at);
  let against = fresh ? f32x4.neg(blendShifts(false, first)) : v128.load(at, AGAINST);
  if (fresh) {
    for (let term = 0; term < 3; term++) {
      const low = gatherSlabs(slotA, term, first);
      const high = gatherSlabs(slotA, term, first + 2);
      const even = evenLanes(low, high);
      const odd = oddLanes(low, high);
      // Bit 2 of a row's offset says that the term draws on the second support of its slab.
      const exchange = v128.and(v128.xor(even, odd), i32x4.shr_s(i32x4.shl(blendRows(term, first), 29), 31));
      along = f32x4.sub(along, f32x4.mul(blendWeights(term, first), v128.xor(odd, exchange)));
      against = f32x4.sub(against, f32x4.mul(blendWeights(term, first), v128.xor(even, exchange)));
    }
    v128.store(at, along);
    v128.store(at, against, AGAINST);
  }
  const lowB = v128.load(slotB + 8 * first);
  const highB = v128.load(slotB + 8 * first, 16);
  const gaps = v128.or(f32x4.lt(evenLanes(lowB, highB), along), f32x4.lt(oddLanes(lowB, highB), against));
  return (i32x4.bitmask(gaps) & ((1 << min(4, count)) - 1)) !== 0;
}

/** Whether any of up to three slabs, from axis `first` on, parts the slots. @inline */
function threeSlabsPart(fresh: bool, slotA: usize, aligned: usize, slotB: usize, first: i32, count: i32): bool {
  if (count > 0 && slabParts(fresh, slotA, aligned, slotB, first)) return true;
  if (count > 1 && slabParts(fresh, slotA, aligned, slotB, first + 1)) return true;
  return count > 2 && slabParts(fresh, slotA, aligned, slotB, first + 2);
}

/**
 * Whether the slots overlap along the first `axisCount` of B's axes, which are at most 9. A `fresh` slot of A is
 * re-aligned on the way, only as far as the test gets. Unrolled by hand, since no compiler on the way does it.
 * @inline
 */
export function slotsMeet(simd: bool, axisCount: i32, fresh: bool, slotA: usize, aligned: usize, slotB: usize): bool {
  if (simd) {
    if (fourSlabsPart(fresh, slotA, aligned, slotB, 0, axisCount)) return false;
    if (axisCount > 4 && fourSlabsPart(fresh, slotA, aligned, slotB, 4, axisCount - 4)) return false;
    return !(axisCount > 8 && fourSlabsPart(fresh, slotA, aligned, slotB, 8, axisCount - 8));
  }
  if (threeSlabsPart(fresh, slotA, aligned, slotB, 0, axisCount)) return false;
  if (threeSlabsPart(fresh, slotA, aligned, slotB, 3, axisCount - 3)) return false;
  return !threeSlabsPart(fresh, slotA, aligned, slotB, 6, axisCount - 6);
}
