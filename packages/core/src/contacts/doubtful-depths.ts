// Checks of the features' depths against the whole bodies. An edge that clips a body looks like one that has pierced it
// as far as its end, and an overlap can have its deepest point where no two features face each other.
import { add, length, scale, unit, type Vec3 } from "@unclash/math";
import type { Contact, ContactCandidate } from "@unclash/narrowphase/internal";
import type { FeatureContacts } from "@unclash/simd-traverse/internal";
import { penetration } from "../depth.js";
import { interference } from "../interference/index.js";
import { distance, intersects } from "../proximity.js";
import { isSolid } from "../solidity.js";
import { measure, movedBy, type Pair } from "./pair.js";
import { freeingContacts, nearestContact } from "./whole-bodies.js";

/** The share of the smaller body's diagonal from which a depth is worth the check. */
const DOUBTFUL = 0.005;
/** A normal may be 30° off the best way out, and measures that much more. */
const OBLIQUE = 1.16;
/** Bodies are wedged if freeing them takes this many times their deepest contact. */
const WEDGED = 4;
/** An overlap may be this many times as thick as its deepest contact, plus this share of the smaller diagonal. */
const EXPLAINED = 2;
const UNNOTICED = 0.002;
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

/**
 * The freeing move's contacts, where the overlap is much thicker than the `kept` contacts say. That of a wedged body is
 * thin. It looks only where deeper `candidates` were dropped, which is the mark of sharp features.
 */
export function missedContacts(
  pair: Pair,
  kept: readonly Contact[],
  candidates: readonly ContactCandidate[],
  margin: number,
): ContactCandidate[] {
  const held = EXPLAINED * Math.max(0, -kept[0].distance);
  if (!candidates.some((candidate: ContactCandidate): boolean => -candidate.distance > held)) return [];
  const tolerance = held + UNNOTICED * measure(pair).size;
  let way: Vec3 = [0, 0, 0];
  for (const contact of kept) if (contact.distance < 0) way = add(way, contact.normal);
  if (length(way) > 0 && !intersects(...movedBy(pair, scale(unit(way), tolerance)))) return [];
  // The interference of an open surface is its depth, which says nothing of thickness.
  if (!isSolid(pair[0]) || !isSolid(pair[2])) return [];
  const { lower } = interference(...pair, { ...ROUGHLY, tolerance });
  if (lower <= tolerance) return [];
  const overlap = penetration(...pair, ROUGHLY);
  return overlap.depth > 0 && overlap.depth < WEDGED * lower ? freeingContacts(pair, overlap, margin) : [];
}
