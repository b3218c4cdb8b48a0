export { buildTree } from "./build.js";
export { Tree } from "./tree.js";
