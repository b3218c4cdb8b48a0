// The first contact of the selected pieces: conservative advancement, with each step as long as a plane parts them.
import { Vec3 } from "@unclash/math/assembly/vec3";
import { clearShare, faceNormalAt, findNormal } from "./parting";
import { isTurning, MOMENT_BYTES, Moment, moverA, moverB } from "./passage";

/** Pieces that have crept along within the tolerance for this many steps may be called a hit. */
const PATIENCE = 500;
const MAX_STEPS = 2_000_000;

/** In B's tree coordinates. */
@unmanaged
export class Limits {
  /** More than any rounding. A narrower gap is a contact. */
  rounding: f64;
  tolerance: f64;
  /** The bodies began in touch, so being within the tolerance is no reason for a hit. */
  startsInTouch: bool;
  /** Which pairs count. Bit 0: those with a piece of a solid. Bit 1: those of two open surfaces. */
  pairs: i32;
}

/** The earliest contact so far. */
@unmanaged
export class Impact {
  /** Infinity while there is none. */
  time: f64;
  linkA: u32;
  linkB: u32;
  /** Some pair could be neither parted nor brought within the tolerance. */
  undecided: bool;
}

export const limits = changetype<Limits>(memory.data(24, 8));
export const impact = changetype<Impact>(memory.data(24, 8));
/** The normal of the plane that the pieces of `impact` reached last. */
export const impactNormal = changetype<Vec3>(memory.data(24, 8));
/** The normal that gave the last step of any pair. Its neighbours are likely to be parted by it too. */
export const lastNormal = changetype<Vec3>(memory.data(24, 8));

const now = changetype<Moment>(memory.data(MOMENT_BYTES, 8));
const ahead = changetype<Moment>(memory.data(MOMENT_BYTES, 8));
const nearest = changetype<Vec3>(memory.data(24, 8));
const other = changetype<Vec3>(memory.data(24, 8));
const otherAhead = changetype<Vec3>(memory.data(24, 8));
/** How much of the time from `now` to `ahead` is known to be clear. */
let share: f64 = 0;

function offerPlane(first: Vec3, last: Vec3): void {
  const offered = clearShare(first, now, last, ahead, limits.rounding);
  if (!(offered > share)) return;
  share = offered;
  lastNormal.copy(first);
}

/** Across a narrow gap the closest points give a poor direction, while a face's own plane is exact. */
function offerFaces(): void {
  if (share < 1 && faceNormalAt(other, false, now)) offerPlane(other, other);
  if (share < 1 && faceNormalAt(other, true, now)) {
    now.unrotate(otherAhead, other);
    ahead.rotate(otherAhead, otherAhead);
    offerPlane(other, otherAhead);
  }
}

/** Edges that roll over each other tilt through any fixed plane at once, but not through one that follows them. */
function offerTurningPlane(): void {
  other.copy(nearest);
  if (findNormal(other, ahead) > 0) offerPlane(nearest, other);
}

function recordImpact(time: f64): void {
  impact.time = time;
  impact.linkA = moverA.link;
  impact.linkB = moverB.link;
  impactNormal.copy(lastNormal);
}

/** Looks for a contact from `start` to `end`, which is no later than `impact`. Before `start` there is none. */
export function advance(start: f64, end: f64): void {
  let time = start;
  let span = end - start;
  for (let steps = 0; steps < MAX_STEPS; steps++) {
    const until = min(end, time + span);
    now.setTime(time);
    if (steps === 0 || ahead.time !== until) ahead.setTime(until);
    share = 0;
    offerPlane(lastNormal, lastNormal);
    let distance: f64 = Infinity;
    if (share < 1) {
      nearest.copy(lastNormal);
      distance = findNormal(nearest, now);
      if (distance <= 2 * limits.rounding) {
        recordImpact(time);
        return;
      }
      offerPlane(nearest, nearest);
      if (distance <= limits.tolerance) offerFaces();
      if (share < 0.5 && isTurning && steps > 1) offerTurningPlane();
    }
    if (share === 1 && until === end) return;

    const next = time + share * (until - time);
    const isNear = distance <= 0.5 * limits.tolerance;
    // A span that is too long for the sag of the paths gives no step either.
    const stalled = next === time && (!isTurning || share === 0 || until - time < 1e-15);
    if (isNear && (stalled || (steps > PATIENCE && !limits.startsInTouch))) {
      recordImpact(time);
      return;
    }
    if (stalled) break;
    // Where sag limits the step, the best span is the geometric mean of this one and its clear part.
    if (isTurning) span = (until - time) * (share === 1 ? 4.0 : 1.5 * sqrt(share));
    span = max(span, 4e-16);
    time = next;
  }
  impact.undecided = true;
}
