// The local walk: from a free translation towards the origin, along the boundary of the overlapping ones.
//
// It steps towards the point nearest the origin that its barriers allow. A step that lands in some sums is not
// taken; instead the facet that it met first becomes a barrier. Every translation that the walk stands on has been
// examined and found free, so it can be stopped at any time.
import { Vec3 } from "@unclash/math/assembly/vec3";
import { blameNearestFaces, examine, Finding, MAX_SUMS, rebuild, sumAt, sumCount } from "./examine";
import { ALONG_DIRECTION, ANYWHERE, confine } from "./freedom";
import { BARRIER_BYTES, Barrier, barrierAt, projectOrigin } from "./projection";
import { epsilon, freeDepth, hasBody, outOfBudget, proofMargin, search } from "./search";
import { SUM_BYTES, Sum } from "./sum";

export enum Descent {
  /** Every barrier that holds the walk back is the only way out of its sum: an exact local minimum. */
  AtMinimum = 0,
  /** Held back, but perhaps only by the walk's choice among facets that meet here. */
  Halted = 1,
}

const MAX_BARRIERS = 24;
const MAX_STEPS = 4000;
/** A step into this many sums went in too deep to tell which came first. */
const CROWD = MAX_SUMS;

const barriers = memory.data(BARRIER_BYTES * (MAX_BARRIERS + 1), 8);
let barrierCount = 0;
/** The barriers that were dropped last. Between facets that tie, one in line with these continues a flat contact. */
const retired = memory.data(BARRIER_BYTES * MAX_BARRIERS, 8);
let retiredCount = 0;

const target = changetype<Vec3>(memory.data(24, 8));
const landing = changetype<Vec3>(memory.data(24, 8));
const facet = changetype<Barrier>(memory.data(BARRIER_BYTES, 8));
const entered = changetype<Barrier>(memory.data(BARRIER_BYTES, 8));
const revisited = changetype<Sum>(memory.data(SUM_BYTES, 8));

/** Facets come two a slab. One that no allowed move can pass is given as never satisfied. */
function readFacet(out: Barrier, sum: Sum, index: i32): void {
  const slab = sum.slab(index >> 1);
  out.normal().setScaled(slab.axis(), index & 1 ? -1 : 1);
  out.offset = index & 1 ? -slab.low : slab.high;
  if (search.freedom !== ANYWHERE) {
    confine(out.normal());
    const share = out.normal().normalize();
    out.offset = share > 1e-12 ? out.offset / share : Infinity;
  }
  out.faceA = sum.faceA;
  out.faceB = sum.faceB;
}

function copyBarrier(out: Barrier, barrier: Barrier): void {
  out.normal().copy(barrier.normal());
  out.offset = barrier.offset;
  out.faceA = barrier.faceA;
  out.faceB = barrier.faceB;
}

function inLine(a: Barrier, b: Barrier): bool {
  return a.normal().distanceSquared(b.normal()) < 1e-18;
}

function continuesRetired(barrier: Barrier): bool {
  for (let index = 0; index < retiredCount; index++) if (inLine(barrier, barrierAt(retired, index))) return true;
  return false;
}

/** Writes the facet through which the step from `from` to `landing` enters a sum. Returns when, or -1 for never. */
function findEntry(out: Barrier, sum: Sum, from: Vec3): f64 {
  let latest: f64 = -1;
  for (let index = 0; index < 2 * sum.slabCount; index++) {
    readFacet(facet, sum, index);
    const before = facet.slack(from);
    const after = facet.slack(landing);
    if (before < -epsilon || after >= -proofMargin()) continue;
    // With epsilon added, the facet that is broken least wins among those that the step starts on.
    const lead = max(before, 0) + epsilon;
    const time = (before <= epsilon && continuesRetired(facet) ? 1e3 * lead : lead) / (lead - after);
    if (time > latest) {
      latest = time;
      copyBarrier(out, facet);
    }
  }
  return latest;
}

/** Adds the facet that the step from `from` to `landing` meets first among the sums just found, if there is one. */
function addBarrier(from: Vec3): bool {
  let earliest: f64 = Infinity;
  for (let index = 0; index < sumCount; index++) {
    // A curved sum has no facets, so its tangent nearest to where the step begins stands in for one.
    if (hasBody()) rebuild(sumAt(index), from, -Infinity);
    const time = findEntry(entered, sumAt(index), from);
    if (time < 0 || time >= earliest) continue;
    earliest = time;
    copyBarrier(barrierAt(barriers, barrierCount), entered);
  }
  if (earliest === Infinity) return false;
  barrierCount++;
  return true;
}

function revisit(barrier: Barrier, t: Vec3, floor: f64): f64 {
  revisited.faceA = barrier.faceA;
  revisited.faceB = barrier.faceB;
  return rebuild(revisited, t, floor);
}

/** Drops every barrier that does not stand for a contact at `t`. Returns whether any of them had held the walk. */
function retireBarriers(t: Vec3): bool {
  let kept = 0;
  let dropped = 0;
  for (let index = 0; index < barrierCount; index++) {
    const barrier = barrierAt(barriers, index);
    if (barrier.slack(t) > epsilon) continue;
    const inContact = revisit(barrier, t, -epsilon) >= -epsilon;
    copyBarrier(inContact ? barrierAt(barriers, kept++) : barrierAt(retired, dropped++), barrier);
  }
  barrierCount = kept;
  if (dropped > 0) retiredCount = dropped;
  return dropped > 0;
}

/** Whether no barrier's sum has another facet through `t`. */
function barriersAreForced(t: Vec3): bool {
  for (let index = 0; index < barrierCount; index++) {
    const barrier = barrierAt(barriers, index);
    revisit(barrier, t, -Infinity);
    for (let other = 0; other < 2 * revisited.slabCount; other++) {
      readFacet(facet, revisited, other);
      if (facet.slack(t) >= -4 * epsilon && !inLine(facet, barrier)) return false;
    }
  }
  return true;
}

/** Moves the free translation `t` to a shorter one. `firstStride` is a guess at how far it is from contact. */
export function descend(t: Vec3, firstStride: f64): Descent {
  let stride = firstStride;
  /** The stride before it was cut to find a barrier, to be taken up again along that barrier. */
  let fullStride: f64 = 0;
  barrierCount = 0;
  retiredCount = 0;
  for (let step = 0; step < MAX_STEPS && stride > proofMargin() && !outOfBudget(); step++) {
    if (!projectOrigin(target, barriers, barrierCount, proofMargin())) break;
    if (search.freedom === ALONG_DIRECTION && target.dot(search.axis()) < 0) break;
    const remaining = sqrt(target.distanceSquared(t));
    const arrives = remaining <= stride;
    if (arrives) landing.copy(target);
    else landing.setBetween(t, target, stride / remaining);
    const finding = remaining === 0 ? Finding.Free : examine(landing, freeDepth(), CROWD);

    if (finding === Finding.Free) {
      t.copy(landing);
      if (!arrives) stride *= 2;
      else if (!retireBarriers(t)) return hasBody() || barriersAreForced(t) ? Descent.AtMinimum : Descent.Halted;
    } else {
      // Flush faces are in a crowd of sums however shallow the step, so a short step has to make do.
      const tooDeep = sumCount === CROWD && min(stride, remaining) > 1e-3 * t.length();
      if (finding === Finding.Contained) blameNearestFaces(landing);
      if (barrierCount === MAX_BARRIERS) retireBarriers(t);
      if (barrierCount === MAX_BARRIERS) break;
      if (tooDeep || !addBarrier(t)) {
        fullStride = max(fullStride, min(stride, remaining));
        stride = min(stride, remaining) / 4;
      } else {
        stride = max(stride, fullStride / 2);
        fullStride = 0;
      }
    }
  }
  return Descent.Halted;
}
