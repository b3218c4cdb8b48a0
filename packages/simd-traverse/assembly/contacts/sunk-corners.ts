// Corners that have sunk into the other body. From a ridge that crosses its surface, a walk leads down to them.
import { Face } from "@unclash/bvh-build/assembly/tree";
import { Vec3 } from "@unclash/math/assembly/vec3";
import { closestOnTriangle } from "@unclash/narrowphase/assembly/triangle-closest";
import { addCornerOnFace, deepest, probeStep, tolerance, visit } from "./candidates";
import { BLUNT_SLACK, exists, SHARP_ANGLE, SHARP_SLACK, slackOf } from "./features";
import { Party, PLACED_FACE_BYTES, PlacedFace } from "./party";
import { proveDepth } from "./proof";
import { noteRidges } from "./sunk-ridges";

/** A walk that has measured this many corners is going round. Each measure stands whether or not it goes on. */
const MAX_MEASURES = 256;
const STEPS_A_BEARING = 3;
/** The share of the depth by which a bearing may miss the nearest point. */
const ROUGHLY: f64 = 0.25;
/** Cosines: directions that lead out through the same surface, and through the same side of an open one. */
const SAME_WAY: f64 = 0.7;
const SAME_SIDE: f64 = 0.3;
/** In probe steps, a hundredth of a body. Up to this depth, a way out may end on a face that rounding has bent. */
const SHALLOW: f64 = 1e5;

/** The way out of the other body as far as the walk knows, and a point where that way leaves it. */
const wayOut = changetype<Vec3>(memory.data(24, 8));
const exit = changetype<Vec3>(memory.data(24, 8));
/** The deepest blunt corner of this walk that gave no contact. */
let lowest: u32 = 0;
let lowestDepth: f64 = 0;
const lowestWay = changetype<Vec3>(memory.data(24, 8));
/** The number of the current walk, and whether it has left the plane of the face that it started from. */
let walk: u32 = 0;
let hasTurned = false;
/** What the last measure found. */
let nearestOfTip = changetype<Face>(0);
let tipDepth: f64 = 0;

const tip = changetype<Vec3>(memory.data(24, 8));
const foot = changetype<Vec3>(memory.data(24, 8));
const way = changetype<Vec3>(memory.data(24, 8));
const ownWay = changetype<Vec3>(memory.data(24, 8));
const nearFace = changetype<PlacedFace>(memory.data(PLACED_FACE_BYTES, 8));

/** The neighbour that lies furthest against `direction`, if that is further than the vertex itself. */
function stepAgainst(party: Party, vertex: u32, direction: Vec3): u32 {
  const features = party.features;
  party.toOwnDirection(ownWay, direction);
  let best = vertex;
  let least = ownWay.dot(party.tree.vertex(vertex)) - tolerance / party.scale();
  for (let at = features.neighboursAt(vertex); at < features.neighboursAt(vertex + 1); at += 4) {
    const height = ownWay.dot(party.tree.vertex(load<u32>(at)));
    if (height < least) {
      least = height;
      best = load<u32>(at);
    }
  }
  return best;
}

/**
 * An open surface can be left on either side. Returns 1 if `own` reaches less far behind the face than in front of it,
 * and otherwise -1. The side that is lower so far is followed, so the far side is never walked to its end.
 */
export function shallowerSide(own: Party, crossing: Face, face: PlacedFace): f64 {
  let behind = crossing.corner(0);
  let ahead = behind;
  own.placeVertex(tip, behind);
  let depth = -face.heightOf(tip);
  let height = -depth;
  way.setScaled(face.outward(), -1);
  while (true) {
    const goesBehind = depth <= height;
    const from = goesBehind ? behind : ahead;
    const next = stepAgainst(own, from, goesBehind ? face.outward() : way);
    if (next === from) return goesBehind ? 1 : -1;
    own.placeVertex(tip, next);
    if (goesBehind) {
      behind = next;
      depth = -face.heightOf(tip);
    } else {
      ahead = next;
      height = face.heightOf(tip);
    }
  }
}

/** @inline */
function admitsClosely(own: Party, vertex: u32, outOfOther: Vec3): bool {
  return own.cornerAdmits(vertex, outOfOther, -1, slackOf(own.features.joint(vertex).angle));
}

/** On a curved surface the deepest vertex may miss its normal by as much as the surface turns there. @inline */
function admits(own: Party, vertex: u32, outOfOther: Vec3): bool {
  const angle = f64(own.features.joint(vertex).angle);
  return own.cornerAdmits(vertex, outOfOther, -1, max(slackOf(angle), min(SHARP_SLACK, BLUNT_SLACK + angle)));
}

/** Whether the corner at `tip` is inside the other body. If so, leaves the way to the nearest surface in `way`. */
function measureToNearest(other: Party, limit: f64): bool {
  way.set(0, 0, 0);
  nearestOfTip = other.nearestTo(foot, tip, limit);
  if (!exists(nearestOfTip) || foot.distanceSquared(tip) <= tolerance * tolerance) return false;
  other.placeFace(nearFace, nearestOfTip);
  way.setDifference(foot, tip);
  tipDepth = way.normalize();
  const height = nearFace.heightOf(tip);
  const isOverFace = tipDepth * tipDepth - height * height <= 1e-3 * tolerance * tipDepth;
  if (isOverFace) {
    tipDepth = abs(height);
    way.setScaled(nearFace.outward(), copysign(1.0, -height));
  }
  if (nearestOfTip.side() === 0) return way.dot(wayOut) >= SAME_SIDE;
  const isInside = isOverFace && !other.features.mayBeBuried ? height < 0 : other.holds(tip);
  if (isInside) proveDepth(tipDepth);
  return isInside;
}

/** Adds the contact that `measureToNearest` found, unless it is buried. */
function addMeasured(own: Party, vertex: u32, other: Party): bool {
  const isSolid = nearestOfTip.side() !== 0;
  if (!addCornerOnFace(own, vertex, tip, other, nearestOfTip, nearFace, way, -tipDepth, isSolid)) return false;
  noteRidges(other, nearestOfTip);
  return true;
}

/** Whether an earlier walk has been here. At a sharp corner, it must also have had much the same way out. */
function isTrodden(own: Party, vertex: u32): bool {
  const isSharp = own.features.joint(vertex).angle >= SHARP_ANGLE;
  const cell = isSharp ? i32(nearest(2 * wayOut.x) + 5 * nearest(2 * wayOut.y) + 25 * nearest(2 * wayOut.z)) : 0;
  const first = visit(2 * vertex + u32(own.isA), u32(cell + 64), walk);
  return first !== 0 && first !== walk;
}

/** Takes a new bearing from a rough measure. Returns the depth of `tip`, or 0 if it has left the overlap. */
function takeBearing(other: Party, depth: f64): f64 {
  const face = other.nearestTo(foot, tip, 3 * depth + tolerance, ROUGHLY * depth);
  if (!exists(face)) return 0;
  other.placeFace(nearFace, face);
  if (face.side() === 0) nearFace.outward().setScaled(nearFace.outward(), other.openSide);
  const height = nearFace.heightOf(tip);
  if (height >= 0) return 0;
  if (nearFace.outward().dot(wayOut) > SAME_SIDE) {
    exit.copy(foot);
    wayOut.setSum(wayOut, nearFace.outward());
    wayOut.normalize();
  }
  return -height;
}

function noteDepth(own: Party, vertex: u32, depth: f64, direction: Vec3): void {
  if (depth <= lowestDepth || own.features.joint(vertex).angle >= SHARP_ANGLE) return;
  lowest = vertex;
  lowestDepth = depth;
  lowestWay.copy(direction);
}

/** Measures a corner where a contact is likely, and turns the way out by what it finds. */
function measureCorner(own: Party, vertex: u32, other: Party, face: Face, placed: PlacedFace, depth: f64): void {
  const isInside = measureToNearest(other, 3 * depth + tolerance);
  const isAdded = isInside && admits(own, vertex, way) && addMeasured(own, vertex, other);
  if (isInside && !isAdded) noteDepth(own, vertex, tipDepth, way);
  const isOnCourse = isInside && way.dot(wayOut) > SAME_WAY && !other.features.mayBeBuried;
  if (isAdded || isOnCourse) {
    hasTurned = true;
    exit.copy(foot);
    // Turning only half-way keeps the walk from swinging to and fro between two curved surfaces.
    wayOut.setStep(way, wayOut, isOnCourse ? 1 : 0);
    wayOut.normalize();
    if (!isAdded && stepAgainst(own, vertex, wayOut) === vertex) wayOut.copy(way);
  } else if (!hasTurned && way.dot(wayOut) > -SAME_WAY && admitsClosely(own, vertex, wayOut)) {
    // The nearest surface is of no use beside a flush side, or beyond a thin wall. Straight out may be.
    foot.setStep(tip, wayOut, depth);
    const unevenness = depth < SHALLOW * probeStep ? 3 * probeStep : tolerance;
    if (!exists(other.nearestTo(way, foot, unevenness))) return;
    way.setDifference(way, tip);
    const exactDepth = way.dot(wayOut);
    way.setStep(way, wayOut, -exactDepth);
    if (exactDepth <= tolerance || way.length() > tolerance + 1e-5 * exactDepth) return;
    addCornerOnFace(own, vertex, tip, other, face, placed, wayOut, -exactDepth, false);
  }
}

/** Steps against the way out, measuring at sharp corners and at the bottom, and taking a bearing now and then. */
function walkDown(own: Party, start: u32, other: Party, face: Face, placed: PlacedFace): void {
  walk = max<u32>(1, walk + 1);
  hasTurned = false;
  lowestDepth = 0;
  let measured = u32.MAX_VALUE;
  for (let vertex = start, steps = 0, measures = 0; measures < MAX_MEASURES && !isTrodden(own, vertex); steps++) {
    const joint = own.features.joint(vertex);
    const isSharp = joint.angle >= SHARP_ANGLE;
    let next = stepAgainst(own, vertex, wayOut);
    const isLikely = next === vertex || (isSharp && admitsClosely(own, vertex, wayOut));
    if (joint.isCorner && (isLikely || steps >= STEPS_A_BEARING)) {
      if (vertex === measured) break;
      measures++;
      steps = 0;
      own.placeVertex(tip, vertex);
      foot.setDifference(exit, tip);
      const depth = abs(foot.dot(wayOut));
      if (isLikely) {
        measured = vertex;
        measureCorner(own, vertex, other, face, placed, depth);
      } else {
        const found = takeBearing(other, depth);
        if (found === 0 && !isSharp) break;
        hasTurned = true;
        noteDepth(own, vertex, found, wayOut);
      }
      next = stepAgainst(own, vertex, wayOut);
    }
    if (next === vertex) break;
    vertex = next;
  }
  // A walk along a limb can slide past the deepest place and out again.
  if (lowestDepth <= 1.05 * deepest) return;
  own.placeVertex(tip, lowest);
  wayOut.copy(lowestWay);
  if (measureToNearest(other, 3 * lowestDepth) && way.dot(wayOut) > SAME_WAY) addMeasured(own, lowest, other);
}

/**
 * Follows a corner of `own` that is behind a face of the other body, whose outward side is `sign` times its normal,
 * and adds the contacts of the corners on the way down from it.
 */
export function followCorner(own: Party, start: u32, other: Party, face: Face, placed: PlacedFace, sign: f64): void {
  own.placeVertex(tip, start);
  const startDepth = -sign * placed.heightOf(tip);
  if (startDepth <= tolerance) return;
  wayOut.setScaled(placed.outward(), sign);
  exit.copy(placed.corner(0));
  foot.setStep(tip, wayOut, startDepth);
  if (admitsClosely(own, start, wayOut) && closestOnTriangle(way, foot, placed) <= tolerance * tolerance) {
    addCornerOnFace(own, start, tip, other, face, placed, wayOut, -startDepth, false);
  }
  // On a curved surface, the faces around the loop all lean away from the deepest point. Their mean does not.
  const isBlunt = own.features.joint(start).angle < SHARP_ANGLE;
  if (isBlunt && other.meanNormal().dot(wayOut) > SAME_SIDE) {
    wayOut.copy(other.meanNormal());
    exit.copy(foot);
  }
  walkDown(own, start, other, face, placed);
}
