export { type ErrorCode, IDENTITY, type Pose, type Quaternion, UnclashError, type Vec3 } from "@unclash/math";
export type { Mesh, MeshInput, Shell } from "@unclash/mesh";
export {
  type AdapterInfo,
  type Backend,
  createSolver,
  type Penetration,
  type PenetrationOptions,
  penetration,
  type Solver,
  type SolverOptions,
} from "@unclash/pd-gpu";
export { type Distance, distance, intersectingPairs, intersects } from "@unclash/simd-traverse";
export { createShape, type Shape } from "./shape.js";
