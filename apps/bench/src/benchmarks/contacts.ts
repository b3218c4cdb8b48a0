import type { Benchmark } from "../benchmark.js";
import { dyop } from "./dyop.js";

// PLACEHOLDER
export const contacts: Benchmark = { ...dyop, name: "contacts" };
