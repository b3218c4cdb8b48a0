// How every package refuses a caller's argument: "NAME must be EXPECTED, not VALUE".
import { describeValue, UnclashError } from "./error.js";

/** No coordinate of a position or a point in the world may be larger, so that squares and products stay finite. */
export const MAX_POSITION: number = 1e120;

/** For a fault that is not of one value, which `refuseOption` words. */
export function refuseArgument(cause: string): never {
  throw new UnclashError("invalid-argument", cause);
}

export function refuseOption(name: string, expected: string, value: unknown): never {
  refuseArgument(`${name} must be ${expected}, not ${describeValue(value)}`);
}

export function refuseUnknownOptions(owner: string, options: object, names: readonly string[]): void {
  if (typeof options !== "object" || options === null || "length" in options) {
    refuseOption(`the options of ${owner}`, "an object", options);
  }
  for (const name in options) {
    if (!names.includes(name)) refuseOption(`an option of ${owner}`, `one of ${names.join(", ")}`, name);
  }
}

export function checkBoolean(name: string, value: boolean): void {
  if (typeof value !== "boolean") refuseOption(name, "true or false", value);
}

export function checkChoice<Choice>(name: string, value: Choice, choices: readonly Choice[]): void {
  if (choices.includes(value)) return;
  const words = choices.map(describeValue);
  refuseOption(name, `${words.slice(0, -1).join(", ")} or ${words.at(-1)}`, value);
}

/** It may be left out. */
export function checkCallback(name: string, value: unknown): void {
  if (value !== undefined && typeof value !== "function") refuseOption(name, "a function", value);
}

/** Infinity stands for no limit. */
export function checkLimit(name: string, value: number): void {
  if (!(typeof value === "number" && value >= 0)) refuseOption(name, "a number, 0 or more", value);
}

export function checkLength(name: string, value: number): void {
  if (!(Number.isFinite(value) && value >= 0)) refuseOption(name, "a finite number, 0 or more", value);
}

export function checkPositive(name: string, value: number): void {
  if (!(Number.isFinite(value) && value > 0)) refuseOption(name, "a finite number above 0", value);
}

export function checkRange(name: string, value: number, least: number, most: number): void {
  if (typeof value === "number" && value >= least && value <= most) return;
  refuseOption(name, `a number from ${least} to ${most}`, value);
}

export function checkCount(name: string, value: number, least: number, most: number = Infinity): void {
  if (Number.isInteger(value) && value >= least && value <= most) return;
  refuseOption(name, `a whole number from ${least}${most === Infinity ? "" : ` to ${most}`}`, value);
}

/** As `checkCount`, where Infinity stands for no limit. */
export function checkCountLimit(name: string, value: number, least: number): void {
  if (value !== Infinity) checkCount(name, value, least);
}

/**
 * A list of `count` numbers, none further than `limit` from zero. It sees every kind of array, which makes its reads
 * slow, so a hot query tests the numbers as it copies them, and calls this only to word the refusal.
 */
export function checkNumbers(
  name: string,
  list: ArrayLike<number>,
  count: number,
  limit: number = Number.MAX_VALUE,
): void {
  if (typeof list !== "object" || list?.length !== count) refuseOption(name, `${count} numbers`, list);
  for (let at = 0; at < count; at++) {
    const value = list[at];
    if (typeof value === "number" && Math.abs(value) <= limit) continue;
    refuseOption(`${name}[${at}]`, Number.isFinite(value) ? `within ${limit} of zero` : "a finite number", value);
  }
}
