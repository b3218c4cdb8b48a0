// These have a kernel of their own, which a bundle carries only if it uses one of them.
import { checkCount, checkRange, refuseUnknownOptions } from "@unclash/math/internal";
import { Builder, type Planner } from "./builder.js";
import { kernel } from "./generated/builders.js";

/** Orders the triangles along the axis on which their centres spread the most, and cuts them into equal parts. */
export const longestAxis: Builder = /* @__PURE__ */ new Builder(
  "longest-axis",
  (...task: Parameters<Planner>): number => kernel().planByLongestAxis(...task),
);

/** Halves the triangles along their longest axis, and chooses the axis again for each half. */
export const extendedLongestAxis: Builder = /* @__PURE__ */ new Builder(
  "extended-longest-axis",
  (...task: Parameters<Planner>): number => kernel().planByExtendedLongestAxis(...task),
);

export interface NeuralGasOptions {
  /** A whole number from 0 to 2^32 - 1; 1 by default. Equal seeds give equal trees. */
  readonly seed?: number;
  /**
   * From -2 to 2; 0 by default. Each triangle pulls on the clusters with the density of the mesh there, raised to this
   * power: -1 spreads them by area, however finely a part is meshed, and above 0 they crowd where it is fine.
   */
  readonly magnification?: number;
  /** Rounds for each node, from 1 to 100; 10 by default. */
  readonly iterations?: number;
}

/** Clusters the triangles of each node by Batch Neural Gas. */
export function neuralGas(options: NeuralGasOptions = {}): Builder {
  refuseUnknownOptions("neuralGas", options, ["seed", "magnification", "iterations"]);
  const { seed = 1, magnification = 0, iterations = 10 } = options;
  checkCount("seed", seed, 0, 2 ** 32 - 1);
  checkCount("iterations", iterations, 1, 100);
  checkRange("magnification", magnification, -2, 2);
  return new Builder("neural-gas", (...task: Parameters<Planner>): number => {
    kernel().configureNeuralGas(seed, magnification, iterations);
    return kernel().planByNeuralGas(...task);
  });
}
