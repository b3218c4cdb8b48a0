import { describeValue, UnclashError, type Vec3 } from "@unclash/math";
import { checkNumbers } from "./numbers.js";

/** How many faces a DOP has: a box's 6, with its 8 corners cut (14), its 12 edges cut (18), or both (26). */
export type DopK = 6 | 14 | 18 | 26;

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
  if (k === 6 || k === 14 || k === 18 || k === 26) return;
  throw new UnclashError("invalid-argument", `a DOP's k must be 6, 14, 18 or 26, not ${describeValue(k)}`);
}

export function checkDop(dop: Dop): void {
  if (dop?.kind !== "dop") {
    throw new UnclashError("invalid-argument", `expected a DOP from fitDop, not ${describeValue(dop)}`);
  }
  checkK(dop.k);
  if (dop.centre?.length !== 3 || dop.supports?.length !== dop.k) {
    throw new UnclashError("invalid-argument", `a ${dop.k}-DOP needs a centre of 3 numbers and ${dop.k} supports`);
  }
  checkNumbers("the DOP's centre", dop.centre, MAX_LENGTH);
  checkNumbers("the DOP's supports", dop.supports, MAX_LENGTH);
}
