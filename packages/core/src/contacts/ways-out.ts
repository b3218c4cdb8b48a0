// Where sharp features overlap, they offer several ways out, and their depths alone do not tell which are real: an edge
// that clips a body looks like one that has pierced it, and a shallow contact may part its two points but nothing else.
// So the ways are tried, by moving A along them.
import { add, dot, length, scale, type Vec3 } from "@unclash/math";
import { type Contact, type ContactCandidate, SAME_WAY } from "@unclash/narrowphase/internal";
import { penetration } from "../depth.js";
import { interference } from "../interference/index.js";
import { intersectingPairs, intersects } from "../proximity.js";
import type { Shape } from "../shape.js";
import { isSolid } from "../solidity.js";
import { measure, movedBy, type Pair } from "./pair.js";
import { freeingContacts, touchingContacts } from "./whole-bodies.js";

/** A normal may be 30° off the best way out, and measures that much more. */
const OBLIQUE = 1.16;
/** Contacts explain an overlap if this many times the move that undoes them ends it. */
const EXPLAINED = 1.3;
/** That move also parts what only touches, by this share of the deepest contact. */
const CLEARANCE = 0.1;
/** Bodies are wedged if undoing their contacts takes this many times the deepest. Each side then has its own way out. */
const WEDGED = 4;
const MOST_TRIES = 12;
const UNDOING_ROUNDS = 8;
/** A way out is tried this many times as far, so that the bodies no longer touch. */
const BEYOND = 1.01;
/**
 * As shares of the smaller body's diagonal: an overlap that may go unnoticed, a way out that is too short to be that of
 * a slot, and a depth that is worth a search.
 */
const UNNOTICED = 0.002;
const SLIGHT = 0.005;
const DEEP = 0.05;
/** The share of the deepest contact below which a candidate only grazes. */
const GRAZE = 1e-3;
/** The freeing move is one whatever the status, so a short search will do. */
const ROUGHLY = { gap: 0.1, budget: 5000 };

/** About the shortest move that undoes all contacts, unless they oppose each other. */
function undoingMove(contacts: readonly Contact[], deepest: number): Vec3 | undefined {
  let move: Vec3 = [0, 0, 0];
  for (let round = 0; round < UNDOING_ROUNDS; round++) {
    let worst = 0;
    for (const { normal, distance } of contacts) {
      const left = CLEARANCE * deepest - distance - dot(normal, move);
      if (left > 0) move = add(move, scale(normal, left));
      worst = Math.max(worst, left);
    }
    if (worst <= (CLEARANCE / 2) * deepest) return length(move) < WEDGED * deepest ? move : undefined;
  }
  return undefined;
}

/** Whether triangles that intersect still do after a move. Others that A then runs into do not count. */
function stillCross(pair: Pair, move: Vec3): boolean {
  const after = intersectingPairs(...movedBy(pair, move));
  if (after.length === 0) return false;
  const keyOf = (triangle: number, at: number): number => 2 * triangle + (at % 2);
  const before = new Set(intersectingPairs(...pair).map(keyOf));
  const crossed = after.map(keyOf);
  return crossed.some(
    (key: number, at: number): boolean => at % 2 === 0 && before.has(key) && before.has(crossed[at + 1]),
  );
}

/** How thick the overlap is at least, or about 0 if it is thinner than `least`. An open surface has no thickness. */
function thicknessOf(pair: Pair, least?: number): number {
  return isSolid(pair[0]) && isSolid(pair[2]) ? interference(...pair, { ...ROUGHLY, tolerance: least }).lower : 0;
}

/** Whether the overlap goes deeper than its contacts say. Where no deeper ones `wereDropped`, it must be much deeper. */
function goesDeeper(pair: Pair, kept: readonly Contact[], held: number, wereDropped: boolean, size: number): boolean {
  const move = undoingMove(kept, held);
  const farBeyond = (depth: number): number => 2 * depth + UNNOTICED * size;
  if (move) return stillCross(pair, scale(move, wereDropped ? EXPLAINED : farBeyond(length(move)) / length(move)));
  const thick = farBeyond(held);
  return stillCross(pair, scale(kept[0].normal, thick)) && thicknessOf(pair, thick) > thick;
}

/** A mesh's ridge that meets a curved rim has many ways out, and none of its candidates need be near the best. */
function hasRim({ kind }: Shape): boolean {
  return kind === "cone" || kind === "cylinder";
}

/**
 * How deep a contact may be without a search for the freeing move. A point behind an open surface may have gone round
 * it, which is likely where another candidate barely grazes.
 */
function trustedDepth(pair: Pair, candidates: readonly ContactCandidate[], held: number, size: number): number {
  if (isSolid(pair[0]) && isSolid(pair[2])) return DEEP * size;
  if (!isSolid(pair[0]) && !isSolid(pair[2])) return 0;
  const grazes = ({ distance }: ContactCandidate): boolean => distance < 0 && -distance < GRAZE * held;
  return candidates.some(grazes) ? 0 : SLIGHT * size;
}

/** The shallowest of the candidates along which A comes free. */
function firstThatFrees(pair: Pair, candidates: ContactCandidate[]): ContactCandidate | undefined {
  const failed: ContactCandidate[] = [];
  for (const way of candidates.sort((p: ContactCandidate, q: ContactCandidate): number => q.distance - p.distance)) {
    const isTried = (other: ContactCandidate): boolean =>
      way.distance >= 1.001 * other.distance && dot(way.normal, other.normal) > 0.9999;
    if (failed.some(isTried)) continue;
    if (!intersects(...movedBy(pair, scale(way.normal, -BEYOND * way.distance)))) return way;
    if (failed.push(way) === MOST_TRIES) break;
  }
  return undefined;
}

/**
 * Checks the contacts that were `kept` of an overlap's candidates. If they are too deep or too shallow, returns other
 * candidates: a way that frees the bodies, and those that are no deeper.
 */
export function withRealWayOut(
  pair: Pair,
  kept: readonly Contact[],
  candidates: readonly ContactCandidate[],
  margin: number,
  tolerance: number,
): ContactCandidate[] | undefined {
  const held = Math.max(-kept[0].distance, tolerance);
  const onlyTouch = held === tolerance;
  const { size } = measure(pair);
  const trusted = trustedDepth(pair, candidates, held, size);
  // No way out is shorter than a point is deep in a solid.
  let firmDepth = 0;
  let deepest = 0;
  for (const { firm, distance } of candidates) {
    if (firm && -distance <= trusted) firmDepth = Math.max(firmDepth, -distance);
    deepest = Math.max(deepest, -distance);
  }
  const mayBeTooDeep = held > OBLIQUE * firmDepth;
  const isTooShallow = goesDeeper(pair, kept, held, !onlyTouch && deepest > (1 + CLEARANCE) * EXPLAINED * held, size);
  if (!mayBeTooDeep && !isTooShallow) return undefined;

  const isWorthTrying = ({ distance, normal }: ContactCandidate): boolean => {
    if (-distance * BEYOND < Math.max(firmDepth, 100 * tolerance)) return false;
    if (isTooShallow) return true;
    return -distance * OBLIQUE < held && dot(normal, kept[0].normal) < SAME_WAY;
  };
  const upTo = (depth: number): ContactCandidate[] =>
    candidates.filter(({ distance }: ContactCandidate): boolean => -distance <= OBLIQUE * depth + tolerance);
  const isRimmed = hasRim(pair[0]) || hasRim(pair[2]);
  const way = onlyTouch || isRimmed ? undefined : firstThatFrees(pair, candidates.filter(isWorthTrying));
  // A long way out of a thin overlap leads out of a slot, and is no contact's.
  const isLocal = (depth: number, known: number): boolean =>
    depth < WEDGED * known || depth <= SLIGHT * size || depth < WEDGED * thicknessOf(pair);
  if (way && -way.distance <= Math.max(trusted, OBLIQUE * firmDepth)) {
    if (!isLocal(-way.distance, held)) return undefined;
    // One that is far deeper than the contacts only shows that no better way is among the candidates.
    if (-way.distance < WEDGED * held) return [...upTo(-way.distance), { ...way, firm: true }];
  }
  if (!isTooShallow && held <= trusted && !isRimmed) return undefined;

  const overlap = penetration(...pair, ROUGHLY);
  const sound = upTo(overlap.depth);
  if (overlap.depth === 0) return touchingContacts(pair, sound);
  const left = -(kept.find(({ distance }: Contact): boolean => -distance <= OBLIQUE * overlap.depth)?.distance ?? 0);
  const fallsShort = left <= tolerance || (overlap.lower > OBLIQUE * left && isLocal(overlap.depth, left));
  return fallsShort ? [...sound, ...freeingContacts(pair, overlap, margin)] : sound;
}
