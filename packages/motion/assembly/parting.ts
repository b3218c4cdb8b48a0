// Planes that part the selected pieces of A and B, at one moment or all through a span of time.
// A normal is a unit vector from B to A, in B's tree coordinates.
import { TRANSFORM_BYTES, Transform } from "@unclash/math/assembly/transform";
import { Vec3 } from "@unclash/math/assembly/vec3";
import { pair, placePair, ROUNDING, UNMOVED } from "@unclash/narrowphase/assembly/convex-pair";
import { partingAxis, searchDistance, separation } from "@unclash/narrowphase/assembly/gjk";
import { driftAlong, isTurning, Moment, moverA, moverB, swingAlong } from "./passage";

const poseA = changetype<Transform>(memory.data(TRANSFORM_BYTES, 8));
const poseB = changetype<Transform>(memory.data(TRANSFORM_BYTES, 8));
const inA = changetype<Vec3>(memory.data(24, 8));
const inB = changetype<Vec3>(memory.data(24, 8));
const swing = changetype<Vec3>(memory.data(24, 8));

/** Makes the pieces the narrow phase's pair, with B's tree coordinates as its world. */
export function placePieces(at: Moment): void {
  poseA.copy(at);
  poseA.scale *= moverA.pieceScale;
  poseB.copy(UNMOVED);
  poseB.scale = moverB.pieceScale;
  placePair(moverA.piece, poseA, moverB.piece, poseB);
}

/** Improves `normal` to that of the widest gap. Returns a length that the pieces' distance does not exceed. */
export function findNormal(normal: Vec3, at: Moment): f64 {
  placePieces(at);
  searchDistance(normal, ROUNDING, Infinity);
  normal.setScaled(partingAxis, 1 / partingAxis.length());
  return (separation.upper - pair.marginA - pair.marginB) * pair.unit;
}

/** How far A's piece is beyond B's along a normal. */
export function gapAlong(normal: Vec3, at: Moment): f64 {
  at.unrotate(inA, normal);
  inA.setScaled(inA, -1);
  const lowest = normal.dot(at.position()) - (moverA.reach(inA) + moverA.margin()) * at.scale;
  return lowest - moverB.reach(normal) - moverB.margin();
}

/** The normal of A's face or of B's, turned to the side with the wider gap. Returns false if there is none. */
export function faceNormalAt(out: Vec3, ofA: bool, at: Moment): bool {
  if (!(ofA ? moverA : moverB).faceNormal(out)) return false;
  if (ofA) at.rotate(out, out);
  const ahead = gapAlong(out, at);
  out.setScaled(out, -1);
  if (gapAlong(out, at) < ahead) out.setScaled(out, -1);
  return true;
}

/** The middle Bernstein coefficient of `clearShare`: each normal against the other's moment, less the paths' sag. */
function crossedGap(first: Vec3, from: Moment, last: Vec3, to: Moment): f64 {
  const span = to.time - from.time;
  const weight = 0.25 * span * span;
  to.unrotate(inA, first);
  from.unrotate(inB, last);
  inA.setSum(inA, inB);
  inA.setScaled(inA, -0.5);
  inB.setBetween(first, last, 0.5);
  from.unrotate(swing, from.turn());
  swing.setScaled(swing, weight * max(swingAlong(first, from, to), swingAlong(last, from, to)));
  const origin = 0.5 * (first.dot(to.position()) + last.dot(from.position()));
  const lowest = origin - (moverA.swungReach(inA, swing) + moverA.margin()) * from.scale;
  const drift = weight * max(driftAlong(first, from, to), driftAlong(last, from, to));
  return lowest - drift - moverB.reach(inB) - moverB.margin();
}

/**
 * For what share of the time from one moment to another the pieces surely stay more than `level` apart. The plane's
 * normal runs straight from `first` to `last`, so the gap of any two points is a parabola in time, but for the sag of
 * their paths. The least of each Bernstein coefficient gives one parabola below them all, whose first root this is.
 */
export function clearShare(first: Vec3, from: Moment, last: Vec3, to: Moment, level: f64): f64 {
  const start = gapAlong(first, from) - level;
  if (!(start > 0)) return 0;
  const end = gapAlong(last, to) - level;
  if (!isTurning && first === last) return end >= 0 ? 1 : start / (start - end);
  const middle = crossedGap(first, from, last, to) - level;
  const discriminant = middle * middle - start * end;
  if ((middle >= 0 && end >= 0) || discriminant < 0) return 1;
  return min(1.0, start / (start - middle + sqrt(discriminant)));
}
