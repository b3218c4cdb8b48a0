// A point that has sunk beside a valley, as a box's corner does between a floor and a wall, has slipped past the end of
// one face or both. Their planes still hold it.
import { Face } from "@unclash/bvh-build/assembly/tree";
import { Vec3 } from "@unclash/math/assembly/vec3";
import { nextCorner } from "@unclash/narrowphase/assembly/triangle";
import { closestOnTriangle } from "@unclash/narrowphase/assembly/triangle-closest";
import { nextInBall, startBall } from "./ball-walk";
import {
  addCandidate,
  candidateAt,
  candidates,
  isCornerBuried,
  isFaceBuried,
  markSlipped,
  probeStep,
  reach,
  removeCandidate,
  tolerance,
} from "./candidates";
import { exists, SHARP_ANGLE, SHARP_SLACK } from "./features";
import { Party, PLACED_FACE_BYTES, PlacedFace, partyA, partyB } from "./party";

/** How many times its depth a point may be past the end of a face, or behind it. */
export const SLIP: f64 = 1.05;
/** The cosine within which an edge lies along a valley, and how many times deeper its far end may be. */
const ALONG_CREASE: f64 = 0.995;
const MAX_DEEPENING: f64 = 100;

const placed = changetype<PlacedFace>(memory.data(PLACED_FACE_BYTES, 8));
const tip = changetype<Vec3>(memory.data(24, 8));
const foot = changetype<Vec3>(memory.data(24, 8));
const closest = changetype<Vec3>(memory.data(24, 8));
const normal = changetype<Vec3>(memory.data(24, 8));
const work = changetype<Vec3>(memory.data(24, 8));
/** The direction of the valley between the two planes that were last found. */
const crease = changetype<Vec3>(memory.data(24, 8));
const offset = changetype<Vec3>(memory.data(24, 8));

/** `valleySide` at a point of the face's outline. */
export function valleySideAt(party: Party, face: Face, placedFace: PlacedFace, point: Vec3): f64 {
  for (let k = 0; k < 3; k++) {
    const side = party.features.valleySide(face, k);
    if (side === 0) continue;
    work.setDifference(placedFace.corner(nextCorner(k)), placedFace.corner(k));
    offset.setDifference(point, placedFace.corner(k));
    offset.setCross(offset, work);
    if (offset.lengthSquared() <= tolerance * tolerance * work.lengthSquared()) return side;
  }
  return 0;
}

/** Adds the contact of the corner at `tip` with a face that it has slipped past. */
function tryPlane(own: Party, vertex: u32, other: Party, face: Face, slip: f64): void {
  other.placeFace(placed, face);
  const height = placed.heightOf(tip);
  foot.setStep(tip, placed.outward(), -height);
  if (closestOnTriangle(closest, foot, placed) > slip * slip) return;
  const side = valleySideAt(other, face, placed, closest);
  const distance = side * height;
  normal.setScaled(placed.outward(), side);
  if (side === 0 || distance > reach || distance < -slip || !own.cornerAdmits(vertex, normal, -1, SHARP_SLACK)) return;
  own.readInward(work, vertex);
  if (isFaceBuried(other, placed, closest, normal, work) || isCornerBuried(own, vertex, tip, normal, -1)) return;
  // The foot is inside a solid, but is no point of an open surface.
  const point = face.side() === 0 ? closest : foot;
  addCandidate(
    other.isA,
    other.features.regionLabel(face),
    own.features.cornerLabel(vertex),
    point,
    normal,
    distance,
    true,
  );
  markSlipped(sqrt(foot.distanceSquared(closest)));
}

function tryPlanesAround(own: Party, vertex: u32, other: Party, depth: f64): void {
  const slip = SLIP * depth + tolerance;
  startBall(other, tip, slip + max(slip, reach));
  for (let face = nextInBall(other, true); exists(face); face = nextInBall(other, true)) {
    tryPlane(own, vertex, other, face, slip);
  }
}

/** Whether the candidates from `first` on have two planes that a corner is behind, and neither has this normal. */
function areTwoOtherPlanes(first: u32, direction: Vec3): bool {
  let hasOne = false;
  let hasTwo = false;
  for (let index = first; index < candidates.length; index++) {
    const candidate = candidateAt(index);
    if (candidate.distance >= 0) continue;
    if (candidate.normal().dot(direction) > 0.999) return false;
    if (!hasOne) normal.copy(candidate.normal());
    hasOne = true;
    if (candidate.normal().dot(normal) > Math.cos(SHARP_ANGLE)) continue;
    hasTwo = true;
    crease.setCross(candidate.normal(), normal);
  }
  return hasTwo;
}

/** The last vertex of the edges that run on from `start` along `sign` times `crease`. */
function endAlongCrease(own: Party, start: u32, sign: f64): u32 {
  const features = own.features;
  own.toOwnDirection(work, crease);
  work.normalize();
  let vertex = start;
  for (let at = features.neighboursAt(vertex); at < features.neighboursAt(vertex + 1); ) {
    offset.setDifference(own.tree.vertex(load<u32>(at)), own.tree.vertex(vertex));
    if (sign * offset.dot(work) > ALONG_CREASE * offset.length()) {
      vertex = load<u32>(at);
      at = features.neighboursAt(vertex);
    } else at += 4;
  }
  return vertex;
}

/** An edge that lies sunk along a valley crosses no face, so no walk finds its end where three planes meet. */
function tryEndsOfEdge(own: Party, vertex: u32, other: Party, depth: f64): void {
  for (let sign: f64 = -1; sign <= 1; sign += 2) {
    const end = endAlongCrease(own, vertex, sign);
    if (end === vertex || !own.features.joint(end).isCorner) continue;
    own.placeVertex(tip, end);
    const face = other.nearestTo(foot, tip, MAX_DEEPENING * depth);
    if (!exists(face) || (face.side() !== 0 && !other.holds(tip))) continue;
    tryPlanesAround(own, end, other, sqrt(foot.distanceSquared(tip)));
  }
}

/** Whether `tip` has not come out again beyond a solid. Leaves the nearest point, if within `limit`, in `foot`. */
function isSunkIn(other: Party, limit: f64): bool {
  const face = other.nearestTo(foot, tip, limit);
  if (!exists(face)) return false;
  return face.side() === 0 || foot.distanceSquared(tip) <= probeStep * probeStep || other.holds(tip);
}

/** Gives each sunk sharp corner the planes beside it. They replace a way out that leads to the valley itself. */
export function addValleyContacts(): void {
  if (!partyA.features.hasValleys && !partyB.features.hasValleys) return;
  for (let index = i32(candidates.length) - 1; index >= 0; index--) {
    const sunk = candidateAt(index);
    const isOfA = u32(sunk.labelA) % 3 === 0;
    const label = u32(isOfA ? sunk.labelA : sunk.labelB);
    const own = isOfA ? partyA : partyB;
    const other = isOfA ? partyB : partyA;
    if (label % 3 !== 0 || !other.features.hasValleys || own.features.joint(label / 3).angle < SHARP_ANGLE) continue;
    own.placeVertex(tip, label / 3);
    // A firm contact leads to the nearest surface already.
    const isNearest = sunk.firm > 0;
    if (!isNearest && !isSunkIn(other, -SLIP * sunk.distance)) continue;
    const depth = isNearest ? -sunk.distance : sqrt(foot.distanceSquared(tip));
    const first = candidates.length;
    tryPlanesAround(own, label / 3, other, depth);
    if (!areTwoOtherPlanes(first, candidateAt(index).normal())) continue;
    tryEndsOfEdge(own, label / 3, other, depth);
    removeCandidate(index);
  }
}
