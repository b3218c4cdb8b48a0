export { buildTree, type TreeOptions } from "./build.js";
export { type Builder, surfaceArea } from "./builder.js";
export { DEGREES, type Degree, DOP_SIZES, type DopSize } from "./layout.js";
export { Tree } from "./tree.js";
