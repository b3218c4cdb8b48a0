export { checkOptions, type PenetrationOptions, type Settings } from "./options.js";
export { type Backend, type Penetration, penetration } from "./penetration.js";
export { exitsAlong } from "./rays.js";
export type { DepthBody, SearchBounds } from "./search.js";
export { type AsyncPenetrationOptions, checkAsyncOptions } from "./slices.js";
export { type AdapterInfo, createSolver, type Solver, type SolverOptions } from "./solver.js";
