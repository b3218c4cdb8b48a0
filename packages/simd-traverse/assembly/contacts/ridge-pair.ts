// The contact where a ridge of A passes over a ridge of B.
import { greater, lesser, Vec3 } from "@unclash/math/assembly/vec3";
import { addCandidate, isRidgeBuried, tolerance } from "./candidates";
import { Ridge, SHARP_ANGLE, slackOf } from "./features";
import { NO_SLACK, Party, PLACED_FACE_BYTES, PlacedFace, PlacedRidge, partyA, partyB } from "./party";

/** Ridges at a smaller angle are parallel. The corners at their ends give their contacts. */
const PARALLEL: f64 = 1e-7;
/** The cosine above which a face runs along a normal. */
const ALONG: f64 = 0.95;

/** The contact that `crossRidges` found. The normal points from B to A. */
export const crossingOnA = changetype<Vec3>(memory.data(24, 8));
export const crossingOnB = changetype<Vec3>(memory.data(24, 8));
export let crossingGap: f64 = 0;
const normal = changetype<Vec3>(memory.data(24, 8));

const across = changetype<Vec3>(memory.data(24, 8));
const offset = changetype<Vec3>(memory.data(24, 8));
const trial = changetype<Vec3>(memory.data(24, 8));
const face = changetype<PlacedFace>(memory.data(PLACED_FACE_BYTES, 8));

/** A quick test, before two ridges are placed. `outwardA` is that of A's ridge, in the working frame. @inline */
export function mayFace(a: Ridge, outwardA: Vec3, b: Ridge): bool {
  const spread = a.spread() + b.spread();
  return 2 + 2 * b.outward().dot(outwardA) <= spread * spread + NO_SLACK;
}

/** @inline */
export function readOutwardOfA(out: Vec3, ridge: Ridge): void {
  ridge.outward().read(out);
  partyA.turn(out);
}

/** A quick test, before two placed ridges are crossed. False if their lines are clearly more than `limit` apart. @inline */
export function mayBeWithin(a: PlacedRidge, b: PlacedRidge, limit: f64): bool {
  across.setCross(a.span(), b.span());
  offset.setDifference(b.start(), a.start());
  const apart = offset.dot(across);
  // The second term covers the rounding of `across` for ridges that are nearly parallel.
  return (
    apart * apart <= (1.01 * limit * limit + PARALLEL * PARALLEL * offset.lengthSquared()) * across.lengthSquared()
  );
}

/** Finds where the ridges cross, seen along `normal`. Returns false if they do not, to within `spare`. */
function crossAlongNormal(a: PlacedRidge, b: PlacedRidge, lengthA: f64, lengthB: f64, spare: f64): bool {
  const area = across.dot(normal);
  if (abs(area) <= PARALLEL * lengthA * lengthB) return false;
  trial.setCross(offset, b.span());
  const onA = trial.dot(normal) / area;
  trial.setCross(offset, a.span());
  const onB = trial.dot(normal) / area;
  if (abs(onA - 0.5) > 0.5 + spare / lengthA || abs(onB - 0.5) > 0.5 + spare / lengthB) return false;
  crossingOnA.setStep(a.start(), a.span(), onA);
  crossingOnB.setStep(b.start(), b.span(), onB);
  trial.setDifference(crossingOnA, crossingOnB);
  crossingGap = trial.dot(normal);
  return true;
}

/** False if the ridges cross along no direction within `spread` of `normal`: their middles are too far apart. */
function mayCrossNearNormal(a: PlacedRidge, b: PlacedRidge, lengthA: f64, lengthB: f64, spread: f64): bool {
  trial.setStep(offset, b.span(), 0.5);
  trial.setStep(trial, a.span(), -0.5);
  const height = abs(trial.dot(normal));
  const halves = 0.5 * (lengthA + lengthB);
  const limit = halves + 1.2 * spread * (height + halves) + tolerance;
  return trial.lengthSquared() - height * height <= limit * limit;
}

/** Sets `normal` to that of the face, of the four at the ridges, that the other ridge misses least. */
function chooseFace(a: PlacedRidge, b: PlacedRidge, lengthA: f64, lengthB: f64): i32 {
  let chosen = -1;
  let least: f64 = Infinity;
  for (let index = 0; index < 4; index++) {
    const isOfB = index < 2;
    const own = isOfB ? b : a;
    const other = isOfB ? a : b;
    const sense: f64 = (index & 1) === 0 ? 1 : -1;
    trial.setCross(own.span(), own.wing(index & 1));
    trial.setScaled(trial, sense / (isOfB ? lengthB : lengthA));
    // The other ridge may also slope along its length.
    const slope = abs(trial.dot(other.span())) / (isOfB ? lengthA : lengthB);
    const miss = greater(slope, other.miss(trial, -1));
    const slack = slackOf(other.ridge.angle);
    if (miss >= least - NO_SLACK || miss > slack || !other.admits(trial, -1, slack)) continue;
    least = miss;
    chosen = index;
    normal.setScaled(trial, isOfB ? 1 : -1);
  }
  return chosen;
}

/**
 * Ridges meet along their common perpendicular where that is a normal of both. Otherwise one lies nearly flat on a
 * face of the other, as an edge of a box does on a table that it overhangs, and that face gives the normal,
 * unless `onlySquarely`.
 */
export function crossRidges(a: PlacedRidge, b: PlacedRidge, onlySquarely: bool): bool {
  const lengthA = a.span().length();
  const lengthB = b.span().length();
  across.setCross(a.span(), b.span());
  const area = across.length();
  if (area <= PARALLEL * lengthA * lengthB) return false;
  offset.setDifference(b.start(), a.start());
  normal.setScaled(across, 1 / area);
  const forward = greater(b.miss(normal, 1), a.miss(normal, -1));
  const backward = greater(b.miss(normal, -1), a.miss(normal, 1));
  if (lesser(forward, backward) <= NO_SLACK) {
    if (backward < forward) normal.setScaled(normal, -1);
    return crossAlongNormal(a, b, lengthA, lengthB, tolerance);
  }
  if (onlySquarely) return false;
  // Seen along any normal that will do, a blunt ridge looks much as it does from straight outside.
  const blunter = a.ridge.angle < b.ridge.angle ? a.ridge : b.ridge;
  if (blunter.angle < SHARP_ANGLE) {
    blunter.outward().read(normal);
    if (blunter === a.ridge) partyA.turn(normal);
    if (!mayCrossNearNormal(a, b, lengthA, lengthB, blunter.spread())) return false;
  }
  const chosen = chooseFace(a, b, lengthA, lengthB);
  if (chosen < 0 || !crossAlongNormal(a, b, lengthA, lengthB, 0.01 * greater(lengthA, lengthB))) return false;
  // Wings are float32, so the normal is taken again from the face itself.
  if (chosen < 2) partyB.placeFace(face, b.ridge.face(chosen));
  else partyA.placeFace(face, a.ridge.face(chosen - 2));
  normal.setScaled(face.outward(), copysign(1.0, normal.dot(face.outward())));
  return crossAlongNormal(a, b, lengthA, lengthB, tolerance);
}

/** At the very end of a ridge, the normal must also suit the vertex there. */
function endAdmits(party: Party, ridge: PlacedRidge, point: Vec3, sign: f64): bool {
  trial.setDifference(point, ridge.start());
  const isAtStart = trial.length() <= 2 * tolerance;
  if (!isAtStart && sqrt(trial.distanceSquared(ridge.span())) > 2 * tolerance) return true;
  return party.cornerAdmits(isAtStart ? ridge.from : ridge.to, normal, sign, slackOf(ridge.ridge.angle));
}

/** Whether a face of the ridge runs along `sign` times the normal. @inline */
function runsAlongNormal(ridge: PlacedRidge, sign: f64): bool {
  return greater(sign * normal.dot(ridge.wing(0)), sign * normal.dot(ridge.wing(1))) > ALONG;
}

/**
 * Whether the contact leads edgeways through a thin overlap of two faces that lie on each other, as where a tilted box
 * rests on a ledge. Their nearly parallel ridges part by much less than its depth.
 */
function leadsEdgeways(a: PlacedRidge, b: PlacedRidge): bool {
  if (crossingGap >= 0 || !runsAlongNormal(a, 1) || !runsAlongNormal(b, -1)) return false;
  const sideBySide = a.inward().dot(b.inward()) - a.inward().dot(normal) * b.inward().dot(normal);
  trial.setCross(a.span(), b.span());
  return sideBySide < -0.25 && trial.length() < -0.5 * crossingGap * greater(a.span().length(), b.span().length());
}

/** Adds the contact that `crossRidges` found, unless it is buried. */
export function addCrossing(a: PlacedRidge, b: PlacedRidge): void {
  if (leadsEdgeways(a, b)) return;
  if (!endAdmits(partyB, b, crossingOnB, 1) || !endAdmits(partyA, a, crossingOnA, -1)) return;
  if (isRidgeBuried(partyB, b, crossingOnB, normal, 1) || isRidgeBuried(partyA, a, crossingOnA, normal, -1)) return;
  const labelB = partyB.features.ridgeLabel(b.ridge);
  addCandidate(false, labelB, partyA.features.ridgeLabel(a.ridge), crossingOnB, normal, crossingGap, false);
}
