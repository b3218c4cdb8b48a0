// The contacts of features that have sunk into the other body, found from each loop along which the surfaces cross.
import { Face, HAS_SURFACE } from "@unclash/bvh-build/assembly/tree";
import { greater, vec3At } from "@unclash/math/assembly/vec3";
import { startIntersections } from "../intersect";
import { listIntersections } from "../listing";
import { pairs } from "../pair-list";
import { candidates, deepest, startLoop, tolerance } from "./candidates";
import { exists } from "./features";
import { Crossing, crossingAt, crossings, findLoops } from "./loops";
import { Party, PLACED_FACE_BYTES, PlacedFace, partyA, partyB } from "./party";
import { proveByFaces, provenDepth } from "./proof";
import { followCorner, shallowerSide } from "./sunk-corners";
import {
  crossNotedRidges,
  crossRidgesOf,
  noteDeepestRidges,
  noteRidges,
  ridgesTouch,
  startSunkRidges,
} from "./sunk-ridges";
import { addValleyContacts } from "./valleys";

/** Between finely meshed curved surfaces all ways lead down to the same few points, so only some are followed. */
const FEWEST_SAMPLES: u32 = 3;
const CROSSINGS_A_SAMPLE: u32 = 24;
/** The cosine above which two faces lie alike, and how many ways of lying are remembered. */
const ALIKE: f64 = 0.85;
const MAX_FOLLOWED: u32 = 64;
/** In a loop of so few crossings, the deepest contact is often between two of their own ridges. */
const SHALLOW_LOOP: u32 = 100;
/** There a face is followed for its depth only if it may reach this many times deeper than any contact so far. */
const FAR_DEEPER: f64 = 1.5;
/** How many normals make a mean, and how long it must be for them to have a common direction. */
const MEAN_SAMPLES: u32 = 24;
const COHERENT: f64 = 0.6;
/** How many crossings vote on which side of an open surface a body belongs. */
const VOTERS: u32 = 9;

const placedA = changetype<PlacedFace>(memory.data(PLACED_FACE_BYTES, 8));
const placedB = changetype<PlacedFace>(memory.data(PLACED_FACE_BYTES, 8));
/** The normals of both faces, for each way of lying that was followed in this loop. */
const followed = memory.data(48 * MAX_FOLLOWED, 8);
let followedCount: u32 = 0;

/** Whether some features were found to touch, rather than to cross. */
export let someTouch = false;

/** @inline */
function placeFaces(crossing: Crossing): void {
  partyA.placeFace(placedA, crossing.faceA);
  partyB.placeFace(placedB, crossing.faceB);
}

/** Sets the side of each open surface that the other body is to leave by. Two that lie on each other must agree. */
function chooseSides(first: Crossing): void {
  const stride = max<u32>(1, first.count / VOTERS);
  let forA: f64 = 0;
  let forB: f64 = 0;
  let alignment: f64 = 0;
  let voters: f64 = 0;
  for (let crossing = first, index: u32 = 0; exists(crossing); crossing = crossing.next, index++) {
    if (index % stride !== 0) continue;
    placeFaces(crossing);
    if (crossing.faceA.side() === 0) forA += shallowerSide(partyB, crossing.faceB, placedA);
    if (crossing.faceB.side() === 0) forB += shallowerSide(partyA, crossing.faceA, placedB);
    alignment += placedA.outward().dot(placedB.outward());
    voters++;
  }
  partyA.openSide = copysign(1.0, forA);
  partyB.openSide = copysign(1.0, forB);
  if (first.faceA.side() !== 0 || first.faceB.side() !== 0 || abs(alignment) < 0.3 * voters) return;
  const opposite = -copysign(1.0, alignment);
  partyB.openSide = copysign(1.0, forB + opposite * forA);
  partyA.openSide = opposite * partyB.openSide;
}

function followRidges(own: Party, face: Face, other: Party, otherFace: Face, placed: PlacedFace): void {
  if (placed.outward().lengthSquared() === 0) return;
  const sign = otherFace.side() === 0 ? other.openSide : 1;
  // Two ridges of a face often share an end.
  let last = u32.MAX_VALUE;
  let lastButOne = u32.MAX_VALUE;
  for (let k = 0; k < 6; k++) {
    const ridge = own.features.ridgeOf(face, k >> 1);
    if (!exists(ridge)) continue;
    const end = (k & 1) === 0 ? ridge.from : ridge.to;
    if (end === last || end === lastButOne) continue;
    lastButOne = last;
    last = end;
    followCorner(own, end, other, otherFace, placed, sign);
  }
}

/** How far the lowest corner of one face is behind another, on the side that it is to leave by. */
function depthBehind(face: PlacedFace, sign: f64, other: PlacedFace): f64 {
  let depth: f64 = -Infinity;
  for (let k = 0; k < 3; k++) {
    const height = sign * face.heightOf(other.corner(k));
    if (abs(height) <= tolerance) someTouch = true;
    depth = greater(depth, -height);
  }
  return depth;
}

/** Whether the placed faces lie much as those of a crossing that was followed. If not, remembers how they lie. */
function isFamiliar(): bool {
  for (let at = followed; at < followed + 48 * followedCount; at += 48) {
    if (vec3At(at).dot(placedA.outward()) > ALIKE && vec3At(at + 24).dot(placedB.outward()) > ALIKE) return true;
  }
  if (followedCount === MAX_FOLLOWED) return false;
  vec3At(followed + 48 * followedCount).copy(placedA.outward());
  vec3At(followed + 48 * followedCount + 24).copy(placedB.outward());
  followedCount++;
  return false;
}

/**
 * Follows a crossing if it is a sample, or lies in a new way, or is deeper than any contact so far.
 * Sharp faces are always followed.
 */
function considerCrossing(crossing: Crossing, isSample: bool, isShallow: bool): void {
  const faceA = crossing.faceA;
  const faceB = crossing.faceB;
  placeFaces(crossing);
  const behindA = depthBehind(placedA, faceA.side() === 0 ? partyA.openSide : 1, placedB);
  const behindB = depthBehind(placedB, faceB.side() === 0 ? partyB.openSide : 1, placedA);
  crossing.partingMove = f32(min(behindA, behindB));
  const isTelling = !isFamiliar() || isSample || min(behindA, behindB) > (isShallow ? FAR_DEEPER : 1) * deepest;
  const followsA = isTelling || partyA.features.isSharp(faceA);
  const followsB = isTelling || partyB.features.isSharp(faceB);
  if (followsA) followRidges(partyA, faceA, partyB, faceB, placedB);
  if (followsB) followRidges(partyB, faceB, partyA, faceA, placedA);
  if (followsA || followsB) crossRidgesOf(faceA, faceB);
  if (followsA || isShallow) noteRidges(partyA, faceA);
  if (followsB || isShallow) noteRidges(partyB, faceB);
}

function findMeanNormal(party: Party, first: Crossing): void {
  const mean = party.meanNormal();
  const normal = placedA.outward();
  const stride = 1 + first.count / MEAN_SAMPLES;
  let count: f64 = 0;
  mean.set(0, 0, 0);
  for (let crossing = first, index: u32 = 0; exists(crossing); crossing = crossing.next, index++) {
    if (index % stride !== 0) continue;
    const face = party.isA ? crossing.faceA : crossing.faceB;
    party.tree.readTriangle(placedA, face);
    placedA.normal(normal);
    normal.normalize();
    mean.setStep(mean, normal, party.features.sideOf(face) * (face.side() === 0 ? party.openSide : 1));
    count++;
  }
  party.turn(mean);
  if (mean.normalize() < COHERENT * count) mean.set(0, 0, 0);
}

function followLoop(first: Crossing): void {
  if (partyA.tree.has(HAS_SURFACE) || partyB.tree.has(HAS_SURFACE)) chooseSides(first);
  findMeanNormal(partyA, first);
  findMeanNormal(partyB, first);
  startLoop();
  startSunkRidges();
  followedCount = 0;
  const known = candidates.length;
  const stride = min(CROSSINGS_A_SAMPLE, 1 + first.count / FEWEST_SAMPLES);
  for (let crossing = first, index: u32 = 0; exists(crossing); crossing = crossing.next, index++) {
    considerCrossing(crossing, index % stride === 0, first.count <= SHALLOW_LOOP);
  }
  noteDeepestRidges(known);
  crossNotedRidges();
  someTouch = someTouch || ridgesTouch;
}

/** Returns whether any faces of the current pair intersect. */
export function findSunkContacts(): bool {
  pairs.length = 0;
  someTouch = false;
  if (startIntersections()) listIntersections();
  if (pairs.length === 0) return false;
  findLoops();
  for (let index: u32 = 0; index < crossings.length; index++) {
    const crossing = crossingAt(index);
    if (crossing.leader === crossing) followLoop(crossing);
  }
  for (let index: u32 = 0; index < crossings.length; index++) {
    const crossing = crossingAt(index);
    if (crossing.partingMove <= provenDepth) continue;
    placeFaces(crossing);
    proveByFaces(placedA, placedB);
  }
  addValleyContacts();
  return true;
}
