// An edge that clips a body looks, from the features alone, like one that has pierced it as far as its end. No patch is
// deeper than the move that frees the whole bodies, so that move tells the two apart.
import type { Contact, ContactCandidate } from "@unclash/narrowphase";
import type { FeatureContacts } from "@unclash/simd-traverse";
import { penetration } from "../depth.js";
import { distance } from "../proximity.js";
import { measure, type Pair } from "./pair.js";
import { freeingContacts, nearestContact } from "./whole-bodies.js";

/** The share of the smaller body's diagonal from which a depth is worth the check. */
const DOUBTFUL = 0.005;
/** A normal may be 30° off the best way out, and measures that much more. */
const OBLIQUE = 1.16;
/** Bodies are wedged if freeing them takes this many times their deepest contact. */
const WEDGED = 4;
/** The freeing move is one whatever the status, so a short search will do. */
const ROUGHLY = { gap: 0.1, budget: 5000 };

/** Whether one of the `kept` contacts is deep, although no point is known to lie that deep in a solid. */
export function hasDoubtfulDepth(
  pair: Pair,
  kept: readonly Contact[],
  candidates: readonly ContactCandidate[],
): boolean {
  let firmDepth = 0;
  for (const candidate of candidates) if (candidate.firm) firmDepth = Math.max(firmDepth, -candidate.distance);
  const depth = -kept[0].distance;
  return depth > OBLIQUE * firmDepth && depth > DOUBTFUL * measure(pair).size;
}

/**
 * The candidates less those that are deeper than the freeing move. Where the `kept` ones fall a little short of that
 * move, it stands too; where they fall far short the bodies are wedged, and each side has its own way out.
 */
export function withinFreeingMove(
  pair: Pair,
  kept: readonly Contact[],
  { candidates, tolerance }: FeatureContacts,
  margin: number,
): ContactCandidate[] {
  const overlap = penetration(...pair, ROUGHLY);
  const isSound = ({ distance }: { distance: number }): boolean => -distance <= OBLIQUE * overlap.depth + tolerance;
  const sound = candidates.filter(isSound);
  if (overlap.depth === 0) return sound.length > 0 ? sound : [nearestContact(pair, distance(...pair))];
  const held = -(kept.find(isSound)?.distance ?? 0);
  const fallsShort = held <= tolerance || (overlap.lower > OBLIQUE * held && overlap.depth < WEDGED * held);
  return fallsShort ? [...sound, ...freeingContacts(pair, overlap, margin)] : sound;
}
