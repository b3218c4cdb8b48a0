// The depth kernel. Every entry point first reads the two placements at `placementsAddress()`, so other queries may
// run between two calls for one search. Arguments and results are in the world, and move the caller's first body.
import { Vec3, vec3At } from "@unclash/math/assembly/vec3";
import { pairIntersects } from "@unclash/simd-traverse/assembly/intersect";
import { boundsApart, bToWorld, placements, setPair, swapped } from "@unclash/simd-traverse/assembly/pair";
import { alignPair } from "@unclash/simd-traverse/assembly/walk";
import { examine, Finding } from "./examine";
import { settle } from "./minimum";
import { probe, probeRadius, proveNextCell, startProof } from "./proof";
import { Queue } from "./queue";
import { firstExit } from "./rays";
import { enterSearch, epsilon, offer, outOfBudget, SEARCH_BYTES, Search, search } from "./search";
import { addLikelyRays, addRay, addSpreadRays, clearRays, offerBoundsExit, shootRays } from "./volley";

/** Mirrored by `STATUSES` in src/search.ts. */
enum Status {
  Apart = 0,
  Touching = 1,
  Proven = 2,
  Budget = 3,
  Running = 4,
}

/** The work after which a proof that is still running gets its first wide volley. */
const FIRST_VOLLEY_AT: f64 = 8000;
/** A search keeps this much for the next one. */
const KEPT_BYTES: f64 = 1e6;

const origin = vec3At(memory.data(24, 8));
const direction = vec3At(memory.data(24, 8));
const found = vec3At(memory.data(24, 8));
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

function enter(address: usize, first: usize, second: usize): void {
  setPair(first, second);
  enterSearch(address);
  alignPair();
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

/** Starts a search in the block at `address`. Unless the bodies are free, it is left running. */
export function begin(address: usize, first: usize, second: usize, gap: f64, budget: f64): Status {
  enter(address, first, second);
  search.upper = 0;
  search.lower = 0;
  search.best().set(0, 0, 0);
  // A hair more than was asked for, so that the promise survives the rounding of the results.
  search.share = min(1, 1 - gap + 4 * f64.EPSILON);
  search.work = 0;
  search.budget = budget;
  search.nextVolleyAt = FIRST_VOLLEY_AT;
  search.volleys = 0;
  search.randomState = 0;
  search.balls(true).length = 0;
  search.balls(false).length = 0;
  search.couples().length = 0;
  cells().clear();
  if (boundsApart(0)) return report(Status.Apart);
  if (examine(origin, epsilon, 1) === Finding.Free) return report(pairIntersects() ? Status.Touching : Status.Apart);
  search.upper = Infinity;
  offerBoundsExit();
  return report(Status.Running);
}

/** Looks for a first good move with a few rays. */
export function explore(address: usize, first: usize, second: usize): Status {
  enter(address, first, second);
  clearRays();
  addLikelyRays(examine(origin, epsilon, 16, 1e4 * epsilon));
  shootRays(1, 0.5, 1);
  clearRays();
  addSpreadRays(12, 0, 0.8 * search.upper);
  shootRays(2, 1, 1);
  return report(Status.Running);
}

/** Confirms in float64 that a ray comes free at about `length`, and walks on from there. */
export function propose(address: usize, first: usize, second: usize, x: f64, y: f64, z: f64, length: f64): Status {
  enter(address, first, second);
  directionFromWorld(direction, x, y, z);
  clearRays();
  addRay(direction, (0.999 * length) / bToWorld().scale);
  shootRays(1, 0, 1.25);
  return report(Status.Running);
}

function shootWideVolley(): void {
  search.volleys++;
  clearRays();
  addSpreadRays(256, search.volleys, max(search.lower, 0.2 * search.upper));
  shootRays(12, 0.15, 1.5);
  search.nextVolleyAt = 4 * search.work;
}

/** Goes on with the proof for about `steps` of work. */
export function prove(address: usize, first: usize, second: usize, steps: f64): Status {
  enter(address, first, second);
  if (cells().isEmpty() && search.lower === 0) {
    if (!search.walked) settle(search.best(), 0.1 * search.upper);
    startProof(cells(), origin, search.upper);
  }
  const pause = search.work + steps;
  while (true) {
    const reach = search.share * search.upper;
    search.lower = max(search.lower, min(reach, cells().nearest()));
    if (search.lower >= reach) return report(Status.Proven);
    if (outOfBudget()) return report(Status.Budget);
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

/** The first free point of a ray, or NaN if `budget` does not reach it. */
export function exitAlong(address: usize, first: usize, second: usize, x: f64, y: f64, z: f64, budget: f64): f64 {
  enter(address, first, second);
  search.work = 0;
  search.budget = budget;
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
