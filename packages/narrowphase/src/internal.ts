// For the other Unclash packages. It may change in any release.

export { type Contact, type ContactCandidate, contactId, FEATURE_LABELS, presumedDepth } from "./contact.js";
export { ConvexBody } from "./convex-body.js";
export { type PlacedConvexQueries, placedConvexQueries } from "./convex-placed.js";
export { maxDistanceOf } from "./convex-queries.js";
export { reduceContacts, SAME_WAY } from "./patches.js";
