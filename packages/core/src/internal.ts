// Serves @unclash/motion and @unclash/three, and may change in any release.
export { checkOptions as checkPenetrationOptions } from "@unclash/pd-gpu";
export { splitMatrix } from "./assembly/split-matrix.js";
export { checkOptions as checkContactOptions } from "./contacts/contacts.js";
export { isSolid } from "./solidity.js";
export { treeLevel } from "./tree-level.js";
