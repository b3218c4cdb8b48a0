// The kernel for sweeps. It finds the first contact of two surfaces that start apart, and then steps back from it.
import { Tree } from "@unclash/bvh-build/assembly/tree";
import { Vec3, vec3At } from "@unclash/math/assembly/vec3";
import { bodyAt } from "@unclash/narrowphase/assembly/convex-body";
import { pointToWorld } from "@unclash/narrowphase/assembly/convex-pair";
import { closestPoints } from "@unclash/narrowphase/assembly/gjk";
import { impact, impactNormal, lastNormal, limits } from "./advance";
import { clearFences } from "./fences";
import { searchBetween } from "./legs";
import { Mover } from "./mover";
import { faceNormalAt, findNormal, gapAlong, placePieces } from "./parting";
import {
  firstMover,
  isTurning,
  MOMENT_BYTES,
  Moment,
  moverA,
  moverB,
  placeOfB,
  secondMover,
  startPassage,
  topSpeed,
} from "./passage";
import { setUpright } from "./upright";

export { faceCorner, faceCount, faceId, faceSide, vertexAddress } from "./faces";
export { fitInsets, isPinched, linkCuts } from "./inset";

const MISSED: f64 = -1;
const UNDECIDED: f64 = -2;

const CONTACT_BYTES = 72;

const contacts = memory.data(2 * CONTACT_BYTES, 8);
let sank = false;
const touch = changetype<Moment>(memory.data(MOMENT_BYTES, 8));
const before = changetype<Moment>(memory.data(MOMENT_BYTES, 8));
const normal = changetype<Vec3>(memory.data(24, 8));

export function moverAddress(second: bool): usize {
  return changetype<usize>(second ? secondMover : firstMover);
}

/** Where a hit leaves a point of the first body, one of the second, and the normal from the second to the first. */
export function contactAddress(atStart: bool): usize {
  return contacts + (atStart ? CONTACT_BYTES : 0);
}

/** Whether the last hit may have been sinking in from the start. If so, it has left a contact for time 0 too. */
export function mayHaveSunk(): bool {
  return sank;
}

/** A time before the impact at which its pieces are a good part of the tolerance apart, or else 0. */
function stepBack(): f64 {
  let time = impact.time;
  normal.copy(impactNormal);
  for (let back = (0.4 * limits.tolerance) / topSpeed(touch); time > 0; back *= 2) {
    before.setTime(max(0.0, impact.time - back));
    const distance = findNormal(normal, before);
    if (distance > 0.9 * limits.tolerance) break;
    time = before.time;
    if (distance > 0.25 * limits.tolerance) break;
  }
  return time;
}

/** Whether the pieces have been at their plane of contact all along, as they are if the motion led inward from the start. */
function sankFromStart(): bool {
  for (let part = 0; part < 3; part++) {
    before.setTime((part * impact.time) / 3);
    if (abs(gapAlong(impactNormal, before)) > limits.tolerance) return false;
  }
  return true;
}

/** A piece that lands on the very edge of a face has a choice of normals. The face's own is the one of the surface. */
function preferFaceNormal(time: f64): void {
  before.setTime(time);
  const closing = gapAlong(impactNormal, before) - gapAlong(impactNormal, touch);
  for (let side = 0; side < 2; side++) {
    if (!faceNormalAt(normal, side === 1, before)) continue;
    const gap = gapAlong(normal, touch);
    if (gap < -0.1 * limits.tolerance || gapAlong(normal, before) - gap < 1e-3 * closing) continue;
    impactNormal.copy(normal);
    return;
  }
}

function writeContact(contact: usize, time: f64): void {
  const swapped = moverA !== firstMover;
  const onA = vec3At(contact + (swapped ? 24 : 0));
  const onB = vec3At(contact + (swapped ? 0 : 24));
  before.setTime(time);
  placePieces(before);
  closestPoints(onA, onB, impactNormal);
  for (let at = contact; at < contact + 48; at += 24) {
    pointToWorld(vec3At(at), vec3At(at));
    placeOfB.apply(vec3At(at), vec3At(at));
  }
  if (limits.startsInTouch && !isTurning) setUpright(impactNormal);
  placeOfB.rotate(normal, impactNormal);
  vec3At(contact + 48).setScaled(normal, swapped ? -1 : 1);
}

function worldRadius(mover: Mover, address: usize, isBody: bool): f64 {
  const tree = changetype<Tree>(address);
  return mover.scale * (isBody ? bodyAt(address).outer : tree.radius * tree.unit);
}

/** Call once after each writing of the movers. Lengths are in the world. Returns a time, MISSED or UNDECIDED. */
export function sweep(
  first: usize,
  firstIsBody: bool,
  firstInsets: usize,
  second: usize,
  secondIsBody: bool,
  secondInsets: usize,
  rounding: f64,
  tolerance: f64,
  pairs: i32,
): f64 {
  const unit = worldRadius(firstMover, first, firstIsBody) + worldRadius(secondMover, second, secondIsBody) + rounding;
  limits.startsInTouch = firstMover.solidInset > 0;
  limits.pairs = pairs;
  firstMover.prepare(first, firstIsBody, firstInsets, unit);
  secondMover.prepare(second, secondIsBody, secondInsets, unit);
  startPassage();
  limits.rounding = rounding / moverB.scale;
  limits.tolerance = tolerance / moverB.scale;
  impact.time = Infinity;
  impact.undecided = false;
  lastNormal.set(0, 0, 1);
  clearFences();
  searchBetween(0, 1);
  if (impact.undecided) return UNDECIDED;
  if (impact.time === Infinity) return MISSED;

  moverA.select(impact.linkA);
  moverB.select(impact.linkB);
  touch.setTime(impact.time);
  const time = stepBack();
  preferFaceNormal(time);
  sank = limits.startsInTouch && time > 0 && sankFromStart();
  writeContact(contactAddress(false), time);
  if (sank) writeContact(contactAddress(true), 0);
  return time;
}
