import { dot, type Pose } from "@unclash/math";
import { checkCountLimit, checkLength, refuseUnknownOptions } from "@unclash/math/internal";
import { type Contact, type ContactCandidate, reduceContacts } from "@unclash/narrowphase/internal";
import type { FeatureContacts } from "@unclash/simd-traverse/internal";
import { areConvex, penetration } from "../depth.js";
import { distance, isClear } from "../proximity.js";
import { Shape } from "../shape.js";
import { isSolid } from "../solidity.js";
import { curvedPairContacts } from "./curved-pair.js";
import { flushContacts, leastDistance, roundedContacts } from "./flush-faces.js";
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
/** Contacts need a freeing move but no proof of it, which can take seconds where a wire runs along edges. */
const FREEING_STEPS = 20_000;
const AGREEMENT = 1e-3;

export function checkOptions(options: ContactOptions): Required<ContactOptions> {
  refuseUnknownOptions("contacts", options, ["margin", "max"]);
  const { margin = 0, max = Infinity } = options;
  checkLength("margin", margin);
  checkCountLimit("max", max, 1);
  return { margin, max };
}

/** For bodies that intersect where no features say so: one is inside the other, or they meet tip to tip. */
function unexplainedContacts(pair: Pair, margin: number, isConvex: boolean): ContactCandidate[] {
  const overlap = penetration(...pair, isConvex ? { gap: CONVEX_GAP } : { budget: FREEING_STEPS });
  if (overlap.depth === 0) return [nearestContact(pair, distance(...pair))];
  return roundedContacts(pair, margin, overlap) ?? freeingContacts(pair, overlap, margin);
}

/**
 * Features can lie behind the other body's faces though nothing overlaps: a curved body reaches round the rim of an open
 * surface, and a sheet that touches an edge reaches past the faces beside it.
 */
function isFreeAfterAll(pair: Pair, { crossed, touched }: FeatureContacts): boolean {
  const mayOnlyTouch = crossed ? touched : !(isSolid(pair[0]) && isSolid(pair[2]));
  // Whether there is an overlap is settled before any work is counted.
  return mayOnlyTouch ? penetration(...pair, { budget: 0 }).depth === 0 : !crossed && isClear(...pair, 0);
}

/** Makes sure that the candidates hold the nearest points of separate bodies, and a contact of intersecting ones. */
function complete(pair: Pair, found: FeatureContacts, margin: number, isConvex: boolean): ContactCandidate[] {
  const { crossed, tolerance } = found;
  let { candidates } = found;
  let least = leastDistance(candidates);
  if (least < -tolerance && isFreeAfterAll(pair, found)) {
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

/** Two convex shapes have one patch, and its depth is theirs. Returns other candidates if the `kept` contacts disagree. */
function atConvexDepth(
  pair: Pair,
  kept: readonly Contact[],
  candidates: readonly ContactCandidate[],
  margin: number,
  tolerance: number,
): ContactCandidate[] | undefined {
  const overlap = penetration(...pair, { gap: CONVEX_GAP });
  const { depth, translation } = overlap;
  const pullsBack = ({ normal, distance }: Contact): boolean =>
    distance < -tolerance && dot(normal, translation) < -0.5 * depth;
  if (Math.abs(depth + kept[0].distance) <= AGREEMENT * depth + 2 * tolerance && !kept.some(pullsBack))
    return undefined;
  if (depth > 0) return roundedContacts(pair, margin, overlap) ?? freeingContacts(pair, overlap, margin);
  return touchingContacts(
    pair,
    candidates.filter(({ distance }: ContactCandidate): boolean => distance >= -2 * tolerance),
  );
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
  let result = reduce(candidates);
  // Bodies that nearly coincide may have no features but such as touch.
  if (
    candidates === found.candidates &&
    result.length > 0 &&
    (found.crossed || leastDistance(candidates) < -tolerance)
  ) {
    const mended = (isConvex ? atConvexDepth : withRealWayOut)(pair, result, candidates, margin, tolerance);
    if (mended) result = reduce(mended);
  }
  const flush = found.crossed ? flushContacts(pair, result, margin, tolerance) : undefined;
  return flush ? reduce(flush) : result;
}
