export { buildTree as createShape, type Tree as Shape } from "@unclash/bvh-build";
export { IDENTITY, UnclashError } from "@unclash/math";
export { type Distance, distance, intersectingPairs, intersects } from "@unclash/simd-traverse";
