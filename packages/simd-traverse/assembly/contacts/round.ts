// The contacts of a curved body, as A, with the features of a tree, as B.
import { Face, isLeaf, linkOf, MAX_DEPTH, STANDARD_DEGREE, STANDARD_K } from "@unclash/bvh-build/assembly/tree";
import { clampToUnit, Vec3 } from "@unclash/math/assembly/vec3";
import { nextCorner } from "@unclash/narrowphase/assembly/triangle";
import { closestOnTriangle } from "@unclash/narrowphase/assembly/triangle-closest";
import {
  addCandidate,
  isCornerBuried,
  isFaceBuried,
  isFirstTry,
  isRidgeBuried,
  markSlipped,
  reach,
  tolerance,
} from "./candidates";
import { readBall } from "./cones";
import { BLUNT_SLACK, exists, SHARP_SLACK, slackOf } from "./features";
import { NO_SLACK, PLACED_FACE_BYTES, PLACED_RIDGE_BYTES, PlacedFace, PlacedRidge, partyB } from "./party";
import { proveDepth, provenDepth } from "./proof";
import {
  axis,
  CAP,
  centre,
  gradient,
  halfHeight,
  margin,
  measure,
  part,
  radialPart,
  radiusAt,
  reachAlong,
  SIDE,
  sideSlope,
  spoke,
} from "./round-body";
import { SLIP, valleySideAt } from "./valleys";

// The labels of the body's own features. Each end has its lowest point, and then the points that are fixed on its rim.
const NEAREST_LABEL: u32 = 0;
const RIM_POINTS = 8;
const HALVINGS = 48;
/** The share of its depth by which the foot of a sunk point may lie outside the body, beside a leaning side. */
const OVERHANG: f64 = 0.6;

const stack = memory.data(4 * STANDARD_DEGREE * MAX_DEPTH, 4);
const placed = changetype<PlacedFace>(memory.data(PLACED_FACE_BYTES, 8));
const ridge = changetype<PlacedRidge>(memory.data(PLACED_RIDGE_BYTES, 8));
const normal = changetype<Vec3>(memory.data(24, 8));
const endNormal = changetype<Vec3>(memory.data(24, 8));
const point = changetype<Vec3>(memory.data(24, 8));
const outward = changetype<Vec3>(memory.data(24, 8));
const onFace = changetype<Vec3>(memory.data(24, 8));
const work = changetype<Vec3>(memory.data(24, 8));

/** @inline */
function endLabel(end: f64, index: i32): u32 {
  return 1 + (end > 0 ? RIM_POINTS + 1 : 0) + index;
}

/** Whether the body went in through the face at `point`, and did not just reach around under it. */
function isSunkUnder(face: Face, depth: f64, isTip: bool): bool {
  const outside = measure(point);
  if (outside <= tolerance) return true;
  work.setStep(point, normal, -0.5 * depth);
  return (isTip || outside <= OVERHANG * depth) && (face.side() === 0 || partyB.holds(work));
}

/** Whether the end point over `point` is past the face only because it has sunk into the other side of a valley. */
function hasSlippedPast(face: Face, distance: f64, past: f64): bool {
  if (!partyB.features.hasValleys || valleySideAt(partyB, face, placed, onFace) * normal.dot(placed.outward()) <= 0)
    return false;
  outward.setStep(point, normal, distance);
  if (exists(partyB.nearestTo(work, outward, max(past, -distance) / SLIP))) return false;
  if (face.side() !== 0) return partyB.holds(outward);
  // An open surface holds nothing, so the body must reach through it, where it is nearest to the end point.
  const depth = SLIP * sqrt(past * past + min(0.0, distance) ** 2);
  if (measure(onFace) > reach || !exists(partyB.nearestTo(work, outward, depth))) return false;
  return measure(work) <= tolerance + NO_SLACK * past;
}

/** Beside a rim, `onFace` is on the body's side. Its deepest point of the face is up to `depth` further in. */
function proveUnderEndPoint(depth: f64): void {
  closestOnTriangle(outward, centre, placed);
  const step = depth / max(depth, sqrt(outward.distanceSquared(onFace)));
  for (let share: f64 = 0; share <= 1; share += 0.5) {
    work.setBetween(onFace, outward, share * step);
    proveDepth(-measure(work));
  }
}

/** Tries the point of one end that is `outward` from the axis against the placed face, whose normal is `normal`. */
function tryEndPoint(face: Face, end: f64, index: i32): void {
  point.setStep(centre, axis, end * halfHeight);
  point.setStep(point, outward, radiusAt(end));
  work.setDifference(point, placed.corner(0));
  const height = work.dot(normal);
  let distance = height - margin;
  point.setStep(point, normal, -height);
  if (distance > reach) return;
  const past = sqrt(closestOnTriangle(onFace, point, placed));
  // Rounding bends a flat region a little at each edge, and leaves a slit between the faces' normals there.
  const isPast = past > tolerance + NO_SLACK * abs(height);
  if (isPast && !hasSlippedPast(face, distance, past)) return;
  if (!isPast && distance < -tolerance && !isSunkUnder(face, -distance, radiusAt(end) + margin === 0)) return;
  if (-distance > provenDepth + tolerance) proveUnderEndPoint(-distance);
  endNormal.copy(normal);
  if (!isPast && past > 2 * tolerance && height > 0) {
    // From far away the slit is wide. Leaning across it keeps both points on their bodies.
    endNormal.setDifference(point, onFace);
    endNormal.setStep(endNormal, normal, height);
    distance = endNormal.normalize() - margin;
  }
  if (!isPast || face.side() === 0) point.copy(onFace);
  outward.setDifference(centre, point);
  if (isFaceBuried(partyB, placed, onFace, normal, outward)) return;
  const isFirm = distance >= -tolerance || valleySideAt(partyB, face, placed, onFace) !== 0;
  addCandidate(false, partyB.features.regionLabel(face), endLabel(end, index), point, endNormal, distance, isFirm);
  if (isPast) markSlipped(past);
}

/** A face that the body's centre has passed is left to the search for depth. */
function tryFace(face: Face): void {
  const height = placed.heightOf(centre);
  if (placed.outward().lengthSquared() === 0 || (height < 0 && face.side() !== 0)) return;
  normal.setScaled(placed.outward(), height < 0 ? -1 : 1);
  work.setScaled(normal, -1);
  if (abs(height) - reachAlong(work) > reach) return;
  const slope = sideSlope(work);
  for (let end: f64 = -1; end <= (halfHeight > 0 ? 1 : -1); end += 2) {
    if (halfHeight > 0 && end * slope < -SHARP_SLACK) continue;
    work.setScaled(normal, -1);
    const tilt = radialPart(outward, work);
    const standsOnCap = radiusAt(end) > 0 && tilt <= SHARP_SLACK && end * normal.dot(axis) < 0;
    if (!standsOnCap || tilt > 1e-12) tryEndPoint(face, end, 0);
    for (let index = 0; standsOnCap && index < RIM_POINTS; index++) {
      const angle = (2 * Math.PI * index) / RIM_POINTS;
      outward.setCross(axis, spoke);
      outward.setScaled(outward, Math.sin(angle));
      outward.setStep(outward, spoke, Math.cos(angle));
      tryEndPoint(face, end, 1 + index);
    }
  }
}

function tryCorner(vertex: u32, tip: Vec3): void {
  const joint = partyB.features.joint(vertex);
  if (!joint.isCorner || !isFirstTry(0, vertex)) return;
  const distance = measure(tip);
  if (distance > reach) return;
  proveDepth(-distance);
  normal.setScaled(gradient, -1);
  const slack = part === CAP ? slackOf(joint.angle) : NO_SLACK;
  if (!partyB.cornerAdmits(vertex, normal, 1, slack) || isCornerBuried(partyB, vertex, tip, normal, 1)) return;
  addCandidate(false, partyB.features.cornerLabel(vertex), NEAREST_LABEL, tip, normal, distance, true);
}

/** Adds `point` of the placed ridge, with `normal`, if the ridge admits that. */
function tryOnRidge(label: u32, distance: f64, slack: f64): void {
  if (distance > reach || abs(normal.dot(ridge.span())) > slack * ridge.span().length()) return;
  if (!ridge.admits(normal, 1, slack) || isRidgeBuried(partyB, ridge, point, normal, 1)) return;
  addCandidate(false, partyB.features.ridgeLabel(ridge.ridge), label, point, normal, distance, false);
}

/** How fast the distance grows along the ridge, at a share of its length. Leaves the measure there. */
function slopeAt(share: f64): f64 {
  point.setStep(ridge.start(), ridge.span(), share);
  measure(point);
  return gradient.dot(ridge.span());
}

/** Where the ridge is nearest, or deepest. Under a rim two sides are equally near there, and their normals blend. */
function tryLowestOnRidge(): void {
  let low: f64 = 0;
  let high: f64 = 1;
  const level = NO_SLACK * ridge.span().length();
  if (slopeAt(0) > level || slopeAt(1) < -level) return;
  for (let halving = 0; halving < HALVINGS; halving++) {
    const middle = 0.5 * (low + high);
    if (slopeAt(middle) < 0) low = middle;
    else high = middle;
  }
  const falling = max(0.0, -slopeAt(low));
  normal.copy(gradient);
  const rising = max(0.0, slopeAt(high));
  const share = falling + rising > level ? falling / (falling + rising) : 0.5;
  normal.setBetween(normal, gradient, share);
  normal.setScaled(normal, -1);
  const length = normal.normalize();
  const distance = measure(point);
  proveDepth(-distance);
  if (length < SHARP_SLACK) return;
  const liesAcross = part === SIDE && abs(axis.dot(ridge.span())) < 0.7 * ridge.span().length();
  tryOnRidge(NEAREST_LABEL, distance / length, liesAcross ? slackOf(ridge.ridge.angle) : NO_SLACK);
}

/** A ridge that lies along the side is in contact all the way, so also where the side ends. */
function tryUnderEnd(end: f64): void {
  work.setDifference(centre, ridge.start());
  const share = (work.dot(axis) + end * halfHeight) / ridge.span().dot(axis);
  if (share !== clampToUnit(share)) return;
  point.setStep(ridge.start(), ridge.span(), share);
  const distance = measure(point);
  normal.setScaled(gradient, -1);
  if (part === CAP || !ridge.admits(normal, 1, NO_SLACK)) return;
  tryOnRidge(endLabel(end, 0), distance, BLUNT_SLACK);
}

/** The two points at which the ridge passes under the rim of a cap. */
function tryUnderRim(end: f64): void {
  work.setDifference(ridge.start(), centre);
  const rise = ridge.span().dot(axis);
  const height = work.dot(axis);
  const squared = ridge.span().lengthSquared() - rise * rise;
  const middle = (height * rise - work.dot(ridge.span())) / squared;
  // Measuring where the ridge is nearest to the axis keeps the digits that a long ridge's squares would cancel.
  work.setStep(work, ridge.span(), middle);
  work.setCross(work, axis);
  const half = sqrt((radiusAt(end) ** 2 - work.lengthSquared()) / squared);
  normal.setScaled(axis, -end);
  for (let k = 0; k < 2; k++) {
    const share = k === 0 ? middle - half : middle + half;
    const distance = end * (height + share * rise) - halfHeight;
    if (!(share >= 0 && share <= 1 && distance > -halfHeight)) continue;
    point.setStep(ridge.start(), ridge.span(), share);
    tryOnRidge(endLabel(end, 1 + k), distance, slackOf(ridge.ridge.angle));
  }
}

function tryFeaturesOf(face: Face): void {
  partyB.placeFace(placed, face);
  tryFace(face);
  for (let k = 0; k < 3; k++) {
    const from = face.corner(k);
    const to = face.corner(nextCorner(k));
    tryCorner(from, placed.corner(k));
    const along = partyB.features.ridgeOf(face, k);
    if (!exists(along) || !isFirstTry(1 + min(from, to), max(from, to))) continue;
    partyB.placeRidge(ridge, along, from, to);
    tryLowestOnRidge();
    for (let end: f64 = -1; end <= 1 && halfHeight > 0; end += 2) {
      tryUnderEnd(end);
      if (radiusAt(end) > 0) tryUnderRim(end);
    }
  }
}

/** Visits the faces whose balls come within reach of the placed body. */
export function findRoundContacts(): void {
  const tree = partyB.tree;
  store<usize>(stack, tree.rootSlot());
  for (let top = stack + 4; top !== stack; ) {
    top -= 4;
    const slot = load<usize>(top);
    const link = linkOf(slot, STANDARD_DEGREE, STANDARD_K);
    if (link === 0) continue;
    const radius = readBall(point, partyB.features, slot);
    if (measure(point) > reach + radius) continue;
    if (isLeaf(link)) tryFeaturesOf(tree.leaf(link));
    else for (let lane: usize = 0; lane < 16; lane += 4, top += 4) store<usize>(top, tree.node(link) + lane);
  }
}
