import { describeValue, refuseOption, UnclashError } from "@unclash/math";

/** Refuses all but an object whose options are among `names`. */
export function checkOptionNames(options: object, names: readonly string[]): void {
  if (typeof options !== "object" || options === null || "length" in options) {
    refuseOption("the options", `{ ${names.join(", ")} }`, options);
  }
  for (const name in options) {
    if (names.includes(name)) continue;
    const cause = `this call has no option ${describeValue(name)}; it has ${names.join(", ")}`;
    throw new UnclashError("invalid-argument", cause);
  }
}

export function checkPositive(name: string, value: number | undefined): void {
  if (value !== undefined && !(Number.isFinite(value) && value > 0))
    refuseOption(name, "a finite number above 0", value);
}
