// For the other Unclash packages. It may change in any release.

export { Approximation } from "./approximation.js";
export { approximateKnowing } from "./build/index.js";
export { nearVolumes } from "./queries.js";
export { readApproximation, writeApproximation } from "./saving.js";
