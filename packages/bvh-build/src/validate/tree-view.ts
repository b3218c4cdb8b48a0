// Reads a tree by the layout that assembly/tree.ts describes, with no code from the kernels that it is to check.
import { heap } from "@unclash/wasm";
import { Tree } from "../tree.js";

export const HEADER_BYTES = 128;
export const FACE_BYTES = 16;

/** Takes the problem in words. */
export type Report = (problem: string) => void;

/** Offsets are from the start of the tree, and cannot reach beyond it. Valid until the next allocation. */
export class TreeView {
  readonly tree: Tree;
  readonly nodeBytes: number;
  readonly facesAt: number;
  readonly verticesAt: number;
  readonly shellsAt: number;
  readonly faceShellsAt: number;
  readonly #bytes: DataView;

  constructor(tree: Tree) {
    const address = Tree.addressOfAnyLayout(tree);
    this.#bytes = new DataView(heap.u8.buffer, address, tree.byteLength);
    this.tree = tree;
    this.nodeBytes = 4 * tree.degree * (tree.k + 2);
    this.facesAt = HEADER_BYTES + this.nodeBytes * (tree.nodeCount + 1);
    this.verticesAt = this.facesAt + FACE_BYTES * tree.triangleCount;
    this.shellsAt = this.verticesAt + 24 * tree.vertexCount;
    this.faceShellsAt = this.shellsAt + 24 * tree.shells.length;
  }

  u32(offset: number): number {
    return this.#bytes.getUint32(offset, true);
  }

  f32(offset: number): number {
    return this.#bytes.getFloat32(offset, true);
  }

  f64(offset: number): number {
    return this.#bytes.getFloat64(offset, true);
  }

  /** The offset of one row of a slot: a support, then at k its link, then its size. */
  row(node: number, slot: number, row: number): number {
    const { degree, k } = this.tree;
    return node + 4 * (degree === 2 ? slot * (k + 2) + row : row * degree + slot);
  }

  corner(face: number, corner: number): number {
    return this.u32(this.facesAt + FACE_BYTES * face + 4 * corner);
  }

  triangleOf(face: number): number {
    return this.corner(face, 3) % 2 ** 27;
  }

  sideOf(face: number): number {
    return this.corner(face, 3) >> 30;
  }

  shellOf(face: number): number {
    return this.tree.shells.length > 1 ? this.u32(this.faceShellsAt + 4 * face) : 0;
  }

  coordinate(vertex: number, axis: number): number {
    return this.f64(this.verticesAt + 24 * vertex + 8 * axis);
  }

  centre(axis: number): number {
    return this.f64(72 + 8 * axis);
  }
}
