// For the other Unclash packages. It may change in any release.

export { extremePoints } from "./cloud.js";
export { DOP_SIZES } from "./dop.js";
export { volumeFitter } from "./fit.js";
export { cornersAround, type Form, formOf, type Plane, planesOf, supportOf } from "./form.js";
export * from "./frame.js";
export { Polytope } from "./polytope.js";
export { furthestFrom } from "./queries.js";
export { recordBytes, writeRecord } from "./record.js";
export { moveVolume } from "./transform.js";
export { checkKind } from "./volume.js";
