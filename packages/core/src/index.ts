export type { SavedBytes, TreeLevel } from "@unclash/bvh-build";
export {
  type Bounds,
  type ErrorCode,
  type FullPose,
  IDENTITY,
  type Pose,
  type PoseParts,
  poseToMatrix,
  poseToParts,
  type Quaternion,
  transformPoint,
  UnclashError,
  type Vec3,
  type Vec3Like,
} from "@unclash/math";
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
  spacecraftMesh,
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
  PenetrationBounds,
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
export type { ShapeKind } from "./geometry.js";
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
export type { Shape } from "./shape.js";
export { createSolver, type PenetrationQuery, type Solver } from "./solver.js";
export { transformShape } from "./transform.js";
export { treeLevel } from "./tree-level.js";
