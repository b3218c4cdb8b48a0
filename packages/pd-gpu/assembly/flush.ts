// Overlap in which no triangles cross: a face that enters a solid exactly at an edge, or two solids on the same side
// of a shared plane. The overlap then begins at some pair of touching triangles, so points are tried around each
// contact. A point counts only for its measured depth, so a wrong guess costs time and never gives a wrong answer.
import { Face } from "@unclash/bvh-build/assembly/tree";
import { Vec3 } from "@unclash/math/assembly/vec3";
import { TRIANGLE_BYTES, Triangle } from "@unclash/narrowphase/assembly/triangle";
import { depthIn, isInside, outwardNormal, readFace, treeOf } from "./bodies";
import { contactHasArea, middleOfContact } from "./contact";
import { depthInSeam } from "./seam";
import { epsilon } from "./search";

/** Points are tried at ever smaller distances from a contact, since the solid behind it may be thin. */
const SHRINK: f64 = 1.0 / 32;

/** Set by `placeFaces`: both triangles in B's coordinates, A's translated. */
const placedA = changetype<Triangle>(memory.data(TRIANGLE_BYTES, 16));
const placedB = changetype<Triangle>(memory.data(TRIANGLE_BYTES, 16));

const normalA = changetype<Vec3>(memory.data(24, 8));
const normalB = changetype<Vec3>(memory.data(24, 8));
const contact = changetype<Vec3>(memory.data(24, 8));
const offset = changetype<Vec3>(memory.data(24, 8));
const unmoved = changetype<Vec3>(memory.data(24, 8));
const trial = changetype<Vec3>(memory.data(24, 8));

/** The thickest overlap found since `clearFlush`, and a point of it in B's coordinates with A translated. */
export let flushDepth: f64 = 0;
export const flushPoint = changetype<Vec3>(memory.data(24, 8));

let ampleDepth: f64 = 0;

/** From now on only an overlap thicker than `thinnest` counts, and one thicker than `ample` ends the search. */
export function clearFlush(thinnest: f64, ample: f64): void {
  flushDepth = thinnest;
  ampleDepth = ample;
}

export function thickEnough(): bool {
  return flushDepth > ampleDepth;
}

function placeFaces(faceA: Face, faceB: Face, t: Vec3): void {
  readFace(placedA, true, faceA);
  readFace(placedB, false, faceB);
  for (let k = 0; k < 3; k++) placedA.corner(k).setSum(placedA.corner(k), t);
}

/** `trial`, as one body sees it. @inline */
function trialIn(isA: bool, t: Vec3): Vec3 {
  unmoved.setDifference(trial, t);
  return isA ? unmoved : trial;
}

/**
 * The next distance to try, or 0. The last is only just deep enough to count, for the thinnest of solids. A test finer
 * than epsilon also tries the last distance of the test at epsilon, so that the end of a move passes that one too.
 */
function nearer(inward: f64): f64 {
  const counted = inward > 2 * epsilon ? max(flushDepth, epsilon) : flushDepth;
  return inward > 2 * flushDepth ? max(SHRINK * inward, 1.5 * counted) : 0;
}

function record(depth: f64): void {
  if (depth <= flushDepth) return;
  flushDepth = depth;
  flushPoint.copy(trial);
}

/** Tries points of `entering` that are behind `face`, near their contact. */
function tryEntry(entering: Triangle, face: Triangle, outward: Vec3, faceIsA: bool, t: Vec3): void {
  let contactKnown = false;
  for (let k = 0; k < 3 && !thickEnough(); k++) {
    offset.setDifference(entering.corner(k), face.corner(0));
    const behind = -offset.dot(outward);
    if (!(behind > flushDepth)) continue;
    if (!contactKnown && !middleOfContact(contact, changetype<usize>(entering), 3, face, 2 * epsilon)) return;
    contactKnown = true;
    for (let inward = 0.75 * behind; inward > flushDepth; inward = nearer(inward)) {
      trial.setBetween(contact, entering.corner(k), inward / behind);
      record(depthIn(faceIsA, trialIn(faceIsA, t)));
    }
  }
}

/** For two faces in one plane, tries points just inside the solid behind one of them. */
function tryBehind(faceIsA: bool, outward: Vec3, t: Vec3): void {
  if (thickEnough()) return;
  if (!middleOfContact(contact, changetype<usize>(placedA), 3, placedB, 2 * epsilon) || !contactHasArea()) return;
  const edgeOfA = placedA.corner(0).distanceSquared(placedA.corner(1));
  const size = sqrt(min(edgeOfA, placedB.corner(0).distanceSquared(placedB.corner(1))));
  for (let inward = 0.23 * size; inward > flushDepth / 8; inward *= SHRINK) {
    trial.setStep(contact, outward, -inward);
    if (!isInside(!faceIsA, trialIn(!faceIsA, t))) continue;
    const own = depthIn(faceIsA, trialIn(faceIsA, t));
    if (own > 0) record(own + depthIn(!faceIsA, trialIn(!faceIsA, t)));
  }
}

/** For a face of a surface that lies on a solid's face: is there material on the outer side of that face too? */
function trySeam(lying: Triangle, face: Triangle, outward: Vec3, faceIsA: bool, t: Vec3): void {
  if (thickEnough() || !middleOfContact(contact, changetype<usize>(lying), 3, face, 2 * epsilon)) return;
  // Askew, so as not to land in another seam.
  trial.set(contact.x + 1.3 * epsilon, contact.y + 1.9 * epsilon, contact.z + 0.7 * epsilon);
  trial.setStep(trial, outward, 8 * epsilon);
  if (!isInside(faceIsA, trialIn(faceIsA, t))) return;
  trial.copy(contact);
  record(depthInSeam(faceIsA, trialIn(faceIsA, t)));
}

/** The face that `touching` meets may be buried in another shell of its body, and then so is all of `touching`. */
function tryBuried(touching: Triangle, hostIsA: bool, t: Vec3): void {
  if (thickEnough() || treeOf(hostIsA).shellCount < 2) return;
  // Askew, so as not to land on another buried face.
  trial.setBetween(touching.corner(0), touching.corner(1), 0.47);
  trial.setBetween(trial, touching.corner(2), 0.31);
  record(depthIn(hostIsA, trialIn(hostIsA, t)));
}

/** Looks for an overlap that begins where two faces touch, with A at `t`. Returns whether `flushDepth` rose. */
export function tryContact(faceA: Face, faceB: Face, t: Vec3): bool {
  const before = flushDepth;
  placeFaces(faceA, faceB, t);
  outwardNormal(normalA, true, faceA);
  outwardNormal(normalB, false, faceB);
  tryEntry(placedA, placedB, normalB, false, t);
  tryEntry(placedB, placedA, normalA, true, t);
  if (faceA.side() === 0) trySeam(placedA, placedB, normalB, false, t);
  if (faceB.side() === 0) trySeam(placedB, placedA, normalA, true, t);
  // Faces that look at each other part the two solids, unless another shell covers one of them.
  const agreement = normalA.dot(normalB);
  if (agreement > 0.999 || (agreement < -0.999 && treeOf(true).shellCount > 1)) tryBehind(false, normalB, t);
  if (agreement < -0.999 && treeOf(false).shellCount > 1) tryBehind(true, normalA, t);
  tryBuried(placedA, false, t);
  tryBuried(placedB, true, t);
  return flushDepth > before;
}
