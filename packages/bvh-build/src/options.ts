import { refuseOption, refuseUnknownOptions } from "@unclash/math";
import { type Builder, surfaceArea } from "./builder.js";
import { DEGREES, type Degree, DOP_SIZES, type DopSize, STANDARD_DEGREE, STANDARD_K } from "./layout.js";

/** The defaults make the standard layout, which every query accepts. */
export interface TreeOptions {
  /** 4 by default. */
  readonly degree?: Degree;
  /** 26 by default. */
  readonly k?: DopSize;
  /** `surfaceArea` by default. */
  readonly builder?: Builder;
}

/** Options that are left out come from `layout`. */
export function checkedOptions(options: TreeOptions, layout: TreeOptions = {}): Required<TreeOptions> {
  refuseUnknownOptions("a tree", options, ["degree", "k", "builder"]);
  const { degree = layout.degree ?? STANDARD_DEGREE, k = layout.k ?? STANDARD_K, builder = surfaceArea } = options;
  if (!DEGREES.includes(degree)) refuseOption("a tree's degree", "2, 4 or 16", degree);
  if (!DOP_SIZES.includes(k)) refuseOption("a tree's k", "6, 14, 18 or 26", k);
  if (typeof builder?.plan !== "function") {
    refuseOption("a tree's builder", "surfaceArea, longestAxis, extendedLongestAxis or neuralGas()", builder);
  }
  return { degree, k, builder };
}
