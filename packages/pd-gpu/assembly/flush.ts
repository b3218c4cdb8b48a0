// Overlap in which no triangles cross: a face that enters a solid exactly at an edge, or two solids on the same side
// of a shared plane. The overlap then begins at some pair of touching triangles, so points are tried around each
// contact. A point counts only for its measured depth, so a wrong guess costs time and never gives a wrong answer.
import { Face } from "@unclash/bvh-build/assembly/tree";
import { Vec3, vec3At } from "@unclash/math/assembly/vec3";
import { TRIANGLE_BYTES, Triangle, triangleAt } from "@unclash/narrowphase/assembly/triangle";
import { depthIn, isInside, outwardNormal, readFace } from "./bodies";
import { middleOfContact } from "./contact";
import { epsilon } from "./search";

/** Points are tried at ever smaller distances from a contact, since the solid behind it may be thin. */
const SHRINK: f64 = 1.0 / 32;

/** Set by `placeFaces`: both triangles in B's coordinates, A's translated. */
export const placedA = triangleAt(memory.data(TRIANGLE_BYTES, 16));
export const placedB = triangleAt(memory.data(TRIANGLE_BYTES, 16));

const normalA = vec3At(memory.data(24, 8));
const normalB = vec3At(memory.data(24, 8));
const contact = vec3At(memory.data(24, 8));
const offset = vec3At(memory.data(24, 8));
const unmoved = vec3At(memory.data(24, 8));

/** The last point tried, in B's coordinates with A translated. After a success it is a point of both bodies. */
export const flushPoint = vec3At(memory.data(24, 8));

export function placeFaces(faceA: Face, faceB: Face, t: Vec3): void {
  readFace(placedA, true, faceA);
  readFace(placedB, false, faceB);
  for (let k = 0; k < 3; k++) placedA.corner(k).setSum(placedA.corner(k), t);
}

/** @inline */
function flushPointIn(isA: bool, t: Vec3): Vec3 {
  unmoved.setDifference(flushPoint, t);
  return isA ? unmoved : flushPoint;
}

/** How deep `entering` goes into the solid behind `face`, near their contact, if deeper than `thinnest`; else 0. */
function entryDepth(entering: Triangle, face: Triangle, outward: Vec3, faceIsA: bool, t: Vec3, thinnest: f64): f64 {
  let contactKnown = false;
  for (let k = 0; k < 3; k++) {
    offset.setDifference(entering.corner(k), face.corner(0));
    const behind = -offset.dot(outward);
    if (!(behind > thinnest)) continue;
    if (!contactKnown && !middleOfContact(contact, changetype<usize>(entering), 3, face)) return 0;
    contactKnown = true;
    for (let share = 0.75; share * behind > thinnest && share > 1e-6; share *= SHRINK) {
      flushPoint.setBetween(contact, entering.corner(k), share);
      const depth = depthIn(faceIsA, flushPointIn(faceIsA, t));
      if (depth > thinnest) return depth;
    }
  }
  return 0;
}

/** The same for two faces in one plane that look the same way. */
function sharedSideDepth(t: Vec3, thinnest: f64): f64 {
  if (!middleOfContact(contact, changetype<usize>(placedA), 3, placedB)) return 0;
  const size = sqrt(
    min(placedA.corner(0).distanceSquared(placedA.corner(1)), placedB.corner(0).distanceSquared(placedB.corner(1))),
  );
  for (let inward = size / 4; inward > epsilon / 16; inward *= SHRINK) {
    flushPoint.setStep(contact, normalB, -inward);
    if (!isInside(true, flushPointIn(true, t))) continue;
    const inB = depthIn(false, flushPoint);
    const depth = inB > 0 ? inB + depthIn(true, flushPointIn(true, t)) : 0;
    if (depth > thinnest) return depth;
  }
  return 0;
}

/** The thickness of an overlap that begins where two faces touch, with A at `t`, if more than `thinnest`; else 0. */
export function flushOverlap(faceA: Face, faceB: Face, t: Vec3, thinnest: f64): f64 {
  placeFaces(faceA, faceB, t);
  outwardNormal(normalA, true, faceA);
  outwardNormal(normalB, false, faceB);
  let depth = entryDepth(placedA, placedB, normalB, false, t, thinnest);
  if (depth === 0) depth = entryDepth(placedB, placedA, normalA, true, t, thinnest);
  if (depth === 0 && normalA.dot(normalB) > 0.999) depth = sharedSideDepth(t, thinnest);
  return depth;
}
