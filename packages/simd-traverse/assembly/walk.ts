// Walks two trees together and yields the pairs of faces whose DOPs meet, one for each call of `nextFaces`.
// The functions that take a method, a degree and k are templates: each call with constants is compiled on its own.
// `Nodes` is the class in opening.ts for that degree.
import { Face, isLeaf, linkOf, MAX_DEPTH, STANDARD_DEGREE, STANDARD_K, sizeOf } from "@unclash/bvh-build/assembly/tree";
import { Vec3 } from "@unclash/math/assembly/vec3";
import { align, shift } from "./alignment";
import { descent, OPEN_A, OPEN_B } from "./descent";
import { resetFaceTest, slotsMetByFace } from "./face-test";
import { entryBytes, NodesOfFour, testedAxes } from "./opening";
import { aToB, treeA, treeB } from "./pair";

/** The first two methods are for degree 2, and the others for degrees 4 and 16. */
export const SCALAR = 0;
export const ONE_VS_ONE = 1;
export const ONE_VS_MANY = 2;
export const MANY_VS_MANY = 3;

/** A face this many times the size of a slot is worth preparing for a test of its own. */
const LARGE_FACE: f32 = 0.75;

/** A step down leaves at most 15 more entries behind, and there are at most 2 * MAX_DEPTH steps. */
const stack = memory.data(8 * 16 * 2 * MAX_DEPTH, 8);
/** Sixteen against sixteen leave up to 255 entries for a step down in both trees: too much for static memory. */
export const LARGE_STACK_BYTES = 8 * 256 * (MAX_DEPTH + 1);
let largeStack: usize = 0;
let stackTop: usize = 0;
const onePair = memory.data(8, 8);

export let faceOfA = changetype<Face>(0);
export let faceOfB = changetype<Face>(0);

export function setLargeStack(address: usize): void {
  largeStack = address;
}

/** @inline */
function stackOf(method: i32, degree: i32): usize {
  return method === MANY_VS_MANY && degree === 16 ? largeStack : stack;
}

/** @inline */
export function startWalkBy<Nodes>(method: i32, degree: i32, k: i32, offset: Vec3, margin: f64): void {
  shift(testedAxes(k), offset, margin);
  const bottom = stackOf(method, degree);
  stackTop = changetype<Nodes>(0).pushRoots(method !== SCALAR, k, bottom, treeA.rootSlot(), treeB.rootSlot());
}

/** Pushes a face's slot with each slot of a node in the other tree that it may meet. @inline */
function openForFace(from: usize, ofA: bool, slot: usize, face: Face, node: usize): usize {
  const own: usize = ofA ? 0 : 4;
  let top = from;
  for (let hits = slotsMetByFace(face, ofA, node); hits !== 0; hits &= hits - 1) {
    store<usize>(top + own, slot);
    store<usize>(top + (own ^ 4), node + 4 * ctz(hits));
    top += 8;
  }
  return top;
}

/**
 * Writes pairs of faces from `out` on, until `end` or the end of the walk, and returns where they stop. `facesAlone`
 * tests large faces by their own planes rather than by their DOPs, in standard trees only.
 * @inline
 */
function collectFacesBy<Nodes>(method: i32, degree: i32, k: i32, facesAlone: bool, out: usize, end: usize): usize {
  let next = out;
  const nodes = changetype<Nodes>(0);
  const simd = method !== SCALAR;
  const scale = f32(aToB.scale);
  const a = treeA;
  const b = treeB;
  const bottom = stackOf(method, degree);
  let top = stackTop;
  while (top !== bottom) {
    top -= entryBytes(degree);
    const slotA = load<usize>(top);
    const slotB = load<usize>(top, 4);
    const linkA = linkOf(slotA, degree, k);
    const linkB = linkOf(slotB, degree, k);
    if (isLeaf(linkA & linkB)) {
      store<Face>(next, a.leaf(linkA));
      store<Face>(next, b.leaf(linkB), 4);
      next += 8;
      if (next === end) break;
      continue;
    }
    if (linkA === 0 || linkB === 0) continue;
    if (facesAlone && isLeaf(linkA | linkB)) {
      const sizeA = scale * sizeOf(slotA, degree, k);
      const sizeB = sizeOf(slotB, degree, k);
      if (isLeaf(linkA) ? sizeA > LARGE_FACE * sizeB : sizeB > LARGE_FACE * sizeA) {
        const ofA = isLeaf(linkA);
        top = openForFace(
          top,
          ofA,
          ofA ? slotA : slotB,
          ofA ? a.leaf(linkA) : b.leaf(linkB),
          ofA ? b.node(linkB) : a.node(linkA),
        );
        continue;
      }
    }
    const step = descent(degree, k, method === MANY_VS_MANY, slotA, slotB, scale);
    if (step === OPEN_A) top = nodes.open(simd, k, top, true, a.node(linkA), false, slotB);
    else if (step === OPEN_B || method !== MANY_VS_MANY)
      top = nodes.open(simd, k, top, false, slotA, true, b.node(linkB));
    else top = nodes.open(simd, k, top, true, a.node(linkA), true, b.node(linkB));
  }
  stackTop = top;
  return next;
}

/** @inline */
function takeFaces(stop: usize): bool {
  faceOfA = load<Face>(onePair);
  faceOfB = load<Face>(onePair, 4);
  return stop !== onePair;
}

/** @inline */
export function nextFacesBy<Nodes>(method: i32, degree: i32, k: i32): bool {
  return takeFaces(collectFacesBy<Nodes>(method, degree, k, false, onePair, onePair + 8));
}

/** Call once for each pair of standard trees, before its first walk. */
export function alignPair(): void {
  align(STANDARD_DEGREE, STANDARD_K, testedAxes(STANDARD_K));
}

/** Starts a walk with A's centre at `offset` from B's. It yields every pair of faces within `margin` of each other. */
export function startWalk(offset: Vec3, margin: f64): void {
  resetFaceTest(offset, margin);
  startWalkBy<NodesOfFour>(MANY_VS_MANY, STANDARD_DEGREE, STANDARD_K, offset, margin);
}

/** Sets `faceOfA` and `faceOfB` to the next pair, or returns false when the walk is over. */
export function nextFaces(): bool {
  return takeFaces(collectFaces(onePair, onePair + 8));
}

/** Writes a face of A and a face of B for each of the next pairs, up to `end`. Returns where they stop. */
export function collectFaces(out: usize, end: usize): usize {
  return collectFacesBy<NodesOfFour>(MANY_VS_MANY, STANDARD_DEGREE, STANDARD_K, true, out, end);
}
