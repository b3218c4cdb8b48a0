import type { Benchmark } from "../benchmark.js";
import { dyop } from "./dyop.js";

// PLACEHOLDER
export const pool: Benchmark = { ...dyop, name: "pool" };
