// A's DOPs, seen along B's axes. Each of B's axes is written once per query as a blend of three of A's directions,
// so that re-aligning a DOP costs three multiplications for each support.
import { BLENDS_BYTES, Blends, supportDirection } from "@unclash/bv/assembly/dop";
import { rowStride } from "@unclash/bvh-build/assembly/tree";
import { lesser, Vec3 } from "@unclash/math/assembly/vec3";
import { aToB, radiusOfA, transformRounding } from "./pair";

/** Each column has one 4-byte entry for each axis: three weights, three row offsets, and two shifts. */
const COLUMN_BYTES = 64;
const table = memory.data(8 * COLUMN_BYTES, 64);

/** Covers the float32 rounding of a blend and of its evaluation, per unit of the lengths that go into it. */
export const BLEND_ROUNDING: f64 = 2e-6;
/** Offsets are cut to this, which only shrinks gaps, so that their squares stay finite in float32. */
export const FAR: f64 = 1e15;

/** B's axes, one a lane, for the k that was used last. */
const axes = memory.data(3 * COLUMN_BYTES, 16);
let axesAreForK = 0;
const blends = changetype<Blends>(memory.data(BLENDS_BYTES, 16));

/** A 26-DOP's six edge axes cull too little to pay for their test, though they do make re-alignment tighter. @inline */
export function testedAxes(k: i32): i32 {
  return k === 26 ? 7 : k >> 1;
}

function writeAxes(k: i32): void {
  const direction = changetype<Vec3>(memory.data(24, 8));
  memory.fill(axes, 0, 3 * COLUMN_BYTES);
  for (let axis = 0; 2 * axis < k; axis++) {
    supportDirection(direction, k, 2 * axis);
    for (let c = 0; c < 3; c++) store<f32>(axes + COLUMN_BYTES * c + 4 * axis, f32(direction.component(c)));
  }
  axesAreForK = k;
}

/** The dot products of a vector with four of B's axes, the first of which is entry `at` / 4. @inline */
function alongAxes(at: usize, x: f64, y: f64, z: f64): v128 {
  const alongX = f32x4.mul(f32x4.splat(f32(x)), v128.load(axes + at));
  const alongY = f32x4.mul(f32x4.splat(f32(y)), v128.load(axes + at, COLUMN_BYTES));
  return f32x4.add(f32x4.add(alongX, alongY), f32x4.mul(f32x4.splat(f32(z)), v128.load(axes + at, 2 * COLUMN_BYTES)));
}

/** Prepares the first `axisCount` of B's axes for the rotation of the current pair. @inline */
export function align(degree: i32, k: i32, axisCount: i32): void {
  if (axesAreForK !== k) writeAxes(k);
  const scale = f32x4.splat(f32(aToB.scale));
  const stride = i32x4.splat(rowStride(degree));
  for (let at: usize = 0; at < usize(4 * axisCount); at += 16) {
    blends.decompose(
      k,
      alongAxes(at, aToB.xx, aToB.xy, aToB.xz),
      alongAxes(at, aToB.yx, aToB.yy, aToB.yz),
      alongAxes(at, aToB.zx, aToB.zy, aToB.zz),
    );
    v128.store(table + at, f32x4.mul(blends.weight0, scale));
    v128.store(table + at, f32x4.mul(blends.weight1, scale), COLUMN_BYTES);
    v128.store(table + at, f32x4.mul(blends.weight2, scale), 2 * COLUMN_BYTES);
    v128.store(table + at, i32x4.mul(blends.support0, stride), 3 * COLUMN_BYTES);
    v128.store(table + at, i32x4.mul(blends.support1, stride), 4 * COLUMN_BYTES);
    v128.store(table + at, i32x4.mul(blends.support2, stride), 5 * COLUMN_BYTES);
  }
}

/** What must be added to A's re-aligned supports to make up for all rounding, with its centre at `offset`. @inline */
export function alignmentSlack(offset: Vec3): f64 {
  return BLEND_ROUNDING * (radiusOfA() + lesser(FAR, offset.magnitude())) + 4 * transformRounding() + 1e-30;
}

/** Puts A's centre at `offset` from B's, and swells A by `margin`. @inline */
export function shift(axisCount: i32, offset: Vec3, margin: f64): void {
  const magnitude = offset.magnitude();
  const cut = magnitude > FAR ? FAR / magnitude : 1.0;
  const swelling = f32x4.splat(f32(lesser(1e30, margin * (1 + BLEND_ROUNDING) + alignmentSlack(offset))));
  for (let at: usize = 0; at < usize(4 * axisCount); at += 16) {
    const along = alongAxes(at, cut * offset.x, cut * offset.y, cut * offset.z);
    v128.store(table + at, f32x4.add(swelling, along), 6 * COLUMN_BYTES);
    v128.store(table + at, f32x4.sub(swelling, along), 7 * COLUMN_BYTES);
  }
}

/** The weight of one of an axis's three terms. @inline */
export function blendWeight(term: i32, axis: i32): f32 {
  return load<f32>(table + term * COLUMN_BYTES + 4 * axis);
}

/** The same for four axes. @inline */
export function blendWeights(term: i32, first: i32): v128 {
  return v128.load(table + term * COLUMN_BYTES + 4 * first);
}

/** The offset of the row that a term draws on. @inline */
export function blendRow(term: i32, axis: i32): u32 {
  return load<u32>(table + (3 + term) * COLUMN_BYTES + 4 * axis);
}

/** The same for four axes. @inline */
export function blendRows(term: i32, first: i32): v128 {
  return v128.load(table + (3 + term) * COLUMN_BYTES + 4 * first);
}

/** What is added to the reach along an axis or against it. @inline */
export function blendShift(against: bool, axis: i32): f32 {
  return load<f32>(table + (against ? 7 : 6) * COLUMN_BYTES + 4 * axis);
}

/** The same for four axes. @inline */
export function blendShifts(against: bool, first: i32): v128 {
  return v128.load(table + (against ? 7 : 6) * COLUMN_BYTES + 4 * first);
}

/** One row of four slots, or of one slot in every lane. @inline */
export function loadRow(many: bool, address: usize): v128 {
  return many ? v128.load(address) : v128.load32_splat(address);
}

/** Nodes start on 64 bytes, so a small `flip` can go on the address, which both directions then share. @inline */
function rowOf(slots: usize, row: u32, flip: u32): usize {
  return flip < 64 ? (slots + row) ^ flip : slots + (row ^ flip);
}

/**
 * How far slots of A reach along B's axis number `at` / 4, from B's centre. `flip` is 0, or the row stride for the
 * reach against the axis.
 * @inline
 */
export function reachOfA(many: bool, slots: usize, at: usize, flip: u32): v128 {
  const first = loadRow(many, rowOf(slots, load<u32>(at, table + 3 * COLUMN_BYTES), flip));
  const second = loadRow(many, rowOf(slots, load<u32>(at, table + 4 * COLUMN_BYTES), flip));
  const third = loadRow(many, rowOf(slots, load<u32>(at, table + 5 * COLUMN_BYTES), flip));
  const offset =
    flip === 0 ? v128.load32_splat(at, table + 6 * COLUMN_BYTES) : v128.load32_splat(at, table + 7 * COLUMN_BYTES);
  return f32x4.add(
    f32x4.add(f32x4.mul(first, v128.load32_splat(at, table)), offset),
    f32x4.add(
      f32x4.mul(second, v128.load32_splat(at, table + COLUMN_BYTES)),
      f32x4.mul(third, v128.load32_splat(at, table + 2 * COLUMN_BYTES)),
    ),
  );
}
