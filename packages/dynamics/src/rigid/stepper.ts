// Advances the awake bodies by one substep, which is as long as every pair allows.
import { length } from "@unclash/math";
import type { Body } from "./body.js";
import { respondWithImpulses } from "./impulses.js";
import { Neighbours } from "./neighbours.js";
import type { Settings } from "./options.js";
import { type Pair, reachOf } from "./pair.js";
import { respondWithPenalties } from "./penalty.js";
import { mayTouch, Rows } from "./rows.js";
import { calmIslands } from "./sleep.js";
import { Velocities } from "./velocities.js";

/** An impact bounces if it is faster than gravity makes a body in this many of the longest substeps. */
const BOUNCE_STEPS = 8;
/** Within a substep, an impact may send a body this share of a pair's reach further than was foreseen. */
const SURPRISE = 0.5;

export class Stepper {
  readonly neighbours: Neighbours = new Neighbours();
  /** In the order of their slots. */
  awake: Body[] = [];
  readonly #settings: Settings;
  readonly #gravity: number;
  readonly #rows: Rows = new Rows();
  readonly #velocities: Velocities = new Velocities();
  readonly #drift: Velocities = new Velocities();
  #pushed: Uint8Array = new Uint8Array(0);

  constructor(settings: Settings) {
    this.#settings = settings;
    this.#gravity = length(settings.gravity);
  }

  /** Wakes a body and its island, or enters a new body. */
  wake(body: Body): void {
    body.calmTime = 0;
    if (body.slot > 0 || body.isFixed) return;
    for (const member of body.island ?? [body]) {
      member.slot = this.awake.push(member);
      member.island = undefined;
      member.calmTime = 0;
    }
  }

  /** Takes bodies out of the awake ones. */
  retire(bodies: readonly Body[]): void {
    for (const body of bodies) {
      body.slot = 0;
      body.motion.fill(0);
    }
    this.awake = this.awake.filter((body: Body): boolean => body.slot > 0);
    for (const [index, body] of this.awake.entries()) body.slot = index + 1;
  }

  /** Takes a substep of at most `longest` seconds, which is an even share of them, and returns its length. */
  substep(longest: number): number {
    const { awake } = this;
    const seconds = longest / Math.ceil(longest / this.#plan(longest));
    const active = this.neighbours.pairs.filter(
      ({ a, b, count }: Pair): boolean => count > 0 && a.slot > 0 && (b.slot > 0 || b.isFixed),
    );
    this.#respond(active, seconds);
    const taken = this.#allowedAfter(seconds);
    this.#advance(taken);
    if (this.#settings.sleeping) {
      const islands = calmIslands(awake, active, taken, this.#gravity);
      for (const island of islands) for (const body of island) body.island = island;
      if (islands.length > 0) this.retire(islands.flat());
    }
    return taken;
  }

  /** Brings pairs and contacts up to date, wakes what may be met, and returns the time for which all that holds. */
  #plan(longest: number): number {
    const { awake, neighbours } = this;
    const awakeCount = awake.length;
    const velocities = this.#velocities;
    const gain = this.#gravity * longest;
    velocities.load(awake);
    let seconds = neighbours.cover(awake, velocities, longest, gain);
    const met: Body[] = [];
    for (const pair of neighbours.pairs) {
      const { a, b } = pair;
      if (a.slot + b.slot === 0) continue;
      pair.speed = Math.max(velocities.between(a.slot, b.slot) + gain, pair.impactSpeed);
      const allowed = pair.cover(longest);
      if (pair.speed * seconds > allowed) seconds = allowed / pair.speed;
      if (pair.count > 0 && (a.island || b.island) && mayTouch(pair, seconds)) met.push(a.island ? a : b);
    }
    for (const body of met) this.wake(body);
    return awake.length > awakeCount ? Math.min(seconds, this.#plan(longest)) : seconds;
  }

  #respond(pairs: readonly Pair[], seconds: number): void {
    const { awake } = this;
    const { gravity, maxStep, response } = this.#settings;
    this.#rows.gather(pairs, seconds);
    this.#drift.load(awake);
    if (this.#pushed.length <= awake.length) this.#pushed = new Uint8Array(2 * awake.length);
    (response === "impulse" ? respondWithImpulses : respondWithPenalties)({
      rows: this.#rows,
      bodyCount: awake.length,
      seconds,
      maxStep,
      gravity,
      leastBounce: BOUNCE_STEPS * this.#gravity * maxStep,
      velocities: this.#velocities.values,
      drift: this.#drift.values,
      pushed: this.#pushed.fill(0),
    });
    this.#drift.measure(awake);
    this.#pushed[0] = 0;
  }

  /** An impact can make a body much faster than the plan foresaw. The substep then ends early. */
  #allowedAfter(planned: number): number {
    const { allowance, pairs } = this.neighbours;
    const pushed = this.#pushed;
    let seconds = planned;
    for (const { slot, travel, thickness, radius } of this.awake) {
      if (!pushed[slot]) continue;
      const allowed = Math.max(0, allowance - travel) + SURPRISE * reachOf(thickness, radius);
      seconds = Math.min(seconds, allowed / this.#drift.between(slot, 0));
    }
    for (const pair of pairs) {
      const { a, b } = pair;
      if (!(pushed[a.slot] || pushed[b.slot])) continue;
      const allowed = (pair.count > 0 ? pair.speed * planned : Math.max(0, pair.covered)) + SURPRISE * pair.reach;
      const speed = this.#drift.between(a.slot, b.slot);
      if (speed * seconds > allowed) seconds = allowed / speed;
    }
    return seconds;
  }

  #advance(seconds: number): void {
    const { gravity } = this.#settings;
    const drift = this.#drift;
    const velocities = this.#velocities.values;
    for (const body of this.awake) {
      const { motion, slot } = body;
      if (this.#pushed[slot]) for (let k = 0; k < 6; k++) motion[k] = velocities[6 * slot + k];
      else {
        // A body that nothing touched follows its parabola exactly.
        for (let k = 0; k < 3; k++) {
          drift.values[6 * slot + k] = motion[k] + 0.5 * seconds * gravity[k];
          motion[k] += seconds * gravity[k];
        }
      }
      body.advance(drift.values, 6 * slot, seconds);
      body.travel += seconds * drift.between(slot, 0);
    }
    for (const pair of this.neighbours.pairs) pair.covered -= seconds * drift.between(pair.a.slot, pair.b.slot);
  }
}
