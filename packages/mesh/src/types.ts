import type { Vec3 } from "@unclash/math";

/** Triangles as callers bring them. Without `indices`, every three positions are one triangle. */
export interface MeshInput {
  /** x y z for each vertex. */
  readonly positions: ArrayLike<number>;
  /** Three vertex numbers for each triangle. */
  readonly indices?: ArrayLike<number> | null;
}

/** An indexed mesh, as the generators and the file readers return it. */
export interface Mesh {
  positions: Float64Array;
  indices: Uint32Array;
}

/** A connected part of a mesh. */
export interface Shell {
  /** A solid and a cavity are closed; a surface is open or encloses nothing. */
  kind: "solid" | "cavity" | "surface";
  triangleCount: number;
  /** Edges that an odd number of its triangles use. */
  openEdgeCount: number;
  area: number;
  /** What it encloses: positive for a solid or a cavity, 0 for a surface. */
  volume: number;
}

/** A checked and welded mesh that knows its inside. Triangles keep the caller's order and winding. */
export interface PreparedMesh extends Mesh {
  /**
   * For each triangle: 1 when its winding faces out of the material, -1 when it faces in, 0 on a surface.
   * Weighted by these, the triangles have no boundary, so every ray from a point counts the same winding number.
   */
  sides: Int8Array;
  /** For each triangle: bit k is set when its edge from corner k to corner k + 1 is an open edge. */
  openEdges: Uint8Array;
  /** For each triangle, its place in `shells`. */
  shellOf: Uint32Array;
  shells: Shell[];
  min: Vec3;
  max: Vec3;
}
