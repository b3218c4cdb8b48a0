// Lower bounds on the distance between slots, from their boxes in a frame that looks along a chosen direction.
// Aimed along the best pair of points so far, the bounds are tight just where the remaining candidates are.
//
// Each node near the answer is paired with many of the other tree, so its boxes are kept until the frame turns. That
// makes it cheap to fit the lowest ones to their vertices, which leaves far fewer pairs than their DOPs would.
import { BLENDS_BYTES, Blends } from "@unclash/bv/assembly/dop";
import { Face, isLeaf, STANDARD_K, Tree } from "@unclash/bvh-build/assembly/tree";
import { Vec3 } from "@unclash/math/assembly/vec3";
import { alignmentSlack, BLEND_ROUNDING, loadRow } from "./alignment";
import { overlapOf, turnedOnce, turnedThrice, turnedTwice } from "./overlap";
import { aToB, centreOffset, swapped, treeA, treeB } from "./pair";
import { Plates, platesOf } from "./plates";
import { LINK_ROW } from "./step";

const ROW_STRIDE: u32 = 16;

/** The frame's first axis, in B's coordinates: a unit vector from A towards B. */
export const sightline = changetype<Vec3>(memory.data(24, 8));
const across = changetype<Vec3>(memory.data(24, 8));
const upward = changetype<Vec3>(memory.data(24, 8));

/** A length that the bodies are known to be apart. Float32 holds only the rest, so far bodies are resolved as finely. */
export let baseline: f64 = 0;
/** More than the two radii together. */
const NEAR: f64 = 8;
const nearOffset = changetype<Vec3>(memory.data(24, 8));

/** The result of the last `boundSlots`, by the entries of overlap.ts: 16 squared distances, less `baseline` squared. */
export const bounds = memory.data(64, 64);

/** Six rows of four slots, for the reach along and against each axis; then the node that they are for, and when. */
const RECORD_BYTES = 112;
const RECORD_BITS = 8;
/** The number of the current aim. Records of an earlier one are stale. */
let aimCount: u64 = 0;

/** How one tree sees the frame. */
@unmanaged
class View {
  /** The frame's axes, one a lane, as x, y and z in the tree's coordinates. */
  x: v128;
  y: v128;
  z: v128;
  /** What to add to a reach from the tree's centre along each axis, and against it. */
  along: v128;
  against: v128;

  /** The axes as blends, with row offsets in place of support numbers. @inline */
  blends(): Blends {
    return changetype<Blends>(changetype<usize>(this) + 80);
  }

  /** @inline */
  recordFor(node: usize): usize {
    return (
      changetype<usize>(this) + 80 + BLENDS_BYTES + RECORD_BYTES * ((u32(node) * 0x9e3779b1) >> (32 - RECORD_BITS))
    );
  }

  set(x: v128, y: v128, z: v128, offset: v128, slack: v128): void {
    this.x = x;
    this.y = y;
    this.z = z;
    this.along = f32x4.add(slack, offset);
    this.against = f32x4.sub(slack, offset);
    const blends = this.blends();
    blends.decompose(STANDARD_K, x, y, z);
    blends.useRowOffsets();
  }
}

const VIEW_BYTES = 80 + BLENDS_BYTES + (RECORD_BYTES << RECORD_BITS);
const viewOfA = changetype<View>(memory.data(VIEW_BYTES, 16));
const viewOfB = changetype<View>(memory.data(VIEW_BYTES, 16));

/** The plates of the caller's two trees, or 0 for a tree without any. */
let platesOfFirst: usize = 0;
let platesOfSecond: usize = 0;

export function usePlates(first: usize, second: usize): void {
  platesOfFirst = first;
  platesOfSecond = second;
}

/** The dot products of the frame's three axes with a vector. @inline */
function inFrame(v: Vec3, factor: f64): v128 {
  return f32x4(f32(factor * sightline.dot(v)), f32(factor * across.dot(v)), f32(factor * upward.dot(v)), 0);
}

/** Turns the frame to look along `direction`, in B's coordinates. Any direction gives true bounds. */
export function aim(direction: Vec3): void {
  aimCount++;
  sightline.copy(direction);
  if (!(sightline.normalize() > 1e-100)) sightline.set(1, 0, 0);
  across.setPerpendicular(sightline);
  upward.setCross(sightline, across);
  baseline = max(0, centreOffset.length() - NEAR);
  nearOffset.setStep(centreOffset, sightline, baseline);
  const scale = aToB.scale;
  viewOfA.set(
    inFrame(aToB.column(0), scale),
    inFrame(aToB.column(1), scale),
    inFrame(aToB.column(2), scale),
    inFrame(nearOffset, 1),
    f32x4.splat(f32(alignmentSlack(nearOffset))),
  );
  viewOfB.set(
    f32x4(f32(sightline.x), f32(across.x), f32(upward.x), 0),
    f32x4(f32(sightline.y), f32(across.y), f32(upward.y), 0),
    f32x4(f32(sightline.z), f32(across.z), f32(upward.z), 0),
    f32x4.splat(0),
    f32x4.splat(f32(BLEND_ROUNDING * treeB.radius)),
  );
}

/** Where a vertex is along a view's axes `x`, `y` and `z`, from the tree's centre. @inline */
function project(vertex: usize, centreXY: v128, centreYZ: v128, x: v128, y: v128, z: v128): v128 {
  const xy = f32x4.demote_f64x2_zero(f64x2.sub(v128.load(vertex), centreXY));
  const yz = f32x4.demote_f64x2_zero(f64x2.sub(v128.load(vertex, 8), centreYZ));
  const alongX = f32x4.mul(x, v128.shuffle<f32>(xy, xy, 0, 0, 0, 0));
  const alongY = f32x4.mul(y, v128.shuffle<f32>(xy, xy, 1, 1, 1, 1));
  return f32x4.add(f32x4.add(alongX, alongY), f32x4.mul(z, v128.shuffle<f32>(yz, yz, 1, 1, 1, 1)));
}

/** Gives one slot of a record the box around `count` faces that follow each other in the tree. */
function fitToFaces(slot: usize, view: View, tree: Tree, first: Face, count: u32): void {
  // Read once, as V8 never lifts a load out of a loop.
  const vertices = changetype<usize>(tree.vertex(0));
  const centreXY = v128.load(changetype<usize>(tree.centre()));
  const centreYZ = v128.load(changetype<usize>(tree.centre()), 8);
  const x = view.x;
  const y = view.y;
  const z = view.z;
  let low = f32x4.splat(f32.MAX_VALUE);
  let high = f32x4.neg(low);
  for (let at = changetype<usize>(first); at < changetype<usize>(first) + 16 * count; at += 16) {
    const a = project(vertices + 24 * load<u32>(at), centreXY, centreYZ, x, y, z);
    const b = project(vertices + 24 * load<u32>(at, 4), centreXY, centreYZ, x, y, z);
    const c = project(vertices + 24 * load<u32>(at, 8), centreXY, centreYZ, x, y, z);
    low = f32x4.pmin(f32x4.pmin(low, a), f32x4.pmin(b, c));
    high = f32x4.pmax(f32x4.pmax(high, a), f32x4.pmax(b, c));
  }
  const along = f32x4.add(view.along, high);
  const against = f32x4.sub(view.against, low);
  v128.store32_lane(slot, along, 0);
  v128.store32_lane(slot + 16, against, 0);
  v128.store32_lane(slot + 32, along, 1);
  v128.store32_lane(slot + 48, against, 1);
  v128.store32_lane(slot + 64, along, 2);
  v128.store32_lane(slot + 80, against, 2);
}

/** Only the side that faces the other body matters: A's reach along the sightline, and B's against it. @inline */
function tightenByPlates(record: usize, view: View, plates: Plates, node: usize, isA: bool): void {
  const sign = f32x4.splat(isA ? 1 : -1);
  const x = f32x4.mul(sign, v128.load32_splat(changetype<usize>(view)));
  const y = f32x4.mul(sign, v128.load32_splat(changetype<usize>(view), 16));
  const z = f32x4.mul(sign, v128.load32_splat(changetype<usize>(view), 32));
  const row: usize = isA ? 0 : 16;
  const reach = f32x4.add(plates.reach(node, x, y, z), v128.load32_splat(changetype<usize>(view) + row, 48));
  v128.store(record + row, f32x4.pmin(v128.load(record + row), reach));
}

function fillRecord(record: usize, view: View, tree: Tree, node: usize): void {
  store<usize>(record, node, 96);
  store<u64>(record, aimCount, 104);
  for (let axis = 0; axis < 3; axis++) {
    const shifts = changetype<usize>(view) + 48 + 4 * axis;
    v128.store(record + 32 * axis, f32x4.add(view.blends().reachOfFour(axis, node, 0), v128.load32_splat(shifts)));
    v128.store(
      record + 32 * axis,
      f32x4.add(view.blends().reachOfFour(axis, node, ROW_STRIDE), v128.load32_splat(shifts, 16)),
      16,
    );
  }
  const all = (view === viewOfA) !== swapped ? platesOfFirst : platesOfSecond;
  if (all !== 0) tightenByPlates(record, view, platesOf(all, tree, node), node, view === viewOfA);
  for (let lane: usize = 0; lane < 16; lane += 4) {
    const link = load<u32>(node + lane, LINK_ROW);
    if (isLeaf(link)) fitToFaces(record + lane, view, tree, tree.leaf(link), 1);
    else if (link !== 0) {
      // The faces of one node follow each other.
      const links = v128.load(tree.node(link), LINK_ROW);
      const leaves = i32x4.bitmask(i32x4.shl(links, 31));
      if (leaves === i32x4.bitmask(i32x4.ne(links, i32x4.splat(0)))) {
        fitToFaces(record + lane, view, tree, tree.leaf(i32x4.extract_lane(links, 0)), popcnt(leaves));
      }
    }
  }
}

/** Where the rows of a node's boxes are, or those of one of its slots. @inline */
function boxesOf(view: View, tree: Tree, slots: usize): usize {
  const node = slots & ~15;
  const record = view.recordFor(node);
  if (load<usize>(record, 96) !== node || load<u64>(record, 104) !== aimCount) fillRecord(record, view, tree, node);
  return record + (slots & 15);
}

/** @inline */
function addGapSquared(sum: v128, overlap: v128, twiceBaseline: v128): v128 {
  const gap = f32x4.pmin(overlap, f32x4.splat(0));
  return f32x4.add(sum, f32x4.mul(gap, f32x4.sub(gap, twiceBaseline)));
}

/** Fills `bounds`: only the first four unless both sides are `many`. @inline */
export function boundSlots(manyA: bool, slotsA: usize, manyB: bool, slotsB: usize): void {
  const boxesA = boxesOf(viewOfA, treeA, slotsA);
  const boxesB = boxesOf(viewOfB, treeB, slotsB);
  let sum0 = f32x4.splat(0);
  let sum1 = sum0;
  let sum2 = sum0;
  let sum3 = sum0;
  let twiceBaseline = f32x4.splat(f32(2 * baseline));
  for (let row: usize = 0; row < 96; row += 32) {
    const alongA = loadRow(manyA, boxesA + row);
    const backA = loadRow(manyA, boxesA + row + 16);
    const alongB = loadRow(manyB, boxesB + row);
    const backB = loadRow(manyB, boxesB + row + 16);
    sum0 = addGapSquared(sum0, overlapOf(alongA, backA, alongB, backB), twiceBaseline);
    if (manyA && manyB) {
      sum1 = addGapSquared(sum1, overlapOf(alongA, backA, turnedOnce(alongB), turnedOnce(backB)), twiceBaseline);
      sum2 = addGapSquared(sum2, overlapOf(alongA, backA, turnedTwice(alongB), turnedTwice(backB)), twiceBaseline);
      sum3 = addGapSquared(sum3, overlapOf(alongA, backA, turnedThrice(alongB), turnedThrice(backB)), twiceBaseline);
    }
    // The baseline lies along the first axis only.
    twiceBaseline = f32x4.splat(0);
  }
  v128.store(bounds, sum0);
  if (manyA && manyB) {
    v128.store(bounds, sum1, 16);
    v128.store(bounds, sum2, 32);
    v128.store(bounds, sum3, 48);
  }
}
