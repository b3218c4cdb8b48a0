// The motion of A as B sees it, in B's tree coordinates. B is the body that turns less, whichever the caller put first.
//
// With w the turn of A less that of B, a point r of A accelerates by
//   w x (w x r) + w' x r + turnB x (turnB x offset - 2 velocity).
// Each term is bounded along one direction, so a spin about a contact's normal or about a hinge costs nothing.
import { TRANSFORM_BYTES, Transform } from "@unclash/math/assembly/transform";
import { Vec3, vec3At } from "@unclash/math/assembly/vec3";
import { MOVER_BYTES, Mover } from "./mover";

export const MOMENT_BYTES = 144;
/** In radii of a round body. */
const NEAR_AXIS: f64 = 1e-3;

/** From A's tree coordinates to B's, at one time. */
@unmanaged
export class Moment extends Transform {
  time: f64;

  /** A's turn less B's. @inline */
  turn(): Vec3 {
    return vec3At(changetype<usize>(this) + 112);
  }

  setTime(time: f64): void {
    moverA.placeAt(placeOfA, time);
    moverB.placeAt(placeOfB, time);
    this.setRelative(placeOfA, placeOfB);
    placeOfB.unrotate(this.turn(), worldTurn);
    this.time = time;
  }
}

export const firstMover = changetype<Mover>(memory.data(MOVER_BYTES, 64));
export const secondMover = changetype<Mover>(memory.data(MOVER_BYTES, 64));
export let moverA = firstMover;
export let moverB = secondMover;

const placeOfA = changetype<Transform>(memory.data(TRANSFORM_BYTES, 8));
/** From B's tree coordinates to the world, at the time that was last set. */
export const placeOfB = changetype<Transform>(memory.data(TRANSFORM_BYTES, 8));
const worldTurn = changetype<Vec3>(memory.data(24, 8));
const turnOfB = changetype<Vec3>(memory.data(24, 8));
const offset = changetype<Vec3>(memory.data(24, 8));
const velocity = changetype<Vec3>(memory.data(24, 8));
const product = changetype<Vec3>(memory.data(24, 8));

/** The length of w. */
export let turnRate: f64 = 0;
/** The length of w'. */
let wobble: f64 = 0;
/** No point of A is further from its frame's origin, in B's units. */
export let armOfA: f64 = 0;
let originSpeed: f64 = 0;
let speedAcrossTurn: f64 = 0;
export let isTurning = false;

/** A ball or an axle that the other body turns about may as well turn with it, which leaves them at rest together. */
function turnAlong(round: Mover, other: Mover): void {
  if (round.angle > 0 || !round.isUnchangedByTurnOf(other)) return;
  offset.setDifference(round.position(), other.position());
  velocity.setDifference(round.travel(), other.travel());
  const offAxis = crossLength(offset, other.axis()) + crossLength(velocity, other.axis());
  if (offAxis > NEAR_AXIS * round.tree.radius * round.scale) return;
  round.axis().copy(other.axis());
  round.angle = other.angle;
}

/** Call once both movers are prepared. */
export function startPassage(): void {
  turnAlong(firstMover, secondMover);
  turnAlong(secondMover, firstMover);
  const firstIsLarger = firstMover.tree.radius * firstMover.scale > secondMover.tree.radius * secondMover.scale;
  const swapped = firstMover.angle === secondMover.angle ? firstIsLarger : firstMover.angle < secondMover.angle;
  moverA = swapped ? secondMover : firstMover;
  moverB = swapped ? firstMover : secondMover;
  isTurning = moverA.angle > 0;
  turnOfB.setScaled(moverB.axis(), moverB.angle);
  worldTurn.setScaled(moverA.axis(), moverA.angle);
  worldTurn.setDifference(worldTurn, turnOfB);
  turnRate = worldTurn.length();
  wobble = crossLength(worldTurn, turnOfB);
  moverB.unrotate(turnOfB, turnOfB);
  armOfA = ((moverA.tree.centre().length() + moverA.tree.radius) * moverA.scale) / moverB.scale;
  velocity.setDifference(moverA.travel(), moverB.travel());
  velocity.setScaled(velocity, 1 / moverB.scale);
  originSpeed = velocity.length();
  speedAcrossTurn = crossLength(velocity, moverB.axis());
}

/** @inline */
function crossLength(a: Vec3, b: Vec3): f64 {
  product.setCross(a, b);
  return product.length();
}

/** Bounds the part of turnB x offset - 2 velocity that is across turnB. */
function frameSpeed(from: Moment, to: Moment): f64 {
  return max(crossLength(turnOfB, from.position()), crossLength(turnOfB, to.position())) + 2 * speedAcrossTurn;
}

/** Between two moments, w x (w x r) is at most this times |w x r| along the unit vector `normal`. */
export function swingAlong(normal: Vec3, from: Moment, to: Moment): f64 {
  return crossLength(from.turn(), normal) + wobble * (to.time - from.time);
}

/** The rest of the acceleration along `normal`, when |w x r| is taken at `from`. It is 0 unless B turns. */
export function driftAlong(normal: Vec3, from: Moment, to: Moment): f64 {
  if (moverB.angle === 0) return 0;
  const ofFrame = crossLength(turnOfB, normal) * frameSpeed(from, to);
  return ofFrame + wobble * armOfA * (1 + swingAlong(normal, from, to) * (to.time - from.time));
}

/** How far a point of A strays from the chord of its path between two moments, along `normal`. */
export function sagAlong(normal: Vec3, from: Moment, to: Moment): f64 {
  if (!isTurning) return 0;
  const span = to.time - from.time;
  return 0.125 * span * span * (swingAlong(normal, from, to) * turnRate * armOfA + driftAlong(normal, from, to));
}

/** The same along any direction. */
export function sag(from: Moment, to: Moment): f64 {
  const span = to.time - from.time;
  const ofFrame = moverB.angle * frameSpeed(from, to);
  return 0.125 * span * span * ((turnRate * turnRate + wobble) * armOfA + ofFrame);
}

/** About how fast the fastest point of A is at a moment. */
export function topSpeed(at: Moment): f64 {
  return originSpeed + turnRate * armOfA + moverB.angle * at.position().length();
}
