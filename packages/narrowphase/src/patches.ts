// From every contact that two bodies' features give to the few that a simulator needs.
import { dot, type Vec3 } from "@unclash/math";
import type { Contact, ContactCandidate } from "./contact.js";
import { extremesOf } from "./patch-outline.js";

/** Cosines: normals within 10° may be one patch's, and normals within 25° lead out the same way. */
const ONE_PATCH = 0.985;
export const SAME_WAY: number = 0.9;
/** A patch's points may rise from its plane by this share of their distance from its deepest point. */
const MAX_RISE = 0.2;
/** Overlaps within this many times the deeper one's depth are the same overlap. */
const SAME_OVERLAP = 2.5;

/** Of two overlaps, the shallower is the nearer, unless one is settled. */
function isNearer({ distance, settled = false }: ContactCandidate, other: ContactCandidate): boolean {
  if (settled || other.settled) return settled;
  return distance < 0 && other.distance < 0 ? distance > other.distance : distance < other.distance;
}

/** Of two contacts with one identity and one way out, the nearer stands. Others get an identity of their own. */
function mergeRepeats(candidates: readonly ContactCandidate[]): ContactCandidate[] {
  const byId = new Map<number, ContactCandidate>();
  for (const candidate of candidates) {
    let other = byId.get(candidate.id);
    while (other && dot(other.normal, candidate.normal) < SAME_WAY) other = byId.get(++candidate.id);
    const nearer = other && !isNearer(candidate, other) ? other : candidate;
    nearer.firm = candidate.firm || other?.firm === true;
    byId.set(candidate.id, nearer);
  }
  return [...byId.values()];
}

function middlesWithin(one: ContactCandidate, other: ContactCandidate, reach: number): boolean {
  let squared = 0;
  for (let k = 0; k < 3; k++) {
    const along = 0.5 * (one.distance * one.normal[k] - other.distance * other.normal[k]);
    squared += ((one.pointB[k] - other.pointB[k] + along) / reach) ** 2;
  }
  return squared <= 1;
}

/** Groups contacts, which come deepest first, by `belongs(first of a group, contact)`. */
function group(
  contacts: readonly ContactCandidate[],
  belongs: (first: ContactCandidate, contact: ContactCandidate) => boolean,
): ContactCandidate[][] {
  const groups: ContactCandidate[][] = [];
  for (const contact of contacts) {
    const home = groups.find((members: ContactCandidate[]): boolean => belongs(members[0], contact));
    if (home) home.push(contact);
    else groups.push([contact]);
  }
  return groups;
}

/**
 * An overlap can be left in several ways: a box that has sunk into another can go up, or far out to the side. Drops
 * each contact that has a shallower way out beside it. Contacts come deepest first, so of equal ways the last stays.
 */
function dropDetours(contacts: ContactCandidate[], tolerance: number): ContactCandidate[] {
  const meeting = contacts.filter((contact: ContactCandidate): boolean => contact.distance <= tolerance);
  const ways = group(meeting, (first, contact) => dot(first.normal, contact.normal) >= SAME_WAY);
  if (ways.length < 2) return contacts;
  const detours = new Set<ContactCandidate>();
  for (const [index, own] of ways.entries()) {
    for (const contact of own) {
      if (contact.firm) continue;
      const reach = Math.max(-SAME_OVERLAP * contact.distance, 4 * tolerance);
      const isShorter = (way: ContactCandidate[], rank: number): boolean => {
        if (rank === index) return false;
        const deepest = way.find((other: ContactCandidate): boolean => middlesWithin(contact, other, reach));
        if (!deepest || deepest.leaning) return false;
        // A way out must at least part this contact's two points.
        const along = dot(deepest.normal, contact.normal);
        if (along >= SAME_WAY || along * contact.distance < deepest.distance - tolerance) return false;
        return deepest.distance - contact.distance > (rank > index || deepest.firm ? -tolerance : tolerance);
      };
      if (ways.some(isShorter)) detours.add(contact);
    }
  }
  return contacts.filter((contact: ContactCandidate): boolean => !detours.has(contact));
}

function isInPatch(first: ContactCandidate, contact: ContactCandidate, tolerance: number): boolean {
  if (dot(first.normal, contact.normal) < ONE_PATCH) return false;
  const { pointB } = contact;
  const offset: Vec3 = [pointB[0] - first.pointB[0], pointB[1] - first.pointB[1], pointB[2] - first.pointB[2]];
  const allowed = MAX_RISE * Math.sqrt(dot(offset, offset)) + contact.distance - first.distance + tolerance;
  return Math.abs(dot(offset, first.normal)) <= allowed;
}

/** Reorders a patch's contacts so that each is as far as can be from those before it. */
function spreadOut(patch: readonly ContactCandidate[]): ContactCandidate[] {
  const [first, ...rest] = patch;
  const chosen = [first];
  const clearance = ({ pointB: p }: ContactCandidate): number =>
    Math.min(...chosen.map(({ pointB: q }) => Math.hypot(p[0] - q[0], p[1] - q[1], p[2] - q[2])));
  while (rest.length > 0) {
    const clearances = rest.map(clearance);
    const most = Math.max(...clearances);
    chosen.push(
      ...rest.splice(
        clearances.findIndex((length: number): boolean => length >= (1 - 1e-6) * most),
        1,
      ),
    );
  }
  return chosen;
}

/** Every patch gets one contact before any gets a second. */
function share(patches: readonly ContactCandidate[][], max: number): ContactCandidate[] {
  const queues = patches.map(spreadOut);
  const taken: ContactCandidate[] = [];
  for (let turn = 0; taken.length < max; turn++) {
    for (const queue of queues) if (turn < queue.length && taken.length < max) taken.push(queue[turn]);
  }
  return taken;
}

function finish({ id, pointB, normal, distance }: ContactCandidate): Contact {
  const along = (k: number): number => pointB[k] + distance * normal[k];
  return { id, pointA: [along(0), along(1), along(2)], pointB, normal, distance };
}

/**
 * Clusters candidates into patches and keeps each patch's extreme points: at most `max` in all, the deepest first.
 * Lengths within `tolerance` count as equal. The candidates are used up.
 */
export function reduceContacts(candidates: readonly ContactCandidate[], tolerance: number, max: number): Contact[] {
  if (candidates.length < 2) return candidates.map(finish);
  // Equal depths go by identity, so that rounding does not change the choice from frame to frame.
  const byDepth = (p: ContactCandidate, q: ContactCandidate): number =>
    Math.round(p.distance / tolerance) - Math.round(q.distance / tolerance) || p.id - q.id;
  const sound = dropDetours(mergeRepeats(candidates).sort(byDepth), tolerance);
  const patches = group(sound, (first, contact) => isInPatch(first, contact, tolerance)).map(
    (patch: ContactCandidate[]): ContactCandidate[] => extremesOf(patch, tolerance),
  );
  let kept: ContactCandidate[] = [];
  for (const patch of patches) for (const contact of patch) kept.push(contact);
  if (kept.length > max) kept = share(patches, max);
  return kept.sort((p: ContactCandidate, q: ContactCandidate): number => p.distance - q.distance).map(finish);
}
