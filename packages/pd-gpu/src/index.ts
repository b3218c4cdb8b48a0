export type { PenetrationOptions } from "./options.js";
export { type Backend, type Penetration, penetration } from "./penetration.js";
export { exitsAlong } from "./rays.js";
export { type AdapterInfo, createSolver, type Solver, type SolverOptions } from "./solver.js";
