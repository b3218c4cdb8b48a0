// The search for a short screw that ends at a free pose. Whatever proposes one, `penetration` has the last word.
import { contacts, penetration } from "@unclash/core";
import { add, scale, type Vec3 } from "@unclash/math";
import { descend, type Gap, type GapFinder, meritOf, type Proposal } from "./descent.js";
import type { Placed } from "./lower.js";
import { pointsOf, spreadDirection } from "./outline.js";
import { AT_REST, type Screws, shifted, type Twist } from "./screws.js";
import { partHulls, separators } from "./separators.js";

const MAX_CONTACTS = 48;
/** The most work for one look for a short way out of a proposed pose. */
const CHECK_STEPS = 500;
const CHECKED_PROPOSALS = 3;
const TRIAL_TURNS = 12;
const FOLLOWED_TURNS = 2;

/** A screw whose end is known to be free, and its longest arc in the units of `Screws`. */
interface Escape {
  readonly twist: Twist;
  readonly arc: number;
}

export class UpperSearch {
  best: Escape;
  readonly #screws: Screws;
  readonly #a: Placed;
  readonly #b: Placed;
  readonly #straight: Escape;
  readonly #budget: number;

  /** `translation`, in the world, is known to free A. */
  constructor(screws: Screws, a: Placed, b: Placed, translation: Vec3, budget: number) {
    this.#screws = screws;
    this.#a = a;
    this.#b = b;
    this.#budget = Math.min(budget, CHECK_STEPS);
    this.#straight = this.#escapeOf(AT_REST, translation);
    this.best = this.#straight;
  }

  /** Tries to contain A in the convex regions that B leaves free around it. */
  trySeparators(rounding: number): void {
    this.#keep(this.#escapeOf(AT_REST, partHulls(this.#a, this.#b).translation));
    const extremes = pointsOf(this.#screws.extremes);
    const spread = [0, 1, 2, 3, 4, 5].map(
      (k: number): Vec3 => scale(extremes[Math.floor((k * extremes.length) / 6)], 0.7),
    );
    const seeds: Vec3[] = [[0, 0, 0], add(this.#straight.twist, [0, 0, 0]), ...spread];
    for (const findGaps of separators(this.#screws, this.#b, seeds, this.best.arc, rounding)) {
      this.#follow(AT_REST, findGaps);
    }
  }

  /** Descends along the true contacts from several starts, until the arc is as short as `enough`. */
  optimise(enough: number): void {
    for (const start of this.#starts()) {
      this.#follow(start, (twist: Twist, margin: number): Gap[] => this.#gapsAt(twist, margin));
      if (this.best.arc <= enough) return;
    }
  }

  /** Descends, and checks the few proposals on the way that promise most. */
  #follow(start: Twist, findGaps: GapFinder): void {
    const proposals = descend(this.#screws, start, findGaps, this.best.arc);
    proposals.sort((x: Proposal, y: Proposal): number => meritOf(x) - meritOf(y));
    for (const { twist, arc, overlap } of proposals.slice(0, CHECKED_PROPOSALS)) {
      if (arc + overlap < 0.9999 * this.best.arc && overlap < 0.25 * arc) this.#keep(this.#free(twist));
    }
  }

  *#starts(): Generator<Twist> {
    const contained = this.best;
    yield contained.twist;
    yield AT_REST;
    if (contained !== this.#straight) yield this.#straight.twist;
    const turned = Array.from({ length: TRIAL_TURNS }, (_: unknown, index: number): Escape => {
      const turn = [0, 0, 0, ...spreadDirection(index, TRIAL_TURNS)];
      const angle = Math.min(Math.PI / 2, (0.6 * this.best.arc) / this.#screws.longestArc(turn));
      return this.#free(turn.map((part: number): number => angle * part));
    });
    turned.sort((x: Escape, y: Escape): number => x.arc - y.arc);
    this.#keep(turned[0]);
    for (const { twist } of turned.slice(0, FOLLOWED_TURNS)) yield twist;
  }

  #gapsAt(twist: Twist, margin: number): Gap[] {
    const screws = this.#screws;
    const options = { margin: margin * screws.radius, max: MAX_CONTACTS };
    return contacts(this.#a.shape, screws.poseAfter(twist), this.#b.shape, this.#b.pose, options).map(
      ({ pointA, normal, distance }: { pointA: Vec3; normal: Vec3; distance: number }): Gap => ({
        point: screws.fromWorld(pointA),
        normal,
        width: distance / screws.radius,
      }),
    );
  }

  /** The screw that turns as `twist` does, and ends a short translation further on, where A is free. */
  #free(twist: Twist): Escape {
    const pose = this.#screws.poseAfter(twist);
    const options = { mode: "local", budget: this.#budget } as const;
    return this.#escapeOf(twist, penetration(this.#a.shape, pose, this.#b.shape, this.#b.pose, options).translation);
  }

  #escapeOf(turned: Twist, translation: Vec3): Escape {
    const twist = shifted(turned, scale(translation, 1 / this.#screws.radius));
    return { twist, arc: this.#screws.longestArc(twist) };
  }

  /** Takes a shorter screw once the very pose that it will report is found free. */
  #keep(found: Escape): void {
    if (!(found.arc < this.best.arc)) return;
    const pose = this.#screws.poseAfter(found.twist);
    if (penetration(this.#a.shape, pose, this.#b.shape, this.#b.pose, { budget: 0 }).depth === 0) this.best = found;
  }
}
