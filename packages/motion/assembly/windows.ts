// When slots of the two trees may meet during one leg of the sweep, four pairs at a time.
//
// Over a leg, A is its mean placement plus a straight drift that differs from slot to slot, swollen by the sag of its
// paths. Along each axis, that leaves a window of time in which two slots overlap. Windows run from -0.5 to 0.5.
import { BLENDS_BYTES, Blends, supportDirection } from "@unclash/bv/assembly/dop";
import { STANDARD_K } from "@unclash/bvh-build/assembly/tree";
import { Vec3 } from "@unclash/math/assembly/vec3";
import { BLEND_ROUNDING, loadRow } from "@unclash/simd-traverse/assembly/alignment";
import { lastNormal, limits } from "./advance";
import { Mover } from "./mover";
import { MOMENT_BYTES, Moment, moverA, moverB, sagAlong } from "./passage";

const AXIS_BYTES = BLENDS_BYTES + 32;
const AXIS_COUNT = STANDARD_K / 2;

export const legStart = changetype<Moment>(memory.data(MOMENT_BYTES, 8));
export const legEnd = changetype<Moment>(memory.data(MOMENT_BYTES, 8));
/** From B's centre to the middle of the chord of A's centre, and that chord. */
export const middle = changetype<Vec3>(memory.data(24, 8));
export const chord = changetype<Vec3>(memory.data(24, 8));
/** Covers rounding and insets. */
export let slack: f64 = 0;

/** The result of `findWindows`: four times at which they open, then four at which they close. */
export const windows = memory.data(32, 16);

const direction = changetype<Vec3>(memory.data(24, 8));
const inA = changetype<Vec3>(memory.data(24, 8));
const change = changetype<Vec3>(memory.data(24, 8));

/** A direction of B. The blends are that direction as A sees it on average. */
@unmanaged
class Axis extends Blends {
  offset: f32;
  drift: f32;
  swelling: f32;
  /** How the drift changes across A. */
  driftX: f32;
  driftY: f32;
  driftZ: f32;

  /** Leaves the mean direction in `inA`. */
  aim(along: Vec3): void {
    legStart.unrotate(inA, along);
    legEnd.unrotate(change, along);
    change.setDifference(change, inA);
    change.setScaled(change, legStart.scale);
    inA.setScaled(inA, legStart.scale);
    inA.setStep(inA, change, 0.5);
    blend(this, inA);
    this.offset = f32(along.dot(middle));
    this.drift = f32(along.dot(chord));
    this.swelling = f32(slack + sagAlong(along, legStart, legEnd));
    this.driftX = f32(change.x);
    this.driftY = f32(change.y);
    this.driftZ = f32(change.z);
  }
}

const axes = memory.data(AXIS_BYTES * AXIS_COUNT, 16);
const leafAxis = changetype<Axis>(memory.data(AXIS_BYTES, 16));
const leafBlends = changetype<Blends>(memory.data(BLENDS_BYTES, 16));
/** The centres of the boxes of A's slots, then half their sides: a row for each coordinate. */
const boxes = memory.data(96, 16);

/** @inline */
export function blend(out: Blends, v: Vec3): void {
  out.decompose(STANDARD_K, f32x4.splat(f32(v.x)), f32x4.splat(f32(v.y)), f32x4.splat(f32(v.z)));
  out.useRowOffsets();
}

/** As `Blends.reachOfFour`, for four slots or for one. @inline */
function reachOf(blends: Blends, many: bool, slots: usize, flip: u32): v128 {
  const first = f32x4.mul(blends.weight0, loadRow(many, slots + (blends.support(0, 0) ^ flip)));
  const second = f32x4.mul(blends.weight1, loadRow(many, slots + (blends.support(1, 0) ^ flip)));
  return f32x4.add(
    f32x4.add(first, second),
    f32x4.mul(blends.weight2, loadRow(many, slots + (blends.support(2, 0) ^ flip))),
  );
}

export function setLeg(start: f64, end: f64): void {
  legStart.setTime(start);
  legEnd.setTime(end);
  legStart.apply(middle, moverA.tree.centre());
  legEnd.apply(chord, moverA.tree.centre());
  chord.setDifference(chord, middle);
  middle.setStep(middle, chord, 0.5);
  middle.setDifference(middle, moverB.tree.centre());
  const lengths = moverA.tree.radius * legStart.scale + moverB.tree.radius + middle.length() + chord.length();
  slack =
    BLEND_ROUNDING * lengths + 4 * limits.rounding + moverA.longestInset() * legStart.scale + moverB.longestInset();
}

/** Call after `setLeg`, before any `findWindows`. */
export function aimAxes(): void {
  for (let index = 0; index < AXIS_COUNT; index++) {
    supportDirection(direction, STANDARD_K, 2 * index);
    changetype<Axis>(axes + AXIS_BYTES * index).aim(direction);
  }
}

/** @inline */
function dotRows(rows: usize, x: v128, y: v128, z: v128): v128 {
  const planar = f32x4.add(f32x4.mul(x, v128.load(rows)), f32x4.mul(y, v128.load(rows, 16)));
  return f32x4.add(planar, f32x4.mul(z, v128.load(rows, 32)));
}

/** Narrows the windows, given how far the slots reach along an axis and against it. Returns those still open. @inline */
function narrow(axis: Axis, aheadA: v128, backA: v128, aheadB: v128, backB: v128): i32 {
  const x = f32x4.splat(axis.driftX);
  const y = f32x4.splat(axis.driftY);
  const z = f32x4.splat(axis.driftZ);
  const drift = f32x4.add(f32x4.splat(axis.drift), dotRows(boxes, x, y, z));
  const spread = dotRows(boxes + 48, f32x4.abs(x), f32x4.abs(y), f32x4.abs(z));
  const swelling = f32x4.add(f32x4.splat(axis.swelling), f32x4.mul(spread, f32x4.splat(0.5)));
  const offset = f32x4.splat(axis.offset);
  const least = f32x4.neg(f32x4.add(f32x4.add(aheadA, backB), f32x4.add(swelling, offset)));
  const most = f32x4.add(f32x4.add(aheadB, backA), f32x4.sub(swelling, offset));
  const nonzero = v128.bitselect(drift, f32x4.splat(1e-30), f32x4.gt(f32x4.abs(drift), f32x4.splat(1e-30)));
  const pace = f32x4.div(f32x4.splat(1), nonzero);
  const first = f32x4.mul(least, pace);
  const second = f32x4.mul(most, pace);
  const opens = f32x4.pmax(v128.load(windows), f32x4.pmin(first, second));
  const closes = f32x4.pmin(v128.load(windows, 16), f32x4.pmax(first, second));
  v128.store(windows, opens);
  v128.store(windows, closes, 16);
  return i32x4.bitmask(f32x4.le(opens, closes));
}

/**
 * Narrows one window for four slots of A against one of B, or the other way round. Returns a bit for each pair whose
 * window is not empty. @inline
 */
export function findWindows(manyA: bool, slotsA: usize, slotsB: usize, opens: f32, closes: f32): i32 {
  for (let row: usize = 0; row < 48; row += 16) {
    const ahead = f32x4.mul(loadRow(manyA, slotsA + 2 * row), f32x4.splat(0.5));
    const back = f32x4.mul(loadRow(manyA, slotsA + 2 * row + 16), f32x4.splat(0.5));
    v128.store(boxes + row, f32x4.sub(ahead, back));
    v128.store(boxes + row, f32x4.add(ahead, back), 48);
  }
  v128.store(windows, f32x4.splat(opens));
  v128.store(windows, f32x4.splat(closes), 16);
  let open = i32x4.bitmask(i32x4.ne(v128.load(manyA ? slotsA : slotsB, 16 * STANDARD_K), i32x4.splat(0)));
  for (let index = 0; index < AXIS_COUNT && open !== 0; index++) {
    const axis = changetype<Axis>(axes + AXIS_BYTES * index);
    const aheadB = loadRow(!manyA, slotsB + 32 * index);
    const backB = loadRow(!manyA, slotsB + 32 * index + 16);
    open &= narrow(axis, reachOf(axis, manyA, slotsA, 0), reachOf(axis, manyA, slotsA, 16), aheadB, backB);
  }
  return open;
}

/** How far a mover's piece reaches from its tree's centre along `sign` times a vector. */
function reachOfPiece(mover: Mover, along: Vec3, sign: f64): v128 {
  change.setScaled(along, sign);
  return f32x4.splat(f32(mover.reach(change) + mover.margin() * change.length() - change.dot(mover.tree.centre())));
}

/** A slanted face is far thinner than its DOP. After `findWindows`, narrows them by the plane of B's selected piece. */
export function narrowByPieceOfB(slotsA: usize): i32 {
  if (!moverB.faceNormal(direction)) direction.copy(lastNormal);
  leafAxis.aim(direction);
  const aheadB = reachOfPiece(moverB, direction, 1);
  const backB = reachOfPiece(moverB, direction, -1);
  return narrow(leafAxis, reachOf(leafAxis, true, slotsA, 0), reachOf(leafAxis, true, slotsA, 16), aheadB, backB);
}

export function narrowByPieceOfA(slotsB: usize): i32 {
  if (moverA.faceNormal(direction)) legStart.rotate(direction, direction);
  else direction.copy(lastNormal);
  leafAxis.aim(direction);
  blend(leafBlends, direction);
  const aheadA = reachOfPiece(moverA, inA, 1);
  const backA = reachOfPiece(moverA, inA, -1);
  return narrow(leafAxis, aheadA, backA, reachOf(leafBlends, true, slotsB, 0), reachOf(leafBlends, true, slotsB, 16));
}
