// The broad phase. It runs with a margin, and again only when some body may have used up half of that.
import { createScene, type Scene } from "@unclash/core";
import type { Body } from "./body.js";
import { gapBetweenBalls, Pair } from "./pair.js";
import type { Velocities } from "./velocities.js";

/** A margin is meant to last for this many substeps. */
const LOOKAHEAD = 3;
/** As shares of the awake bodies' mean radius: the least margin, and one that is never too crowded. */
const LEAST_MARGIN = 0.25;
const ROOMY_MARGIN = 2;
/** So few bodies may all be each other's neighbours. */
const FEW = 32;

function comesBefore({ a, b }: Pair, lower: number, higher: number): boolean {
  return (Math.min(a.id, b.id) - lower || Math.max(a.id, b.id) - higher) < 0;
}

export class Neighbours {
  /** In the order of their ids. */
  readonly bodies: Map<number, Body> = new Map();
  /** Sorted by the lower id and then by the higher. */
  pairs: Pair[] = [];
  /** How far each body may travel before a pair could touch that is not listed. */
  allowance: number = 0;
  readonly #scene: Scene = createScene();

  add(body: Body): void {
    body.id = this.#scene.add(body.shape, body.pose);
    this.bodies.set(body.id, body);
    this.allowance = 0;
  }

  remove(body: Body): void {
    this.#scene.remove(body.id);
    this.bodies.delete(body.id);
    this.pairs = this.pairs.filter(({ a, b }: Pair): boolean => a !== body && b !== body);
  }

  /** For a body that has been put somewhere else. */
  forget(body: Body): void {
    this.#scene.move(body.id, body.pose);
    this.pairs = this.pairs.filter(({ a, b }: Pair): boolean => a !== body && b !== body);
    this.allowance = 0;
  }

  /** Makes the pairs good for a substep of up to `seconds`, and returns its length. `gain` is what gravity adds. */
  cover(awake: readonly Body[], velocities: Velocities, seconds: number, gain: number): number {
    let fastest = 0;
    let isStale = false;
    for (const body of awake) {
      const speed = velocities.between(body.slot, 0) + gain;
      fastest = Math.max(fastest, speed);
      isStale ||= body.travel + speed * seconds >= this.allowance;
    }
    if (!isStale) return seconds;
    this.#rebuild(this.#marginFor(awake, fastest * seconds));
    return Math.min(seconds, this.allowance / fastest);
  }

  #marginFor(awake: readonly Body[], travel: number): number {
    let radius = 0;
    for (const body of awake) radius += body.radius / awake.length;
    const wanted = LEAST_MARGIN * radius + 2 * LOOKAHEAD * travel;
    if (wanted <= ROOMY_MARGIN * radius || this.bodies.size <= FEW) return wanted;
    // One fast body must not make all others neighbours, so the list may grow only by so much at a time.
    const isRoomy = this.pairs.length < FEW * this.bodies.size;
    return Math.min(wanted, Math.max(ROOMY_MARGIN * radius, (isRoomy ? 2.5 : 1.5) * this.allowance));
  }

  #rebuild(margin: number): void {
    for (const body of this.bodies.values()) {
      if (body.slot > 0 || body.travel > 0) this.#scene.move(body.id, body.pose);
      body.travel = 0;
    }
    const ids = this.#scene.candidatePairs(margin);
    const before = this.pairs;
    const pairs: Pair[] = [];
    let next = 0;
    for (let at = 0; at < ids.length; at += 2) {
      const first = this.bodies.get(ids[at]) as Body;
      const second = this.bodies.get(ids[at + 1]) as Body;
      if ((first.isFixed && second.isFixed) || gapBetweenBalls(first, second) > margin) continue;
      while (next < before.length && comesBefore(before[next], first.id, second.id)) next++;
      const old = next < before.length ? before[next] : undefined;
      const isOld = old && (old.a === first ? old.b === second : old.a === second && old.b === first);
      pairs.push(isOld ? old : new Pair(first, second));
    }
    this.pairs = pairs;
    this.allowance = margin / 2;
  }
}
