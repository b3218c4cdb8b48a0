// The kernel for a convex body against a tree, a point or a ray. Pair queries read the two placements at
// `placementsAddress()`, and answer UNDECIDED where GJK gave up on a face that matters.
import { Face } from "@unclash/bvh-build/assembly/tree";
import { TRANSFORM_BYTES, transformAt } from "@unclash/math/assembly/transform";
import { Vec3, vec3At } from "@unclash/math/assembly/vec3";
import { BARE_BODY_BYTES, Body, bodyAt } from "@unclash/narrowphase/assembly/convex-body";
import { between, pair, placePair, pointToWorld, ROUNDING } from "@unclash/narrowphase/assembly/convex-pair";
import { bodiesIntersect, closestPoints, contactDistance, separation } from "@unclash/narrowphase/assembly/gjk";
import { holdsBody, holdsPoint, roundingOf } from "./convex-inside";
import { findNearestFace, nearestOnBody, nearestOnTree, provenDistance } from "./convex-nearest";
import { bodyA, nextConvexFace, placeAgainstFace, setConvexPair, startConvexWalk } from "./convex-walk";
import {
  aToB,
  aToWorld,
  boundsApart,
  bToWorld,
  centreOffset,
  placements,
  radiusOfA,
  swapped,
  transformRounding,
  treeB,
} from "./pair";
import { pairs } from "./pair-list";
import { insideSolid } from "./winding";

export { nearestVisits } from "./convex-nearest";
export { closestPoint, containsPoint, raycast, recordAddress, signedDistance } from "./convex-probe";
export { pairsAddress, releasePairs } from "./pair-list";

const UNDECIDED = -1;

const points = memory.data(48, 8);
const NO_MOVE = changetype<Vec3>(memory.data(24, 8));
const point = changetype<Vec3>(memory.data(24, 8));
const speck = changetype<Body>(memory.data(BARE_BODY_BYTES, 16));
/** Whether the last `meetsTree` that said yes left the pair on a face that the body meets. */
let metFace = false;

export function placementsAddress(): usize {
  return placements;
}

/** Where `distance` leaves a point of the first body and one of the second, in the world. */
export function pointsAddress(): usize {
  return points;
}

function enter(first: usize, second: usize, bodyIsSecond: bool): void {
  setConvexPair(bodyIsSecond ? second : first, bodyIsSecond ? first : second, bodyIsSecond);
}

/** Whether the whole tree is below the rounding of the body's size or distance, whose squares might overflow. */
function treeIsSpeck(): bool {
  return max(radiusOfA(), centreOffset.magnitude()) > 1e20;
}

/** How closely a distance must be known, in B's coordinates. */
function tolerance(): f64 {
  const extent = radiusOfA() + treeB.radius + centreOffset.length();
  return max(2e-10 * min(radiusOfA(), treeB.radius), 256 * ROUNDING * extent);
}

/** 1, 0 or UNDECIDED. */
function meetsFace(face: Face): i32 {
  placeAgainstFace(face);
  separation.upper = 0;
  if (!bodiesIntersect(between)) return 0;
  return (separation.upper - contactDistance()) * pair.unit <= tolerance() ? 1 : UNDECIDED;
}

/** 1, 0 or UNDECIDED. A shell inside the body needs no test of its own: the body is a solid to every face. */
function meetsTree(): i32 {
  if (boundsApart(0)) return 0;
  let answer = 0;
  metFace = true;
  startConvexWalk(NO_MOVE, 0);
  for (let face = nextConvexFace(); face !== null; face = nextConvexFace()) {
    const met = meetsFace(changetype<Face>(face));
    if (met === 1) return 1;
    answer |= met;
  }
  metFace = false;
  point.setSum(treeB.centre(), centreOffset);
  return insideSolid(treeB, point) ? 1 : answer;
}

function speckDistance(): f64 {
  speck.setPoint(treeB.vertex(0));
  placePair(bodyA, aToWorld(), speck, bToWorld());
  const onBody = vec3At(points + (swapped ? 24 : 0));
  const onTree = vec3At(points + (swapped ? 0 : 24));
  const length = closestPoints(onBody, onTree, between) * pair.unit;
  pointToWorld(onBody, onBody);
  pointToWorld(onTree, onTree);
  return length;
}

export function intersects(first: usize, second: usize, bodyIsSecond: bool): i32 {
  enter(first, second, bodyIsSecond);
  return treeIsSpeck() ? i32(speckDistance() === 0) : meetsTree();
}

function isWhollyInside(face: Face): bool {
  const slack = roundingOf(bodyA) + (2e-15 * treeB.magnitude) / aToB.scale;
  for (let corner = 0; corner < 3; corner++) {
    aToB.unapply(point, treeB.vertex(face.corner(corner)));
    if (!holdsPoint(bodyA, point, slack)) return false;
  }
  return true;
}

/** Lists the faces that meet the body's surface, each with a 0 for the body. Returns their number, or UNDECIDED. */
export function intersectingPairs(first: usize, second: usize, bodyIsSecond: i32): i32 {
  enter(first, second, bodyIsSecond !== 0);
  pairs.length = 0;
  if (treeIsSpeck() || boundsApart(0)) return 0;
  startConvexWalk(NO_MOVE, 0);
  for (let next = nextConvexFace(); next !== null; next = nextConvexFace()) {
    const face = changetype<Face>(next);
    const met = meetsFace(face);
    if (met === UNDECIDED) return UNDECIDED;
    if (met === 1 && !isWhollyInside(face)) store<u64>(pairs.push(8), u64(face.id()) << (swapped ? 0 : 32));
  }
  return pairs.length;
}

/** In the world's units, or UNDECIDED. */
function treeDistance(): f64 {
  if (treeIsSpeck()) return speckDistance();
  const met = meetsTree();
  if (met === UNDECIDED) return UNDECIDED;
  let length: f64 = 0;
  if (met === 0) {
    // A body that is apart only by rounding must still be at some distance.
    length = max(findNearestFace(Infinity, 0), ROUNDING * ROUNDING);
    if (length - provenDistance > tolerance()) return UNDECIDED;
  } else {
    if (metFace) {
      closestPoints(nearestOnBody, point, between);
      pointToWorld(point, point);
    }
    nearestOnBody.copy(point);
    nearestOnTree.copy(point);
  }
  bToWorld().apply(vec3At(points), swapped ? nearestOnTree : nearestOnBody);
  bToWorld().apply(vec3At(points + 24), swapped ? nearestOnBody : nearestOnTree);
  return length * bToWorld().scale;
}

export function distance(first: usize, second: usize, bodyIsSecond: bool): f64 {
  enter(first, second, bodyIsSecond);
  return treeDistance();
}

/** Two searches may differ by their tolerance, so a distance that close to the clearance is left to `treeDistance`. */
export function isClear(first: usize, second: usize, clearance: f64, bodyIsSecond: bool): i32 {
  enter(first, second, bodyIsSecond);
  if (!treeIsSpeck()) {
    const reach = clearance / bToWorld().scale;
    const doubt = 2 * tolerance() + 16 * transformRounding() + 1e-13 * treeB.magnitude;
    if (boundsApart(reach + doubt)) return 1;
    const met = meetsTree();
    if (met !== 0) return met === 1 ? 0 : UNDECIDED;
    if (clearance === 0) return 1;
    if (findNearestFace(reach + doubt, reach - doubt) < reach - doubt) return 0;
    if (provenDistance >= reach + doubt) return 1;
  }
  const length = treeDistance();
  return length < 0 ? UNDECIDED : i32(length > 0 && length >= clearance);
}

/** Of two convex bodies that intersect, whether one lies in the other so that their surfaces do not meet. */
export function areNested(first: usize, second: usize): bool {
  const a = bodyAt(first);
  const b = bodyAt(second);
  const poseA = transformAt(placements);
  const poseB = transformAt(placements + TRANSFORM_BYTES);
  return holdsBody(a, poseA, b, poseB) || holdsBody(b, poseB, a, poseA);
}
