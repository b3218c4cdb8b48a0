export function sum(values: readonly number[]): number {
  return values.reduce((total, value) => total + value, 0);
}

export function mean(values: readonly number[]): number {
  return sum(values) / values.length;
}

export function geometricMean(values: readonly number[]): number {
  return Math.exp(mean(values.map(Math.log)));
}

/** The value below which this fraction of the values lie; NaN if there are none. */
export function quantile(values: readonly number[], fraction: number): number {
  return values.toSorted((x, y) => x - y)[Math.round(fraction * (values.length - 1))] ?? Number.NaN;
}
