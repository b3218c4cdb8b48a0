// Whether the bodies overlap with A at a given translation, and the evidence if they do.
import { Face, HAS_SURFACE } from "@unclash/bvh-build/assembly/tree";
import { TRANSFORM_BYTES, Transform } from "@unclash/math/assembly/transform";
import { Vec3 } from "@unclash/math/assembly/vec3";
import { containedVertex, findContainedPoint, nextContainedShell } from "@unclash/simd-traverse/assembly/containment";
import { movedBody, nextConvexFace, startConvexWalk, supportOfBody } from "@unclash/simd-traverse/assembly/convex-walk";
import { nearestFace } from "@unclash/simd-traverse/assembly/nearest";
import { aToB, centreOffset, treeA, treeB } from "@unclash/simd-traverse/assembly/pair";
import { faceOfA, faceOfB, nextFaces, startWalk } from "@unclash/simd-traverse/assembly/walk";
import { LIST_BYTES, List } from "@unclash/wasm/assembly/list";
import { clearanceOf, depthIn, outwardNormal } from "./bodies";
import { bodyMeetsFace, bodySumHolds, touchBodySum } from "./body-sum";
import { clearFlush, flushDepth, flushPoint, thickEnough, tryContact } from "./flush";
import { depthInSeam } from "./seam";
import { epsilon, hasBody, spend } from "./search";
import { clearSheets, sheetCrossing, sheetReach } from "./sheets";
import { SUM_BYTES, Sum } from "./sum";
import { metLayers, setMergesLayers } from "./trace";

export enum Finding {
  /** No overlap thicker than was asked for. */
  Free = 0,
  /** Triangles cross: there are `sumCount` sums that hold the translation. */
  Crossing = 1,
  /** A shell is inside a solid: see `overlapRadius` and `sharedPoint`. */
  Contained = 2,
  /** The overlap begins where two faces touch: as for Contained, and the one sum has the translation on its boundary. */
  Flush = 3,
  /** Surfaces cross at their edges: as for Flush, but there is no `sharedPoint`. */
  Threaded = 4,
}

export const MAX_SUMS = 16;
const sums = memory.data(SUM_BYTES * MAX_SUMS, 8);
export let sumCount = 0;

/** The bodies overlap at every translation within this distance of the one examined. */
export let overlapRadius: f64 = 0;
/** A point of both bodies, in B's coordinates with A translated. */
export const sharedPoint = changetype<Vec3>(memory.data(24, 8));

const FACE_PAIR_BYTES = 8;

@unmanaged
class FacePair {
  faceA: Face;
  faceB: Face;

  /** @inline */
  areSheets(): bool {
    return this.faceA.side() === 0 && this.faceB.side() === 0;
  }
}

/** Pairs of faces that may touch. */
const touching = changetype<List>(memory.data(LIST_BYTES, 4));
const offset = changetype<Vec3>(memory.data(24, 8));
const vertex = changetype<Vec3>(memory.data(24, 8));
const movedAToB = changetype<Transform>(memory.data(TRANSFORM_BYTES, 8));

/** @inline */
export function sumAt(index: i32): Sum {
  return changetype<Sum>(sums + SUM_BYTES * index);
}

/** @inline */
function touchingPair(index: u32): FacePair {
  return changetype<FacePair>(touching.at(index, FACE_PAIR_BYTES));
}

/** @inline */
function bothHaveSurfaces(): bool {
  return treeA.has(HAS_SURFACE) && treeB.has(HAS_SURFACE);
}

function gatherSums(t: Vec3, thinnest: f64, most: i32): void {
  offset.setSum(centreOffset, t);
  const reach = bothHaveSurfaces() ? sheetReach() : epsilon;
  startWalk(offset, reach);
  sumCount = 0;
  touching.length = 0;
  let pairs = 0;
  while (sumCount < most && nextFaces()) {
    pairs++;
    const depth = sumAt(sumCount).build(faceOfA, faceOfB, t, sumCount > 0 ? thinnest : -reach);
    if (depth > thinnest) sumCount++;
    else if (depth >= -reach && sumCount === 0) {
      const pair = changetype<FacePair>(touching.push(FACE_PAIR_BYTES));
      pair.faceA = faceOfA;
      pair.faceB = faceOfB;
    }
  }
  spend(1 + f64(pairs) / 32);
}

/** Raises `overlapRadius` to a `depth` in B of `vertex`, a point of the moved body. */
function offerVertex(depth: f64): void {
  if (depth <= overlapRadius) return;
  overlapRadius = depth;
  sharedPoint.copy(vertex);
}

/**
 * A convex body is solid, so it overlaps either some face, or the inside of B with the whole of itself. The exception
 * is a needle that enters at an edge, where it is thinner than epsilon: that is known by the depth of its end.
 */
function examineBody(t: Vec3, thinnest: f64, most: i32): Finding {
  spend(1);
  sumCount = 0;
  overlapRadius = 0;
  startConvexWalk(t, 0);
  for (let face = nextConvexFace(); face !== null; face = nextConvexFace()) {
    if (bodySumHolds(sumAt(sumCount), face, t, thinnest)) {
      if (++sumCount === most) break;
    } else if (bodyMeetsFace && sumCount === 0 && face.side() !== 0) {
      outwardNormal(offset, false, face);
      offset.setScaled(offset, -1);
      supportOfBody(vertex, offset);
      vertex.setSum(vertex, t);
      offerVertex(depthIn(false, vertex));
    }
  }
  if (sumCount > 0) return Finding.Crossing;
  movedBody.apply(vertex, treeA.centre());
  offerVertex(depthIn(false, vertex));
  // A point, or the middle of a flat body, may lie on a face that is buried.
  const near = 2 * max(thinnest, epsilon);
  if (overlapRadius <= thinnest && clearanceOf(false, vertex, near, 0) < near) offerVertex(depthInSeam(false, vertex));
  return overlapRadius > thinnest ? Finding.Contained : Finding.Free;
}

/** Raises `overlapRadius` to the depth of a vertex of each contained shell, until it is above `ample`. */
function measureContainment(t: Vec3, ample: f64, innerIsA: bool): void {
  movedAToB.copy(aToB);
  movedAToB.position().setSum(aToB.position(), t);
  for (let shell = -1; overlapRadius <= ample; ) {
    shell = nextContainedShell(movedAToB, innerIsA, shell + 1);
    if (shell < 0) return;
    if (innerIsA) vertex.copy(containedVertex);
    else movedAToB.apply(vertex, containedVertex);
    offset.setDifference(vertex, t);
    const depth = depthIn(!innerIsA, innerIsA ? vertex : offset);
    if (depth <= overlapRadius) continue;
    overlapRadius = depth;
    sharedPoint.copy(vertex);
  }
}

/**
 * Whether the bodies have no point in common after A moves on from `t`, away from the origin, by `nudge`. That settles
 * nearly every contact of a walk, without a look at its sides.
 */
function partsWhenNudged(t: Vec3, nudge: f64): bool {
  if (touching.length === 0) return true;
  const length = t.length();
  if (length === 0) return false;
  offset.setStep(t, t, nudge / length);
  for (let index: u32 = 0; index < touching.length; index++) {
    const pair = touchingPair(index);
    if (sumAt(0).build(pair.faceA, pair.faceB, offset, -nudge / 8) >= -nudge / 8) return false;
  }
  spend(f64(touching.length) / 32);
  movedAToB.position().setSum(aToB.position(), offset);
  return !findContainedPoint(vertex, movedAToB);
}

/** Raises `overlapRadius` by what the contacts of solids show. Returns whether it rose. */
function measureFlush(t: Vec3, ample: f64): bool {
  clearFlush(overlapRadius, ample);
  for (let index: u32 = 0; index < touching.length && !thickEnough(); index++) {
    const pair = touchingPair(index);
    spend(0.125);
    if (pair.areSheets() || !tryContact(pair.faceA, pair.faceB, t)) continue;
    blame(pair, t, flushDepth);
    sharedPoint.copy(flushPoint);
  }
  return sumCount > 0;
}

/** The same for the contacts of open surfaces, by paths that keep `berth` (a share of a face) from open edges. */
function measureThreading(t: Vec3, ample: f64, berth: f64): bool {
  const before = overlapRadius;
  // Either body may be the one with room for paths that go well clear of the other.
  for (let pass = 0; pass < 2 && overlapRadius <= ample; pass++) {
    clearSheets(touching.length, pass === 1, berth);
    for (let index: u32 = 0; index < touching.length && overlapRadius <= ample; index++) {
      const pair = touchingPair(index);
      const radius = pair.areSheets() ? sheetCrossing(pair.faceA, pair.faceB, t) : 0;
      if (radius > overlapRadius) blame(pair, t, radius);
    }
  }
  return overlapRadius > before;
}

function isThreaded(t: Vec3, ample: f64): bool {
  // Two layers cancel in a plain count. Taking them as one costs more, so it waits until some are met.
  for (let merges = 0; merges === 0 || (merges === 1 && metLayers); merges++) {
    setMergesLayers(merges === 1);
    // One path that brushes an open edge would spoil the radius of all that it joins, so such paths come last.
    if (measureThreading(t, ample, 1.0 / 64) || measureThreading(t, ample, 0)) return true;
  }
  return false;
}

function blame(pair: FacePair, t: Vec3, radius: f64): void {
  overlapRadius = radius;
  sumCount = 1;
  sumAt(0).build(pair.faceA, pair.faceB, t, -Infinity);
}

/**
 * Looks for an overlap thicker than `thinnest` with A moved by `t`. Stops at `most` sums that hold `t`; where there
 * are none, at an `overlapRadius` above `ample`.
 */
export function examine(t: Vec3, thinnest: f64, most: i32, ample: f64 = 0): Finding {
  if (hasBody()) return examineBody(t, thinnest, most);
  gatherSums(t, thinnest, most);
  if (sumCount > 0) return Finding.Crossing;
  const enough = max(thinnest, ample);
  overlapRadius = thinnest;
  measureContainment(t, enough, true);
  measureContainment(t, enough, false);
  if (overlapRadius === thinnest && partsWhenNudged(t, thinnest)) return Finding.Free;
  // A shell whose vertex is not deep touches the other body there, and is judged by its contacts.
  if (measureFlush(t, enough)) return Finding.Flush;
  if (overlapRadius > thinnest) return Finding.Contained;
  return bothHaveSurfaces() && isThreaded(t, enough) ? Finding.Threaded : Finding.Free;
}

/** After a finding of Contained, makes the one sum that of the two faces nearest to `sharedPoint`. */
export function blameNearestFaces(t: Vec3): void {
  offset.setDifference(sharedPoint, t);
  clearanceOf(true, offset, Infinity, 0);
  const faceA = nearestFace;
  clearanceOf(false, sharedPoint, Infinity, 0);
  sumCount = 1;
  sumAt(0).faceA = faceA;
  sumAt(0).faceB = nearestFace;
  rebuild(sumAt(0), t, -Infinity);
}

/** Works out the sum of the faces that `sum` names, as seen from `t`. Returns the depth of `t`, as `Sum.build`. */
export function rebuild(sum: Sum, t: Vec3, floor: f64): f64 {
  return hasBody() ? touchBodySum(sum, sum.faceB, t) : sum.build(sum.faceA, sum.faceB, t, floor);
}
