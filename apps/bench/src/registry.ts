import type { Benchmark } from "./benchmark.js";

/** In the order of --help. */
export const BENCHMARKS: readonly Benchmark[] = [];
