import type { Clash, ClashFlag } from "@unclash/core";

export const FLAGS: Record<ClashFlag, { label: string; meaning: string; isWarning: boolean }> = {
  open: { label: "open mesh", meaning: "A part is an open surface, which has no inside.", isWarning: true },
  undecided: {
    label: "undecided",
    meaning: "It was shown to be neither above the tolerance nor within it, so it counts as an overlap.",
    isWarning: true,
  },
  rough: {
    label: "rough",
    meaning: "The search ran out of budget, so the interference may be much larger.",
    isWarning: true,
  },
  budget: {
    label: "move unproven",
    meaning: "The move frees the part, but a shorter one may exist.",
    isWarning: false,
  },
  widened: {
    label: "tolerance widened",
    meaning: "The file's own rounding is coarser than the tolerance.",
    isWarning: false,
  },
  accepted: { label: "accepted", meaning: "The baseline accepts this overlap.", isWarning: false },
  worse: { label: "worse", meaning: "The baseline has this overlap, but it has grown.", isWarning: true },
};

export function formatLength(value: number, digits = 3): string {
  const size = Math.abs(value);
  if (size === 0) return "0";
  const rounded = Number(value.toPrecision(digits));
  return (size < 1e-4 || size >= 1e9 ? rounded.toExponential() : String(rounded)).replace(/^-/, "−");
}

/** To the place of the third digit of `scale`, so that noise in one component shows as 0. */
export function formatVector(vector: readonly number[], scale: number): string {
  const unit = 10 ** (Math.floor(Math.log10(scale)) - 2);
  return vector.map((value) => formatLength(unit > 0 ? Math.round(value / unit) * unit : value, 13)).join(", ");
}

export function counted(count: number, one: string, many = `${one}s`): string {
  return `${count.toLocaleString("en")} ${count === 1 ? one : many}`;
}

/** The number that a clash is sorted by. */
export function sizeOf({ kind, interference, distance }: Clash): number {
  return kind === "overlap" || (kind === "touch" && interference > 0) ? interference : distance;
}
