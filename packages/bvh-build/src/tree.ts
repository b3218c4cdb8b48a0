import type { DopK } from "@unclash/bv";
import { type Bounds, UnclashError } from "@unclash/math";
import { describeValue } from "@unclash/math/internal";
import type { Mesh, Shell } from "@unclash/mesh";
import { Block, heap, type Scratch, withScratch } from "@unclash/wasm";
import { kernel } from "./generated/build.js";
import { readHeader } from "./header.js";
import { type Degree, STANDARD_DEGREE, STANDARD_K } from "./layout.js";
import { type ShellTable, unpackShells } from "./shell-table.js";

/** Marks the trees of every copy of this library, so that one copy can recognise another's and say so. */
const BRAND: symbol = /* @__PURE__ */ Symbol.for("unclash.tree");

/** A welded mesh and its k-DOP tree, in the shared WebAssembly memory. */
export class Tree {
  readonly triangleCount: number;
  /** After welding. */
  readonly vertexCount: number;
  readonly bounds: Bounds;
  /** What it takes of the shared memory. */
  readonly byteLength: number;
  readonly degree: Degree;
  readonly k: DopK;
  readonly nodeCount: number;
  readonly #block: Block;
  /** 0 for another layout and once disposed, so that one comparison guards the standard kernels from both. */
  #standardAddress: number;
  readonly #shellTable: ShellTable;
  readonly #attached: Pick<Block, "dispose">[] = [];
  #shells: readonly Readonly<Shell>[] | undefined;

  /** Takes over the block at `address`, and `shells`. Trees come from `buildTree`, `loadTree` and `transformTree`. */
  constructor(address: number, shells: ShellTable, bounds: Bounds) {
    const header = readHeader(address);
    this.#block = new Block(address, "shape");
    this.#standardAddress = header.degree === STANDARD_DEGREE && header.k === STANDARD_K ? address : 0;
    this.#shellTable = shells;
    this.triangleCount = header.triangleCount;
    this.vertexCount = header.vertexCount;
    this.bounds = bounds;
    this.byteLength = heap.u32[address / 4];
    this.degree = header.degree;
    this.k = header.k;
    this.nodeCount = header.nodeCount;
    Object.defineProperty(this, BRAND, { value: true });
  }

  /** The address of a live tree of the standard layout, for a kernel. Anything else is refused with the reason. */
  static addressOf(tree: Tree): number {
    if (typeof tree === "object" && tree !== null && #standardAddress in tree && tree.#standardAddress !== 0) {
      return tree.#standardAddress;
    }
    return refuseLayout(tree);
  }

  /** As `addressOf`, for a kernel that handles every degree and k. */
  static addressOfAnyLayout(tree: Tree): number {
    if (typeof tree === "object" && tree !== null && #block in tree) return tree.#block.address;
    const cause =
      typeof tree === "object" && tree !== null && BRAND in tree
        ? "this shape belongs to another copy of the library, or is wrapped in a proxy"
        : `expected a shape, not ${describeValue(tree)}; make one from a mesh with createShape or buildTree`;
    throw new UnclashError("invalid-shape", cause);
  }

  /** For `saveTree`. The table itself is never handed out, so nothing can change what is saved. */
  static copyShellTable(tree: Tree, out: Float64Array): void {
    out.set(tree.#shellTable);
  }

  /** Has `dispose` free a block, or anything else, that was derived from the tree. */
  static attach(tree: Tree, block: Pick<Block, "dispose">): void {
    tree.#attached.push(block);
  }

  /** The connected parts of the mesh, frozen. */
  get shells(): readonly Readonly<Shell>[] {
    this.#shells ??= Object.freeze(unpackShells(this.#shellTable).map((shell: Shell): Shell => Object.freeze(shell)));
    return this.#shells;
  }

  get disposed(): boolean {
    return this.#block.disposed;
  }

  /** A copy of the welded mesh. Triangles keep the caller's order and winding; vertices are renumbered. */
  toMesh(): Mesh {
    const address = this.#block.address;
    const { vertexCount, triangleCount } = readHeader(address);
    return withScratch((scratch: Scratch): Mesh => {
      const positions = scratch.allocate(24 * vertexCount);
      const indices = scratch.allocate(12 * triangleCount);
      kernel().extractMesh(address, positions, indices);
      return {
        positions: heap.f64.slice(positions / 8, positions / 8 + 3 * vertexCount),
        indices: heap.u32.slice(indices / 4, indices / 4 + 3 * triangleCount),
      };
    });
  }

  /** Frees the memory now. A tree that is merely forgotten is freed after its object is collected. */
  dispose(): void {
    this.#standardAddress = 0;
    this.#block.dispose();
    for (const block of this.#attached) block.dispose();
  }
}

function refuseLayout(tree: Tree): never {
  const { degree, k } = readHeader(Tree.addressOfAnyLayout(tree));
  throw new UnclashError(
    "invalid-shape",
    `this query needs a tree of degree ${STANDARD_DEGREE} with k = ${STANDARD_K}, the defaults, not of degree ${degree} with k = ${k}`,
  );
}
