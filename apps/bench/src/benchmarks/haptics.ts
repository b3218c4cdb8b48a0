import type { Benchmark } from "../benchmark.js";
import { dyop } from "./dyop.js";

// PLACEHOLDER
export const haptics: Benchmark = { ...dyop, name: "haptics" };
