import { refuseOption } from "@unclash/math";

export function checkPositive(name: string, value: number | undefined): void {
  if (value !== undefined && !(Number.isFinite(value) && value > 0))
    refuseOption(name, "a finite number above 0", value);
}

export function checkCount(name: string, value: number | undefined, most: number): void {
  if (value === undefined || (Number.isInteger(value) && value >= 1 && value <= most)) return;
  refuseOption(name, `a whole number from 1 to ${most}`, value);
}
