import { describeValue, UnclashError } from "@unclash/math";

export interface PenetrationOptions {
  /** How far `lower` may fall short of `depth`, as a share of it, for the status "proven". Between 0 and 1. */
  gap?: number;
  /** The most work to spend, in steps of a few microseconds. It is not a time, so answers are repeatable. */
  budget?: number;
}

export const DEFAULT_GAP: number = 0.01;
export const DEFAULT_BUDGET: number = 500_000;

function refuse(name: string, expected: string, value: unknown): never {
  throw new UnclashError("invalid-argument", `${name} must be ${expected}, not ${describeValue(value)}`);
}

export function checkOptions(options: PenetrationOptions): Required<PenetrationOptions> {
  if (typeof options !== "object" || options === null) refuse("the options", "an object", options);
  const { gap = DEFAULT_GAP, budget = DEFAULT_BUDGET } = options;
  if (!(typeof gap === "number" && gap > 0 && gap < 1)) refuse("gap", "above 0 and below 1", gap);
  if (!(typeof budget === "number" && budget >= 0)) refuse("budget", "a number of steps, 0 or more", budget);
  return { gap, budget };
}
