import type { DopK } from "@unclash/bv";
import { DOP_SIZES } from "@unclash/bv/internal";
import { checkChoice, refuseOption, refuseUnknownOptions } from "@unclash/math/internal";
import { Builder, surfaceArea } from "./builder.js";
import { DEGREES, type Degree, STANDARD_DEGREE, STANDARD_K } from "./layout.js";

/** The defaults make the standard layout, which every query accepts. */
export interface TreeOptions {
  /** 4 by default. */
  readonly degree?: Degree;
  /** 26 by default. */
  readonly k?: DopK;
  /** `surfaceArea` by default. */
  readonly builder?: Builder;
}

/** Options that are left out come from `layout`. */
export function checkedOptions(options: TreeOptions, layout: TreeOptions = {}): Required<TreeOptions> {
  refuseUnknownOptions("a tree", options, ["degree", "k", "builder"]);
  const { degree = layout.degree ?? STANDARD_DEGREE, k = layout.k ?? STANDARD_K, builder = surfaceArea } = options;
  checkChoice("a tree's degree", degree, DEGREES);
  checkChoice("a tree's k", k, DOP_SIZES);
  if (!(builder instanceof Builder)) {
    refuseOption("a tree's builder", "surfaceArea, longestAxis, extendedLongestAxis or neuralGas()", builder);
  }
  return { degree, k, builder };
}
