// For the other Unclash packages. It may change in any release.

export { Approximation } from "@unclash/approximate/internal";
export { checkOptions as checkPenetrationOptions } from "@unclash/pd-gpu/internal";
export { checkOptions as checkContactOptions } from "./contacts/contacts.js";
export { Shape } from "./shape.js";
export { isSolid } from "./solidity.js";
export { splitMatrix } from "./split-matrix.js";
