// Lists all intersecting faces of two standard trees. Their order is free, so the walk goes in rounds: it sorts some
// waiting pairs of slots by their step, and then takes all steps of one kind together. The steps of a round do not
// wait for each other, so their loads overlap and their branches are predicted.
import { Face, isLeaf, LEAF_BIT, MAX_DEPTH, Tree } from "@unclash/bvh-build/assembly/tree";
import { OPEN_A, OPEN_B, OPEN_BOTH } from "./descent";
import { BATCH, testBatch } from "./face-batch";
import { slotsMetByFace, useFace } from "./face-test";
import { forgetReaches, testKept } from "./kept-reaches";
import { aToB, treeA, treeB } from "./pair";
import {
  EMPTY_SLOT,
  FACE_OF_A,
  FACE_OF_B,
  link,
  MOST_WAITING,
  pushEntries,
  rootPair,
  stepFor,
  TWO_FACES,
} from "./step";

/** For `stepFor`. With A's reaches kept, a test of its own only pays for a face of twice the size of the node. */
// biome-ignore format: a table
const STEPS = memory.data<i32>([
  OPEN_B,    OPEN_B,    OPEN_B,    OPEN_BOTH, OPEN_BOTH, OPEN_A,    OPEN_A,    OPEN_A,
  OPEN_B,    OPEN_B,    OPEN_B,    OPEN_B,    OPEN_B,    FACE_OF_A, FACE_OF_A, FACE_OF_A,
  FACE_OF_B, FACE_OF_B, FACE_OF_B, OPEN_A,    OPEN_A,    OPEN_A,    OPEN_A,    OPEN_A,
  TWO_FACES, TWO_FACES, TWO_FACES, TWO_FACES, TWO_FACES, TWO_FACES, TWO_FACES, TWO_FACES,
]);

/** How many pairs a round takes, while no more than CROWDED are waiting. Beyond that it takes one. */
const ROUND = 64;
const CROWDED = 1024;
/** With fewer pairs of nodes than this, too few misses would overlap to pay for reading ahead. */
const WORTH_FETCHING = 8;
const stack = memory.data(8 * (CROWDED + 16 * ROUND + MOST_WAITING + 4), 8);

/** For each step, the pairs that wait for it: a node or face on each side that it looks into, and else a slot. */
const QUEUE_BYTES = 8 * (ROUND + BATCH);
const queues = memory.data(QUEUE_BYTES * (EMPTY_SLOT + 1), 8);
const queueEnds = memory.data(4 * (EMPTY_SLOT + 1), 4);

/** The links that one face still has to be tested against. A step down leaves at most three behind. */
const links = memory.data(4 * (3 * MAX_DEPTH + 4), 4);
const touched = memory.data(4, 4);

/** @inline */
function queueOf(step: i32): usize {
  return queues + QUEUE_BYTES * step;
}

/** @inline */
function endOf(step: i32): usize {
  return load<usize>(4 * step, queueEnds);
}

/** @inline */
function setEnd(step: i32, end: usize): void {
  store<usize>(4 * step, end, queueEnds);
}

/** @inline */
function sortIntoQueues(from: usize, end: usize): void {
  const scale = f32(aToB.scale);
  const a = treeA;
  const b = treeB;
  for (let at = from; at !== end; at += 8) {
    const slotA = load<usize>(at);
    const slotB = load<usize>(at, 4);
    const linkA = link(slotA);
    const linkB = link(slotB);
    const step = stepFor(STEPS, slotA, linkA, slotB, linkB, scale);
    const place = endOf(step);
    store<usize>(place, select(slotA, a.node(linkA & ~LEAF_BIT), step === OPEN_B));
    store<usize>(place, select(slotB, b.node(linkB & ~LEAF_BIT), step === OPEN_A), 4);
    setEnd(step, place + 8);
  }
}

/** WebAssembly has no prefetch, so this reads a word from each cache line that a test of two nodes needs. @inline */
function fetchNodes(): void {
  let words = 0;
  for (let at = queueOf(OPEN_BOTH), end = endOf(OPEN_BOTH); at !== end; at += 8) {
    const a = load<usize>(at);
    const b = load<usize>(at, 4);
    words |= load<i32>(a) | load<i32>(a, 64) | load<i32>(a, 128) | load<i32>(a, 192);
    words |= load<i32>(a, 256) | load<i32>(a, 320) | load<i32>(a, 384);
    words |= load<i32>(b) | load<i32>(b, 64) | load<i32>(b, 128) | load<i32>(b, 192) | load<i32>(b, 384);
  }
  store<i32>(touched, words);
}

/** Returns the new top of the stack. @inline */
function openQueued(from: usize, opening: i32): usize {
  let top = from;
  for (let at = queueOf(opening), end = endOf(opening); at !== end; at += 8) {
    const hits = testKept(opening !== OPEN_B, load<usize>(at), opening !== OPEN_A, load<usize>(at, 4));
    top = pushEntries(top, opening, load<u64>(at), hits, 0);
  }
  setEnd(opening, queueOf(opening));
  return top;
}

/** Leaves fewer than BATCH pairs of faces in their queue, which ends at `end`, and returns its new end. @inline */
function testFullBatches(end: usize): usize {
  let left = end;
  for (; left >= queueOf(TWO_FACES) + 8 * BATCH; left -= 8 * BATCH) testBatch(left - 8 * BATCH, BATCH);
  return left;
}

/** Takes each large face of one tree through the whole subtree of the other that it is queued with. */
function walkFaces(step: i32): void {
  const ofA = step === FACE_OF_A;
  const other: Tree = ofA ? treeB : treeA;
  const own: usize = ofA ? 0 : 4;
  let found = endOf(TWO_FACES);
  for (let at = queueOf(step), end = endOf(step); at !== end; at += 8) {
    const face = load<Face>(at + own);
    useFace(face, ofA);
    store<u32>(links, load<usize>(at + (own ^ 4)) - other.node(0));
    for (let top = links + 4; top !== links; found = testFullBatches(found)) {
      top -= 4;
      const node = other.node(load<u32>(top));
      for (let hits = slotsMetByFace(node); hits !== 0; hits &= hits - 1) {
        // Written to both places, and kept in one or, if the slot is empty, in neither.
        const below = link(node + 4 * ctz(hits));
        store<u32>(top, below);
        store<Face>(found + own, face);
        store<Face>(found + (own ^ 4), other.leaf(below));
        top += 4 * (u32(below !== 0) - u32(isLeaf(below)));
        found += 8 * u32(isLeaf(below));
      }
    }
  }
  setEnd(TWO_FACES, found);
  setEnd(step, queueOf(step));
}

/** Call after `startWalk`, in place of `nextFaces`. */
export function listIntersections(): void {
  for (let step = 0; step <= EMPTY_SLOT; step++) setEnd(step, queueOf(step));
  forgetReaches();
  store<u64>(stack, rootPair());
  for (let top = stack + 8; top !== stack; ) {
    const end = top;
    top -= top > stack + 8 * CROWDED ? 8 : min<usize>(top - stack, 8 * ROUND);
    sortIntoQueues(top, end);
    if (endOf(OPEN_BOTH) >= queueOf(OPEN_BOTH) + 8 * WORTH_FETCHING) fetchNodes();
    top = openQueued(openQueued(openQueued(top, OPEN_BOTH), OPEN_A), OPEN_B);
    setEnd(EMPTY_SLOT, queueOf(EMPTY_SLOT));
    setEnd(TWO_FACES, testFullBatches(endOf(TWO_FACES)));
    if (endOf(FACE_OF_A) !== queueOf(FACE_OF_A)) walkFaces(FACE_OF_A);
    if (endOf(FACE_OF_B) !== queueOf(FACE_OF_B)) walkFaces(FACE_OF_B);
  }
  const left = i32(endOf(TWO_FACES) - queueOf(TWO_FACES)) / 8;
  if (left > 0) testBatch(queueOf(TWO_FACES), left);
}
