// A thin overlap can also be left the long way, along it, and a push that way would fling the bodies.
import { type Contact, distance, penetration } from "@unclash/core";
import { add, scale, subtract, unit, type Vec3 } from "@unclash/math";
import type { Body } from "./body.js";

/** A contact is a detour if it is this many times as deep as a move that frees the whole pair. */
const DETOUR = 2;
const ROUGHLY = { gap: 0.3, budget: 20_000 };
/** No pair of features has this id. */
const FREEING_ID = -1;
/** This many times the freeing move leaves the bodies just apart. */
const BEYOND = 1.01;

/** Where the bodies part last as A makes its freeing move. */
function freeingContact(a: Body, b: Body, move: Vec3, depth: number): Contact | undefined {
  const freed = { ...a.pose, position: add(a.pose.position, scale(move, BEYOND)) };
  const { pointB, distance: gap } = distance(a.shape, freed, b.shape, b.pose);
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
