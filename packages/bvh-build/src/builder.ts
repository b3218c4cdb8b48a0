import { kernel } from "./generated/build.js";

/** Reorders the `count` items, writes their plan to `out`, and returns its number of nodes. */
export type Planner = (out: number, items: number, count: number, degree: number) => number;

/** A way to decide which triangles share a node. It affects speed, and never an answer. */
export class Builder {
  readonly name: string;
  readonly #planner: Planner;

  constructor(name: string, planner: Planner) {
    this.name = name;
    this.#planner = planner;
  }

  static plannerOf(builder: Builder): Planner {
    return builder.#planner;
  }
}

/** The binned surface area heuristic: the default. */
export const surfaceArea: Builder = /* @__PURE__ */ new Builder(
  "surface-area",
  (...task: Parameters<Planner>): number => kernel().planBySurfaceArea(...task),
);
