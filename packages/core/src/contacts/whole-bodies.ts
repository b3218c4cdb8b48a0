// Contacts from queries on the whole bodies, for where their features give none or not the nearest.
import { add, dot, length, scale, subtract, transformPoint, unit, type Vec3 } from "@unclash/math";
import { type ContactCandidate, contactId, FEATURE_LABELS } from "@unclash/narrowphase/internal";
import type { Penetration } from "@unclash/pd-gpu";
import type { Distance } from "@unclash/simd-traverse";
import { distance } from "../proximity.js";
import { findCandidates, measure, movedBy, noDeeperThan, type Pair } from "./pair.js";

const WHOLE_BODY = FEATURE_LABELS - 1;
/** The share of a body's size from which the line between the nearest points is a well-rounded normal. */
const NUDGE = 1e-6;
/** The cosine above which a contact's normal is the direction of the freeing move. */
const ALONG_MOVE = 1 - 1e-9;

function wholeContact(pointB: Vec3, normal: Vec3, gap: number): ContactCandidate {
  return { id: contactId(WHOLE_BODY, WHOLE_BODY), pointB, normal, distance: gap, firm: true };
}

function betweenMiddles([a, poseA, b, poseB]: Pair): Vec3 {
  const middle = ({ bounds }: typeof a): Vec3 => scale(add(bounds.max, bounds.min), 0.5);
  return subtract(transformPoint(poseA, middle(a)), transformPoint(poseB, middle(b)));
}

/** The normal of bodies that touch: the line between their nearest points after the nudge that parts them most. */
function normalAtTouch(pair: Pair, step: number, guess: Vec3): Vec3 {
  let normal: Vec3 = length(guess) > 0 ? unit(guess) : [0, 0, 1];
  let widest = 0;
  const nudge = (direction: Vec3): void => {
    const apart = distance(...movedBy(pair, scale(direction, step)));
    const line = subtract(apart.pointA, apart.pointB);
    if (apart.distance <= widest || length(line) === 0) return;
    widest = apart.distance;
    normal = unit(line);
  };
  nudge(normal);
  for (let cell = 0; cell < 27 && widest < 0.5 * step; cell++) {
    if (cell !== 13) nudge(unit([(cell % 3) - 1, (Math.floor(cell / 3) % 3) - 1, Math.floor(cell / 9) - 1]));
  }
  nudge(normal);
  return normal;
}

/** The contact at the nearest points of bodies that do not overlap. */
export function nearestContact(pair: Pair, nearest: Distance): ContactCandidate {
  const { size, tolerance } = measure(pair);
  const line = subtract(nearest.pointA, nearest.pointB);
  const isApart = length(line) > 10 * tolerance;
  // A wire is parted by almost any nudge, so the first must be along the gap, however rough that is.
  const guess = length(line) > tolerance ? line : betweenMiddles(pair);
  const normal = isApart ? unit(line) : normalAtTouch(pair, Math.max(NUDGE * size, 100 * tolerance), guess);
  return wholeContact(nearest.pointB, normal, nearest.distance);
}

/** The contacts that the bodies have where the freeing move takes A, carried back along that move. */
export function freeingContacts(pair: Pair, { depth, translation }: Penetration, margin: number): ContactCandidate[] {
  const normal = unit(translation);
  const freed = movedBy(pair, translation);
  const { candidates, tolerance } = findCandidates(freed, margin + depth);
  const touches = (candidate: ContactCandidate): boolean => Math.abs(candidate.distance) <= 10 * tolerance;
  const carried = noDeeperThan(10 * tolerance, candidates)
    .filter((candidate: ContactCandidate): boolean => {
      const along = dot(candidate.normal, normal);
      return touches(candidate) ? along > 1e-6 : candidate.distance > 0 && along > ALONG_MOVE;
    })
    .map((candidate: ContactCandidate): ContactCandidate => {
      const gap = touches(candidate) ? 0 : candidate.distance;
      return { ...candidate, normal: [...normal], distance: gap - depth, firm: true, settled: gap === 0 };
    });
  if (!carried.some((candidate: ContactCandidate): boolean => candidate.distance === -depth)) {
    const beyond = movedBy(pair, scale(normal, depth + 2 * tolerance));
    carried.push(wholeContact(distance(...beyond).pointB, normal, -depth));
  }
  return carried;
}
