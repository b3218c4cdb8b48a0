import type { Benchmark } from "../benchmark.js";
import { dyop } from "./dyop.js";

// PLACEHOLDER
export const assembly: Benchmark = { ...dyop, name: "assembly" };
