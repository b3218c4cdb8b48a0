import { describeValue, UnclashError } from "@unclash/math";

/** Refuses anything in `values` that is not a number within `limit` of zero. */
export function checkNumbers(what: string, values: ArrayLike<number>, limit: number): void {
  for (let index = 0; index < values.length; index++) {
    const value = values[index];
    if (typeof value === "number" && Math.abs(value) <= limit) continue;
    const cause = `${what}[${index}] is ${describeValue(value)}, not a number within ${limit} of zero`;
    throw new UnclashError("invalid-argument", cause);
  }
}
