// The depths of contacts are local, and now and then wrong. One that is too deep would fling the bodies, and one that is
// missing would let them sink. Doubtful ones are checked against a move that frees the whole pair.

import { type Contact, distance, intersects, penetration } from "@unclash/core";
import { add, type FullPose, length, scale, subtract, unit, type Vec3 } from "@unclash/math";
import type { Body } from "./body.js";

/** A contact is a detour if it is this many times as deep as a move that frees the whole pair. */
const DETOUR = 2;
const ROUGHLY = { gap: 0.3, budget: 20_000 };
/** No pair of features has this id. */
const FREEING_ID = -1;
/** This many times the freeing move leaves the bodies just apart. */
const BEYOND = 1.01;
/** As shares of the pair's size: an overlap that may go unnoticed, and a freeing move that is rather the way out of a slot. */
const UNNOTICED = 0.01;
const LONGEST_MISSED = 0.25;

function movedBy({ pose }: Body, move: Vec3): FullPose {
  return { ...pose, position: add(pose.position, move) };
}

/** Where the bodies part last as A makes its freeing move. */
function freeingContact(a: Body, b: Body, move: Vec3, depth: number): Contact | undefined {
  const { pointB, distance: gap } = distance(a.shape, movedBy(a, scale(move, BEYOND)), b.shape, b.pose);
  if (gap === 0) return undefined;
  const normal = unit(move);
  return { id: FREEING_ID, pointA: subtract(pointB, scale(normal, depth)), pointB, normal, distance: -depth };
}

/** Checks the contacts that are deeper than `expected`. Like `found`, the result has the deepest first. */
export function withoutDetours(a: Body, b: Body, found: Contact[], expected: number): Contact[] {
  if (found.length === 0 || -found[0].distance <= expected) return found;
  const { depth, translation } = penetration(a.shape, a.pose, b.shape, b.pose, ROUGHLY);
  const sound = found.filter((contact: Contact): boolean => -contact.distance <= Math.max(expected, DETOUR * depth));
  const needed = Math.min(depth, expected);
  if (depth === 0 || (sound.length > 0 && -sound[0].distance * DETOUR >= needed)) return sound;
  // The detours were all that held the overlap, so the bodies would sink on without another contact.
  const freeing = freeingContact(a, b, translation, needed);
  return freeing ? [freeing, ...sound] : sound;
}

/** Adds a contact if the bodies overlap by much more than `found` says. */
export function withMissedOverlap(a: Body, b: Body, found: Contact[], size: number): Contact[] {
  if (found.length === 0 || found[0].distance > 0 || found[0].id === FREEING_ID) return found;
  const explained = UNNOTICED * size - DETOUR * found[0].distance;
  let way: Vec3 = [0, 0, 0];
  for (const contact of found) if (contact.distance < explained) way = add(way, contact.normal);
  const isFreedAlong = (direction: Vec3): boolean =>
    length(direction) > 0 && !intersects(a.shape, movedBy(a, scale(unit(direction), explained)), b.shape, b.pose);
  if (isFreedAlong(way) || isFreedAlong(found[0].normal)) return found;
  const { depth, lower, translation } = penetration(a.shape, a.pose, b.shape, b.pose, ROUGHLY);
  if (lower <= explained || depth > LONGEST_MISSED * size) return found;
  const freeing = freeingContact(a, b, translation, explained);
  return freeing ? [freeing, ...found] : found;
}
