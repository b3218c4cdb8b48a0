// For the other Unclash packages. It may change in any release.

export { type BatchQuery, runBatch } from "./batch.js";
export { type FeatureContacts, featureContacts } from "./contacts.js";
export { bodyIntersectingPairs, bodyProbes, bodyTreeQueries } from "./convex-mesh.js";
export { bodyPairQueries, type ConvexQueries, type Operand } from "./convex-queries.js";
export type { Probes } from "./probe.js";
