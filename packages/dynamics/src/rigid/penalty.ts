// The penalty response: each contact is a spring whose force grows with its depth. Its damping grows with depth too (Hunt
// and Crossley, 1975), so restitution depends on neither mass nor stiffness. Damping and friction are implicit.

import { length } from "@unclash/math";
import { IMPACT_LEFT, IMPACT_SPEED } from "./pair.js";
import { resistRolling } from "./rolling.js";
import { DECAY, FRICTION, GAIN, GAP, IMPULSE, MASS, PUSH, ROW_LENGTH } from "./rows.js";
import { addGravity, passCount, type Substep } from "./substep.js";

/** Springs are integrated in this many slices of a substep. */
const SLICES = 4;
/** How many radians a spring swings through in a slice of the longest substep. */
const SWING = 0.5;
/** After this many radians an impact is over, and a contact that is still closed is at rest. */
const IMPACT_SWING = 8;
/** The damping of a contact at rest, as a multiple of the critical. */
const RESTING_DAMPING = 1;
/** A contact at rest opens at this many times the pair's size a second, at most. The bodies keep that speed. */
const PARTING_SPEED = 0.4;
/** A contact at rest is wedged when deeper than this share of the pair's size, and than this many times its weight explains. */
const WEDGED_SHARE = 0.005;
const WEDGED_LOAD = 50;
const LEAST_RESTITUTION = 0.01;
/** Slices make a bounce up to 2.5% faster or slower, and it must never gain energy. */
const MOST_RESTITUTION = 0.97;

/** The x for which a force of k depth (1 + x rate / speed of impact) has this restitution, to within 0.01. */
function dissipation(restitution: number): number {
  const e = Math.min(Math.max(restitution, LEAST_RESTITUTION), MOST_RESTITUTION);
  return ((1 - e) * (1 + e * (1 - 0.5 * e))) / e;
}

/** Gives a row the law of its spring for one slice. `rate` is how fast its gap opened in the slice before. */
function setSpring(substep: Substep, index: number, rate: number): void {
  const { rows, maxStep } = substep;
  const { data } = rows;
  const row = ROW_LENGTH * index;
  const pair = rows.pairs[index];
  const { kept } = pair;
  const at = rows.places[index];
  const depth = -data[row + GAP];
  if (depth <= 0) {
    kept[at + IMPACT_LEFT] = data[row + PUSH] = data[row + GAIN] = 0;
    data[row + DECAY] = 1;
    return;
  }
  const slice = substep.seconds / SLICES;
  const begins = kept[at + IMPACT_LEFT] <= 0 && data[row + IMPULSE] === 0 && -rate > substep.leastBounce;
  if (begins) kept[at + IMPACT_SPEED] = -rate;
  const isImpact = begins || kept[at + IMPACT_LEFT] > 0;
  let frequency = (SWING * SLICES) / maxStep;
  // A hard impact meets a spring that stops it within the pair's reach. Substeps are short enough for that already.
  if (isImpact)
    frequency = Math.max(frequency, Math.min((SWING * SLICES * kept[at + IMPACT_SPEED]) / pair.reach, SWING / slice));
  kept[at + IMPACT_LEFT] = begins ? IMPACT_SWING / frequency : kept[at + IMPACT_LEFT] - slice;
  // The force and the damping for a unit of mass.
  const force = frequency * frequency * depth;
  const damping = isImpact
    ? (force * dissipation(Math.max(pair.a.restitution, pair.b.restitution))) / kept[at + IMPACT_SPEED]
    : force / (PARTING_SPEED * pair.size) + 2 * RESTING_DAMPING * frequency;
  // An impact can drive a body into a slot, where friction would keep its springs wound up for ever. So that slips.
  const wedged = Math.max(WEDGED_SHARE * pair.size, (WEDGED_LOAD * length(substep.gravity)) / (frequency * frequency));
  const grip = isImpact ? 1 : Math.min(1, Math.max(0, 2 - depth / wedged));
  data[row + FRICTION] = grip * Math.sqrt(pair.a.friction * pair.b.friction);
  const decay = 1 / (1 + slice * damping);
  data[row + PUSH] = data[row + MASS] * slice * force * decay;
  data[row + GAIN] = data[row + MASS] * slice * damping * decay;
  data[row + DECAY] = decay;
}

export function respondWithPenalties(substep: Substep): void {
  const { rows, velocities, drift } = substep;
  const { data } = rows;
  const slice = substep.seconds / SLICES;
  const end = 6 * (substep.bodyCount + 1);
  drift.fill(0, 0, end);
  for (let index = 0; index < rows.count; index++) setSpring(substep, index, rows.rate(index, velocities));
  for (let left = SLICES - 1; left >= 0; left--) {
    addGravity(substep, slice);
    rows.warmStart(velocities);
    resistRolling(rows, velocities);
    for (let pass = passCount(substep, 1); pass > 0; pass--) rows.pass(velocities);
    rows.markPushed(substep.pushed);
    for (let at = 6; at < end; at++) drift[at] += velocities[at] / SLICES;
    for (let index = 0; index < rows.count && left > 0; index++) {
      const rate = rows.rate(index, velocities);
      data[ROW_LENGTH * index + GAP] += slice * rate;
      setSpring(substep, index, rate);
    }
  }
  rows.store();
  for (let index = 0; index < rows.count; index++) {
    const pair = rows.pairs[index];
    const at = rows.places[index];
    if (pair.kept[at + IMPACT_LEFT] > 0) pair.impactSpeed = Math.max(pair.impactSpeed, pair.kept[at + IMPACT_SPEED]);
  }
}
