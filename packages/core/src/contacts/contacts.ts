import { dot, type Pose } from "@unclash/math";
import { checkCountLimit, checkLength, refuseUnknownOptions } from "@unclash/math/internal";
import { type Contact, type ContactCandidate, presumedDepth, reduceContacts } from "@unclash/narrowphase/internal";
import { areConvex, penetration } from "../depth.js";
import { distance, isClear } from "../proximity.js";
import { Shape } from "../shape.js";
import { curvedPairContacts } from "./curved-pair.js";
import { flushContacts, leastDistance, roundedContacts } from "./flush-faces.js";
import { Meeting, ROUGHLY } from "./meeting.js";
import { findCandidates, measure, noDeeperThan, type Pair } from "./pair.js";
import { withRealWayOut } from "./ways-out.js";
import { freeingContacts, nearestContact } from "./whole-bodies.js";

export interface ContactOptions {
  /** Bodies that are at most this far apart are in contact too. 0 by default. */
  readonly margin?: number;
  /** The most contacts to return. Each patch gets one before any gets a second. No limit by default. */
  readonly max?: number;
}

/** Contacts need a freeing move but no proof of it, which can take seconds where a wire runs along edges. */
const FREEING_STEPS = 20_000;
/** How closely the deepest contact of two convex shapes must agree with their depth. */
const AGREEMENT = 1e-3;

export function checkOptions(options: ContactOptions): Required<ContactOptions> {
  refuseUnknownOptions("contacts", options, ["margin", "max"]);
  const { margin = 0, max = Infinity } = options;
  checkLength("margin", margin);
  checkCountLimit("max", max, 1);
  return { margin, max };
}

/** For bodies that intersect where no features say so: one is inside the other, or they meet tip to tip. */
function unexplainedContacts(meeting: Meeting): ContactCandidate[] {
  const { pair, margin } = meeting;
  let overlap = meeting.overlap({ budget: FREEING_STEPS });
  if (overlap.status === "budget") {
    // A fine search can spend all its work on one place, where a rough one moves on to a much shorter way out.
    const rough = penetration(...pair, ROUGHLY);
    if (rough.depth < overlap.depth) overlap = rough;
  }
  if (overlap.depth === 0) return [nearestContact(pair, distance(...pair))];
  return roundedContacts(pair, margin, overlap) ?? freeingContacts(pair, overlap, margin);
}

/** Whether the candidates say that the bodies overlap, or that faces which intersect touch. */
function showContact({ crossed, tolerance }: Meeting, least: number): boolean {
  return least < -tolerance || (crossed && least <= tolerance);
}

/** Makes sure that the candidates hold the nearest points of separate bodies, and a contact of intersecting ones. */
function complete(meeting: Meeting, candidates: ContactCandidate[]): ContactCandidate[] {
  const { pair, margin, crossed, tolerance } = meeting;
  const least = leastDistance(candidates);
  if (showContact(meeting, least)) return candidates;
  if (!crossed) {
    // Showing that nothing is nearer than a contact takes `isClear` longer than it takes `distance` to find the nearest.
    const isApart = least > tolerance && least < Infinity;
    if (!isApart && isClear(...pair, least === Infinity ? margin + tolerance : 0)) {
      // Features that touch may be behind each other by rounding, but bodies that are apart have no depth.
      for (const candidate of candidates) candidate.distance = Math.max(candidate.distance, 0);
      return candidates;
    }
    const nearest = distance(...pair);
    if (nearest.distance > 0) {
      return nearest.distance >= least - tolerance ? candidates : [...candidates, nearestContact(pair, nearest)];
    }
  }
  const added = unexplainedContacts(meeting);
  if (leastDistance(added) < -tolerance) return added;
  return least <= tolerance ? candidates : [...candidates, ...added];
}

/** Two convex shapes have one patch, and its depth is theirs. Returns other candidates if the `kept` contacts disagree. */
function atConvexDepth(
  meeting: Meeting,
  kept: readonly Contact[],
  candidates: readonly ContactCandidate[],
): ContactCandidate[] | undefined {
  const { pair, margin, tolerance } = meeting;
  const overlap = meeting.overlap();
  const { depth, translation } = overlap;
  if (depth === 0) return noDeeperThan(tolerance, candidates);
  const pullsBack = ({ normal, distance }: Contact): boolean =>
    distance < -tolerance && dot(normal, translation) < -0.5 * depth;
  const agrees = Math.abs(depth + kept[0].distance) <= AGREEMENT * depth + 2 * tolerance && !kept.some(pullsBack);
  return agrees ? undefined : (roundedContacts(pair, margin, overlap) ?? freeingContacts(pair, overlap, margin));
}

function reduce(meeting: Meeting, candidates: ContactCandidate[], max: number): Contact[] {
  const { pair, margin, crossed, tolerance } = meeting;
  if (pair[0].vertexCount + pair[2].vertexCount === 0 && candidates.length > 0) {
    candidates.push(...curvedPairContacts(pair, candidates[0], margin + tolerance, measure(pair).size));
  }
  // What is within the thickness of touching of the margin is on it.
  for (const candidate of candidates) {
    if (candidate.distance > margin) candidate.distance = margin;
    if (crossed && candidate.distance > 0 && candidate.distance <= tolerance) candidate.distance = 0;
  }
  return reduceContacts(candidates, tolerance, max);
}

/** Features can lie behind the other body's faces though nothing overlaps, so what they say of an overlap is checked. */
function settle(meeting: Meeting, candidates: ContactCandidate[], max: number): Contact[] {
  const presumesOverlap = (candidate: ContactCandidate): boolean => presumedDepth(candidate) > meeting.tolerance;
  if (!showContact(meeting, leastDistance(candidates)) && !candidates.some(presumesOverlap)) {
    return reduce(meeting, complete(meeting, candidates), max);
  }
  const kept = reduce(meeting, candidates, max);
  const mend = meeting.isConvex ? atConvexDepth : withRealWayOut;
  const mended = kept.length > 0 ? mend(meeting, kept, candidates) : [];
  if (!mended && showContact(meeting, kept[0].distance)) return kept;
  return reduce(meeting, complete(meeting, mended ?? candidates), max);
}

/**
 * The few contacts that hold two bodies apart, the deepest first: the extreme points of each patch where they overlap,
 * touch or are within the margin. Bodies that intersect have at least one.
 */
export function contacts(a: Shape, poseA: Pose, b: Shape, poseB: Pose, options: ContactOptions = {}): Contact[] {
  const first = Shape.geometryOf(a);
  const second = Shape.geometryOf(b);
  const { margin, max } = checkOptions(options);
  const pair: Pair = [a, poseA, b, poseB];
  const found = findCandidates(pair, margin);
  // A large mesh is not worth a hull, nor the test for convexity.
  const isConvex = first.mayUseBody && second.mayUseBody && areConvex(first, second);
  const meeting = new Meeting(pair, margin, isConvex, found);
  const result = settle(meeting, found.candidates, max);
  const flush = found.crossed ? flushContacts(pair, result, margin, found.tolerance) : undefined;
  return flush ? reduce(meeting, flush, max) : result;
}
