// For the other Unclash packages. It may change in any release.

export { MAX_TRIANGLES } from "./check.js";
export { MAX_COORDINATE, MIN_SIZE } from "./extent.js";
export { MAX_HULL_POINTS } from "./hull.js";
