// The node test: four slots of A against four of B at once, or four against one.
import { rowStride } from "@unclash/bvh-build/assembly/tree";
import { loadRow, reachOfA } from "./alignment";

/** After a test, each entry's least overlap along any axis. Negative for a gap; supports are padded, so never -0. */
const overlaps = memory.data(64, 16);
/** For each of B's axes, how far four slots of A reach along it and against it. */
const reaches = memory.data(32 * 13, 16);

const ENTRY_NUMBERS = memory.data<i32>([0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15], 16);

/** A test of four slots against four has 16 entries. This and `laneOfB` say which pair one is for. @inline */
export function laneOfA(entry: u32): u32 {
  return entry & 3;
}

/** Each group of four entries pairs A's lanes with B's turned one place further. @inline */
export function laneOfB(entry: u32): u32 {
  return (entry + (entry >> 2)) & 3;
}

/** @inline */
export function turnedOnce(lanes: v128): v128 {
  return v128.shuffle<f32>(lanes, lanes, 1, 2, 3, 0);
}

/** @inline */
export function turnedTwice(lanes: v128): v128 {
  return v128.shuffle<f32>(lanes, lanes, 2, 3, 0, 1);
}

/** @inline */
export function turnedThrice(lanes: v128): v128 {
  return v128.shuffle<f32>(lanes, lanes, 3, 0, 1, 2);
}

/** The overlap of two intervals, each given by its reach along an axis and against it. @inline */
export function overlapOf(alongA: v128, againstA: v128, alongB: v128, againstB: v128): v128 {
  return f32x4.pmin(f32x4.add(alongA, againstB), f32x4.add(againstA, alongB));
}

/** Writes the reaches of slots of A to `reaches`, to be tested against several groups of B. @inline */
export function realignGroup(degree: i32, axisCount: i32, manyA: bool, slotsA: usize): void {
  for (let axis = 0; axis < axisCount; axis++) {
    v128.store(reaches + 32 * axis, reachOfA(manyA, slotsA, 4 * axis, 0));
    v128.store(reaches + 32 * axis, reachOfA(manyA, slotsA, 4 * axis, rowStride(degree)), 16);
  }
}

/**
 * Tests slots along the first `axisCount` of B's axes. A side that is not `many` is one slot, and then there are
 * only four entries. Returns one bit for each entry without a gap. Empty slots always have a gap on
 * B's side, but on A's only while A's scale is not minute. `realigned` takes A's side from `realignGroup`.
 * @inline
 */
export function testSlots(
  degree: i32,
  axisCount: i32,
  realigned: bool,
  manyA: bool,
  slotsA: usize,
  manyB: bool,
  slotsB: usize,
): u32 {
  const stride = rowStride(degree);
  let first = f32x4.splat(Infinity);
  let second = first;
  let third = first;
  let fourth = first;
  let rowsB = slotsB;
  let axis: usize = 0;
  do {
    const alongA = realigned ? v128.load(8 * axis, reaches) : reachOfA(manyA, slotsA, axis, 0);
    const againstA = realigned ? v128.load(8 * axis, reaches + 16) : reachOfA(manyA, slotsA, axis, stride);
    const alongB = loadRow(manyB, rowsB);
    const againstB = loadRow(manyB, rowsB + stride);
    first = f32x4.pmin(first, overlapOf(alongA, againstA, alongB, againstB));
    if (manyA && manyB) {
      // Turning A twice and B once gives all four pairings with two turns less.
      second = f32x4.pmin(second, overlapOf(alongA, againstA, turnedOnce(alongB), turnedOnce(againstB)));
      third = f32x4.pmin(third, overlapOf(turnedTwice(alongA), turnedTwice(againstA), alongB, againstB));
      fourth = f32x4.pmin(
        fourth,
        overlapOf(turnedTwice(alongA), turnedTwice(againstA), turnedOnce(alongB), turnedOnce(againstB)),
      );
    }
    rowsB += 2 * stride;
    axis += 4;
  } while (axis !== 4 * axisCount);
  v128.store(overlaps, first);
  if (!(manyA && manyB)) return i32x4.bitmask(first) ^ 0xf;
  third = turnedTwice(third);
  fourth = turnedTwice(fourth);
  v128.store(overlaps, second, 16);
  v128.store(overlaps, third, 32);
  v128.store(overlaps, fourth, 48);
  return i8x16.bitmask(signBytes(first, second, third, fourth)) ^ 0xffff;
}

/** Four entries of `overlaps`. @inline */
function group(index: i32): v128 {
  return v128.load(overlaps + 16 * index);
}

/** Overlaps as integers of the same order, where positive, with their entries' numbers in the lowest bits. @inline */
function ranks(index: i32): v128 {
  const entries = v128.load(ENTRY_NUMBERS + 16 * index);
  return v128.or(v128.andnot(group(index), i32x4.splat(15)), entries);
}

/** Of the last test's 16 entries, or of its four, the one that overlaps most. Any one if none does. @inline */
export function deepestEntry(sixteen: bool): u32 {
  let best = ranks(0);
  if (sixteen) best = i32x4.max_s(i32x4.max_s(best, ranks(1)), i32x4.max_s(ranks(2), ranks(3)));
  best = i32x4.max_s(best, turnedTwice(best));
  return i32x4.extract_lane(i32x4.max_s(best, turnedOnce(best)), 0) & 15;
}

/** 16 lanes as bytes of the same signs. Saturating a float's bits as an integer keeps its sign. @inline */
export function signBytes(first: v128, second: v128, third: v128, fourth: v128): v128 {
  return i8x16.narrow_i16x8_s(i16x8.narrow_i32x4_s(first, second), i16x8.narrow_i32x4_s(third, fourth));
}
