import type { Tree } from "@unclash/bvh-build";
import { checked } from "./failure.js";
import { COPY_SRC, STORAGE } from "./flags.js";
import { packedPiecesBytes, packPieces } from "./packed-pieces.js";
import { layoutOf, packTree } from "./packed-tree.js";

/** A tree's copy on a device. */
export interface Upload {
  readonly tree: WeakRef<Tree>;
  readonly buffer: Promise<GPUBuffer>;
  readonly bytes: number;
  readonly hasPieces: boolean;
  /** Queries that still need it, whatever has become of the tree. */
  users: number;
  failed: boolean;
}

const stores = /* @__PURE__ */ new WeakMap<GPUDevice, TreeStore>();

export function largestBuffer({ limits }: GPUDevice): number {
  return Math.min(limits.maxBufferSize, limits.maxStorageBufferBindingSize);
}

/** The trees on one device, each uploaded once and shared by all who have the store open. It keeps no tree alive. */
export class TreeStore {
  readonly #device: GPUDevice;
  readonly #byTree = new WeakMap<Tree, Upload>();
  /** In the order of their last use. */
  readonly #uploads = new Set<Upload>();
  readonly #collected = new FinalizationRegistry<undefined>((): void => this.#sweep());
  #owners = 0;

  private constructor(device: GPUDevice) {
    this.#device = device;
  }

  /** Pair with `close`. */
  static open(device: GPUDevice): TreeStore {
    const store = stores.get(device) ?? new TreeStore(device);
    stores.set(device, store);
    store.#owners++;
    return store;
  }

  close(): void {
    this.#owners--;
    this.#sweep();
  }

  /** Whether the tree is on the device with its pieces, which then cost nothing more. */
  hasPieces(tree: Tree): boolean {
    return this.#find(tree, true) !== undefined;
  }

  /** What `acquire` would give. Asking for the pieces prepares them. */
  bytesOf(tree: Tree, withPieces: boolean): number {
    return (
      this.#find(tree, withPieces)?.bytes ?? layoutOf(tree).byteLength + (withPieces ? packedPiecesBytes(tree) : 0)
    );
  }

  /**
   * Frees idle uploads, the longest unused first, until those of trees other than `needed` take `bytes` at most.
   * `needed` tells for each tree whether its pieces are. Returns what the others still take.
   */
  trim(needed: ReadonlyMap<Tree, boolean>, bytes: number): number {
    const kept = new Set([...needed].map(([tree, withPieces]: [Tree, boolean]) => this.#find(tree, withPieces)));
    const others = [...this.#uploads].filter((upload: Upload): boolean => !kept.has(upload));
    let total = others.reduce((sum: number, upload: Upload): number => sum + upload.bytes, 0);
    for (const upload of others) {
      if (upload.users > 0 || (total <= bytes && !needed.has(upload.tree.deref() as Tree))) continue;
      total -= upload.bytes;
      this.#free(upload);
    }
    return total;
  }

  /** Has read all that it needs of the tree when it returns. Pair with `release`. */
  acquire(tree: Tree, withPieces: boolean): Upload {
    const upload = this.#find(tree, withPieces) ?? this.#upload(tree, withPieces);
    this.#uploads.delete(upload);
    this.#uploads.add(upload);
    upload.users++;
    return upload;
  }

  release(upload: Upload): void {
    upload.users--;
    this.#sweep();
  }

  #find(tree: Tree, withPieces: boolean): Upload | undefined {
    const known = this.#byTree.get(tree);
    return known && this.#uploads.has(known) && (known.hasPieces || !withPieces) ? known : undefined;
  }

  #upload(tree: Tree, hasPieces: boolean): Upload {
    const device = this.#device;
    const size = this.bytesOf(tree, hasPieces);
    this.#sweep();
    const buffer = checked(device, (): GPUBuffer => {
      const created = device.createBuffer({
        label: "unclash tree",
        size,
        usage: STORAGE | COPY_SRC,
        mappedAtCreation: true,
      });
      const rows = created.getMappedRange();
      packTree(rows, tree);
      if (hasPieces) packPieces(rows, tree);
      created.unmap();
      return created;
    });
    const upload: Upload = { tree: new WeakRef(tree), buffer, bytes: size, hasPieces, users: 0, failed: false };
    buffer.catch((): void => {
      upload.failed = true;
    });
    this.#byTree.set(tree, upload);
    this.#uploads.add(upload);
    this.#collected.register(tree, undefined);
    return upload;
  }

  /** Frees what nobody can ask for again. A failed upload goes too, so that the next query tries afresh. */
  #sweep(): void {
    for (const upload of this.#uploads) {
      const tree = upload.tree.deref();
      const wanted =
        this.#owners > 0 && !upload.failed && tree?.disposed === false && this.#byTree.get(tree) === upload;
      if (!wanted && upload.users === 0) this.#free(upload);
    }
  }

  #free(upload: Upload): void {
    this.#uploads.delete(upload);
    upload.buffer.then(
      (buffer: GPUBuffer): void => void buffer.destroy(),
      (): void => {},
    );
  }
}
