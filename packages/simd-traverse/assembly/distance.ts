// The closest points of two bodies that do not intersect: depth first, nearest pair of slots first.
import { Face, isLeaf, linkOf, MAX_DEPTH, STANDARD_DEGREE, STANDARD_K, Tree } from "@unclash/bvh-build/assembly/tree";
import { Vec3 } from "@unclash/math/assembly/vec3";
import { TRIANGLE_BYTES, Triangle } from "@unclash/narrowphase/assembly/triangle";
import { closestOfTriangles } from "@unclash/narrowphase/assembly/triangle-closest";
import { descent, OPEN_A, OPEN_B } from "./descent";
import { findNearest, nearestFace, nearestPoint } from "./nearest";
import { laneOfA, laneOfB, signBytes } from "./overlap";
import { aToB, centreOffset, readTriangleOfA, readVertexOfA, treeA, treeB } from "./pair";
import { aim, baseline, boundSlots, bounds, sightline } from "./sightline";

const CANDIDATE_BYTES = 16;
/** The cosine of the angle by which the best pair of points may be off the sightline before it is turned. */
const IN_SIGHT: f64 = 0.9999;
/** A squared distance below this share of the last one may be on new ground, where sliding pays. */
const LEAP: f64 = 0.98;
/** Sliding ends at a gain of this share of the distance. */
const SLIGHT: f64 = 0.005;
const MAX_TURNS = 16;

@unmanaged
class Candidate {
  slotA: usize;
  slotB: usize;
  /** No two points of the slots have a smaller squared distance. */
  bound: f32;
}

const stack = memory.data(CANDIDATE_BYTES * 16 * 2 * MAX_DEPTH, 16);
const triangleA = changetype<Triangle>(memory.data(TRIANGLE_BYTES, 16));
const triangleB = changetype<Triangle>(memory.data(TRIANGLE_BYTES, 16));
const pointA = changetype<Vec3>(memory.data(24, 8));
const pointB = changetype<Vec3>(memory.data(24, 8));
const direction = changetype<Vec3>(memory.data(24, 8));

/** The closest points so far, in B's coordinates. */
export const closestOnA = changetype<Vec3>(memory.data(24, 8));
export const closestOnB = changetype<Vec3>(memory.data(24, 8));
let leastSquared: f64 = 0;
/** `leastSquared` in float32, rounded up by more than the rounding of a bound. */
let cutoff: f32 = 0;

/** @inline */
function setLeast(squared: f64): void {
  leastSquared = squared;
  cutoff = f32(min(3e38, (squared - baseline * baseline) * (1 + 1e-6) + 1e-15 * squared + 1e-37));
}

function compareFaces(faceA: Face, faceB: Face): void {
  readTriangleOfA(triangleA, faceA);
  treeB.readTriangle(triangleB, faceB);
  const squared = closestOfTriangles(pointA, pointB, triangleA, triangleB, leastSquared);
  if (!(squared < leastSquared)) return;
  const leap = squared < LEAP * leastSquared;
  keepPoints(squared);
  if (leap) slide();
  direction.setDifference(closestOnB, closestOnA);
  if (direction.dot(sightline) < IN_SIGHT * sqrt(leastSquared)) aim(direction);
}

function keepPoints(squared: f64): void {
  setLeast(squared);
  closestOnA.copy(pointA);
  closestOnB.copy(pointB);
}

/**
 * Moves each of the two points in turn to the nearest that the other sees. That reaches a local minimum with far less
 * work than the search over pairs does, which then has little left to open.
 */
function slide(): void {
  for (let turn = 0, idle = 0; turn < MAX_TURNS && idle < 2; turn++) {
    const least = sqrt(leastSquared);
    const movesA = (turn & 1) === 0;
    const unit = movesA ? aToB.scale : 1.0;
    if (movesA) aToB.unapply(direction, closestOnB);
    findNearest(movesA ? treeA : treeB, movesA ? direction : closestOnA, least / unit, (SLIGHT * least) / unit);
    idle++;
    if (changetype<usize>(nearestFace) === 0) continue;
    pointA.copy(closestOnA);
    pointB.copy(closestOnB);
    if (movesA) aToB.apply(pointA, nearestPoint);
    else pointB.copy(nearestPoint);
    const squared = pointA.distanceSquared(pointB);
    if (squared < leastSquared) keepPoints(squared);
    if (sqrt(squared) < (1 - SLIGHT) * least) idle = 1;
  }
}

/** @inline */
function belowCutoff(at: usize): v128 {
  return f32x4.lt(v128.load(bounds + at), f32x4.splat(cutoff));
}

/** Pushes the pairs that may be nearer than the best, with the nearest on top. Returns the new top. @inline */
function open(base: usize, manyA: bool, slotsA: usize, manyB: bool, slotsB: usize): usize {
  boundSlots(manyA, slotsA, manyB, slotsB);
  let hits =
    manyA && manyB
      ? u32(i8x16.bitmask(signBytes(belowCutoff(0), belowCutoff(16), belowCutoff(32), belowCutoff(48))))
      : u32(i32x4.bitmask(belowCutoff(0)));
  let top = base;
  for (; hits !== 0; hits &= hits - 1) {
    const entry = ctz(hits);
    const bound = load<f32>(bounds + 4 * entry);
    let at = top;
    for (; at !== base && changetype<Candidate>(at - CANDIDATE_BYTES).bound < bound; at -= CANDIDATE_BYTES) {
      v128.store(at, v128.load(at - CANDIDATE_BYTES));
    }
    const candidate = changetype<Candidate>(at);
    candidate.slotA = manyA ? slotsA + 4 * laneOfA(entry) : slotsA;
    candidate.slotB = manyB ? slotsB + 4 * laneOfB(entry) : slotsB;
    candidate.bound = bound;
    top += CANDIDATE_BYTES;
  }
  return top;
}

/**
 * Looks for points of the current pair that are nearer than `limit`, and leaves the closest in `closestOnA` and
 * `closestOnB`, or the first that are nearer than `enough`. Returns whether there are any. The bodies must not intersect.
 */
export function findClosestPoints(limit: f64, enough: f64): bool {
  const a = treeA;
  const b = treeB;
  const scale = f32(aToB.scale);
  const limitSquared = limit * limit;
  direction.setScaled(centreOffset, -1);
  aim(direction);
  setLeast(limitSquared);

  const root = changetype<Candidate>(stack);
  root.slotA = a.rootSlot();
  root.slotB = b.rootSlot();
  root.bound = 0;
  for (let top = stack + CANDIDATE_BYTES; top !== stack; ) {
    top -= CANDIDATE_BYTES;
    const candidate = changetype<Candidate>(top);
    if (candidate.bound >= cutoff) continue;
    const slotA = candidate.slotA;
    const slotB = candidate.slotB;
    const linkA = linkOf(slotA, STANDARD_DEGREE, STANDARD_K);
    const linkB = linkOf(slotB, STANDARD_DEGREE, STANDARD_K);
    if (isLeaf(linkA & linkB)) {
      compareFaces(a.leaf(linkA), b.leaf(linkB));
      if (leastSquared < enough * enough) break;
      continue;
    }
    if (linkA === 0 || linkB === 0) continue;
    const step = descent(STANDARD_DEGREE, STANDARD_K, true, slotA, slotB, scale);
    if (step === OPEN_A) top = open(top, true, a.node(linkA), false, slotB);
    else if (step === OPEN_B) top = open(top, false, slotA, true, b.node(linkB));
    else top = open(top, true, a.node(linkA), true, b.node(linkB));
  }
  return leastSquared < limitSquared;
}

/** From this separation on, a sideways offset within the bodies changes their distance by less than its rounding. */
export const REMOTE: f64 = 1e8;

function furthestVertex(tree: Tree, along: Vec3): u32 {
  let best: u32 = 0;
  let reach: f64 = 0;
  for (let vertex: u32 = 1; vertex < tree.vertexCount; vertex++) {
    pointB.setDifference(tree.vertex(vertex), tree.vertex(0));
    if (pointB.dot(along) <= reach) continue;
    best = vertex;
    reach = pointB.dot(along);
  }
  return best;
}

/** For REMOTE bodies: leaves their nearest vertices in `closestOnA` and `closestOnB`, and returns their distance. */
export function findRemotePoints(): f64 {
  const separation = centreOffset.magnitude();
  direction.setScaled(centreOffset, 1 / separation);
  closestOnB.copy(treeB.vertex(furthestVertex(treeB, direction)));
  aToB.unrotate(pointA, direction);
  pointA.setScaled(pointA, -1);
  readVertexOfA(closestOnA, furthestVertex(treeA, pointA));
  // Squares of the whole lengths could overflow.
  direction.setDifference(closestOnB, closestOnA);
  direction.setScaled(direction, 1 / separation);
  return direction.length() * separation;
}
