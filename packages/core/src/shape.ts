import { type Bounds, UnclashError } from "@unclash/math";
import { describeValue } from "@unclash/math/internal";
import type { Mesh, Shell } from "@unclash/mesh";
import type { Geometry, ShapeKind } from "./geometry.js";

/** Marks the shapes of every copy of this library, so that one copy can recognise another's and say so. */
const BRAND: symbol = /* @__PURE__ */ Symbol.for("unclash.shape");

/** A body, ready for queries at any pose. Make one with `createShape`, `createSphere` and their like. */
export class Shape {
  readonly kind: ShapeKind;
  /** 0 for a curved body, and for a hull that is a point or a segment. */
  readonly triangleCount: number;
  /** After welding. 0 for a curved body. */
  readonly vertexCount: number;
  /** In the shape's own frame. */
  readonly bounds: Bounds;
  #geometry: Geometry | undefined;

  constructor(geometry: Geometry) {
    this.kind = geometry.kind;
    this.triangleCount = geometry.triangleCount;
    this.vertexCount = geometry.vertexCount;
    this.bounds = geometry.bounds;
    this.#geometry = geometry;
    Object.defineProperty(this, BRAND, { value: true });
  }

  /** Refuses, with the reason, anything but a living shape of this copy of the library. */
  static geometryOf(shape: Shape): Geometry {
    if (typeof shape !== "object" || shape === null || !(#geometry in shape)) refuseShape(shape);
    return shape.#geometry ?? refuseDisposed();
  }

  /** True for a primitive, and for a mesh that is one convex solid unless it was made with `{ convex: false }`. */
  get convex(): boolean {
    return Shape.geometryOf(this).isConvex();
  }

  /** The connected parts, frozen. A hull that is a point or a segment has none. */
  get shells(): readonly Readonly<Shell>[] {
    return Shape.geometryOf(this).shells();
  }

  /** What it takes of the shared memory. That grows once if a query needs a convex mesh's hull or a polytope's tree. */
  get byteLength(): number {
    return this.#geometry?.byteLength() ?? 0;
  }

  get disposed(): boolean {
    return this.#geometry === undefined;
  }

  /** A copy of the triangles. A mesh's keep their order and winding, on welded vertices. Throws if there are none. */
  toMesh(): Mesh {
    return Shape.geometryOf(this).toMesh();
  }

  /** Frees the memory now. A shape that is merely forgotten is freed after its object is collected. */
  dispose(): void {
    this.#geometry?.dispose();
    this.#geometry = undefined;
  }
}

function refuseShape(value: unknown): never {
  const cause =
    typeof value === "object" && value !== null && BRAND in value
      ? "this shape belongs to another copy of the library, or is wrapped in a proxy"
      : `expected a shape, not ${describeValue(value)}; make one with createShape, createSphere or their like`;
  throw new UnclashError("invalid-shape", cause);
}

function refuseDisposed(): never {
  throw new UnclashError("disposed", "this shape has been disposed");
}
