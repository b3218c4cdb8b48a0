export type { AcceptedClash, AssemblyPart, AssemblyResult, Clash, ClashFlag, ClashKind, SkippedPart } from "./types.js";
