import type { Benchmark } from "../benchmark.js";
import { dyop } from "./dyop.js";

// PLACEHOLDER
export const motion: Benchmark = { ...dyop, name: "motion" };
