// The impulse response. A first round of passes decides where the bodies are at the end of the substep, and a second
// how fast they are there, so that undoing an overlap leaves no speed behind.

import { approachAfter, collisionTime } from "./collision-time.js";
import { PRESSED } from "./pair.js";
import { resistRolling } from "./rolling.js";
import { DECAY, GAIN, GAP, IMPULSE, MASS, NOTE, PUSH, ROW_LENGTH } from "./rows.js";
import { addGravity, passCount, type Substep } from "./substep.js";

const PLACING_PASSES = 2;
const SETTLING_PASSES = 1;
/** The share of an overlap that a substep undoes, and the overlap that is left alone, as a share of the pair's size. */
const RECOVERY = 0.2;
const SLOP = 0.001;
/** Overlaps are undone at this many times the pair's size a second, at most. */
const PARTING_SPEED = 3;

/**
 * For a row that bounces in this substep: the mean rate that ends it where the bounce would, had the world been stopped
 * at the time of collision. Notes the rate at the end. Undefined if the row is too slow to bounce.
 */
function planBounce(substep: Substep, index: number, restitution: number): number | undefined {
  const { rows, gravity, seconds } = substep;
  const start = approachAfter(rows.pairs[index], rows.places[index], gravity, 0);
  const end = approachAfter(rows.pairs[index], rows.places[index], gravity, seconds);
  const { time, rate } = collisionTime(start, end, seconds);
  if (-rate <= substep.leastBounce) return undefined;
  const left = seconds - time;
  const rebound = -restitution * rate;
  const gain = Math.max(-rebound, Math.min(0, ((end.rate - start.rate) / seconds) * left));
  rows.data[ROW_LENGTH * index + NOTE] = rebound + gain;
  return (left * (rebound + gain / 2) - Math.max(0, start.gap)) / seconds;
}

export function respondWithImpulses(substep: Substep): void {
  const { rows, velocities, seconds, maxStep } = substep;
  const { data } = rows;
  addGravity(substep, seconds);
  for (let index = 0, row = 0; index < rows.count; index++, row += ROW_LENGTH) {
    const { a, b, size } = rows.pairs[index];
    const gap = data[row + GAP];
    const excess = Math.max(0, -gap - SLOP * size);
    let target = gap > 0 ? -gap / seconds : Math.min((RECOVERY * excess) / maxStep, PARTING_SPEED * size);
    data[row + NOTE] = 0;
    const restitution = Math.max(a.restitution, b.restitution);
    if (restitution > 0 && rows.rate(index, velocities) < Math.min(target, -substep.leastBounce)) {
      target = planBounce(substep, index, restitution) ?? target;
    }
    data[row + GAIN] = data[row + MASS];
    data[row + PUSH] = data[row + MASS] * target;
    data[row + DECAY] = 0;
  }
  rows.warmStart(velocities);
  for (let pass = passCount(substep, PLACING_PASSES); pass > 0; pass--) rows.pass(velocities);
  substep.drift.set(velocities);
  rows.markPushed(substep.pushed);

  for (let row = 0; row < ROW_LENGTH * rows.count; row += ROW_LENGTH) {
    const isClosed = data[row + IMPULSE] > 0 || data[row + GAP] <= 0;
    if (isClosed) data[row + PUSH] = data[row + MASS] * data[row + NOTE];
  }
  resistRolling(rows, velocities);
  for (let pass = passCount(substep, SETTLING_PASSES); pass > 0; pass--) rows.pass(velocities);
  rows.markPushed(substep.pushed);
  rows.store();
  // A bounce says nothing about the next substep.
  for (let index = 0; index < rows.count; index++) {
    if (data[ROW_LENGTH * index + NOTE] > 0) rows.pairs[index].kept[rows.places[index] + PRESSED] = 0;
  }
}
