// Bodies that touch form islands, which fall asleep and wake as one.
import type { Body } from "./body.js";
import type { Pair } from "./pair.js";

/** An island sleeps when all its bodies have been calm for this many seconds. */
const CALM_TIME = 0.5;
/** A calm body stays within this share of its radius, and within the distance that it would fall in this time. */
const CALM_SHARE = 0.01;
const CALM_FALL = 0.03;

/** Goes by how far the body has got rather than by its speed, which tells creeping from trembling. */
function trackCalm(body: Body, seconds: number, gravity: number): void {
  const { centre, calmPlace } = body;
  const { rotation } = body.pose;
  let moved = 0;
  let turned = 0;
  for (let k = 0; k < 3; k++) moved += (centre[k] - calmPlace[k]) * (centre[k] - calmPlace[k]);
  for (let k = 0; k < 4; k++) turned += (rotation[k] - calmPlace[3 + k]) * (rotation[k] - calmPlace[3 + k]);
  const limit = Math.min(CALM_SHARE * body.radius, 0.5 * gravity * CALM_FALL * CALM_FALL);
  body.calmTime += seconds;
  if (Math.sqrt(moved) + 2 * body.radius * Math.sqrt(turned) <= limit) return;
  body.calmTime = 0;
  calmPlace.set(centre);
  calmPlace.set(rotation, 3);
}

/** The islands of awake bodies that are calm and lean on something fixed. `seconds` have passed since the last call. */
export function calmIslands(
  awake: readonly Body[],
  pairs: readonly Pair[],
  seconds: number,
  gravity: number,
): Body[][] {
  for (const body of awake) trackCalm(body, seconds, gravity);
  if (!awake.some((body: Body): boolean => body.calmTime >= CALM_TIME)) return [];
  const parents = Array.from({ length: awake.length + 1 }, (_: unknown, slot: number): number => slot);
  const rootOf = (start: number): number => {
    let slot = start;
    while (parents[slot] !== slot) slot = parents[slot] = parents[parents[slot]];
    return slot;
  };
  for (const { a, b, isTouching } of pairs) if (isTouching && !b.isFixed) parents[rootOf(a.slot)] = rootOf(b.slot);
  const islands = new Map<number, Body[]>();
  for (const { a, b, isTouching } of pairs) if (isTouching && b.isFixed) islands.set(rootOf(a.slot), []);
  for (const body of awake) {
    if (body.calmTime < CALM_TIME) islands.delete(rootOf(body.slot));
    else islands.get(rootOf(body.slot))?.push(body);
  }
  return [...islands.values()];
}
