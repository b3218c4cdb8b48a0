export type { SavedBytes } from "@unclash/bvh-build";
export { type ErrorCode, IDENTITY, type Pose, type Quaternion, UnclashError, type Vec3 } from "@unclash/math";
export {
  blobMesh,
  boxMesh,
  cupMesh,
  cylinderMesh,
  knotMesh,
  latheMesh,
  type Mesh,
  type MeshInput,
  mergeMeshes,
  type Shell,
  sphereMesh,
  spoonMesh,
  subdivideMesh,
  torusMesh,
  transformMesh,
} from "@unclash/mesh";
export type {
  AdapterInfo,
  AsyncPenetrationOptions,
  Backend,
  BatchPenetrationOptions,
  Penetration,
  PenetrationOptions,
  SolverOptions,
} from "@unclash/pd-gpu";
export type { BatchOptions, ClosestPoint, Distance, RaycastOptions, RayHit } from "@unclash/simd-traverse";
export { type MemoryUsage, memoryUsage } from "@unclash/wasm";
export * from "./approximation/index.js";
export * from "./assembly/index.js";
export { distanceBatch, intersectsBatch, isClearBatch } from "./batches.js";
export * from "./contacts/index.js";
export { convexPieces } from "./convex-pieces.js";
export { type DepthPreparation, penetration, prepareDepth } from "./depth.js";
export type { Bounds, ShapeKind } from "./geometry.js";
export * from "./interference/index.js";
export { createShape, type MeshShapeOptions, type ShapeOptions } from "./mesh-shape.js";
export {
  createBox,
  createCapsule,
  createCone,
  createCylinder,
  createHull,
  createPrism,
  createSphere,
} from "./primitives.js";
export { closestPoint, containsPoint, raycast, signedDistance } from "./probes.js";
export { distance, intersectingPairs, intersects, isClear } from "./proximity.js";
export { loadShape, saveShape } from "./saving.js";
export * from "./scene/index.js";
export { Shape } from "./shape.js";
export { createSolver, type PenetrationQuery, type Solver } from "./solver.js";
export { transformShape } from "./transform.js";
