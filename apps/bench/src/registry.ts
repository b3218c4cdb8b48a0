import type { Benchmark } from "./benchmark.js";
import { approximate } from "./benchmarks/approximate.js";
import { assembly } from "./benchmarks/assembly.js";
import { contacts } from "./benchmarks/contacts.js";
import { deep } from "./benchmarks/deep.js";
import { depth } from "./benchmarks/depth.js";
import { dyop } from "./benchmarks/dyop.js";
import { gpu } from "./benchmarks/gpu.js";
import { haptics } from "./benchmarks/haptics.js";
import { letters } from "./benchmarks/letters.js";
import { motion } from "./benchmarks/motion.js";
import { peers } from "./benchmarks/peers.js";
import { pool } from "./benchmarks/pool.js";
import { scale } from "./benchmarks/scale.js";
import { simdop } from "./benchmarks/simdop.js";
import { soak } from "./benchmarks/soak.js";

/** In the order of --help. */
export const BENCHMARKS: readonly Benchmark[] = [
  simdop,
  peers,
  scale,
  deep,
  dyop,
  depth,
  gpu,
  approximate,
  contacts,
  assembly,
  motion,
  pool,
  letters,
  haptics,
  soak,
];
