import { buildTree, type Tree } from "@unclash/bvh-build";
import type { Bounds } from "@unclash/math";
import { checkBoolean, refuseUnknownOptions } from "@unclash/math/internal";
import { closeHoles, isConvex, type Mesh, type MeshInput, prepareMesh, type Shell } from "@unclash/mesh";
import { MAX_HULL_POINTS } from "@unclash/mesh/internal";
import { type ConvexBody, createConvexHull } from "@unclash/narrowphase";
import { isPlainlyDented } from "./convex-screen.js";
import type { Geometry } from "./geometry.js";
import { Shape } from "./shape.js";

export interface ShapeOptions {
  /** Whether a convex mesh may take the convex path. True by default; it never makes another mesh convex. */
  readonly convex?: boolean;
}

export interface MeshShapeOptions extends ShapeOptions {
  /** Whether to cap the holes of open shells, so that they are solids. New triangles are numbered after the mesh's own. */
  readonly closeHoles?: boolean;
}

/** The hull of a larger mesh takes longer to make than very many proximity queries on its tree. Depth still uses it. */
const MAX_TRIANGLES_FOR_BODY = 20_000;

/** Convexity and the hull are worked out from the tree on first need, so building and loading pay for neither. */
export class MeshGeometry implements Geometry {
  readonly kind: "mesh" = "mesh";
  readonly triangleCount: number;
  readonly vertexCount: number;
  readonly bounds: Bounds;
  readonly own: Tree;
  readonly primitive: undefined = undefined;
  readonly noticesConvexity: boolean;
  mayUseBody: boolean;
  #convex: boolean | undefined;
  #body: ConvexBody | undefined;

  constructor(tree: Tree, noticesConvexity: boolean) {
    this.triangleCount = tree.triangleCount;
    this.vertexCount = tree.vertexCount;
    this.bounds = tree.bounds;
    this.own = tree;
    this.noticesConvexity = noticesConvexity;
    this.mayUseBody = noticesConvexity && tree.triangleCount <= MAX_TRIANGLES_FOR_BODY;
  }

  isConvex(): boolean {
    if (this.#convex === undefined) {
      this.#convex = this.noticesConvexity && this.#testConvexity();
      this.mayUseBody &&= this.#convex;
    }
    return this.#convex;
  }

  #testConvexity(): boolean {
    const { shells, vertexCount, bounds } = this.own;
    if (shells.length !== 1 || shells[0].kind !== "solid" || vertexCount > MAX_HULL_POINTS) return false;
    const mesh = this.toMesh();
    return !isPlainlyDented(mesh, bounds) && isConvex(prepareMesh(mesh));
  }

  body(): ConvexBody {
    this.#body ??= createConvexHull(this.toMesh().positions);
    return this.#body;
  }

  tree(): Tree {
    return this.own;
  }

  shells(): readonly Readonly<Shell>[] {
    return this.own.shells;
  }

  byteLength(): number {
    return this.own.byteLength + (this.#body?.byteLength ?? 0);
  }

  toMesh(): Mesh {
    return this.own.toMesh();
  }

  dispose(): void {
    this.own.dispose();
    this.#body?.dispose();
  }
}

/** Checks the options, which may only be those in `names`, and returns their `convex`. */
export function checkShapeOptions(options: ShapeOptions, names: readonly string[] = ["convex"]): boolean {
  // `meshes.map(createShape)` passes an index.
  if (typeof options === "number") return true;
  refuseUnknownOptions("a shape", options, names);
  for (const [name, value = false] of Object.entries(options)) checkBoolean(name, value);
  return options.convex ?? true;
}

/**
 * Checks a mesh, welds it by position, finds which of its shells are solids, and builds its tree.
 * The input is neither changed nor kept.
 */
export function createShape(mesh: MeshInput, options: MeshShapeOptions = {}): Shape {
  const noticesConvexity = checkShapeOptions(options, ["convex", "closeHoles"]);
  return new Shape(new MeshGeometry(buildTree(options.closeHoles ? closeHoles(mesh) : mesh), noticesConvexity));
}
