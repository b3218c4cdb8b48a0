// Whether the bodies overlap with A at a given translation, and the evidence if they do.
import { Face } from "@unclash/bvh-build/assembly/tree";
import { TRANSFORM_BYTES, transformAt } from "@unclash/math/assembly/transform";
import { Vec3, vec3At } from "@unclash/math/assembly/vec3";
import { containedVertex, nextContainedShell } from "@unclash/simd-traverse/assembly/containment";
import { aToB, centreOffset } from "@unclash/simd-traverse/assembly/pair";
import { faceOfA, faceOfB, nextFaces, startWalk } from "@unclash/simd-traverse/assembly/walk";
import { LIST_BYTES, List } from "@unclash/wasm/assembly/list";
import { depthIn } from "./bodies";
import { flushOverlap, flushPoint } from "./flush";
import { epsilon, spend } from "./search";
import { clearSheets, sheetCrossing } from "./sheets";
import { SUM_BYTES, Sum } from "./sum";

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

export const MAX_SUMS = 32;
const sums = memory.data(SUM_BYTES * (MAX_SUMS + 1), 8);
export let sumCount = 0;

/** The bodies overlap at every translation within this distance of the one examined. */
export let overlapRadius: f64 = 0;
/** A point of both bodies, in B's coordinates with A translated. */
export const sharedPoint = vec3At(memory.data(24, 8));

/** Pairs of faces that may be within epsilon of each other. */
const touching = changetype<List>(memory.data(LIST_BYTES, 4));
const offset = vec3At(memory.data(24, 8));
const movedAToB = transformAt(memory.data(TRANSFORM_BYTES, 8));

/** @inline */
export function sumAt(index: i32): Sum {
  return changetype<Sum>(sums + SUM_BYTES * index);
}

function gatherSums(t: Vec3, thinnest: f64, most: i32): void {
  offset.setSum(centreOffset, t);
  startWalk(offset, epsilon);
  sumCount = 0;
  touching.length = 0;
  let pairs = 0;
  while (sumCount < most && nextFaces()) {
    pairs++;
    const depth = sumAt(sumCount).build(faceOfA, faceOfB, t, sumCount > 0 ? thinnest : -epsilon);
    if (depth > thinnest) sumCount++;
    else if (depth >= -epsilon && sumCount === 0) {
      const pair = touching.push(8);
      store<Face>(pair, faceOfA);
      store<Face>(pair, faceOfB, 4);
    }
  }
  spend(1 + f64(pairs) / 32);
}

function findContainment(t: Vec3, thinnest: f64, innerIsA: bool): bool {
  movedAToB.copy(aToB);
  movedAToB.position().setSum(aToB.position(), t);
  let shell = nextContainedShell(movedAToB, innerIsA, 0);
  for (; shell >= 0; shell = nextContainedShell(movedAToB, innerIsA, shell + 1)) {
    if (innerIsA) sharedPoint.copy(containedVertex);
    else movedAToB.apply(sharedPoint, containedVertex);
    offset.setDifference(sharedPoint, t);
    // A vertex that is not deep is a contact, and the shell is judged with the other contacts.
    overlapRadius = depthIn(!innerIsA, innerIsA ? sharedPoint : offset);
    if (overlapRadius > thinnest) return true;
  }
  return false;
}

function examineContacts(t: Vec3, thinnest: f64): Finding {
  let sheetsCleared = false;
  for (let index: u32 = 0; index < touching.length; index++) {
    const faceA = load<Face>(touching.at(index, 8));
    const faceB = load<Face>(touching.at(index, 8), 4);
    const sheets = faceA.side() === 0 && faceB.side() === 0;
    if (sheets && !sheetsCleared) clearSheets(touching.length);
    sheetsCleared = sheetsCleared || sheets;
    overlapRadius = sheets ? sheetCrossing(faceA, faceB, t) : flushOverlap(faceA, faceB, t, thinnest);
    spend(0.125);
    if (overlapRadius > thinnest) {
      sharedPoint.copy(flushPoint);
      sumAt(sumCount++).build(faceA, faceB, t, -Infinity);
      return sheets ? Finding.Threaded : Finding.Flush;
    }
  }
  return Finding.Free;
}

/** Looks for an overlap thicker than `thinnest` with A moved by `t`, and stops at `most` sums that hold `t`. */
export function examine(t: Vec3, thinnest: f64, most: i32): Finding {
  gatherSums(t, thinnest, most);
  if (sumCount > 0) return Finding.Crossing;
  if (findContainment(t, thinnest, true) || findContainment(t, thinnest, false)) return Finding.Contained;
  return examineContacts(t, thinnest);
}
