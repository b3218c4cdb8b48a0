// Finds signs, each 1 or -1, that keep a set of weighted sums from falling short. It assigns what is forced, guesses
// the rest, and learns from each dead end a rule that bars it (Marques-Silva and Sakallah).

/** Weights by variable. */
export type Terms = ReadonlyMap<number, number>;

interface Term {
  readonly rule: Rule;
  readonly variable: number;
  readonly weight: number;
}

interface Rule {
  readonly terms: Term[];
  heaviest: number;
  /** By how much the sum can still exceed its least value. */
  slack: number;
}

export class SignSearch {
  /** The steps left to all searches together. */
  private steps: number;
  /** The last solution, and so the first guess at the next. */
  best: number[];
  private readonly preferred: readonly number[];
  /** 0 while a variable is open. */
  private readonly values: number[];
  private readonly termsOf: Term[][];
  private readonly reasons: (Rule | undefined)[] = [];
  /** The variables that have a value, in order; each one's place there; and the places of the guesses. */
  private readonly trail: number[] = [];
  private readonly places: number[] = [];
  private readonly guesses: number[] = [];
  /** The rules whose slack has shrunk. */
  private pending: Rule[] = [];
  /** Variables of recent dead ends come first. */
  private order: number[];

  /** Only the first `count` variables are guessed. Any other that they leave open keeps its preferred sign. */
  constructor(preferred: readonly number[], count: number, steps: number) {
    this.steps = steps;
    this.preferred = preferred;
    this.best = preferred.slice();
    this.values = preferred.map((): number => 0);
    this.termsOf = preferred.map((): Term[] => []);
    this.order = [...preferred.keys()].slice(0, count);
  }

  /** From now on, the weighted sum of the signs is at least `least`. */
  require(terms: Terms, least: number): void {
    const rule: Rule = { terms: [], heaviest: 0, slack: -least };
    for (const [variable, weight] of terms) {
      rule.slack += weight * this.values[variable] || Math.abs(weight);
      rule.heaviest = Math.max(rule.heaviest, Math.abs(weight));
      const term = { rule, variable, weight };
      rule.terms.push(term);
      this.termsOf[variable].push(term);
    }
    this.pending.push(rule);
  }

  /** Whether it found a new `best`, in which the `wanted` variable is 1. */
  solve(wanted?: number): boolean {
    const { values, guesses, trail } = this;
    let isSolved = false;
    for (let next = 0; this.steps > 0 && !isSolved; ) {
      const broken = this.propagate();
      if (broken && guesses.length > 0) {
        this.learnFrom(broken);
        next = 0;
        continue;
      }
      if (broken || (wanted !== undefined && values[wanted] < 0)) break;
      for (; values[this.order[next]]; next++) this.steps--;
      const variable = wanted !== undefined && values[wanted] === 0 ? wanted : this.order[next];
      isSolved = variable === undefined;
      if (isSolved) this.best = values.map((value: number, i: number): number => value || this.preferred[i]);
      else {
        guesses.push(trail.length);
        this.assign(variable, variable === wanted ? 1 : this.best[variable]);
      }
    }
    this.undoAfter(-1);
    return isSolved;
  }

  private assign(variable: number, value: number, reason?: Rule): void {
    this.values[variable] = value;
    this.reasons[variable] = reason;
    this.places[variable] = this.trail.push(variable) - 1;
    for (const { rule, weight } of this.termsOf[variable]) {
      if (value * weight > 0) continue;
      rule.slack += 2 * value * weight;
      if (rule.slack < 2 * rule.heaviest) this.pending.push(rule);
    }
    this.steps -= this.termsOf[variable].length;
  }

  /** Takes back the guesses that come after a place in the trail, and all that followed from them. */
  private undoAfter(place: number): void {
    const { guesses, trail, values } = this;
    while (guesses.length > 0 && guesses[guesses.length - 1] > place) {
      for (const variable of trail.splice(guesses.pop() ?? 0)) {
        for (const { rule, weight } of this.termsOf[variable]) rule.slack -= 2 * Math.min(0, values[variable] * weight);
        values[variable] = 0;
      }
      this.pending = [];
    }
  }

  /** Assigns what is forced. Returns a rule that can no longer be kept, if there is one. */
  private propagate(): Rule | undefined {
    for (let rule = this.pending.pop(); rule; rule = this.pending.pop()) {
      if (rule.slack < 0) return rule;
      for (const { variable, weight } of rule.terms) {
        if (this.values[variable] !== 0 || 2 * Math.abs(weight) <= rule.slack) continue;
        this.assign(variable, Math.sign(weight), rule);
      }
      this.steps -= rule.terms.length;
    }
    return undefined;
  }

  /** Traces a dead end back until one of its causes is left since the last guess, and bars those causes together. */
  private learnFrom(broken: Rule): void {
    const { guesses, places, trail, values } = this;
    const barred = new Map<number, number>();
    let recent = 0;
    const blame = (rule: Rule | undefined, before: number): void => {
      for (const { variable, weight } of rule?.terms ?? []) {
        const place = places[variable];
        if (weight * values[variable] >= 0 || place >= before || place < guesses[0] || barred.has(variable)) continue;
        barred.set(variable, -values[variable]);
        if (place >= guesses[guesses.length - 1]) recent++;
      }
    };
    blame(broken, trail.length);
    let last = trail.length - 1;
    for (; recent > 1 || !barred.has(trail[last]); last--) {
      if (!barred.delete(trail[last])) continue;
      recent--;
      blame(this.reasons[trail[last]], last);
    }
    let earlier = -1;
    for (const variable of barred.keys()) if (places[variable] < last) earlier = Math.max(earlier, places[variable]);
    this.undoAfter(earlier);
    this.require(barred, 2 - barred.size);
    this.order = [...barred.keys(), ...this.order.filter((variable: number): boolean => !barred.has(variable))];
    this.steps -= 4 * this.order.length;
  }
}
