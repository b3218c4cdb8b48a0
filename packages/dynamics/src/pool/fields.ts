// Reading of untrusted data. Each value carries its path, such as `obstacles[2].radius`, for the error that refuses it.
import { UnclashError } from "@unclash/math";
import { describeValue, refuseArgument, refuseOption } from "@unclash/math/internal";
import type { PoolArea, PoolPoint } from "./scene.js";

/** Millimetres. */
export const MAX_LENGTH = 100_000;
export const MAX_PERIODS = 10_000_000;
export const MAX_SEED = 0xffff_ffff;

export class Field {
  readonly value: unknown;
  readonly path: string;
  /** A whole document has a name for errors, but its fields' paths do not begin with it. */
  readonly #isRoot: boolean;

  constructor(value: unknown, path: string, isRoot: boolean = false) {
    this.value = value;
    this.path = path;
    this.#isRoot = isRoot;
  }

  get isGiven(): boolean {
    return this.value !== undefined;
  }

  refuse(expected: string): never {
    if (!this.isGiven) this.complain(`is missing: it must be ${expected}`);
    return refuseOption(this.path, expected, this.value);
  }

  complain(problem: string): never {
    refuseArgument(`${this.path} ${problem}`);
  }

  or(fallback: unknown): Field {
    return this.isGiven ? this : new Field(fallback, this.path);
  }

  #record(): Record<string, unknown> {
    const { value } = this;
    if (typeof value !== "object" || value === null || Array.isArray(value) || value instanceof Promise) {
      this.refuse("an object");
    }
    return value as Record<string, unknown>;
  }

  at(name: string): Field {
    return new Field(this.#record()[name], this.#isRoot ? name : `${this.path}.${name}`);
  }

  /** Refuses any other field. */
  only(names: readonly string[]): this {
    for (const name of Object.keys(this.#record())) {
      if (names.includes(name)) continue;
      const shown = /^\w{1,40}$/.test(name) ? name : describeValue(name);
      this.at(shown).complain(`is unknown: the fields here are ${names.join(", ")}`);
    }
    return this;
  }

  items(least: number, most: number): Field[] {
    const { value } = this;
    if (!Array.isArray(value) || value.length < least || value.length > most) {
      this.refuse(`a list of ${least === most ? least : `${least} to ${most}`} items`);
    }
    const items: Field[] = [];
    for (let i = 0; i < value.length && i < most; i++) items.push(new Field(value[i], `${this.path}[${i}]`));
    return items;
  }

  number(low: number, high: number): number {
    const { value } = this;
    if (typeof value !== "number" || !(value >= low && value <= high)) this.refuse(`a number from ${low} to ${high}`);
    // JSON has no -0.
    return value + 0;
  }

  integer(low: number, high: number): number {
    const value = this.value as number;
    if (!Number.isInteger(value) || value < low || value > high) this.refuse(`a whole number from ${low} to ${high}`);
    return value + 0;
  }

  periods(least: number = 1): number {
    return this.integer(least, MAX_PERIODS);
  }

  angle(): number {
    return this.number(-1000, 1000);
  }

  text(): string {
    if (typeof this.value !== "string" || this.value.length > 200) this.refuse("text of up to 200 characters");
    return this.value;
  }

  oneOf<Choice extends string>(choices: readonly Choice[]): Choice {
    if (!choices.includes(this.value as Choice)) this.refuse(`one of ${choices.join(", ")}`);
    return this.value as Choice;
  }

  /** Two numbers, neither larger than `limit`. */
  vector(limit: number): PoolPoint {
    return this.point([2 * limit, 2 * limit]);
  }

  /** A point of the pool. */
  point(poolSize: PoolPoint): PoolPoint {
    const [x, y] = this.items(2, 2);
    return [x.number(-poolSize[0] / 2, poolSize[0] / 2), y.number(-poolSize[1] / 2, poolSize[1] / 2)];
  }

  area(poolSize: PoolPoint): PoolArea {
    const min = this.at("min").point(poolSize);
    const max = this.at("max").point(poolSize);
    if (max[0] < min[0] || max[1] < min[1]) this.at("max").complain("must not be below min, in x or y");
    return { min, max };
  }
}

/** Takes a document as JSON text or as data. */
export function openDocument(source: unknown, name: string): Field {
  if (typeof source !== "string") return new Field(source, name, true);
  try {
    return new Field(JSON.parse(source.replace(/^\uFEFF/, "")), name, true);
  } catch (cause) {
    // The engine quotes the text near the mistake, which may hold anything.
    const reason = (cause as Error).message.replace(/\p{C}/gu, " ");
    throw new UnclashError("invalid-file", `${name} is not JSON: ${reason}`, { cause });
  }
}

export function checkVersion(document: Field): 1 {
  const version = document.at("version");
  if (Number.isInteger(version.value) && (version.value as number) > 1) {
    throw new UnclashError("unsupported-format", `${version.path} is ${version.value}, but this release reads only 1`);
  }
  return version.value === 1 ? 1 : version.refuse("1");
}
