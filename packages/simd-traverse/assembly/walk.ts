// Walks two standard trees together and yields the pairs of faces that may meet, one for each call of `nextFaces`.
// It goes depth first, into the pair that overlaps most, which reaches a crossing in two thirds of the steps.
import { Face, STANDARD_DEGREE, STANDARD_K } from "@unclash/bvh-build/assembly/tree";
import { Vec3 } from "@unclash/math/assembly/vec3";
import { align, shift, testedAxes } from "./alignment";
import { OPEN_A, OPEN_B, OPEN_BOTH } from "./descent";
import { resetFaceTest, slotsMetByFace, useFace } from "./face-test";
import { deepestEntry, testSlots } from "./overlap";
import { aToB, treeA, treeB } from "./pair";
import { FACE_OF_A, FACE_OF_B, link, MOST_WAITING, pairOf, pushEntries, rootPair, stepFor, TWO_FACES } from "./step";

/** For `stepFor`. A face is worth preparing for a test of its own once it is half the size of the node. */
// biome-ignore format: a table
const STEPS = memory.data<i32>([
  OPEN_B,    OPEN_B,    OPEN_B,    OPEN_BOTH, OPEN_BOTH, OPEN_A,    OPEN_A,    OPEN_A,
  OPEN_B,    OPEN_B,    OPEN_B,    FACE_OF_A, FACE_OF_A, FACE_OF_A, FACE_OF_A, FACE_OF_A,
  FACE_OF_B, FACE_OF_B, FACE_OF_B, FACE_OF_B, FACE_OF_B, OPEN_A,    OPEN_A,    OPEN_A,
  TWO_FACES, TWO_FACES, TWO_FACES, TWO_FACES, TWO_FACES, TWO_FACES, TWO_FACES, TWO_FACES,
]);

const stack = memory.data(8 * (MOST_WAITING + 4), 8);
let stackTop: usize = 0;

export let faceOfA = changetype<Face>(0);
export let faceOfB = changetype<Face>(0);

/** Call once for each pair of standard trees, before its first walk. */
export function alignPair(): void {
  align(STANDARD_DEGREE, STANDARD_K, testedAxes(STANDARD_K));
}

/** Starts a walk with A's centre at `offset` from B's. It yields every pair of faces within `margin` of each other. */
export function startWalk(offset: Vec3, margin: f64): void {
  resetFaceTest(offset, margin);
  shift(testedAxes(STANDARD_K), offset, margin);
  store<u64>(stack, rootPair());
  stackTop = stack + 8;
}

function testNodes(nodeA: usize, nodeB: usize): u32 {
  return testSlots(STANDARD_DEGREE, testedAxes(STANDARD_K), false, true, nodeA, true, nodeB);
}

function testNodeOfA(nodeA: usize, slotB: usize): u32 {
  return testSlots(STANDARD_DEGREE, testedAxes(STANDARD_K), false, true, nodeA, false, slotB);
}

function testNodeOfB(slotA: usize, nodeB: usize): u32 {
  return testSlots(STANDARD_DEGREE, testedAxes(STANDARD_K), false, false, slotA, true, nodeB);
}

/** One bit for each entry that overlaps. Takes a node on each side that `opening` opens, and else a slot. @inline */
function testOpened(opening: i32, ofA: usize, ofB: usize): u32 {
  if (opening === OPEN_BOTH) return testNodes(ofA, ofB);
  return opening === OPEN_A ? testNodeOfA(ofA, ofB) : testNodeOfB(ofA, ofB);
}

/** @inline */
function open(top: usize, opening: i32, ofA: usize, ofB: usize): usize {
  const hits = testOpened(opening, ofA, ofB);
  return pushEntries(top, opening, pairOf(ofA, ofB), hits, deepestEntry(opening === OPEN_BOTH) + 1);
}

/** Sets `faceOfA` and `faceOfB` to the next pair, or returns false when the walk is over. */
export function nextFaces(): bool {
  const scale = f32(aToB.scale);
  let top = stackTop;
  while (top !== stack) {
    top -= 8;
    const slotA = load<usize>(top);
    const slotB = load<usize>(top, 4);
    const linkA = link(slotA);
    const linkB = link(slotB);
    const nodeA = treeA.node(linkA);
    const nodeB = treeB.node(linkB);
    const step = stepFor(STEPS, slotA, linkA, slotB, linkB, scale);
    if (step === OPEN_BOTH) top = open(top, OPEN_BOTH, nodeA, nodeB);
    else if (step === TWO_FACES) {
      faceOfA = treeA.leaf(linkA);
      faceOfB = treeB.leaf(linkB);
      stackTop = top;
      return true;
    } else if (step === FACE_OF_A) {
      useFace(treeA.leaf(linkA), true);
      top = pushEntries(top, OPEN_B, pairOf(slotA, nodeB), slotsMetByFace(nodeB), 0);
    } else if (step === FACE_OF_B) {
      useFace(treeB.leaf(linkB), false);
      top = pushEntries(top, OPEN_A, pairOf(nodeA, slotB), slotsMetByFace(nodeA), 0);
    } else if (step === OPEN_A) top = open(top, OPEN_A, nodeA, slotB);
    else if (step === OPEN_B) top = open(top, OPEN_B, slotA, nodeB);
  }
  stackTop = top;
  return false;
}
