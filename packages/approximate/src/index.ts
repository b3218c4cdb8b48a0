export { Approximation, type PlacedVolume } from "./approximation.js";
export { approximateTree, type TreeFacts } from "./build/index.js";
export type { ApproximateOptions } from "./build/options.js";
export type { ApproximationNode, Child, Copy } from "./node.js";
export * from "./queries.js";
export { readApproximation, writeApproximation } from "./saving.js";
