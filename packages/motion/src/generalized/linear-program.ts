// Linear programs in a few unknowns, by the dual simplex method. Constraints are asked for one at a time, so there may
// be any number of them, such as all the tangents of a cone.

/** row . x >= bound */
export interface Constraint {
  readonly row: readonly number[];
  readonly bound: number;
}

const MAX_PIVOTS = 300;

export function product(row: readonly number[], x: readonly number[]): number {
  let sum = 0;
  for (let k = 0; k < row.length; k++) sum += row[k] * x[k];
  return sum;
}

/**
 * Minimises costs . x, with all costs above 0, from x = `least`, below which no unknown may go. `violated` returns a
 * constraint that x breaks, or nothing if x will do. Where none can be met, or the pivots run out, the last x is
 * returned as it is: callers take it as a proposal.
 */
export function minimise(
  costs: readonly number[],
  least: readonly number[],
  violated: (x: readonly number[]) => Constraint | undefined,
): number[] {
  const unit = (k: number): number[] => costs.map((_: number, at: number): number => Number(at === k));
  const x = [...least];
  // Each edge leaves one of the tight constraints at a rate of 1, and keeps to the others.
  const edges = costs.map((_: number, k: number): number[] => unit(k));
  for (let pivot = 0; pivot < MAX_PIVOTS; pivot++) {
    const low = x.findIndex((value: number, k: number): boolean => value < least[k] - 1e-12);
    const constraint = low >= 0 ? { row: unit(low), bound: least[low] } : violated(x);
    if (!constraint) break;
    const rates = edges.map((edge: number[]): number => product(constraint.row, edge));
    const slight = 1e-9 * Math.max(...rates.map(Math.abs));
    let [leaving, cheapest] = [-1, Infinity];
    for (let k = 0; k < edges.length; k++) {
      const price = rates[k] > slight ? product(costs, edges[k]) / rates[k] : Infinity;
      if (price < cheapest) [leaving, cheapest] = [k, price];
    }
    if (leaving < 0) break;
    const along = edges[leaving].map((part: number): number => part / rates[leaving]);
    const shortfall = constraint.bound - product(constraint.row, x);
    for (let k = 0; k < x.length; k++) {
      x[k] += shortfall * along[k];
      for (let at = 0; at < x.length; at++) edges[k][at] -= rates[k] * along[at];
    }
    edges[leaving] = along;
  }
  return x;
}
