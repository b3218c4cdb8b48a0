// What a check is given: a stage, the library, and the means to object.
import type { Random } from "@unclash/testkit/random";
import type { Library } from "./library.js";
import type { Specimen } from "./specimens.js";
import { makeTwin, type Stage, type Twin } from "./stage.js";

export type FaultKind = "wrong answer" | "NaN" | "error" | "hang" | "leak";

export class Objection extends Error {
  readonly kind: FaultKind;

  constructor(kind: FaultKind, message: string) {
    super(message);
    this.kind = kind;
  }
}

export interface Disposable {
  dispose(): void;
}

export interface Tally {
  queries: number;
  /** How many of them were also put to an oracle. */
  oracles: number;
  /** How many stopped short, and said so. */
  gaveUp: number;
}

/** Looks through plain objects and arrays. Shapes and the like are instances, and hold no answers. */
function isFiniteThroughout(value: unknown): boolean {
  if (typeof value === "number") return Number.isFinite(value);
  if (Array.isArray(value) || value instanceof Float64Array) return value.every(isFiniteThroughout);
  return value?.constructor !== Object || Object.values(value).every(isFiniteThroughout);
}

export function requireFinite<Answer>(name: string, answer: Answer): Answer {
  if (!isFiniteThroughout(answer)) throw new Objection("NaN", `${name} gave a number that is not finite`);
  return answer;
}

/** The library, with every answer searched for numbers that are not finite. */
export function guard(library: Library): Library {
  const guarded = Object.entries(library).map(([name, member]: [string, unknown]) => [
    name,
    typeof member === "function" ? (...args: unknown[]): unknown => requireFinite(name, member(...args)) : member,
  ]);
  return Object.fromEntries(guarded);
}

/** Objects unless `promise` holds. */
export function insist(holds: boolean, promise: string, ...figures: unknown[]): asserts holds {
  if (holds) return;
  const shown = figures.map((figure: unknown): string => JSON.stringify(figure)).join(", ");
  throw new Objection("wrong answer", figures.length > 0 ? `${promise}: ${shown}` : promise);
}

export function insistAtMost(value: number, limit: number, promise: string): void {
  insist(value <= limit, promise, value, limit);
}

export function insistNear(value: number, expected: number, slack: number, promise: string): void {
  insist(Math.abs(value - expected) <= slack, promise, value, expected);
}

/** What the queries of one case share. */
export interface Case {
  readonly ask: Library;
  readonly random: Random;
  readonly specimens: readonly [Specimen, Specimen];
  /** Disposes of it when the case ends. */
  own<Thing extends Disposable>(thing: Thing): Thing;
}

/** One query and its checks. */
export class Trial {
  readonly ask: Library;
  readonly random: Random;
  readonly stage: Stage;
  metOracle: boolean = false;
  gaveUp: boolean = false;
  readonly #isSampled: boolean;

  constructor({ ask, random }: Case, stage: Stage, isSampled: boolean) {
    this.ask = ask;
    this.random = random;
    this.stage = stage;
    this.#isSampled = isSampled;
  }

  /** Whether this query is of the sample for the oracles. Ask only where one will then be consulted. */
  consultsOracle(): boolean {
    this.metOracle = this.#isSampled;
    return this.#isSampled;
  }

  twin(): Twin {
    return makeTwin(this.random, this.stage);
  }
}

export type Check = (trial: Trial) => void | Promise<void>;
