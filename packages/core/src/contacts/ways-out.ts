// Where sharp features overlap, they offer several ways out, and their depths alone do not tell which are real: an edge
// that clips a body looks like one that has pierced it, and a shallow contact may part its two points but nothing else.
// So the ways are tried, by moving A along them.
import { add, dot, length, scale, type Vec3 } from "@unclash/math";
import { type Contact, type ContactCandidate, SAME_WAY } from "@unclash/narrowphase/internal";
import { interference } from "../interference/index.js";
import { intersectingPairs, intersects } from "../proximity.js";
import { type Meeting, ROUGHLY } from "./meeting.js";
import { measure, movedBy, noDeeperThan, type Pair } from "./pair.js";
import { freeingContacts } from "./whole-bodies.js";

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
/** A contact is believed without a search if it is at most this many times as deep as the bodies are shown to overlap. */
const CREDIBLE = 1.4;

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
function thicknessOf({ pair, areSolid }: Meeting, least?: number): number {
  return areSolid ? interference(...pair, { ...ROUGHLY, tolerance: least }).lower : 0;
}

/** Whether the overlap goes deeper than its contacts say. Where no deeper ones `wereDropped`, it must be much deeper. */
function goesDeeper(
  meeting: Meeting,
  kept: readonly Contact[],
  held: number,
  wereDropped: boolean,
  size: number,
): boolean {
  const { pair, provenDepth, tolerance } = meeting;
  const move = undoingMove(kept, held);
  if (move && provenDepth > EXPLAINED * length(move) + tolerance) return true;
  const farBeyond = (depth: number): number => 2 * depth + UNNOTICED * size;
  if (move) return stillCross(pair, scale(move, wereDropped ? EXPLAINED : farBeyond(length(move)) / length(move)));
  const thick = farBeyond(held);
  return stillCross(pair, scale(kept[0].normal, thick)) && thicknessOf(meeting, thick) > thick;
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
  meeting: Meeting,
  kept: readonly Contact[],
  candidates: readonly ContactCandidate[],
): ContactCandidate[] | undefined {
  const { pair, margin, tolerance, provenDepth } = meeting;
  const held = Math.max(-kept[0].distance, tolerance);
  const onlyTouch = held === tolerance;
  const { size } = measure(pair);
  let deepest = 0;
  let presumed = held;
  for (const { distance, slip = 0 } of candidates) {
    deepest = Math.max(deepest, -distance);
    // Where three faces meet, a corner has slipped past each by its depths behind the other two.
    presumed = Math.max(presumed, slip / Math.SQRT2);
  }
  const wereDropped = !onlyTouch && deepest > (1 + CLEARANCE) * EXPLAINED * held;
  const isTooShallow =
    kept[0].distance > 0 ? provenDepth > tolerance : goesDeeper(meeting, kept, held, wereDropped, size);
  const isCredible = (depth: number): boolean =>
    depth <= tolerance || (depth <= DEEP * size && meeting.provesDepth(depth / CREDIBLE, kept));
  // A long way out of a thin overlap leads out of a slot, and is no contact's.
  const isLocal = (depth: number, known: number): boolean =>
    depth < WEDGED * Math.max(known, meeting.provenDepth) ||
    depth <= SLIGHT * size ||
    depth < WEDGED * thicknessOf(meeting);
  const upTo = (depth: number): ContactCandidate[] => noDeeperThan(OBLIQUE * depth + tolerance, candidates);

  const isWorthTrying = ({ distance, normal }: ContactCandidate): boolean => {
    if (-distance * BEYOND < Math.max(provenDepth, 100 * tolerance) || -distance > DEEP * size) return false;
    return isTooShallow || (-distance * OBLIQUE < held && dot(normal, kept[0].normal) < SAME_WAY);
  };
  const way = onlyTouch ? undefined : firstThatFrees(pair, candidates.filter(isWorthTrying));
  if (way && isCredible(-way.distance)) return [...upTo(-way.distance), { ...way, firm: true }];
  if (isCredible(presumed) && (!isTooShallow || (way && !isLocal(-way.distance, held)))) return undefined;

  const overlap = meeting.overlap(ROUGHLY);
  const sound = upTo(overlap.depth);
  if (overlap.depth === 0) return sound;
  const left = -(kept.find(({ distance }: Contact): boolean => -distance <= OBLIQUE * overlap.depth)?.distance ?? 0);
  const fallsShort = left <= tolerance || (overlap.lower > OBLIQUE * left && isLocal(overlap.depth, left));
  return fallsShort ? [...sound, ...freeingContacts(pair, overlap, margin)] : sound;
}
