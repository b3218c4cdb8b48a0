import type { Vec3 } from "@unclash/math";
import { checkChoice, checkNumbers, describeValue, refuseArgument } from "@unclash/math/internal";

/** How many faces a DOP has: a box's 6, with its 8 corners cut (14), its 12 edges cut (18), or both (26). */
export type DopK = 6 | 14 | 18 | 26;

export const DOP_SIZES: readonly DopK[] = [6, 14, 18, 26];

/** A discrete oriented polytope: the points p with (p - centre) . direction[i] <= supports[i] for every i. */
export interface Dop {
  readonly kind: "dop";
  readonly k: DopK;
  readonly centre: Readonly<Vec3>;
  /** Support 2j is along the unit vector of axis j, and support 2j + 1 against it. The README lists the axes. */
  readonly supports: ArrayLike<number>;
}

/** Far above anything that `fitDop` returns, and low enough for any pose's scale. */
const MAX_LENGTH = 1e150;

export function checkK(k: DopK): void {
  checkChoice("a DOP's k", k, DOP_SIZES);
}

export function checkDop(dop: Dop): void {
  if (dop?.kind !== "dop") {
    refuseArgument(`expected a DOP from fitDop, not ${describeValue(dop)}`);
  }
  checkK(dop.k);

  checkNumbers("the DOP's centre", dop.centre, 3, MAX_LENGTH);
  checkNumbers("the DOP's supports", dop.supports, dop.k, MAX_LENGTH);
}
