import type { Vec3 } from "@unclash/math";

/** How far a vertex among `positions` may be from where its writer had it. */
export type Rounding = (positions: ArrayLike<number>) => number;

/** The way in which a file holds its coordinates. */
export interface Storage {
  /** `all` is every coordinate of the file, which may show more of the way than one part's do. */
  roundingIn(all: Float64Array): Rounding;
}

export const EXACT: Storage = { roundingIn: () => () => 0 };
export const FLOAT32: Storage = { roundingIn: () => float32Rounding };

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

/** Fewer decimals or digits than these are taken for someone's exact numbers, and not for a printer's limit. */
const LEAST_DECIMALS = 3;
const LEAST_DIGITS = 6;

/**
 * Text does not say how it was rounded, so this infers it: the writer kept no finer place than the finest in the file,
 * and no more digits than the most in the file. A file of short numbers such as 0.9 counts as exact, since a tenth of
 * doubt would hide real clashes.
 */
export class PrintedDigits implements Storage {
  private largestDigits = 1;
  private finestPlace = Infinity;
  private coarsestPlace = -Infinity;

  /** Notes a number that is printed as `digits` times ten to the `place`. */
  note(digits: number, place: number): void {
    if (digits > this.largestDigits) this.largestDigits = digits;
    if (place < this.finestPlace) this.finestPlace = place;
    if (place > this.coarsestPlace) this.coarsestPlace = place;
  }

  roundingIn(all: Float64Array): Rounding {
    const { finestPlace, coarsestPlace } = this;
    const digits = Math.floor(Math.log10(this.largestDigits)) + 1;
    const isFixed = finestPlace === coarsestPlace;
    if (-finestPlace < LEAST_DECIMALS || !(isFixed || digits >= LEAST_DIGITS)) return () => 0;

    const printError = (size: number): number =>
      size === 0 && !isFixed ? 0 : 0.5 * 10 ** Math.max(finestPlace, Math.floor(Math.log10(size)) + 1 - digits);
    // Most writers print float32 numbers, often to more digits than those have.
    const wasFloat32 = all.every((value) => {
      const offset = Math.abs(Math.fround(value) - value);
      return offset === 0 || offset <= printError(Math.abs(value)) + Math.abs(value) * Number.EPSILON;
    });
    return (positions) =>
      Math.hypot(...reachOf(positions).map((size) => printError(size) + (wasFloat32 ? float32Error(size) : 0)));
  }
}
