// The time and the error of several methods on the same pairs of triangles. The loops are in assembly/dyop-race.ts.
import { heap, type Scratch, withScratch } from "@unclash/wasm";
import type { Context } from "../benchmark.js";
import { kernel } from "../generated/dyop-race.js";
import { quantile } from "../statistics.js";
import type { TrianglePair } from "./dyop-pairs.js";

/** In the kernel's order. */
export const METHODS = {
  published: "DyOP as published",
  checked: "DyOP, checked",
  linCanny: "Lin-Canny",
  linCannyWarm: "Lin-Canny, from its own answer",
  gjk: "GJK",
  exact: "Exact test",
  checkedApart: "DyOP, checked, known apart",
  exactApart: "Exact test, known apart",
  publishedDepth: "DyOP as published",
  epa: "GJK and EPA",
  exactDepth: "Separating axes",
  empty: "The loop alone",
} as const;

export type Method = keyof typeof METHODS;

/** A relative error above this is the method's, not rounding. */
export const WRONG = 1e-6;

export interface Result {
  readonly nanoseconds: number;
  readonly wrongPercent: number;
  /** Errors are percentages of the true length. */
  readonly medianError: number;
  readonly highError: number;
  readonly worstError: number;
  readonly fallbackPercent: number;
}

export function race<Entrant extends Method>(
  context: Context,
  methods: readonly Entrant[],
  pairs: readonly TrianglePair[],
  oracle: (pair: TrianglePair) => number,
): Record<Entrant, Result> {
  const count = pairs.length;
  const truths = pairs.map(oracle);
  return withScratch((scratch: Scratch): Record<Entrant, Result> => {
    const exports = kernel();
    const triangles = scratch.copy(Float64Array.from(pairs.flat(3)));
    const trackers = scratch.allocate(exports.trackerBytes() * count);
    const lengths = scratch.allocate(8 * count);
    exports.prepare(triangles, trackers, count);
    const works = methods.map((method): (() => number) => {
      const code = Object.keys(METHODS).indexOf(method);
      return () => exports.race(code, triangles, trackers, count, lengths);
    });
    const microseconds = context.time(works, { passes: 9 });

    const results = methods.map((method, m): [Entrant, Result] => {
      const fallbacks = works[m]();
      const errors = truths.map((truth, i) => Math.abs(heap.f64[lengths / 8 + i] - truth) / truth);
      const result = {
        nanoseconds: (1000 * microseconds[m]) / count,
        wrongPercent: (100 * errors.filter((error) => !(error <= WRONG)).length) / count,
        medianError: 100 * quantile(errors, 0.5),
        highError: 100 * quantile(errors, 0.95),
        worstError: 100 * quantile(errors, 1),
        fallbackPercent: (100 * fallbacks) / count,
      };
      return [method, result];
    });
    return Object.fromEntries(results) as Record<Entrant, Result>;
  });
}
