// The traversals that exist to be compared: plain depth-first walks that yield the pairs of faces whose DOPs meet.
// The functions that take a method, a degree and k are templates: each call with constants is compiled on its own.
// `Nodes` is the class in opening.ts for that degree.
import { Face, isLeaf, linkOf, MAX_DEPTH } from "@unclash/bvh-build/assembly/tree";
import { shift, testedAxes } from "./alignment";
import { descent, OPEN_A, OPEN_B } from "./descent";
import { entryBytes } from "./opening";
import { aToB, centreOffset, treeA, treeB } from "./pair";

/** The first two methods are for degree 2, and the others for degrees 4 and 16. */
export const SCALAR = 0;
export const ONE_VS_ONE = 1;
export const ONE_VS_MANY = 2;
export const MANY_VS_MANY = 3;

/** A step down leaves at most 15 more entries behind, and there are at most 2 * MAX_DEPTH steps. */
const stack = memory.data(8 * 16 * 2 * MAX_DEPTH, 8);
/** Sixteen against sixteen leave up to 255 entries for a step down in both trees: too much for static memory. */
export const LARGE_STACK_BYTES = 8 * 256 * (MAX_DEPTH + 1);
let largeStack: usize = 0;
let stackTop: usize = 0;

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
export function startWalkBy<Nodes>(method: i32, degree: i32, k: i32): void {
  shift(testedAxes(k), centreOffset, 0);
  const bottom = stackOf(method, degree);
  stackTop = changetype<Nodes>(0).pushRoots(method !== SCALAR, k, bottom, treeA.rootSlot(), treeB.rootSlot());
}

/** Sets `faceOfA` and `faceOfB` to the next pair, or returns false when the walk is over. @inline */
export function nextFacesBy<Nodes>(method: i32, degree: i32, k: i32): bool {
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
      faceOfA = a.leaf(linkA);
      faceOfB = b.leaf(linkB);
      stackTop = top;
      return true;
    }
    if (linkA === 0 || linkB === 0) continue;
    const step = descent(degree, k, method === MANY_VS_MANY, slotA, slotB, scale);
    if (step === OPEN_A) top = nodes.open(simd, k, top, true, a.node(linkA), false, slotB);
    else if (step === OPEN_B || method !== MANY_VS_MANY)
      top = nodes.open(simd, k, top, false, slotA, true, b.node(linkB));
    else top = nodes.open(simd, k, top, true, a.node(linkA), true, b.node(linkB));
  }
  stackTop = top;
  return false;
}
