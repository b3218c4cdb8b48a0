// For the other Unclash packages. It may change in any release.

export { damaged, openEnvelope, SAVED_KINDS, savedKind, sealEnvelope } from "./envelope.js";
export { DEGREES } from "./layout.js";
export { Pieces } from "./pieces.js";
export { Tree } from "./tree.js";
