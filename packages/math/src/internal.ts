// For the other Unclash packages. It may change in any release.

export * from "./arguments.js";
export { diagonalOf, reachOf } from "./bounds.js";
export { describeValue } from "./error.js";
export { PLACEMENT_LENGTH, writePackedPlacement, writePlacement } from "./placement.js";
export { quaternionOf } from "./rotation.js";
export { pointAt } from "./vec3.js";
