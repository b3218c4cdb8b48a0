// The kernel for contacts. Each entry point reads the two placements at `placementsAddress()`, and lists candidates.
import { TRANSFORM_BYTES, Transform, transformAt } from "@unclash/math/assembly/transform";
import { Body } from "@unclash/narrowphase/assembly/convex-body";
import { candidates, finishCandidates, reach, startCandidates, tolerance } from "./contacts/candidates";
import { Features } from "./contacts/features";
import { crossings, vertexTable } from "./contacts/loops";
import { findNearContacts } from "./contacts/near";
import { partyA, partyB } from "./contacts/party";
import { provenDepth } from "./contacts/proof";
import { findRoundContacts } from "./contacts/round";
import { outerRadius, placeRound } from "./contacts/round-body";
import { findSunkContacts, someTouch } from "./contacts/sunk";
import { sunkRidgesOfA, sunkRidgesOfB } from "./contacts/sunk-ridges";
import { boundsApart, bToWorld, placements, radiusOfA, setPair, swapped, transformRounding, treeB } from "./pair";
import { pairs } from "./pair-list";

export { findFeatures } from "./contacts/find-features";
export { surveyBytes } from "./contacts/survey";

/** Lists that have grown past this many records are given back after use. */
const KEPT_RECORDS: u32 = 4096;

const roundToTree = changetype<Transform>(memory.data(TRANSFORM_BYTES, 8));
let crossed = false;
let worldScale: f64 = 1;

export function placementsAddress(): usize {
  return placements;
}

export function candidatesAddress(): usize {
  return candidates.data;
}

/** Whether the last two trees had faces that intersect. */
export function facesCrossed(): bool {
  return crossed;
}

/** A lower bound on the penetration depth of the last two bodies, in the world. */
export function leastDepth(): f64 {
  return provenDepth * worldScale;
}

/** How thick touching was in the last query, in the world. */
export function touchThickness(): f64 {
  return tolerance * worldScale;
}

export function trimLists(): void {
  if (candidates.capacity > KEPT_RECORDS) candidates.release();
  if (crossings.capacity > KEPT_RECORDS) crossings.release();
  if (vertexTable.capacity > 8 * KEPT_RECORDS) vertexTable.release();
  if (pairs.capacity > KEPT_RECORDS) pairs.release();
  if (sunkRidgesOfA.capacity > KEPT_RECORDS) sunkRidgesOfA.release();
  if (sunkRidgesOfB.capacity > KEPT_RECORDS) sunkRidgesOfB.release();
}

/** Takes the features of two trees. Returns the number of candidates. */
export function treeContacts(first: usize, second: usize, margin: f64): u32 {
  setPair(changetype<usize>(changetype<Features>(first).tree), changetype<usize>(changetype<Features>(second).tree));
  partyA.set(swapped ? second : first, true);
  partyB.set(swapped ? first : second, false);
  const toWorld = bToWorld();
  // Poses far from the world's origin are rounded too, so bodies that were placed flush may be that far off.
  const poseRounding = (2e-16 * toWorld.position().magnitude()) / toWorld.scale;
  const rounding = 4 * transformRounding() + 4e-15 * treeB.magnitude + poseRounding;
  startCandidates(margin / toWorld.scale, 2 * radiusOfA(), rounding);
  worldScale = toWorld.scale;
  crossed = false;
  if (boundsApart(reach)) return 0;
  crossed = findSunkContacts();
  if (margin > 0 || someTouch || candidates.length === 0) findNearContacts();
  return finishCandidates(toWorld, swapped);
}

/** Takes a curved body and the features of a tree, whose placements are in the caller's order. */
export function roundContacts(body: usize, features: usize, treeIsFirst: bool, margin: f64): u32 {
  partyB.set(features, false);
  const tree = partyB.tree;
  const toWorld = transformAt(placements + (treeIsFirst ? 0 : TRANSFORM_BYTES));
  toWorld.scale *= tree.unit;
  roundToTree.setRelative(transformAt(placements + (treeIsFirst ? TRANSFORM_BYTES : 0)), toWorld);
  placeRound(changetype<Body>(body), roundToTree);
  const offset = roundToTree.position().magnitude() + toWorld.position().magnitude() / toWorld.scale / 40;
  const rounding = 8e-15 * (offset + outerRadius() + tree.magnitude);
  startCandidates(margin / toWorld.scale, 2 * min(outerRadius(), tree.radius), rounding);
  worldScale = toWorld.scale;
  crossed = false;
  findRoundContacts();
  return finishCandidates(toWorld, treeIsFirst);
}
