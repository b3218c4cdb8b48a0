// What a shape is made of. Nothing here leaves the package.

import type { Tree } from "@unclash/bvh-build";
import type { Bounds, Pose } from "@unclash/math";
import type { Mesh, Shell } from "@unclash/mesh";
import type { ConvexBody } from "@unclash/narrowphase";
import type { ConvexQueries, Operand, Probes } from "@unclash/simd-traverse/internal";

export type PrimitiveKind = "sphere" | "box" | "capsule" | "cylinder" | "cone" | "prism" | "hull";
export type ShapeKind = "mesh" | PrimitiveKind;

/** What only primitives need. Each one carries it, so that a bundle without their makers does not hold its kernel. */
export interface PrimitiveQueries {
  readonly againstTree: ConvexQueries;
  readonly probes: Probes<ConvexBody>;
  intersectingPairs(a: Operand, poseA: Pose, b: Operand, poseB: Pose): Uint32Array;
}

export interface Geometry {
  readonly kind: ShapeKind;
  readonly triangleCount: number;
  readonly vertexCount: number;
  readonly bounds: Bounds;
  /** What it is from the start: a mesh's tree, or a primitive's body. */
  readonly own: Operand;
  /** Undefined for a mesh. */
  readonly primitive: PrimitiveQueries | undefined;
  /** False where it is settled that proximity queries do not use a convex body. */
  readonly mayUseBody: boolean;
  isConvex(): boolean;
  /** Only for a convex shape. */
  body(): ConvexBody;
  /** Only for a shape with triangles, or a segment. */
  tree(): Tree;
  shells(): readonly Readonly<Shell>[];
  byteLength(): number;
  toMesh(): Mesh;
  dispose(): void;
}
