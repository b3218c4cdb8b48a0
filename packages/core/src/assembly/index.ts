export { applyBaseline, type Baseline, createBaseline } from "./baseline.js";
export { checkAssembly } from "./check.js";
export { mergeAssemblyResults } from "./merge.js";
export type { AssemblyOptions, AssemblyProgress } from "./options.js";
export { serveAssemblyCheck } from "./serve.js";
export type {
  AcceptedClash,
  AssemblyPart,
  AssemblyResult,
  Clash,
  ClashFlag,
  ClashKind,
  Shard,
  SkippedPart,
} from "./types.js";
export type { AssemblyPort, AssemblyWorker } from "./worker-messages.js";
