import type { Benchmark } from "../benchmark.js";
import { dyop } from "./dyop.js";

// PLACEHOLDER
export const letters: Benchmark = { ...dyop, name: "letters" };
