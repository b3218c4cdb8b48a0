// The node test: four slots of A against four of B at once, or four against one.
import { rowStride } from "@unclash/bvh-build/assembly/tree";
import { loadRow, reachOfA } from "./alignment";

/** For each of B's axes, how far four slots of A reach along it and against it. */
const fence = memory.data(16, 16);
const reaches = memory.data(32 * 13, 16);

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
    v128.store(reaches + 32 * axis, reachOfA(manyA, slotsA, axis, 0));
    v128.store(reaches + 32 * axis, reachOfA(manyA, slotsA, axis, rowStride(degree)), 16);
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
  // Written out, so that every address in the alignment table is a constant.
  let apart = addAxis(i32x4.splat(0), degree, 0, realigned, manyA, slotsA, manyB, slotsB);
  apart = addAxis(apart, degree, 1, realigned, manyA, slotsA, manyB, slotsB);
  apart = addAxis(apart, degree, 2, realigned, manyA, slotsA, manyB, slotsB);
  if (axisCount > 3) {
    apart = addAxis(apart, degree, 3, realigned, manyA, slotsA, manyB, slotsB);
    apart = addAxis(apart, degree, 4, realigned, manyA, slotsA, manyB, slotsB);
    apart = addAxis(apart, degree, 5, realigned, manyA, slotsA, manyB, slotsB);
    apart = addAxis(apart, degree, 6, realigned, manyA, slotsA, manyB, slotsB);
  }
  for (let axis = 7; axis < axisCount; axis++)
    apart = addAxis(apart, degree, axis, realigned, manyA, slotsA, manyB, slotsB);
  return manyA && manyB ? i8x16.bitmask(apart) ^ 0xffff : i32x4.bitmask(apart) ^ 0xf;
}

/** Sets the sign bits of the entries that have a gap along one axis: of 16 bytes, or of four lanes. @inline */
function addAxis(
  apart: v128,
  degree: i32,
  axis: i32,
  realigned: bool,
  manyA: bool,
  slotsA: usize,
  manyB: bool,
  slotsB: usize,
): v128 {
  const stride = rowStride(degree);
  const alongA = realigned ? v128.load(reaches + 32 * axis) : reachOfA(manyA, slotsA, axis, 0);
  const againstA = realigned ? v128.load(reaches + 32 * axis, 16) : reachOfA(manyA, slotsA, axis, stride);
  const alongB = loadRow(manyB, slotsB + 2 * stride * axis);
  const againstB = loadRow(manyB, slotsB + 2 * stride * axis + stride);
  let gaps = gapSigns(alongA, againstA, alongB, againstB);
  if (manyA && manyB) {
    const once = gapSigns(alongA, againstA, turnedOnce(alongB), turnedOnce(againstB));
    const twice = gapSigns(alongA, againstA, turnedTwice(alongB), turnedTwice(againstB));
    gaps = signBytes(gaps, once, twice, gapSigns(alongA, againstA, turnedThrice(alongB), turnedThrice(againstB)));
  }
  // Without a store between axes, V8 hoists all their loads to the top and runs out of registers.
  const sum = v128.or(apart, gaps);
  v128.store(fence, sum);
  return sum;
}

/** The sign bit is set where two intervals have a gap. Supports are padded, so no sum is -0. @inline */
function gapSigns(alongA: v128, againstA: v128, alongB: v128, againstB: v128): v128 {
  return v128.or(f32x4.add(alongA, againstB), f32x4.add(againstA, alongB));
}

/** 16 lanes as bytes of the same signs. Saturating a float's bits as an integer keeps its sign. @inline */
export function signBytes(first: v128, second: v128, third: v128, fourth: v128): v128 {
  return i8x16.narrow_i16x8_s(i16x8.narrow_i32x4_s(first, second), i16x8.narrow_i32x4_s(third, fourth));
}
