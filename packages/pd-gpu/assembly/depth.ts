// The depth kernel. Every entry point first reads the two placements at `placementsAddress()`, so other queries may
// run between two calls for one search. Arguments and results are in the world, and move the caller's first body.
import { Vec3, vec3At } from "@unclash/math/assembly/vec3";
import {
  boundsApart,
  bToWorld,
  centreOffset,
  placements,
  radiusOfA,
  swapped,
  treeB,
} from "@unclash/simd-traverse/assembly/pair";
import { examine, Finding, MAX_SUMS } from "./examine";
import { ALONG_DIRECTION, ANYWHERE } from "./freedom";
import { settle } from "./minimum";
import { probe, probeRadius, proveNextCell, startProof } from "./proof";
import { Queue } from "./queue";
import { firstExit } from "./rays";
import { restingBodiesIntersect } from "./resting";
import { BodySide, enterSearch, epsilon, offer, outOfBudget, SEARCH_BYTES, Search, search } from "./search";
import { addLikelyRays, addRay, addSpreadRays, clearRays, offerBoundsExit, shootRays } from "./volley";

/** Mirrored by `STATUSES` in src/search.ts. */
enum Status {
  Apart = 0,
  Touching = 1,
  Proven = 2,
  Local = 3,
  Budget = 4,
  Running = 5,
}

/** The work after which a proof that is still running gets its first wide volley, and the most which that may take. */
const FIRST_VOLLEY_AT: f64 = 8000;
/** A local search distrusts a minimum if the last move, or another, is less than this share of it. */
const LEAP: f64 = 0.5;
const LEAP_STEPS: f64 = 5000;
/** A search keeps this much for the next one. */
const KEPT_BYTES: f64 = 1e6;

const origin = changetype<Vec3>(memory.data(24, 8));
const direction = changetype<Vec3>(memory.data(24, 8));
const found = changetype<Vec3>(memory.data(24, 8));
/** The translation, its length, the lower bound and the work done. */
const results = memory.data(48, 8);

export function placementsAddress(): usize {
  return placements;
}

export function resultsAddress(): usize {
  return results;
}

export function searchBytes(): u32 {
  return SEARCH_BYTES;
}

/** @inline */
function cells(): Queue {
  return changetype<Queue>(search.queue());
}

function directionFromWorld(out: Vec3, x: f64, y: f64, z: f64): void {
  out.set(x, y, z);
  bToWorld().unrotate(out, out);
  out.setScaled(out, swapped ? -1 : 1);
  out.normalize();
}

function report(status: Status): Status {
  const scale = bToWorld().scale;
  const translation = vec3At(results);
  bToWorld().rotate(translation, search.best());
  translation.setScaled(translation, swapped ? -scale : scale);
  store<f64>(results, search.upper * scale, 24);
  store<f64>(results, min(search.lower, search.upper) * scale, 32);
  store<f64>(results, search.work, 40);
  return status;
}

/** Makes the block at `address` a new search for two bodies. Reads no placements. */
export function reset(
  address: usize,
  first: usize,
  second: usize,
  bodySide: BodySide,
  budget: f64,
  deadline: f64,
): void {
  const fresh = changetype<Search>(address);
  memory.fill(address, 0, changetype<usize>(fresh.balls(true)) - address);
  fresh.first = first;
  fresh.second = second;
  fresh.bodySide = bodySide;
  fresh.freedom = ANYWHERE;
  fresh.budget = budget;
  fresh.deadline = deadline;
  fresh.nextVolleyAt = FIRST_VOLLEY_AT;
  fresh.balls(true).length = 0;
  fresh.balls(false).length = 0;
  fresh.couples().length = 0;
  changetype<Queue>(fresh.queue()).clear();
}

/** Allows only moves along a unit vector (`freedom` 1) or at right angles to it (2). Call before `begin`. */
export function constrain(address: usize, freedom: i32, x: f64, y: f64, z: f64): void {
  enterSearch(address);
  search.freedom = freedom;
  directionFromWorld(search.axis(), x, y, z);
}

/** From now on, sums are also made from these convex pieces. A convex body has none. Reads no placements. */
export function usePieces(address: usize, first: usize, second: usize): void {
  changetype<Search>(address).firstPieces = first;
  changetype<Search>(address).secondPieces = second;
}

/** Decides whether the bodies overlap. If they do, the search is left running, with bounds that hold. */
export function begin(address: usize, gap: f64, local: bool): Status {
  enterSearch(address);
  search.local = local;
  // A hair more than was asked for, so that the promise survives the rounding of the results.
  search.share = min(1, 1 - gap + 4 * f64.EPSILON);
  if (boundsApart(0)) return report(Status.Apart);
  if (examine(origin, epsilon, 1) === Finding.Free) {
    return report(restingBodiesIntersect() ? Status.Touching : Status.Apart);
  }
  search.upper = Infinity;
  offerBoundsExit();
  return report(Status.Running);
}

/** Looks for a first good move with a few rays; with `widely`, also in directions that the contact does not suggest. */
export function explore(address: usize, widely: bool): Status {
  enterSearch(address);
  if (!search.walked) {
    clearRays();
    addLikelyRays(examine(origin, epsilon, MAX_SUMS, 1e4 * epsilon));
    shootRays(1, 0.5, 1);
  }
  if (widely) {
    clearRays();
    addSpreadRays(12, 0, 0.8 * search.upper);
    shootRays(2, 1, 1);
  }
  return report(Status.Running);
}

/** Follows a ray from `length` on, by jumps of at least `growth` times its length, and walks from where it is free. */
export function propose(address: usize, x: f64, y: f64, z: f64, length: f64, growth: f64): Status {
  enterSearch(address);
  directionFromWorld(direction, x, y, z);
  clearRays();
  const beyondContact = centreOffset.length() + 1.001 * (radiusOfA() + treeB.radius);
  addRay(direction, min(length / bToWorld().scale, beyondContact));
  shootRays(1, growth, search.local ? Infinity : 1.25);
  return report(Status.Running);
}

function settleBest(): void {
  if (!search.walked) settle(search.best(), 0.1 * search.upper);
}

/** Walks along long, flush slivers are so costly that they would starve the proof, so a volley has a budget of its own. */
function shootWideVolley(): void {
  const budget = search.budget;
  const before = search.upper;
  search.budget = min(budget, search.work + FIRST_VOLLEY_AT * f64(u64(1) << min(60, 2 * search.volleys)));
  search.volleys++;
  clearRays();
  addSpreadRays(256, search.volleys, max(search.lower, 0.2 * search.upper));
  shootRays(12, 0.15, 1.5);
  const wasCut = search.work >= search.budget;
  search.budget = budget;
  if (wasCut && search.upper < before) settle(search.best(), 0.1 * search.upper);
  search.nextVolleyAt = 4 * search.work;
}

/** Goes on with the proof for about `steps` of work. */
export function prove(address: usize, steps: f64): Status {
  enterSearch(address);
  return continueProof(steps);
}

/**
 * Ends the search at a local minimum. One that is much longer than the last frame's move, of length `previous`, may
 * have been reached by a ray that missed a narrow fit or went through a thin wall. A short proof then looks for it.
 */
export function stopAtMinimum(address: usize, previous: f64): Status {
  enterSearch(address);
  settleBest();
  if (LEAP * search.upper * bToWorld().scale > previous) {
    search.share = LEAP;
    continueProof(LEAP_STEPS);
  }
  return report(outOfBudget() ? Status.Budget : Status.Local);
}

function continueProof(steps: f64): Status {
  if (!search.proofStarted) {
    settleBest();
    const halfSide = search.freedom === ALONG_DIRECTION ? search.upper / 2 : search.upper;
    found.setScaled(search.axis(), search.upper - halfSide);
    startProof(cells(), found, halfSide);
    search.proofStarted = true;
    search.nextVolleyAt += search.work;
  }
  const pause = search.work + steps;
  while (true) {
    const reach = search.share * search.upper;
    search.lower = max(search.lower, min(reach, cells().nearest()));
    // A walk that the budget cut short may not have reached its minimum, which "proven" promises.
    if (outOfBudget()) return report(Status.Budget);
    if (search.lower >= reach) return report(Status.Proven);
    if (search.work >= pause) return report(Status.Running);
    if (search.work >= search.nextVolleyAt) shootWideVolley();
    else if (proveNextCell(cells(), reach)) {
      found.copy(probe);
      settle(found, 0.5 * probeRadius + epsilon);
      // Near epsilon, the exact minimum can be longer than a move that the tolerance already allows.
      if (found.length() < search.share * search.upper) offer(found, true);
    }
  }
}

/** The first free point of a ray, or NaN if a budget of its own does not reach it. */
export function exitAlong(address: usize, x: f64, y: f64, z: f64): f64 {
  enterSearch(address);
  search.work = 0;
  directionFromWorld(direction, x, y, z);
  return firstExit(direction, 0, Infinity) * bToWorld().scale;
}

/** Frees what a search holds; with `keepSmall`, only if that is much. */
export function release(address: usize, keepSmall: bool): void {
  const ended = changetype<Search>(address);
  const queue = changetype<Queue>(ended.queue());
  if (keepSmall && queue.reservedBytes() <= KEPT_BYTES) return;
  queue.release();
  ended.balls(true).release();
  ended.balls(false).release();
  ended.couples().release();
}
