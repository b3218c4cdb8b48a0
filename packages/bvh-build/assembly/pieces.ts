// A tree's convex pieces and the hierarchy of hulls over them, as one block of memory with no absolute address in it:
// a header, nodes, pieces, each face's piece, the pieces' vertex numbers, and the hulls' points.
//
// Everything is in the tree's coordinates, in float64. Faces and vertices have the tree's numbers.
//
// The hierarchy is a balanced binary tree in depth-first order, with the root at 0. Pieces are numbered as its leaves
// come, so every node holds a run of them.
import { VEC3_BYTES, Vec3, vec3At } from "@unclash/math/assembly/vec3";
import { Tree } from "./tree";

export const PIECES_HEADER_BYTES = 64;
export const PIECE_BYTES = 16;
export const HULL_NODE_BYTES = 64;

/** No hull has more points than this, but for the single piece of a convex mesh. */
export const MAX_HULL_POINTS: u32 = 32;

/** A connected patch of faces that lies on the boundary of its own hull. */
@unmanaged
export class Piece {
  /** Where its run of vertex numbers starts. They are the hull's extreme vertices. */
  firstVertex: u32;
  vertexCount: u32;
  triangleCount: u32;
  /**
   * 3: the hull has volume, and lies inside the solid. 2: the patch is exactly the convex polygon of its vertices,
   * which are in order, and on a solid counter-clockwise from outside. 1 or 0: one face without area.
   */
  dimension: u16;
  /** Whether its faces bound a solid. If not, they are of a surface, and `dimension` is 2 at most. */
  onSolid: bool;
}

/** The box lies at bytes 0 to 48, and the fields follow. */
@unmanaged
export class HullNode {
  private minX: f64;
  private minY: f64;
  private minZ: f64;
  private maxX: f64;
  private maxY: f64;
  private maxZ: f64;
  firstPiece: u32;
  pieceCount: u32;
  /** Where its run of stored points starts. */
  firstPoint: u32;
  /** 0 in a leaf, whose hull is its piece's, and in a lower node, whose hull is its box. */
  storedPointCount: u32;

  /** The lowest corner of the exact box of its pieces. @inline */
  min(): Vec3 {
    return vec3At(changetype<usize>(this));
  }

  /** @inline */
  max(): Vec3 {
    return vec3At(changetype<usize>(this) + VEC3_BYTES);
  }

  /** A leaf is the piece `firstPiece`. @inline */
  isLeaf(): bool {
    return this.pieceCount === 1;
  }

  /** @inline */
  firstChild(): HullNode {
    return changetype<HullNode>(changetype<usize>(this) + HULL_NODE_BYTES);
  }

  /** @inline */
  secondChild(): HullNode {
    return changetype<HullNode>(changetype<usize>(this) + 2 * HULL_NODE_BYTES * this.firstChild().pieceCount);
  }
}

@unmanaged
export class Pieces {
  byteLength: u32;
  pieceCount: u32;
  /** Twice `pieceCount`, less one. */
  nodeCount: u32;
  faceCount: u32;
  piecesAt: u32;
  facePiecesAt: u32;
  vertexNumbersAt: u32;
  pointsAt: u32;
  /** How many nodes and faces of the tree the decomposition looked at. */
  visitCount: f64;

  /** @inline */
  root(): HullNode {
    return this.node(0);
  }

  /** @inline */
  node(index: u32): HullNode {
    return changetype<HullNode>(changetype<usize>(this) + PIECES_HEADER_BYTES + HULL_NODE_BYTES * index);
  }

  /** @inline */
  piece(index: u32): Piece {
    return changetype<Piece>(changetype<usize>(this) + this.piecesAt + PIECE_BYTES * index);
  }

  /** `face` is an index for `Tree.face`, not the caller's triangle number. @inline */
  pieceOfFace(face: u32): u32 {
    return load<u32>(changetype<usize>(this) + this.facePiecesAt + 4 * face);
  }

  /** The address of a piece's vertex numbers, each a u32. @inline */
  vertexNumbers(piece: Piece): usize {
    return changetype<usize>(this) + this.vertexNumbersAt + 4 * piece.firstVertex;
  }

  /** A number for `Tree.vertex`. @inline */
  vertexNumber(piece: Piece, index: u32): u32 {
    return load<u32>(this.vertexNumbers(piece) + 4 * index);
  }

  /** @inline */
  storedPoint(index: u32): Vec3 {
    return vec3At(changetype<usize>(this) + this.pointsAt + VEC3_BYTES * index);
  }

  /** How many points span a node's hull, which contains all its pieces. It need not contain its children's hulls. */
  hullPointCount(node: HullNode): u32 {
    if (node.isLeaf()) return this.piece(node.firstPiece).vertexCount;
    return node.storedPointCount > 0 ? node.storedPointCount : 8;
  }

  readHullPoint(out: Vec3, tree: Tree, node: HullNode, index: u32): void {
    if (node.isLeaf()) out.copy(tree.vertex(this.vertexNumber(this.piece(node.firstPiece), index)));
    else if (node.storedPointCount > 0) out.copy(this.storedPoint(node.firstPoint + index));
    else setBoxCorner(out, node.min(), node.max(), index);
  }
}

/** Bits 0, 1 and 2 of `index` choose the high end along x, y and z. @inline */
export function setBoxCorner(out: Vec3, low: Vec3, high: Vec3, index: u32): void {
  out.set(index & 1 ? high.x : low.x, index & 2 ? high.y : low.y, index & 4 ? high.z : low.z);
}
