// Cuts the sweep into legs that are nearly straight, and walks the two trees on each, earliest pair of slots first.
import { isLeaf, linkOf, MAX_DEPTH, STANDARD_DEGREE, STANDARD_K, sizeOf } from "@unclash/bvh-build/assembly/tree";
import { descent, OPEN_A } from "@unclash/simd-traverse/assembly/descent";
import { advance, impact, limits } from "./advance";
import { addFence, fenceCount, isFencedOff, renewFences } from "./fences";
import { moverA, moverB, sag, turnRate } from "./passage";
import {
  aimAxes,
  chord,
  findWindows,
  legEnd,
  legStart,
  middle,
  narrowByPieceOfA,
  narrowByPieceOfB,
  setLeg,
  slack,
  windows,
} from "./windows";

/** In radians. A slot swells by half of this, times its radius. */
const MAX_TURN: f64 = 0.25;
/** In radii of the two bodies together. A longer leg would blur float32. */
const MAX_CHORD: f64 = 16;
const SHORTEST_LEG: f64 = 1e-14;
/** A fence is first tried after this many pairs of pieces, then after twice as many, and so on. */
const PAIRS_BEFORE_FENCE: u32 = 128;
/** Testing this many faces against a fence costs about as much as one pair. */
const FACES_FOR_A_PAIR: f64 = 16;
const CANDIDATE_BYTES = 16;

@unmanaged
class Candidate {
  slotA: usize;
  slotB: usize;
  opens: f32;
  closes: f32;
}

const stack = memory.data(CANDIDATE_BYTES * STANDARD_DEGREE * 2 * MAX_DEPTH, 16);

/** Pushes the pairs whose bits are set, with the earliest on top. Returns the new top. @inline */
function push(base: usize, open: i32, manyA: bool, slotsA: usize, slotsB: usize): usize {
  let top = base;
  for (let rest = open; rest !== 0; rest &= rest - 1) {
    const lane = usize(4 * ctz(rest));
    const opens = load<f32>(windows + lane);
    let at = top;
    for (; at !== base && changetype<Candidate>(at - CANDIDATE_BYTES).opens < opens; at -= CANDIDATE_BYTES) {
      v128.store(at, v128.load(at - CANDIDATE_BYTES));
    }
    const candidate = changetype<Candidate>(at);
    candidate.slotA = manyA ? slotsA + lane : slotsA;
    candidate.slotB = manyA ? slotsB : slotsB + lane;
    candidate.opens = opens;
    candidate.closes = load<f32>(windows + lane, 16);
    top += CANDIDATE_BYTES;
  }
  return top;
}

/** @inline */
function timeAt(inWindow: f32): f64 {
  return inWindow >= 0.5 ? legEnd.time : legStart.time + (f64(inWindow) + 0.5) * (legEnd.time - legStart.time);
}

function pushRoots(): usize {
  const rootA = moverA.tree.rootSlot();
  const rootB = moverB.tree.rootSlot();
  return push(stack, findWindows(true, rootA, rootB, -0.5, 0.5) & 1, true, rootA, rootB);
}

/** A slot much larger than its partner is mostly out of A's way, and not worth testing whole. @inline */
function isComparable(slotA: usize, slotB: usize): bool {
  return sizeOf(slotB, STANDARD_DEGREE, STANDARD_K) <= 2 * legStart.scale * sizeOf(slotA, STANDARD_DEGREE, STANDARD_K);
}

function walkLeg(): void {
  aimAxes();
  renewFences();
  let pairs: u32 = 0;
  let top = pushRoots();
  while (top !== stack && !impact.undecided) {
    top -= CANDIDATE_BYTES;
    const candidate = changetype<Candidate>(top);
    if (timeAt(candidate.opens) >= impact.time) continue;
    const slotA = candidate.slotA;
    const slotB = candidate.slotB;
    const linkA = linkOf(slotA, STANDARD_DEGREE, STANDARD_K);
    const linkB = linkOf(slotB, STANDARD_DEGREE, STANDARD_K);
    if (fenceCount > 0 && (isLeaf(linkB) || isComparable(slotA, slotB)) && isFencedOff(linkB)) continue;
    if (isLeaf(linkA)) moverA.select(linkA);
    if (isLeaf(linkB)) moverB.select(linkB);
    if (isLeaf(linkA & linkB)) {
      if ((limits.pairs & (moverA.isOnSolid() || moverB.isOnSolid() ? 1 : 2)) === 0) continue;
      advance(timeAt(candidate.opens), min(impact.time, timeAt(candidate.closes)));
      // A new fence saves most near the roots, so the walk starts again.
      const isDue = ++pairs >= PAIRS_BEFORE_FENCE && popcnt(pairs) === 1;
      if (isDue && addFence(FACES_FOR_A_PAIR * pairs)) top = pushRoots();
    } else if (descent(STANDARD_DEGREE, STANDARD_K, false, slotA, slotB, f32(legStart.scale)) === OPEN_A) {
      const node = moverA.tree.node(linkA);
      let open = findWindows(true, node, slotB, candidate.opens, candidate.closes);
      if (open !== 0 && isLeaf(linkB)) open &= narrowByPieceOfB(node);
      top = push(top, open, true, node, slotB);
    } else {
      const node = moverB.tree.node(linkB);
      let open = findWindows(false, slotA, node, candidate.opens, candidate.closes);
      if (open !== 0 && isLeaf(linkA)) open &= narrowByPieceOfA(node);
      top = push(top, open, false, slotA, node);
    }
  }
}

/** How close the chord of A's centre comes to B's centre. */
function closestApproach(): f64 {
  const along = max(-0.5, min(0.5, -middle.dot(chord) / (chord.lengthSquared() + f64.MIN_NORMAL_VALUE)));
  const x = middle.x + along * chord.x;
  const y = middle.y + along * chord.y;
  const z = middle.z + along * chord.z;
  return sqrt(x * x + y * y + z * z);
}

/** Records in `impact` the first contact between two times, if there is none before. */
export function searchBetween(start: f64, end: f64): void {
  if (impact.time <= start || impact.undecided) return;
  setLeg(start, end);
  const radiusA = moverA.tree.radius * legStart.scale;
  const radiusB = moverB.tree.radius;
  const stray = sag(legStart, legEnd);
  if (closestApproach() > radiusA + radiusB + stray + slack) return;

  // Sag that is small beside the faces lets few more pairs through.
  const grain = max(radiusA / sqrt(f64(moverA.tree.faceCount)), radiusB / sqrt(f64(moverB.tree.faceCount)));
  const isStraight = stray <= 0.25 * grain + slack && turnRate * (end - start) <= MAX_TURN;
  if ((isStraight && chord.length() <= MAX_CHORD * (radiusA + radiusB) + slack) || end - start < SHORTEST_LEG)
    walkLeg();
  else {
    searchBetween(start, 0.5 * (start + end));
    searchBetween(0.5 * (start + end), end);
  }
}
