import type { Vec3 } from "@unclash/math";

/** How far a vertex among `positions` may be from where its writer had it. */
export type Rounding = (positions: ArrayLike<number>) => number;

/** The way in which a file holds its coordinates. */
export interface Storage {
  /** `all` is every coordinate of the file, which may show more of the way than one part's do. */
  roundingIn(all: Float64Array): Rounding;
}

export const FLOAT32: Storage = { roundingIn: () => float32Rounding };

/** Exact, unless the numbers are float32s that were widened, and some use nearly all of a float32's bits. */
export const FLOAT64: Storage = {
  roundingIn(all: Float64Array): Rounding {
    const isLong = (value: number): boolean => value !== 0 && value % (32 * float32Error(value)) !== 0;
    return all.every((value) => Math.fround(value) === value) && all.some(isLong) ? float32Rounding : () => 0;
  },
};

/** The most that rounding to float32 changes a number of this size or less. */
export function float32Error(size: number): number {
  return size === 0 ? 0 : 2 ** (Math.max(-126, Math.floor(Math.log2(Math.abs(size)))) - 24);
}

export function float32Rounding(positions: ArrayLike<number>): number {
  return Math.hypot(...reachOf(positions).map(float32Error));
}

/** The largest absolute coordinate on each axis. */
export function reachOf(positions: ArrayLike<number>): Vec3 {
  const reach: Vec3 = [0, 0, 0];
  for (let i = 0; i < positions.length; i += 3) {
    for (let axis = 0; axis < 3; axis++) reach[axis] = Math.max(reach[axis], Math.abs(positions[i + axis]));
  }
  return reach;
}

/** Whether printing some float32, to any number of digits, gives this number. */
export function couldBeFloat32(value: number): boolean {
  const nearest = Math.fround(value);
  if (nearest === value) return true;
  const digits = value.toExponential().replace(/[-.]/g, "").indexOf("e");
  return Number(nearest.toPrecision(digits)) === value;
}

/** Fewer decimals or digits than these are taken for someone's exact numbers, and not for a printer's limit. */
const LEAST_DECIMALS = 3;
const LEAST_DIGITS = 6;
/** Nearly every number of fewer digits could be a float32, so those show nothing. */
const LEAST_FLOAT32_DIGITS = 8;

function countDigits(whole: number): number {
  return Math.floor(Math.log10(whole)) + 1;
}

/**
 * Text does not say how it was rounded, so this infers it: the writer kept no finer place than the finest in the file,
 * and no more digits than the most in the file. A file of short numbers such as 0.9 counts as exact, since a tenth of
 * doubt would hide real clashes. Nor is a whole number such as 100000 a sign of rounding, however long it is.
 */
export class PrintedDigits implements Storage {
  /** The largest runs of digits: of all numbers, of those with decimals, and of those with an exponent. */
  private largest = 1;
  private largestFraction = 1;
  private largestScientific = 1;
  private finestPlace = Infinity;
  private coarsestPlace = -Infinity;

  /** Notes a number that is printed as `digits` times ten to the `place`. */
  note(digits: number, place: number, hasExponent: boolean): void {
    if (digits > this.largest) this.largest = digits;
    if (place < 0 && digits > this.largestFraction) this.largestFraction = digits;
    if (hasExponent && digits > this.largestScientific) this.largestScientific = digits;
    if (place < this.finestPlace) this.finestPlace = place;
    if (place > this.coarsestPlace) this.coarsestPlace = place;
  }

  roundingIn(all: Float64Array): Rounding {
    const { finestPlace, coarsestPlace } = this;
    const [digits, fractionDigits] = [countDigits(this.largest), countDigits(this.largestFraction)];
    const isFixed = finestPlace === coarsestPlace;
    const isRounded =
      countDigits(this.largestScientific) >= LEAST_DIGITS ||
      (-finestPlace >= LEAST_DECIMALS && (isFixed || fractionDigits >= LEAST_DIGITS));
    if (!(isRounded || fractionDigits >= LEAST_FLOAT32_DIGITS)) return () => 0;

    const printError = (size: number): number =>
      !isRounded || (size === 0 && !isFixed)
        ? 0
        : 0.5 * 10 ** Math.max(finestPlace, Math.floor(Math.log10(size)) + 1 - digits);
    // Most writers print float32 numbers, often to more digits than those have.
    const isLongFloat32 = (value: number): boolean => {
      const offset = Math.abs(Math.fround(value) - value);
      return offset === 0 || offset <= printError(Math.abs(value)) + Math.abs(value) * Number.EPSILON;
    };
    // Others print only the digits that tell each from its neighbours, which rounds it as far again.
    const roundings = all.every(isLongFloat32) ? 1 : all.every(couldBeFloat32) ? 2 : 0;
    return (positions) =>
      Math.hypot(...reachOf(positions).map((size) => printError(size) + roundings * float32Error(size)));
  }
}
