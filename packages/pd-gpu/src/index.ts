export type { PenetrationOptions } from "./options.js";
export { type Backend, type Penetration, penetration } from "./penetration.js";

export type { BatchPenetrationOptions, PenetrationQuery } from "./queries.js";
export type { DepthBody, PenetrationBounds } from "./search.js";
export type { AsyncPenetrationOptions } from "./slices.js";
export { type AdapterInfo, createSolver, type Solver, type SolverOptions } from "./solver.js";
