import { describeValue, UnclashError } from "@unclash/math";

export function invalidArgument(name: string, need: string, value: unknown): UnclashError {
  return new UnclashError("invalid-argument", `${name} must be ${need}, not ${describeValue(value)}.`);
}

export function checkPositive(name: string, value: number): void {
  if (!(Number.isFinite(value) && value > 0)) throw invalidArgument(name, "a positive, finite number", value);
}

export function checkCount(name: string, value: number, least: number): void {
  if (!(Number.isInteger(value) && value >= least)) {
    throw invalidArgument(name, `a whole number of at least ${least}`, value);
  }
}

export function checkNumbers(name: string, list: ArrayLike<number>, count: number): void {
  if (list?.length !== count) throw invalidArgument(name, `${count} numbers`, list);
  for (let i = 0; i < count; i++) {
    if (!Number.isFinite(list[i])) throw invalidArgument(`${name}[${i}]`, "a finite number", list[i]);
  }
}
