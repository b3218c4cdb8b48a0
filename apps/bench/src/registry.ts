import type { Benchmark } from "./benchmark.js";
import { dyop } from "./benchmarks/dyop.js";

/** In the order of --help. */
export const BENCHMARKS: readonly Benchmark[] = [dyop];
