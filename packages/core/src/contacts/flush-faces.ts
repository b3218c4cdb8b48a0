// Flat faces that were rounded to float32 are uneven. Where they lie flush they cross here and there, by more than the
// thickness of touching, in loops that say nothing of the patch.
import { dot, scale, type Vec3 } from "@unclash/math";
import { type Contact, type ContactCandidate, SAME_WAY } from "@unclash/narrowphase/internal";
import type { Penetration } from "@unclash/pd-gpu";
import { findCandidates, measure, movedBy, noDeeperThan, type Pair } from "./pair.js";

/** The share of a body's size by which float32 coordinates make its flat faces uneven. */
const ROUNDING = 2e-7;
/** The cosine above which two normals are those of one such face. */
const ONE_FACE = 1 - 1e-9;
/** A body lies flush with at most so many faces that it could be lifted off. */
const MOST_LIFTS = 3;

export function leastDistance(candidates: readonly { distance: number }[]): number {
  let least = Infinity;
  for (const candidate of candidates) least = Math.min(least, candidate.distance);
  return least;
}

/** An overlap that is only the rounding of flat faces belongs to the nearest of the contacts that they nearly have. */
export function roundedContacts(pair: Pair, margin: number, overlap: Penetration): ContactCandidate[] | undefined {
  const { depth, translation } = overlap;
  const { size, tolerance } = measure(pair);
  if (depth > ROUNDING * size) return undefined;
  const candidates = noDeeperThan(ROUNDING * size, findCandidates(pair, margin + ROUNDING * size).candidates);
  const least = leastDistance(candidates);
  if (Math.abs(least) > ROUNDING * size) return undefined;
  const lowest = candidates.filter(({ distance }: ContactCandidate): boolean => distance <= Math.max(least, -depth));
  const wayOut = lowest.find(({ normal }: ContactCandidate): boolean => dot(normal, translation) >= SAME_WAY * depth);
  if (!wayOut) return undefined;
  // Its depth is the bodies' own, so no shallower contact may stand in for it.
  wayOut.firm = true;
  wayOut.settled = true;
  for (const candidate of lowest) candidate.distance = -depth;
  return candidates.filter((candidate: ContactCandidate): boolean => candidate.distance <= margin + tolerance);
}

/** If the `kept` contacts have sunk by rounding alone, they and those that each of their patches has when lifted clear. */
export function flushContacts(
  pair: Pair,
  kept: readonly Contact[],
  margin: number,
  tolerance: number,
): ContactCandidate[] | undefined {
  // The thickness of touching is at least 1e-10 of the size, which spares deeper overlaps the measuring.
  if (margin === 0 || kept.length === 0 || -kept[0].distance > 1e10 * ROUNDING * tolerance) return undefined;
  const lift = 2 * ROUNDING * measure(pair).size;
  if (-kept[0].distance >= lift) return undefined;
  const normals: Vec3[] = [];
  for (const { normal, distance } of kept) {
    const isNew = normals.every((other: Vec3): boolean => dot(normal, other) < ONE_FACE);
    if (distance <= tolerance && isNew && normals.length < MOST_LIFTS) normals.push(normal);
  }
  const lifted = normals.flatMap((normal: Vec3): ContactCandidate[] =>
    noDeeperThan(lift, findCandidates(movedBy(pair, scale(normal, lift)), margin + lift).candidates)
      .filter((found: ContactCandidate): boolean => found.distance > 0 && dot(found.normal, normal) >= ONE_FACE)
      .map(
        (found: ContactCandidate): ContactCandidate => ({
          ...found,
          distance: Math.max(found.distance - lift, kept[0].distance),
        }),
      ),
  );
  const own = kept.map(
    (contact: Contact, rank: number): ContactCandidate => ({ ...contact, firm: true, settled: rank === 0 }),
  );
  return [...own, ...lifted];
}
