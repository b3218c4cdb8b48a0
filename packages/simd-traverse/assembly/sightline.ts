// Lower bounds on the distance between slots, from their boxes in a frame that looks along a chosen direction.
// Aimed along the best pair of points so far, the bounds are tight just where the remaining candidates are.
import { BLENDS_BYTES, Blends } from "@unclash/bv/assembly/dop";
import { STANDARD_K } from "@unclash/bvh-build/assembly/tree";
import { Vec3, vec3At } from "@unclash/math/assembly/vec3";
import { alignmentSlack, BLEND_ROUNDING, loadRow } from "./alignment";
import { overlapOf, turnedOnce, turnedThrice, turnedTwice } from "./overlap";
import { aToB, centreOffset, treeB } from "./pair";

const ROW_STRIDE: u32 = 16;

/** The frame's first axis, in B's coordinates: a unit vector from A towards B. */
export const sightline = vec3At(memory.data(24, 8));
const across = vec3At(memory.data(24, 8));
const upward = vec3At(memory.data(24, 8));

/** The frame's axes as blends for A and for B, with row offsets in place of support numbers. */
const blendsOfA = changetype<Blends>(memory.data(BLENDS_BYTES, 16));
const blendsOfB = changetype<Blends>(memory.data(BLENDS_BYTES, 16));
/** For each axis, what to add to A's reach along it; then, 16 bytes on, to its reach against it. */
const shifts = memory.data(32, 16);

/** A length that the bodies are known to be apart. Float32 holds only the rest, so far bodies are resolved as finely. */
export let baseline: f64 = 0;
/** More than the two radii together. */
const NEAR: f64 = 8;
const nearOffset = vec3At(memory.data(24, 8));

/** The result of the last `boundSlots`, in the order of `overlaps`: 16 squared distances, less `baseline` squared. */
export const bounds = memory.data(64, 64);

/** The dot products of the frame's three axes with a vector. @inline */
function inFrame(v: Vec3, factor: f64): v128 {
  return f32x4(f32(factor * sightline.dot(v)), f32(factor * across.dot(v)), f32(factor * upward.dot(v)), 0);
}

function setBlends(blends: Blends, x: v128, y: v128, z: v128): void {
  blends.decompose(STANDARD_K, x, y, z);
  blends.support0 = i32x4.shl(blends.support0, 4);
  blends.support1 = i32x4.shl(blends.support1, 4);
  blends.support2 = i32x4.shl(blends.support2, 4);
}

/** Turns the frame to look along `direction`, in B's coordinates. Any direction gives true bounds. */
export function aim(direction: Vec3): void {
  sightline.copy(direction);
  if (!(sightline.normalize() > 1e-100)) sightline.set(1, 0, 0);
  baseline = max(0, centreOffset.length() - NEAR);
  nearOffset.setStep(centreOffset, sightline, baseline);
  across.setPerpendicular(sightline);
  upward.setCross(sightline, across);
  const scale = aToB.scale;
  setBlends(blendsOfA, inFrame(aToB.column(0), scale), inFrame(aToB.column(1), scale), inFrame(aToB.column(2), scale));
  setBlends(
    blendsOfB,
    f32x4(f32(sightline.x), f32(across.x), f32(upward.x), 0),
    f32x4(f32(sightline.y), f32(across.y), f32(upward.y), 0),
    f32x4(f32(sightline.z), f32(across.z), f32(upward.z), 0),
  );
  const slack = f32x4.splat(f32(alignmentSlack(nearOffset) + BLEND_ROUNDING * treeB.radius));
  const along = inFrame(nearOffset, 1);
  v128.store(shifts, f32x4.add(slack, along));
  v128.store(shifts, f32x4.sub(slack, along), 16);
}

/** The second result of `reach`: how far the slots reach against the axis. */
const backReach = memory.data(16, 16);

/** How far slots reach along an axis of the frame. Both ways at once, since they share weights and rows. @inline */
function reach(blends: Blends, axis: i32, many: bool, slots: usize): v128 {
  let weight = f32x4.splat(blends.weight(0, axis));
  let row = blends.support(0, axis);
  let along = f32x4.mul(weight, loadRow(many, slots + row));
  let back = f32x4.mul(weight, loadRow(many, slots + (row ^ ROW_STRIDE)));
  weight = f32x4.splat(blends.weight(1, axis));
  row = blends.support(1, axis);
  along = f32x4.add(along, f32x4.mul(weight, loadRow(many, slots + row)));
  back = f32x4.add(back, f32x4.mul(weight, loadRow(many, slots + (row ^ ROW_STRIDE))));
  weight = f32x4.splat(blends.weight(2, axis));
  row = blends.support(2, axis);
  along = f32x4.add(along, f32x4.mul(weight, loadRow(many, slots + row)));
  v128.store(backReach, f32x4.add(back, f32x4.mul(weight, loadRow(many, slots + (row ^ ROW_STRIDE)))));
  return along;
}

/** @inline */
function addGapSquared(sum: v128, overlap: v128, twiceBaseline: v128): v128 {
  const gap = f32x4.pmin(overlap, f32x4.splat(0));
  return f32x4.add(sum, f32x4.mul(gap, f32x4.sub(gap, twiceBaseline)));
}

/** Fills `bounds`: only the first four unless both sides are `many`. @inline */
export function boundSlots(manyA: bool, slotsA: usize, manyB: bool, slotsB: usize): void {
  let sum0 = f32x4.splat(0);
  let sum1 = sum0;
  let sum2 = sum0;
  let sum3 = sum0;
  for (let axis = 0; axis < 3; axis++) {
    const twiceBaseline = f32x4.splat(axis === 0 ? f32(2 * baseline) : 0);
    const alongA = f32x4.add(reach(blendsOfA, axis, manyA, slotsA), v128.load32_splat(shifts + 4 * axis));
    const backA = f32x4.add(v128.load(backReach), v128.load32_splat(shifts + 4 * axis, 16));
    const alongB = reach(blendsOfB, axis, manyB, slotsB);
    const backB = v128.load(backReach);
    sum0 = addGapSquared(sum0, overlapOf(alongA, backA, alongB, backB), twiceBaseline);
    if (manyA && manyB) {
      sum1 = addGapSquared(sum1, overlapOf(alongA, backA, turnedOnce(alongB), turnedOnce(backB)), twiceBaseline);
      sum2 = addGapSquared(sum2, overlapOf(alongA, backA, turnedTwice(alongB), turnedTwice(backB)), twiceBaseline);
      sum3 = addGapSquared(sum3, overlapOf(alongA, backA, turnedThrice(alongB), turnedThrice(backB)), twiceBaseline);
    }
  }
  v128.store(bounds, sum0);
  if (manyA && manyB) {
    v128.store(bounds, sum1, 16);
    v128.store(bounds, sum2, 32);
    v128.store(bounds, sum3, 48);
  }
}
