// The Gilbert-Johnson-Keerthi search for the distance of the placed pair. All lengths are in the pair's frame.
import { greater, Vec3 } from "@unclash/math/assembly/vec3";
import { between, frameA, pair, ROUNDING, SAMPLE_BYTES, Sample, sampleAgainst, smallerDiagonal } from "./convex-pair";
import { growQuickly } from "./gjk-quick";
import { growSimplex, mixSimplex, nearest, simplex, spareSample, startSimplex } from "./gjk-simplex";

const MAX_STEPS = 256;
/** Steps too small to show in the distance can still turn the direction, so a few are allowed. */
const MAX_IDLE_STEPS = 12;
/** A sample this far beyond the simplex is sure to be a corner of the next. */
const CLEAR_GAIN: f64 = 1e-7;

/** Bounds on the distance of the cores. */
@unmanaged
export class Separation {
  lower: f64;
  upper: f64;
  /** How many times the difference was sampled. */
  steps: i32;
}

export const separation = changetype<Separation>(memory.data(24, 8));
/** The direction from B to A that gave `separation.lower`, of any length. */
export const partingAxis = changetype<Vec3>(memory.data(24, 8));

/** Takes the directions that are no better than `partingAxis`, which spares a branch. */
const discarded = changetype<Vec3>(memory.data(24, 8));
const mix = changetype<Sample>(memory.data(SAMPLE_BYTES, 8));

/** Whether the origin lies between a sample and the ball about `between` whose tangents from it have this square. @inline */
function facesBall(sample: Sample, tangentSquared: f64): bool {
  const along = sample.dot(between);
  return -along * abs(along) > tangentSquared * sample.lengthSquared() + 1e-200;
}

/**
 * Narrows `separation`, starting from a guess at the direction from B to A, until the bounds meet, or `lower`
 * exceeds `far`, or `upper` is at most `near`. @inline
 */
export function searchDistance(guess: Vec3, near: f64, far: f64): void {
  search(guess, near, far, Infinity);
}

/** Also stops, with no simplex, if the first sample `facesBall`. */
function search(guess: Vec3, near: f64, far: f64, tangentSquared: f64): void {
  if (guess.lengthSquared() > 1e-100) nearest.copy(guess);
  else nearest.set(1, 0, 0);
  let length = nearest.length();
  let lower: f64 = -Infinity;
  let least: f64 = Infinity;
  let upper: f64 = Infinity;
  let idle = 0;
  let steps = 0;
  while (true) {
    const sample = spareSample();
    const clearance = sampleAgainst(sample, nearest) / length;
    select<Vec3>(partingAxis, discarded, clearance > lower).copy(nearest);
    lower = greater(lower, clearance);
    steps++;
    if (lower > far) break;
    if (steps === 1) {
      startSimplex(sample);
      if (facesBall(sample, tangentSquared)) simplex.distanceSquared = 0;
    } else if (upper - lower <= 0.5 * ROUNDING) break;
    else if (upper - clearance < CLEAR_GAIN || !growQuickly(sample)) growSimplex(sample);
    length = sqrt(simplex.distanceSquared);
    upper = length;
    if (upper <= near || steps === MAX_STEPS) break;
    if (upper < least) least = upper;
    else if (++idle >= MAX_IDLE_STEPS && (upper <= least + ROUNDING || idle >= 4 * MAX_IDLE_STEPS)) break;
  }
  separation.lower = lower;
  separation.upper = upper;
  separation.steps = steps;
}

/** Cores that are no further apart than this belong to bodies that intersect. @inline */
export function contactDistance(): f64 {
  return pair.marginA + pair.marginB + ROUNDING;
}

/** Only a parting plane counts: a search that gives up never says "apart". @inline */
export function foundApart(): bool {
  return separation.lower > contactDistance();
}

/** Whether the bodies share a point. Leaves `guess` in `partingAxis` when their bounding balls settle it. */
export function bodiesIntersect(guess: Vec3): bool {
  const apart = between.length();
  partingAxis.copy(guess);
  if (apart > pair.a.outer * frameA.scale + pair.b.outer * pair.scaleB + 4 * ROUNDING) return false;
  const inner = greater(0, pair.a.inner * frameA.scale + pair.b.inner * pair.scaleB);
  if (apart < inner) return true;
  search(guess, contactDistance(), contactDistance(), (1 + 1e-12) * apart * apart - inner * inner);
  return !foundApart();
}

/** Returns the distance and writes the closest points; for bodies that intersect, 0 and one shared point twice. */
export function closestPoints(outA: Vec3, outB: Vec3, guess: Vec3): f64 {
  searchDistance(guess, contactDistance(), Infinity);
  mixSimplex(mix);
  const margins = pair.marginA + pair.marginB;
  if (!foundApart()) {
    outB.setStep(mix.onB(), mix, margins > 0 ? pair.marginB / margins : 0.5);
    outA.copy(outB);
    return 0;
  }
  const upper = greater(separation.upper, separation.lower);
  outB.setStep(mix.onB(), nearest, pair.marginB / upper);
  outA.setSum(mix.onB(), mix);
  outA.setStep(outA, nearest, -pair.marginA / upper);
  return upper - margins;
}

/** Whether the last `closestPoints` is known to be right, to the thickness of touching. */
export function distanceConverged(): bool {
  const floor = foundApart() ? separation.lower : contactDistance();
  return separation.upper - floor <= greater(1e-10 * smallerDiagonal(), 64 * ROUNDING);
}
