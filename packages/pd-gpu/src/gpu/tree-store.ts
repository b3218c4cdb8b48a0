import type { Tree } from "@unclash/bvh-build";
import { UnclashError } from "@unclash/math";
import { checked } from "./failure.js";
import { STORAGE } from "./flags.js";
import { layoutOf, packTree } from "./packed-tree.js";

/** A tree's copy on a device. */
export interface Upload {
  readonly tree: WeakRef<Tree>;
  readonly buffer: Promise<GPUBuffer>;
  /** Queries that still need it, whatever has become of the tree. */
  users: number;
  failed: boolean;
}

const stores = /* @__PURE__ */ new WeakMap<GPUDevice, TreeStore>();

function mebibytes(bytes: number): string {
  return `${(bytes / 2 ** 20).toFixed(1)} MiB`;
}

export function largestBuffer({ limits }: GPUDevice): number {
  return Math.min(limits.maxBufferSize, limits.maxStorageBufferBindingSize);
}

/** The trees on one device, each uploaded once and shared by all who have the store open. It keeps no tree alive. */
export class TreeStore {
  readonly #device: GPUDevice;
  readonly #byTree = new WeakMap<Tree, Upload>();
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

  /** Has read all that it needs of the tree when it returns. Pair with `release`. */
  acquire(tree: Tree): Upload {
    const known = this.#byTree.get(tree);
    const upload = known && this.#uploads.has(known) ? known : this.#upload(tree);
    upload.users++;
    return upload;
  }

  release(upload: Upload): void {
    upload.users--;
    this.#sweep();
  }

  #upload(tree: Tree): Upload {
    const device = this.#device;
    const size = layoutOf(tree).byteLength;
    if (size > largestBuffer(device)) {
      throw new UnclashError(
        "too-large",
        `a shape of ${tree.triangleCount} triangles takes ${mebibytes(size)} on the GPU, but this device's buffers ` +
          `hold ${mebibytes(largestBuffer(device))} at most: use the "wasm" backend, or a device with higher limits`,
      );
    }
    this.#sweep();
    const buffer = checked(device, (): GPUBuffer => {
      const created = device.createBuffer({ label: "unclash tree", size, usage: STORAGE, mappedAtCreation: true });
      packTree(created.getMappedRange(), tree);
      created.unmap();
      return created;
    });
    const upload: Upload = { tree: new WeakRef(tree), buffer, users: 0, failed: false };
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
      const wanted = this.#owners > 0 && !upload.failed && upload.tree.deref()?.disposed === false;
      if (wanted || upload.users > 0) continue;
      this.#uploads.delete(upload);
      upload.buffer.then(
        (buffer: GPUBuffer): void => void buffer.destroy(),
        (): void => {},
      );
    }
  }
}
