import { buildTree, type Tree } from "@unclash/bvh-build";
import { type Bounds, UnclashError, type Vec3 } from "@unclash/math";
import type { Mesh, Shell } from "@unclash/mesh";
import type { ConvexBody } from "@unclash/narrowphase";
import { bodyIntersectingPairs, bodyProbes, bodyTreeQueries } from "@unclash/simd-traverse/internal";
import type { Geometry, PrimitiveKind, PrimitiveQueries } from "./geometry.js";

const QUERIES: PrimitiveQueries = {
  againstTree: bodyTreeQueries,
  probes: bodyProbes,
  intersectingPairs: bodyIntersectingPairs,
};

/** The measures of a curved body, which is centred on its frame's origin. */
export interface CurvedMeasures {
  readonly radius: number;
  /** Its whole length along z. */
  readonly length: number;
  readonly area: number;
  readonly volume: number;
}

function boundsOf(points: ArrayLike<number>): Bounds {
  const min: Vec3 = [Infinity, Infinity, Infinity];
  const max: Vec3 = [-Infinity, -Infinity, -Infinity];
  for (let i = 0; i < points.length; i++) {
    min[i % 3] = Math.min(min[i % 3], points[i]);
    max[i % 3] = Math.max(max[i % 3], points[i]);
  }
  return Object.freeze({ min: Object.freeze(min), max: Object.freeze(max) });
}

/** A polytope gets its tree on first need. */
export class PrimitiveGeometry implements Geometry {
  readonly kind: PrimitiveKind;
  readonly triangleCount: number = 0;
  readonly vertexCount: number = 0;
  readonly bounds: Bounds;
  readonly own: ConvexBody;
  readonly primitive: PrimitiveQueries = QUERIES;
  readonly mayUseBody: boolean = true;
  /** The arguments of its maker, in order and flattened. For a hull, only the extreme points. */
  readonly parameters: ArrayLike<number>;
  #shells: readonly Readonly<Shell>[] | undefined;
  #tree: Tree | undefined;

  constructor(kind: PrimitiveKind, body: ConvexBody, parameters: ArrayLike<number>, curved?: CurvedMeasures) {
    this.kind = kind;
    this.own = body;
    this.parameters = parameters;
    if (curved) {
      const { radius, length, area, volume } = curved;
      const shell: Shell = { kind: "solid", triangleCount: 0, openEdgeCount: 0, area, volume };
      this.bounds = boundsOf([-radius, -radius, -length / 2, radius, radius, length / 2]);
      this.#shells = Object.freeze([Object.freeze(shell)]);
    } else {
      const { positions, indices } = body.toMesh();
      this.triangleCount = indices.length / 3;
      this.vertexCount = positions.length / 3;
      this.bounds = boundsOf(positions);
    }
  }

  isConvex(): boolean {
    return true;
  }

  body(): ConvexBody {
    return this.own;
  }

  tree(): Tree {
    // A segment is a triangle with a repeated corner.
    this.#tree ??= buildTree(this.vertexCount === 2 ? { ...this.own.toMesh(), indices: [0, 1, 1] } : this.toMesh());
    return this.#tree;
  }

  shells(): readonly Readonly<Shell>[] {
    this.#shells ??= this.triangleCount > 0 ? this.tree().shells : Object.freeze([]);
    return this.#shells;
  }

  byteLength(): number {
    return this.own.byteLength + (this.#tree?.byteLength ?? 0);
  }

  toMesh(): Mesh {
    if (this.triangleCount > 0) return this.own.toMesh();
    const reason = this.vertexCount > 0 ? "is a point or a segment" : "is exactly curved";
    throw new UnclashError("invalid-shape", `this ${this.kind} ${reason}, so it has no triangles`);
  }

  dispose(): void {
    this.own.dispose();
    this.#tree?.dispose();
  }
}
