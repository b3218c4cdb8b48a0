import { dot, type Pose } from "@unclash/math";
import { checkCountLimit, checkLength, refuseUnknownOptions } from "@unclash/math/internal";
import { type Contact, type ContactCandidate, reduceContacts } from "@unclash/narrowphase/internal";
import type { FeatureContacts } from "@unclash/simd-traverse/internal";
import { areConvex, penetration } from "../depth.js";
import { distance, isClear } from "../proximity.js";
import { Shape } from "../shape.js";
import { curvedPairContacts } from "./curved-pair.js";
import { findCandidates, measure, type Pair } from "./pair.js";
import { withRealWayOut } from "./ways-out.js";
import { freeingContacts, nearestContact, touchingContacts } from "./whole-bodies.js";

export interface ContactOptions {
  /** Bodies that are at most this far apart are in contact too. 0 by default. */
  readonly margin?: number;
  /** The most contacts to return. Each patch gets one before any gets a second. No limit by default. */
  readonly max?: number;
}

/** How closely the depth of two convex shapes is found, and must agree with that of their deepest contact. */
const CONVEX_GAP = 1e-6;
const AGREEMENT = 1e-3;
/** The share of a body's size by which float32 coordinates make its flat faces uneven. */
const ROUNDING = 2e-7;

export function checkOptions(options: ContactOptions): Required<ContactOptions> {
  refuseUnknownOptions("contacts", options, ["margin", "max"]);
  const { margin = 0, max = Infinity } = options;
  checkLength("margin", margin);
  checkCountLimit("max", max, 1);
  return { margin, max };
}

function leastDistance(candidates: readonly { distance: number }[]): number {
  let least = Infinity;
  for (const candidate of candidates) least = Math.min(least, candidate.distance);
  return least;
}

/** An overlap that is only the rounding of flat faces belongs to the nearest of the contacts that they nearly have. */
function roundedContacts(pair: Pair, margin: number, depth: number): ContactCandidate[] | undefined {
  const { size, tolerance } = measure(pair);
  if (depth > ROUNDING * size) return undefined;
  const { candidates } = findCandidates(pair, margin + ROUNDING * size);
  const least = leastDistance(candidates);
  if (Math.abs(least) > ROUNDING * size) return undefined;
  for (const candidate of candidates) {
    if (candidate.distance <= Math.max(least, -depth)) candidate.distance = -depth;
  }
  return candidates.filter((candidate: ContactCandidate): boolean => candidate.distance <= margin + tolerance);
}

/** For bodies that intersect where no features say so: one is inside the other, or they meet tip to tip. */
function unexplainedContacts(pair: Pair, margin: number, isConvex: boolean): ContactCandidate[] {
  const overlap = penetration(...pair, isConvex ? { gap: CONVEX_GAP } : undefined);
  if (overlap.depth === 0) return [nearestContact(pair, distance(...pair))];
  return roundedContacts(pair, margin, overlap.depth) ?? freeingContacts(pair, overlap, margin);
}

/** Makes sure that the candidates hold the nearest points of separate bodies, and a contact of intersecting ones. */
function complete(pair: Pair, found: FeatureContacts, margin: number, isConvex: boolean): ContactCandidate[] {
  const { crossed, tolerance } = found;
  let { candidates } = found;
  let least = leastDistance(candidates);
  if (!crossed && least < -tolerance && isClear(...pair, 0)) {
    // A curved body can reach around the rim of an open surface without touching it.
    candidates = candidates.filter((candidate: ContactCandidate): boolean => candidate.distance >= -tolerance);
    least = leastDistance(candidates);
  }
  if (least < -tolerance || (crossed && least <= tolerance)) return candidates;
  if (!crossed) {
    // Showing that nothing is nearer than a contact takes `isClear` longer than it takes `distance` to find the nearest.
    const isApart = least > tolerance && least < Infinity;
    if (!isApart && isClear(...pair, least === Infinity ? margin + tolerance : 0)) return candidates;
    const nearest = distance(...pair);
    if (nearest.distance > 0) {
      return nearest.distance >= least - tolerance ? candidates : [...candidates, nearestContact(pair, nearest)];
    }
  }
  const added = unexplainedContacts(pair, margin, isConvex);
  if (leastDistance(added) < -tolerance) return added;
  return least <= tolerance ? candidates : [...candidates, ...added];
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
  const { tolerance } = found;
  // A large mesh is not worth a hull, nor the test for convexity.
  const isConvex = first.mayUseBody && second.mayUseBody && areConvex(first, second);
  const reduce = (candidates: ContactCandidate[]): Contact[] => {
    if (first.vertexCount + second.vertexCount === 0 && candidates.length > 0) {
      candidates.push(...curvedPairContacts(pair, candidates[0], margin + tolerance, measure(pair).size));
    }
    // What is within the thickness of touching of the margin is on it.
    for (const candidate of candidates) {
      if (candidate.distance > margin) candidate.distance = margin;
      if (found.crossed && candidate.distance > 0 && candidate.distance <= tolerance) candidate.distance = 0;
    }
    return reduceContacts(candidates, tolerance, max);
  };
  const candidates = complete(pair, found, margin, isConvex);
  const result = reduce(candidates);
  if (candidates !== found.candidates || !(result[0]?.distance < -tolerance)) return result;
  if (!isConvex) {
    const mended = withRealWayOut(pair, result, candidates, margin, tolerance);
    return mended ? reduce(mended) : result;
  }

  // Two convex shapes have one patch, and its depth is theirs.
  const overlap = penetration(...pair, { gap: CONVEX_GAP });
  const agrees = Math.abs(overlap.depth + result[0].distance) <= AGREEMENT * overlap.depth + 2 * tolerance;
  if (overlap.depth === 0 && !agrees) {
    const touching = candidates.filter((candidate: ContactCandidate): boolean => candidate.distance >= -2 * tolerance);
    return reduce(touchingContacts(pair, touching));
  }
  const pullsBack = ({ normal, distance }: Contact): boolean =>
    distance < -tolerance && dot(normal, overlap.translation) < -0.5 * overlap.depth;
  if (agrees && !result.some(pullsBack)) return result;
  return reduce(roundedContacts(pair, margin, overlap.depth) ?? freeingContacts(pair, overlap, margin));
}
