import { kernel } from "./generated/build.js";

/** A way to decide which triangles share a node. It affects speed, and never an answer. */
export interface Builder {
  readonly name: string;
  /** For `buildTree`: reorders the `count` items, writes their plan to `out`, and returns its number of nodes. */
  plan(out: number, items: number, count: number, degree: number): number;
}

/** The binned surface area heuristic: the default. */
export const surfaceArea: Builder = {
  name: "surface-area",
  plan: (out: number, items: number, count: number, degree: number): number =>
    kernel().planBySurfaceArea(out, items, count, degree),
};
