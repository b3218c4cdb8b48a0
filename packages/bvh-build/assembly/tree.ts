// A tree is one block of memory with no absolute address in it: a header, nodes, faces, vertices, shells and, if
// there are several shells, the shell of each face.
//
// Tree coordinates are the mesh's own divided by `unit`, a power of two, so nothing is rounded and every tree is
// about one unit across. DOPs are float32, about `centre()`, and rounded outward.
//
// A node has `degree` slots. A slot is k supports, a link and a size, in that order; these are its rows. Nodes of
// degree 4 and 16 keep a row of all slots together, for SIMD across children. Nodes of degree 2 keep each slot's
// rows together, for SIMD across slabs. The first node only holds the root's slot.
import { Vec3, vec3At } from "@unclash/math/assembly/vec3";
import { Triangle } from "@unclash/narrowphase/assembly/triangle";

/** The layout that the depth kernel and the fastest queries are compiled for. */
export const STANDARD_DEGREE = 4;
export const STANDARD_K = 26;

/** No leaf is further from the root than this, which bounds every traversal's stack. */
export const MAX_DEPTH = 64;

export const TREE_HEADER_BYTES = 128;

@unmanaged
export class Tree {
  byteLength: u32;
  degree: i32;
  k: i32;
  nodeCount: u32;
  faceCount: u32;
  vertexCount: u32;
  shellCount: u32;
  facesAt: u32;
  verticesAt: u32;
  shellsAt: u32;
  /** A combination of HAS_SOLID, HAS_CAVITY and HAS_SURFACE. */
  contents: u32;
  depth: u32;
  unit: f64;
  /** Half the diagonal of the bounding box. */
  radius: f64;
  /** The largest coordinate by absolute value, which decides how coarsely the vertices are rounded. */
  magnitude: f64;

  /** @inline */
  centre(): Vec3 {
    return vec3At(changetype<usize>(this) + 72);
  }

  /** Half the sides of the bounding box. @inline */
  halfSize(): Vec3 {
    return vec3At(changetype<usize>(this) + 96);
  }

  /** @inline */
  rootSlot(): usize {
    return changetype<usize>(this) + TREE_HEADER_BYTES;
  }

  /** The node that a link without the leaf bit leads to. @inline */
  node(link: u32): usize {
    return changetype<usize>(this) + link;
  }

  /** The face that a link with the leaf bit leads to. @inline */
  leaf(link: u32): Face {
    return changetype<Face>(changetype<usize>(this) + link - LEAF_BIT);
  }

  /** @inline */
  face(index: u32): Face {
    return changetype<Face>(changetype<usize>(this) + this.facesAt + FACE_BYTES * index);
  }

  /** @inline */
  vertex(index: u32): Vec3 {
    return vec3At(changetype<usize>(this) + this.verticesAt + 24 * index);
  }

  /** The address of the numbers of a shell's six extreme vertices: the last and the first along x, y and z. @inline */
  shellExtremes(shell: u32): usize {
    return changetype<usize>(this) + this.shellsAt + SHELL_BYTES * shell;
  }

  /** The address of each face's shell number, which only a tree of several shells has. @inline */
  faceShells(): usize {
    return this.shellExtremes(this.shellCount);
  }

  /** @inline */
  shellOfFace(index: u32): u32 {
    return this.shellCount > 1 ? load<u32>(this.faceShells() + 4 * index) : 0;
  }

  /** @inline */
  readTriangle(out: Triangle, face: Face): void {
    out.corner(0).copy(this.vertex(face.corner(0)));
    out.corner(1).copy(this.vertex(face.corner(1)));
    out.corner(2).copy(this.vertex(face.corner(2)));
  }

  /** @inline */
  has(content: u32): bool {
    return (this.contents & content) !== 0;
  }
}

export const HAS_SOLID: u32 = 1;
export const HAS_CAVITY: u32 = 2;
export const HAS_SURFACE: u32 = 4;

export const SHELL_BYTES = 24;
export const FACE_BYTES = 16;

/** One triangle of the mesh. */
@unmanaged
export class Face {
  private first: u32;
  private second: u32;
  private third: u32;
  /** From the lowest bit: 27 for the caller's number, 3 for the open edges, 2 for the side. */
  private packed: u32;

  /** A vertex number. @inline */
  corner(index: i32): u32 {
    return load<u32>(changetype<usize>(this) + 4 * index);
  }

  /** @inline */
  setCorner(index: i32, vertex: u32): void {
    store<u32>(changetype<usize>(this) + 4 * index, vertex);
  }

  /** The triangle's number in the caller's mesh. @inline */
  id(): u32 {
    return this.packed & ((1 << 27) - 1);
  }

  /** Bit k is set when the edge that starts at corner k is on the rim of a surface. @inline */
  openEdges(): u32 {
    return (this.packed >> 27) & 7;
  }

  /** 1 when the winding faces out of a solid, -1 when into it, 0 on a surface. @inline */
  side(): i32 {
    return i32(this.packed) >> 30;
  }

  /** @inline */
  label(id: u32, openEdges: u32, side: i32): void {
    this.packed = id | ((openEdges & 7) << 27) | (side << 30);
  }
}

/** A link is the offset of a node, the offset of a face with this bit set, or 0 in an empty slot. */
export const LEAF_BIT: u32 = 1;

/** @inline */
export function isLeaf(link: u32): bool {
  return (link & LEAF_BIT) !== 0;
}

/** @inline */
export function rowStride(degree: i32): u32 {
  return degree === 2 ? 4 : 4 * degree;
}

/** @inline */
export function slotStride(degree: i32, k: i32): u32 {
  return degree === 2 ? 4 * (k + 2) : 4;
}

/** @inline */
export function nodeBytes(degree: i32, k: i32): u32 {
  return 4 * degree * (k + 2);
}

/** @inline */
export function supportOf(slot: usize, degree: i32, support: i32): f32 {
  return load<f32>(slot + support * rowStride(degree));
}

/** @inline */
export function linkOf(slot: usize, degree: i32, k: i32): u32 {
  return load<u32>(slot + k * rowStride(degree));
}

/** The diagonal of the slot's bounding box. @inline */
export function sizeOf(slot: usize, degree: i32, k: i32): f32 {
  return load<f32>(slot + (k + 1) * rowStride(degree));
}
