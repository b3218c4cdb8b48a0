import { checkCount, checkCountLimit, describeValue, refuseArgument } from "@unclash/math/internal";
import { isConvex } from "@unclash/mesh";
import { allocate, Block, heap, type Scratch, withScratch } from "@unclash/wasm";
import { kernel } from "./generated/piece-kernel.js";
import { Tree } from "./tree.js";

/** A node of the hierarchy of hulls. */
export interface PieceHull {
  /** x y z for each point, in the mesh's coordinates. Their convex hull contains the node's pieces. */
  points: Float64Array;
  /** The node holds `pieceCount` pieces, from this one on. */
  firstPiece: number;
  pieceCount: number;
}

/** A tree's convex pieces and the hierarchy of hulls over them. assembly/pieces.ts describes the block. */
export class Pieces {
  readonly pieceCount: number;
  readonly nodeCount: number;
  /** What it takes of the shared memory. */
  readonly byteLength: number;
  /** How long it took to find them. */
  readonly milliseconds: number;
  readonly #tree: Tree;
  readonly #block: Block;
  #trianglePieces: Uint32Array | undefined;

  /** Pieces come from `piecesOf`. */
  constructor(tree: Tree) {
    const started = performance.now();
    const address = decompose(tree);
    this.#tree = tree;
    this.#block = new Block(address, "shape");
    Tree.attach(tree, this.#block);
    [this.byteLength, this.pieceCount, this.nodeCount] = heap.u32.subarray(address / 4, address / 4 + 3);

    this.milliseconds = performance.now() - started;
  }

  /** The address of the block, for a kernel. Refused once the tree is disposed. */
  static addressOf(pieces: Pieces): number {
    if (typeof pieces === "object" && pieces !== null && #block in pieces) return pieces.#block.address;
    refuseArgument(`expected the result of piecesOf, not ${describeValue(pieces)}`);
  }

  /** How many nodes and faces of the tree were looked at to prove the hulls inside the solid. */
  static visitCountOf(pieces: Pieces): number {
    return heap.f64[Pieces.addressOf(pieces) / 8 + 4];
  }

  /** The piece of a triangle, by its number in the caller's mesh. */
  pieceOfTriangle(triangle: number): number {
    const address = this.#block.address;
    const { triangleCount } = this.#tree;
    checkCount("the triangle", triangle, 0, triangleCount - 1);
    this.#trianglePieces ??= withScratch((scratch: Scratch): Uint32Array => {
      const out = scratch.allocate(4 * triangleCount);
      kernel().extractTrianglePieces(out, Tree.addressOf(this.#tree), address);
      return heap.u32.slice(out / 4, out / 4 + triangleCount);
    });
    return this.#trianglePieces[triangle];
  }

  /** x y z for the extreme vertices of a piece's hull, in the mesh's coordinates. A flat piece has them in order. */
  verticesOf(piece: number): Float64Array {
    checkCount("the piece", piece, 0, this.pieceCount - 1);
    let node = 0;
    for (let skip = piece; this.#piecesIn(node) > 1; ) {
      const first = this.#piecesIn(node + 1);
      node += skip < first ? 1 : 2 * first;
      if (skip >= first) skip -= first;
    }
    return this.#pointsOf(node);
  }

  /** A cut of the hierarchy: `count` hulls that hold all the pieces between them, or each piece if there are fewer. */
  hullsAt(count: number): PieceHull[] {
    checkCountLimit("count", count, 1);
    const hulls: PieceHull[] = [];
    const cut = (node: number, firstPiece: number, share: number): void => {
      if (share === 1) {
        hulls.push({ points: this.#pointsOf(node), firstPiece, pieceCount: this.#piecesIn(node) });
        return;
      }
      // Pieces are halved the same way, so no child's share is more than it has.
      const first = this.#piecesIn(node + 1);
      cut(node + 1, firstPiece, Math.floor(share / 2));
      cut(node + 2 * first, firstPiece + first, Math.ceil(share / 2));
    };
    cut(0, 0, Math.min(count, this.pieceCount));
    return hulls;
  }

  #piecesIn(node: number): number {
    return kernel().piecesInNode(this.#block.address, node);
  }

  #pointsOf(node: number): Float64Array {
    const address = this.#block.address;
    const count = kernel().hullPointCount(address, node);
    return withScratch((scratch: Scratch): Float64Array => {
      const out = scratch.allocate(24 * count);
      kernel().extractHull(out, Tree.addressOf(this.#tree), address, node);
      return heap.f64.slice(out / 8, out / 8 + 3 * count);
    });
  }
}

function isConvexSolid(tree: Tree): boolean {
  const { shells, triangleCount, bounds } = tree;
  if (shells.length !== 1 || shells[0].kind !== "solid") return false;
  const sides = withScratch((scratch: Scratch): Int8Array => {
    const out = scratch.allocate(triangleCount);
    kernel().extractSides(out, Tree.addressOf(tree));
    return new Int8Array(heap.u8.subarray(out, out + triangleCount));
  });
  return isConvex({
    ...tree.toMesh(),
    sides,
    openEdges: new Uint8Array(triangleCount),
    shellOf: new Uint32Array(triangleCount),
    shells: [...shells],
    min: [...bounds.min],
    max: [...bounds.max],
  });
}

/** Returns the address of a new block. */
function decompose(tree: Tree): number {
  const source = Tree.addressOf(tree);
  const convex = isConvexSolid(tree);
  return withScratch((scratch: Scratch): number => {
    const workspace = scratch.allocate(kernel().workspaceBytes(source));
    const address = allocate(kernel().decompose(source, workspace, convex));
    kernel().writePieces(address);
    return address;
  });
}

const prepared = /* @__PURE__ */ new WeakMap<Tree, Pieces>();

/** The convex pieces of a tree of the standard layout. They are made at the first call, and freed with the tree. */
export function piecesOf(tree: Tree): Pieces {
  Tree.addressOf(tree);
  const pieces = prepared.get(tree) ?? new Pieces(tree);
  prepared.set(tree, pieces);
  return pieces;
}
