// The closest points of a convex body and a tree that it does not meet: depth first, nearest slot first.
// A slot is bounded along the best pair of points so far, and then along the body's normal under its centre.
import { BLENDS_BYTES, Blends } from "@unclash/bv/assembly/dop";
import {
  Face,
  isLeaf,
  linkOf,
  MAX_DEPTH,
  STANDARD_DEGREE,
  STANDARD_K,
  supportOf,
} from "@unclash/bvh-build/assembly/tree";
import { Vec3 } from "@unclash/math/assembly/vec3";
import { BARE_BODY_BYTES, BOX, Body, POLYTOPE } from "@unclash/narrowphase/assembly/convex-body";
import { between, pair, placePair, pointToWorld, ROUNDING, UNMOVED } from "@unclash/narrowphase/assembly/convex-pair";
import { signedDistance } from "@unclash/narrowphase/assembly/convex-point";
import { closestPoints, partingAxis, searchDistance, separation } from "@unclash/narrowphase/assembly/gjk";
import { BLEND_ROUNDING } from "./alignment";
import { bodyA, centreOfSlot, movedBody, placeAgainstFace, supportOfBody } from "./convex-walk";
import { centreOffset, transformRounding, treeB } from "./pair";

/** A plane that the body lies behind. Its blends are the direction back to the body, in every lane. */
@unmanaged
class Fence extends Blends {
  /** How far B's centre is beyond the plane, less all rounding. */
  clearance: f64;

  /** `outward` is a unit vector in B's coordinates. */
  set(outward: Vec3): void {
    supportOfBody(point, outward);
    point.setDifference(treeB.centre(), point);
    this.clearance = point.dot(outward) - slack;
    const x = f32x4.splat(f32(-outward.x));
    this.decompose(STANDARD_K, x, f32x4.splat(f32(-outward.y)), f32x4.splat(f32(-outward.z)));
  }

  /** How far all of a slot is beyond the plane, at least. @inline */
  gapTo(slot: usize): f64 {
    let reach: f32 = 0;
    for (let term = 0; term < 3; term++) {
      reach += this.weight(term, 0) * supportOf(slot, STANDARD_DEGREE, this.support(term, 0));
    }
    return this.clearance - f64(reach);
  }
}

const CANDIDATE_BYTES = 48;

/** A slot, with the direction from it to the body. */
@unmanaged
class Candidate extends Vec3 {
  bound: f64;
  link: u32;
}

const stack = memory.data(CANDIDATE_BYTES * STANDARD_DEGREE * MAX_DEPTH, 16);
const alongBest = changetype<Fence>(memory.data(BLENDS_BYTES + 16, 16));
const underSlot = changetype<Fence>(memory.data(BLENDS_BYTES + 16, 16));
const pointBody = changetype<Body>(memory.data(BARE_BODY_BYTES, 16));
const point = changetype<Vec3>(memory.data(24, 8));
const otherPoint = changetype<Vec3>(memory.data(24, 8));
const outward = changetype<Vec3>(memory.data(24, 8));
let slack: f64 = 0;

/** The closest points so far, in B's coordinates. */
export const nearestOnBody = changetype<Vec3>(memory.data(24, 8));
export const nearestOnTree = changetype<Vec3>(memory.data(24, 8));
/** The least of the lower bounds that GJK gave for the faces. It is below the distance where GJK did not converge. */
export let provenDistance: f64 = 0;
let least: f64 = 0;
let visits: u32 = 0;

/** How many nodes and faces the last search looked at. */
export function nearestVisits(): u32 {
  return visits;
}

function normalizeOutward(): void {
  if (!(outward.normalize() > 1e-100)) outward.set(1, 0, 0);
}

/** Sets `outward` to the direction from the body to a slot's centre. Any direction would give true bounds. */
function lookAt(slot: usize): void {
  centreOfSlot(otherPoint, slot);
  if (bodyA.kind === POLYTOPE) {
    pointBody.setPoint(otherPoint);
    placePair(bodyA, movedBody, pointBody, UNMOVED);
    searchDistance(between, ROUNDING, Infinity);
    outward.setScaled(partingAxis, -1);
  } else {
    movedBody.unapply(point, otherPoint);
    if (bodyA.kind !== BOX) signedDistance(outward, bodyA, point);
    else outward.set(beyond(point.x, bodyA.halfX), beyond(point.y, bodyA.halfY), beyond(point.z, bodyA.halfZ));
    movedBody.rotate(outward, outward);
  }
  normalizeOutward();
}

/** @inline */
function beyond(coordinate: f64, half: f64): f64 {
  return coordinate - max(-half, min(half, coordinate));
}

function compareFace(face: Face, guess: Vec3): void {
  placeAgainstFace(face);
  // A first search gives up on the face as soon as it is shown to be no nearer.
  const far = least / pair.unit + pair.marginA;
  searchDistance(guess, far, far);
  if (separation.lower > far) return;
  const length = closestPoints(point, otherPoint, between) * pair.unit;
  provenDistance = min(provenDistance, (separation.lower - pair.marginA) * pair.unit);
  if (!(length < least)) return;
  least = length;
  pointToWorld(nearestOnBody, point);
  pointToWorld(nearestOnTree, otherPoint);
  outward.setScaled(partingAxis, -1);
  normalizeOutward();
  alongBest.set(outward);
}

/** Pushes the slots of a node that may be nearer than the best, with the nearest on top. Returns the new top. */
function open(base: usize, node: usize): usize {
  let top = base;
  for (let slot = node; slot < node + 4 * STANDARD_DEGREE; slot += 4) {
    const link = linkOf(slot, STANDARD_DEGREE, STANDARD_K);
    const first = alongBest.gapTo(slot);
    if (link === 0 || first >= least) continue;
    lookAt(slot);
    underSlot.set(outward);
    const bound = max(first, underSlot.gapTo(slot));
    if (bound >= least) continue;
    let at = top;
    for (; at !== base && changetype<Candidate>(at - CANDIDATE_BYTES).bound < bound; at -= CANDIDATE_BYTES) {
      for (let k = 0; k < CANDIDATE_BYTES; k += 16) v128.store(at + k, v128.load(at + k - CANDIDATE_BYTES));
    }
    const candidate = changetype<Candidate>(at);
    candidate.setScaled(outward, -1);
    candidate.bound = bound;
    candidate.link = link;
    top += CANDIDATE_BYTES;
  }
  return top;
}

/**
 * Returns the distance of the unmoved body from the faces, or `limit` if that is less, and stops at the first face
 * that is nearer than `enough`.
 */
export function findNearestFace(limit: f64, enough: f64): f64 {
  least = limit;
  visits = 0;
  provenDistance = limit;
  slack = BLEND_ROUNDING * treeB.radius + transformRounding() + 2e-15 * treeB.magnitude;
  outward.setScaled(centreOffset, -1);
  normalizeOutward();
  alongBest.set(outward);
  const root = changetype<Candidate>(stack);
  root.copy(centreOffset);
  root.bound = alongBest.gapTo(treeB.rootSlot());
  root.link = linkOf(treeB.rootSlot(), STANDARD_DEGREE, STANDARD_K);
  for (let top = stack + CANDIDATE_BYTES; top !== stack && least >= enough; ) {
    top -= CANDIDATE_BYTES;
    const candidate = changetype<Candidate>(top);
    if (candidate.bound >= least) continue;
    visits++;
    if (isLeaf(candidate.link)) compareFace(treeB.leaf(candidate.link), candidate);
    else top = open(top, treeB.node(candidate.link));
  }
  return least;
}
