export type { Dop, DopK } from "./dop.js";
export { fitDop } from "./dop-fit.js";
export { dopsOverlap } from "./dop-overlap.js";
