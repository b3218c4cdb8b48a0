// The contacts of features that touch or are within the margin of each other.
import { Face, isLeaf, linkOf, MAX_DEPTH, STANDARD_DEGREE, STANDARD_K } from "@unclash/bvh-build/assembly/tree";
import { Vec3 } from "@unclash/math/assembly/vec3";
import { nextCorner } from "@unclash/narrowphase/assembly/triangle";
import { closestOnTriangle } from "@unclash/narrowphase/assembly/triangle-closest";
import { shift, testedAxes } from "../alignment";
import { descent, OPEN_A, OPEN_B } from "../descent";
import { NodesOfFour } from "../opening";
import { aToB, centreOffset, treeA, treeB } from "../pair";
import { alignPair } from "../walk";
import {
  addCandidate,
  addCornerOnFace,
  forgetTries,
  isCornerBuried,
  isFirstCrossing,
  isFirstTry,
  isRidgeBuried,
  reach,
  tolerance,
} from "./candidates";
import { mayFaceEachOther } from "./cones";
import { exists, Ridge, slackOf } from "./features";
import {
  NO_SLACK,
  Party,
  PLACED_FACE_BYTES,
  PLACED_RIDGE_BYTES,
  PlacedFace,
  PlacedRidge,
  partyA,
  partyB,
} from "./party";
import { addCrossing, crossingGap, crossRidges, mayBeWithin, mayFace, readOutwardOfA } from "./ridge-pair";

const stack = memory.data(8 * 16 * 2 * MAX_DEPTH, 8);
const placedA = changetype<PlacedFace>(memory.data(PLACED_FACE_BYTES, 8));
const placedB = changetype<PlacedFace>(memory.data(PLACED_FACE_BYTES, 8));
const ridgeA = changetype<PlacedRidge>(memory.data(PLACED_RIDGE_BYTES, 8));
const ridgesB = memory.data(3 * PLACED_RIDGE_BYTES, 8);
const nearest = changetype<Vec3>(memory.data(24, 8));
const normal = changetype<Vec3>(memory.data(24, 8));
const work = changetype<Vec3>(memory.data(24, 8));

/** The faces that `placedA` and `placedB` hold. */
let lastOfA: usize = 0;
let lastOfB: usize = 0;

/** @inline */
function placeEdge(out: PlacedRidge, party: Party, face: Face, edge: i32): void {
  party.placeRidge(out, party.features.ridgeOf(face, edge), face.corner(edge), face.corner(nextCorner(edge)));
}

/** The label of the corner or ridge of a face that is at `nearest` and has `normal` exactly, or -1. */
function featureAtNearest(party: Party, face: Face, placed: PlacedFace): i32 {
  for (let k = 0; k < 3; k++) {
    if (nearest.distanceSquared(placed.corner(k)) > tolerance * tolerance) continue;
    const vertex = face.corner(k);
    if (!party.features.joint(vertex).isCorner) continue;
    const isFound = party.cornerAdmits(vertex, normal, 1, NO_SLACK);
    return isFound && !isCornerBuried(party, vertex, nearest, normal, 1) ? party.features.cornerLabel(vertex) : -1;
  }
  for (let k = 0; k < 3; k++) {
    if (!exists(party.features.ridgeOf(face, k))) continue;
    placeEdge(ridgeA, party, face, k);
    const squared = ridgeA.span().lengthSquared();
    const along = normal.dot(ridgeA.span());
    work.setDifference(nearest, ridgeA.start());
    work.setCross(work, ridgeA.span());
    if (work.lengthSquared() > tolerance * tolerance * squared || along * along > NO_SLACK * squared) continue;
    if (!ridgeA.admits(normal, 1, NO_SLACK) || isRidgeBuried(party, ridgeA, nearest, normal, 1)) continue;
    return party.features.ridgeLabel(ridgeA.ridge);
  }
  return -1;
}

/** A corner beside a face, not over it, gives a contact only where the two bodies are locally nearest. */
function tryCornerBeside(own: Party, vertex: u32, tip: Vec3, other: Party, face: Face, placed: PlacedFace): void {
  normal.setDifference(tip, nearest);
  const distance = normal.normalize();
  if (distance <= tolerance || !own.cornerAdmits(vertex, normal, -1, NO_SLACK)) return;
  const label = featureAtNearest(other, face, placed);
  if (label < 0 || isCornerBuried(own, vertex, tip, normal, -1)) return;
  addCandidate(other.isA, label, own.features.cornerLabel(vertex), nearest, normal, distance, false);
}

function tryCorner(own: Party, vertex: u32, tip: Vec3, other: Party, face: Face, placed: PlacedFace): void {
  const joint = own.features.joint(vertex);
  if (!joint.isCorner) return;
  const height = placed.heightOf(tip);
  const lowest = face.side() === 0 ? -reach : -tolerance;
  if (height > reach || height < lowest || !isFirstTry(2 * vertex + u32(own.isA), face.id())) return;
  if (closestOnTriangle(nearest, tip, placed) > reach * reach) return;
  work.setStep(tip, placed.outward(), -height);
  if (work.distanceSquared(nearest) > tolerance * tolerance || placed.outward().lengthSquared() === 0) {
    tryCornerBeside(own, vertex, tip, other, face, placed);
    return;
  }
  // Where two corners meet, any of their faces will do.
  let isFirm = true;
  for (let k = 0; k < 3; k++) {
    const isAtVertex = nearest.distanceSquared(placed.corner(k)) <= tolerance * tolerance;
    if (isAtVertex && other.cornerIsConvex(face.corner(k))) isFirm = false;
  }
  for (let sign: f64 = 1; sign >= (face.side() === 0 ? -1 : 1); sign -= 2) {
    normal.setScaled(placed.outward(), sign);
    if (sign * height < -tolerance || !own.cornerAdmits(vertex, normal, -1, slackOf(joint.angle))) continue;
    addCornerOnFace(own, vertex, tip, other, face, placed, normal, sign * height, isFirm);
  }
}

/**
 * Bit k is set unless edge k of `other` lies wholly out of reach above a face, or wholly behind a solid's face. A contact's
 * normal leans towards some face of each of its features, so what is dismissed here is left to that pair of faces.
 * @inline
 */
function edgesInView(face: Face, placed: PlacedFace, other: PlacedFace): i32 {
  const lowest = face.side() === 0 ? -reach : -4 * tolerance;
  let above = 0;
  let behind = 0;
  for (let k = 0; k < 3; k++) {
    const height = placed.heightOf(other.corner(k));
    // The bit is repeated three places up, so that a shift brings each corner's successor to it.
    above |= (9 * i32(height > reach)) << k;
    behind |= (9 * i32(height < lowest)) << k;
  }
  return 7 & ~((above & (above >> 1)) | (behind & (behind >> 1)));
}

/** Whether an edge is the whole of its ridge. @inline */
function isWholeRidge(ridge: Ridge, face: Face, edge: i32): bool {
  const start = face.corner(edge);
  const end = face.corner(nextCorner(edge));
  return min(start, end) === min(ridge.from, ridge.to) && max(start, end) === max(ridge.from, ridge.to);
}

function tryFaces(faceA: Face, faceB: Face): void {
  if (changetype<usize>(faceA) !== lastOfA) partyA.placeFace(placedA, faceA);
  if (changetype<usize>(faceB) !== lastOfB) partyB.placeFace(placedB, faceB);
  lastOfA = changetype<usize>(faceA);
  lastOfB = changetype<usize>(faceB);
  const edgesOfA = edgesInView(faceB, placedB, placedA);
  if (edgesOfA === 0) return;
  const edgesOfB = edgesInView(faceA, placedA, placedB);
  if (edgesOfB === 0) return;
  for (let k = 0; k < 3; k++) {
    tryCorner(partyA, faceA.corner(k), placedA.corner(k), partyB, faceB, placedB);
    tryCorner(partyB, faceB.corner(k), placedB.corner(k), partyA, faceA, placedA);
  }
  let placedEdges = 0;
  for (let i = 0; i < 3; i++) {
    const ofA = partyA.features.ridgeOf(faceA, i);
    if ((edgesOfA & (1 << i)) === 0 || !exists(ofA)) continue;
    readOutwardOfA(normal, ofA);
    for (let j = 0; j < 3; j++) {
      const ofB = partyB.features.ridgeOf(faceB, j);
      if ((edgesOfB & (1 << j)) === 0 || !exists(ofB) || !mayFace(ofA, normal, ofB)) continue;
      const areWhole = isWholeRidge(ofA, faceA, i) && isWholeRidge(ofB, faceB, j);
      if (areWhole && !isFirstCrossing(ofA, ofB)) continue;
      if ((placedEdges & (8 << i)) === 0) placeEdge(ridgeA, partyA, faceA, i);
      const ridgeB = changetype<PlacedRidge>(ridgesB + PLACED_RIDGE_BYTES * j);
      if ((placedEdges & (1 << j)) === 0) placeEdge(ridgeB, partyB, faceB, j);
      placedEdges |= (8 << i) | (1 << j);
      if (!mayBeWithin(ridgeA, ridgeB, reach)) continue;
      if (crossRidges(ridgeA, ridgeB, false) && crossingGap <= reach && crossingGap >= -tolerance)
        addCrossing(ridgeA, ridgeB);
    }
  }
}

/** Walks the pairs of slots that are within reach of each other and may face each other. */
export function findNearContacts(): void {
  const nodes = changetype<NodesOfFour>(0);
  const scale = f32(aToB.scale);
  lastOfA = 0;
  lastOfB = 0;
  forgetTries();
  alignPair();
  shift(testedAxes(STANDARD_K), centreOffset, reach);
  for (let top = nodes.pushRoots(true, STANDARD_K, stack, treeA.rootSlot(), treeB.rootSlot()); top !== stack; ) {
    top -= 8;
    const slotA = load<usize>(top);
    const slotB = load<usize>(top, 4);
    const linkA = linkOf(slotA, STANDARD_DEGREE, STANDARD_K);
    const linkB = linkOf(slotB, STANDARD_DEGREE, STANDARD_K);
    if (linkA === 0 || linkB === 0 || !mayFaceEachOther(partyA.features, slotA, partyB.features, slotB)) continue;
    if (isLeaf(linkA & linkB)) {
      tryFaces(treeA.leaf(linkA), treeB.leaf(linkB));
      continue;
    }
    const step = descent(STANDARD_DEGREE, STANDARD_K, true, slotA, slotB, scale);
    if (step === OPEN_A) top = nodes.open(true, STANDARD_K, top, true, treeA.node(linkA), false, slotB);
    else if (step === OPEN_B) top = nodes.open(true, STANDARD_K, top, false, slotA, true, treeB.node(linkB));
    else top = nodes.open(true, STANDARD_K, top, true, treeA.node(linkA), true, treeB.node(linkB));
  }
}
