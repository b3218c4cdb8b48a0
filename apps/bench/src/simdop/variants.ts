// The grid's times, gathered for each combination of traversal, degree, k and builder.
import type { TraversalOptions } from "@unclash/simd-traverse";
import { figure } from "../render.js";
import { geometricMean } from "../statistics.js";
import { DISTANCES, type Query, type QueryTime } from "./grid.js";

/** Times are in microseconds, as geometric means over the meshes and distances. */
export interface Variant extends TraversalOptions {
  readonly builder: string;
  readonly intersects: number;
  readonly pairs: number;
  /** The geometric mean of the two, by which variants are ranked. */
  readonly overall: number;
  /** `intersects` at each of its distances. */
  readonly curve: readonly number[];
}

export function variantName({ method, degree, k, builder }: TraversalOptions & { builder: string }): string {
  return `${method}, degree ${degree}, k = ${k}, ${builder}`;
}

function summarise(times: readonly QueryTime[]): Variant {
  const curveOf = (query: Query): number[] =>
    DISTANCES[query].map((distance) =>
      geometricMean(times.filter((t) => t.query === query && t.distance === distance).map((t) => t.microseconds)),
    );
  const { method, degree, k, builder } = times[0];
  const curve = curveOf("intersects");
  const [intersects, pairs] = [geometricMean(curve), geometricMean(curveOf("pairs"))];
  return { method, degree, k, builder, intersects, pairs, overall: Math.sqrt(intersects * pairs), curve };
}

/** Fastest first. */
export function rankVariants(times: readonly QueryTime[]): Variant[] {
  const names = times.map(variantName);
  return [...new Set(names)]
    .map((name) => summarise(times.filter((_, i) => names[i] === name)))
    .sort((x, y) => x.overall - y.overall);
}

export function verdict(overBestScalar: number, overLongestAxis: number): string {
  let holds = "does not hold with 128-bit vectors";
  if (overLongestAxis >= 10) holds = "holds with 128-bit vectors only if the scalar tree is split by longest axis";
  if (overBestScalar >= 10) holds = "holds with 128-bit vectors";
  return (
    `The paper's order of magnitude ${holds}: the best SIMD variant is ${figure(overBestScalar)} times as fast as ` +
    `the best binary scalar tree, and ${figure(overLongestAxis)} times as fast as the best one split by longest axis.`
  );
}
