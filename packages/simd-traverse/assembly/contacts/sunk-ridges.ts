// Ridges that have passed through each other. Most belong to two faces that cross; the rest lie deeper in the patch.
import { Face, HAS_SOLID } from "@unclash/bvh-build/assembly/tree";
import { Vec3 } from "@unclash/math/assembly/vec3";
import { LIST_BYTES, List } from "@unclash/wasm/assembly/list";
import { nextInBall, startBall } from "./ball-walk";
import { candidateAt, candidates, deepest, isFirstCrossing, isFirstTry, ridgeKey, tolerance } from "./candidates";
import { exists, Ridge, SHARP_ANGLE } from "./features";
import { Party, PLACED_RIDGE_BYTES, PlacedRidge, partyA, partyB } from "./party";
import { addCrossing, crossingGap, crossingOnA, crossingOnB, crossRidges, mayFace, readOutwardOfA } from "./ridge-pair";

/** Where so many ridges cross, the mesh is fine beside the overlap, and its corners tell the depth. */
const MAX_COMBINATIONS: f64 = 250_000;
/** The share of its depth by which a contact's point may lie outside the other solid, beside a leaning face. */
const OVERHANG: f64 = 0.3;
/** Keeps the keys of single ridges apart from those of vertices. */
const RIDGE_KEY: u32 = u32.MAX_VALUE - 1;

export const sunkRidgesOfA = changetype<List>(memory.data(LIST_BYTES, 4));
export const sunkRidgesOfB = changetype<List>(memory.data(LIST_BYTES, 4));
/** Whether two ridges were found to touch. */
export let ridgesTouch = false;

const ridgeA = changetype<PlacedRidge>(memory.data(PLACED_RIDGE_BYTES, 8));
const ridgesB = memory.data(3 * PLACED_RIDGE_BYTES, 8);
const outward = changetype<Vec3>(memory.data(24, 8));
const middle = changetype<Vec3>(memory.data(24, 8));
const work = changetype<Vec3>(memory.data(24, 8));

export function startSunkRidges(): void {
  sunkRidgesOfA.length = 0;
  sunkRidgesOfB.length = 0;
  ridgesTouch = false;
}

/** @inline */
function placeWhole(out: PlacedRidge, party: Party, ridge: Ridge): void {
  party.placeRidge(out, ridge, ridge.from, ridge.to);
}

/** A crease of an open surface counts only where it points towards the other body. @inline */
function isExposed(party: Party, ridge: Ridge): bool {
  return exists(ridge) && ridge.convexSide * party.openSide >= 0;
}

/** Lists a face's ridges for `crossNotedRidges`. */
export function noteRidges(party: Party, face: Face): void {
  for (let k = 0; k < 3; k++) {
    const ridge = party.features.ridgeOf(face, k);
    if (!isExposed(party, ridge) || !isFirstTry(RIDGE_KEY + u32(party.isA), ridgeKey(party, ridge))) continue;
    const list = party.isA ? sunkRidgesOfA : sunkRidgesOfB;
    placeWhole(changetype<PlacedRidge>(list.push(PLACED_RIDGE_BYTES)), party, ridge);
  }
}

function noteRidgesAround(party: Party, point: Vec3): void {
  startBall(party, point, 0);
  for (let face = nextInBall(party, false); exists(face); face = nextInBall(party, false)) noteRidges(party, face);
}

/** The faces in the middle of an overlap cross nothing. Notes those at the deepest of the candidates from `first` on. */
export function noteDeepestRidges(first: u32): void {
  for (let index = first; index < candidates.length; index++) {
    const candidate = candidateAt(index);
    if (candidate.distance > -deepest) continue;
    noteRidgesAround(partyB, candidate.pointB());
    middle.setStep(candidate.pointB(), candidate.normal(), candidate.distance);
    noteRidgesAround(partyA, middle);
    return;
  }
}

/** Adds the contacts of the ridges of two faces that intersect. */
export function crossRidgesOf(faceA: Face, faceB: Face): void {
  let placedEdges = 0;
  for (let i = 0; i < 3; i++) {
    const ofA = partyA.features.ridgeOf(faceA, i);
    if (!isExposed(partyA, ofA)) continue;
    readOutwardOfA(outward, ofA);
    for (let j = 0; j < 3; j++) {
      const ofB = partyB.features.ridgeOf(faceB, j);
      if (!isExposed(partyB, ofB) || !mayFace(ofA, outward, ofB)) continue;
      if (!isFirstCrossing(ofA, ofB)) continue;
      if ((placedEdges & (8 << i)) === 0) placeWhole(ridgeA, partyA, ofA);
      const ridgeB = changetype<PlacedRidge>(ridgesB + PLACED_RIDGE_BYTES * j);
      if ((placedEdges & (1 << j)) === 0) placeWhole(ridgeB, partyB, ofB);
      placedEdges |= (8 << i) | (1 << j);
      if (!crossRidges(ridgeA, ridgeB, false) || crossingGap > tolerance) continue;
      if (crossingGap < -tolerance) addCrossing(ridgeA, ridgeB);
      else ridgesTouch = true;
    }
  }
}

function isSunkIn(party: Party, point: Vec3, depth: f64): bool {
  return !party.tree.has(HAS_SOLID) || exists(party.nearestTo(work, point, OVERHANG * depth)) || party.holds(point);
}

/** Tries the noted ridges in all combinations. Two may pass each other outside the overlap, so each contact is checked. */
export function crossNotedRidges(): void {
  if (f64(sunkRidgesOfA.length) * f64(sunkRidgesOfB.length) > MAX_COMBINATIONS) return;
  for (let i: u32 = 0; i < sunkRidgesOfA.length; i++) {
    const a = changetype<PlacedRidge>(sunkRidgesOfA.at(i, PLACED_RIDGE_BYTES));
    readOutwardOfA(outward, a.ridge);
    middle.setStep(a.start(), a.span(), 0.5);
    const around = 0.5 * a.span().length() + 2 * deepest;
    for (let j: u32 = 0; j < sunkRidgesOfB.length; j++) {
      const b = changetype<PlacedRidge>(sunkRidgesOfB.at(j, PLACED_RIDGE_BYTES));
      if (!mayFace(a.ridge, outward, b.ridge)) continue;
      work.setStep(b.start(), b.span(), 0.5);
      const limit = around + 0.5 * b.span().length();
      if (work.distanceSquared(middle) > limit * limit) continue;
      if (!isFirstCrossing(a.ridge, b.ridge)) continue;
      // Between two curved surfaces, only a new greatest depth is worth the check.
      const isCurved = a.ridge.angle < SHARP_ANGLE && b.ridge.angle < SHARP_ANGLE;
      if (!crossRidges(a, b, isCurved) || crossingGap >= (isCurved ? -deepest : 0) - tolerance) continue;
      if (isSunkIn(partyB, crossingOnA, -crossingGap) && isSunkIn(partyA, crossingOnB, -crossingGap)) addCrossing(a, b);
    }
  }
}
