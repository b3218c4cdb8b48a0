// These have a kernel of their own, which a bundle carries only if it uses one of them.
import { refuseOption, refuseUnknownOptions } from "@unclash/math";
import type { Builder } from "./builder.js";
import { kernel } from "./generated/builders.js";

/** Orders the triangles along the axis on which their centres spread the most, and cuts them into equal parts. */
export const longestAxis: Builder = {
  name: "longest-axis",
  plan: (out: number, items: number, count: number, degree: number): number =>
    kernel().planByLongestAxis(out, items, count, degree),
};

/** Halves the triangles along their longest axis, and chooses the axis again for each half. */
export const extendedLongestAxis: Builder = {
  name: "extended-longest-axis",
  plan: (out: number, items: number, count: number, degree: number): number =>
    kernel().planByExtendedLongestAxis(out, items, count, degree),
};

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

function checkWhole(name: string, value: number, least: number, most: number): void {
  if (Number.isInteger(value) && value >= least && value <= most) return;
  refuseOption(`neuralGas's ${name}`, `a whole number from ${least} to ${most}`, value);
}

/** Clusters the triangles of each node by Batch Neural Gas. */
export function neuralGas(options: NeuralGasOptions = {}): Builder {
  refuseUnknownOptions("neuralGas", options, ["seed", "magnification", "iterations"]);
  const { seed = 1, magnification = 0, iterations = 10 } = options;
  checkWhole("seed", seed, 0, 2 ** 32 - 1);
  checkWhole("iterations", iterations, 1, 100);
  if (typeof magnification !== "number" || !(Math.abs(magnification) <= 2)) {
    refuseOption("neuralGas's magnification", "a number from -2 to 2", magnification);
  }
  return {
    name: "neural-gas",
    plan(out: number, items: number, count: number, degree: number): number {
      kernel().configureNeuralGas(seed, magnification, iterations);
      return kernel().planByNeuralGas(out, items, count, degree);
    },
  };
}
