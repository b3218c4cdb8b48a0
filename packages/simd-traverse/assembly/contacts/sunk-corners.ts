// Corners that have sunk into the other body. From a ridge that crosses its surface, a walk leads down to them.
import { Face } from "@unclash/bvh-build/assembly/tree";
import { Vec3 } from "@unclash/math/assembly/vec3";
import { closestOnTriangle } from "@unclash/narrowphase/assembly/triangle-closest";
import { addCornerOnFace, isFirstTry, tolerance } from "./candidates";
import { BLUNT_SLACK, exists, SHARP_SLACK, slackOf } from "./features";
import { Party, PLACED_FACE_BYTES, PlacedFace } from "./party";
import { noteRidges } from "./sunk-ridges";

/** A walk that has measured this many corners is going round. Each measure stands whether or not it goes on. */
const MAX_MEASURES = 64;
/** Cosines: directions that lead out through the same surface, and through the same side of an open one. */
const SAME_WAY: f64 = 0.7;
const SAME_SIDE: f64 = 0.3;

/** The way out of the other body as far as the walk knows, and a point where that way leaves it. */
const wayOut = changetype<Vec3>(memory.data(24, 8));
const exit = changetype<Vec3>(memory.data(24, 8));
/** The way to the nearest surface from the last corner that was inside. */
const nearestWay = changetype<Vec3>(memory.data(24, 8));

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
  let lowest = ownWay.dot(party.tree.vertex(vertex)) - tolerance / party.scale();
  for (let at = features.neighboursAt(vertex); at < features.neighboursAt(vertex + 1); at += 4) {
    const height = ownWay.dot(party.tree.vertex(load<u32>(at)));
    if (height < lowest) {
      lowest = height;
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

/** On a curved surface the deepest vertex may miss its normal by as much as the surface turns there. @inline */
function admits(own: Party, vertex: u32, outOfOther: Vec3): bool {
  const angle = f64(own.features.joint(vertex).angle);
  return own.cornerAdmits(vertex, outOfOther, -1, max(slackOf(angle), min(SHARP_SLACK, BLUNT_SLACK + angle)));
}

/** Whether the corner at `tip` is inside the other body. If so, adds its contact with the nearest surface. */
function measureToNearest(own: Party, vertex: u32, other: Party, depth: f64): bool {
  way.set(0, 0, 0);
  const face = other.nearestTo(foot, tip, 3 * depth + tolerance);
  if (!exists(face) || foot.distanceSquared(tip) <= tolerance * tolerance) return false;
  other.placeFace(nearFace, face);
  way.setDifference(foot, tip);
  let distance = way.normalize();
  const height = nearFace.heightOf(tip);
  const isOverFace = distance * distance - height * height <= 1e-3 * tolerance * distance;
  if (isOverFace) {
    distance = abs(height);
    way.setScaled(nearFace.outward(), copysign(1.0, -height));
  }
  const isSolid = face.side() !== 0;
  if (!isSolid && way.dot(wayOut) < SAME_SIDE) return false;
  if (isSolid && !(isOverFace && !other.features.mayBeBuried ? height < 0 : other.holds(tip))) return false;
  const isAdded =
    admits(own, vertex, way) && addCornerOnFace(own, vertex, tip, other, face, nearFace, way, -distance, isSolid);
  if (!isAdded && (way.dot(wayOut) < SAME_WAY || other.features.mayBeBuried)) return false;
  noteRidges(other, face);
  return true;
}

/** A key for a vertex and the rough direction in which it is left. */
function isFirstVisit(own: Party, vertex: u32): bool {
  const cell = i32(nearest(2 * wayOut.x) + 5 * nearest(2 * wayOut.y) + 25 * nearest(2 * wayOut.z));
  return isFirstTry(2 * vertex + u32(own.isA), u32(cell + 64));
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
  if (admits(own, start, wayOut) && closestOnTriangle(way, foot, placed) <= tolerance * tolerance) {
    addCornerOnFace(own, start, tip, other, face, placed, wayOut, -startDepth, false);
  }
  if (!isFirstVisit(own, start)) return;

  let hasTurned = false;
  for (let vertex = start, measures = 0; measures < MAX_MEASURES; ) {
    if (own.features.joint(vertex).isCorner && admits(own, vertex, wayOut)) {
      if (vertex !== start && !isFirstVisit(own, vertex)) return;
      measures++;
      own.placeVertex(tip, vertex);
      foot.setDifference(exit, tip);
      const depth = abs(foot.dot(wayOut));
      if (measureToNearest(own, vertex, other, depth)) {
        hasTurned = true;
        nearestWay.copy(way);
        exit.copy(foot);
        // Turning only half-way keeps the walk from swinging to and fro between two curved surfaces.
        if (way.dot(wayOut) > SAME_WAY) wayOut.setSum(wayOut, way);
        else wayOut.copy(way);
        wayOut.normalize();
      } else if (!hasTurned && way.dot(wayOut) > -SAME_WAY) {
        // The nearest surface is of no use beside a flush side, or beyond a thin wall: try straight out.
        foot.setStep(tip, wayOut, depth);
        const beyond = other.nearestTo(way, foot, tolerance);
        if (exists(beyond)) addCornerOnFace(own, vertex, tip, other, face, placed, wayOut, -depth, false);
      }
    }
    let next = stepAgainst(own, vertex, wayOut);
    if (next === vertex && hasTurned && !admits(own, vertex, nearestWay)) {
      measures++;
      wayOut.copy(nearestWay);
      next = stepAgainst(own, vertex, wayOut);
    }
    if (next === vertex) return;
    vertex = next;
  }
}
