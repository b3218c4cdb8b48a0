// For the other Unclash packages. It may change in any release.

export type { GpuCounts, Proposal, TreeQuery } from "./gpu/types.js";
export { type InterferenceBounds, type InterferenceSettings, solidInterference } from "./interference.js";
export { checkOptions, type Settings } from "./options.js";
export { mapQueries } from "./queries.js";
export { exitsAlong } from "./rays.js";
export { checkAsyncOptions, nextTurn } from "./slices.js";
export { Solver } from "./solver.js";
