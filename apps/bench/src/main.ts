import { join } from "node:path";
import { ROOT } from "./paths.js";
import { BENCHMARKS } from "./registry.js";
import { run } from "./run.js";

const { argv, stdout, stderr } = process;
process.exitCode = await run(argv.slice(2), { benchmarks: BENCHMARKS, stdout, stderr, docs: join(ROOT, "docs") });
