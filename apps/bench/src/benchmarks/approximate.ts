import type { Benchmark } from "../benchmark.js";
import { dyop } from "./dyop.js";

// PLACEHOLDER
export const approximate: Benchmark = { ...dyop, name: "approximate" };
