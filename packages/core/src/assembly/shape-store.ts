import { type Mesh, transformMesh } from "@unclash/mesh";
import { createShape } from "../mesh-shape.js";
import type { Shape } from "../shape.js";
import type { Recipe } from "./instances.js";

/** Leaves most of the 4 GiB to what the queries prepare, and to the caller's own shapes. */
const MAX_BYTES = 2 ** 29;

/** Makes shapes on first need. Past its limit it drops those unused for longest, so an assembly need not fit. */
export class ShapeStore {
  readonly #meshes: readonly Mesh[];
  readonly #closeHoles: boolean;
  /** The last used comes last. */
  readonly #shapes: Map<number, { shape: Shape; bytes: number }> = new Map();
  #bytes: number = 0;

  constructor(meshes: readonly Mesh[], closeHoles: boolean) {
    this.#meshes = meshes;
    this.#closeHoles = closeHoles;
  }

  /** The shape lives until at least the next call but one. */
  shapeOf({ number, mesh, stretch }: Recipe): Shape {
    let kept = this.#shapes.get(number);
    if (!kept) {
      this.#makeRoom();
      const source = this.#meshes[mesh];
      const shape = createShape(stretch ? transformMesh(source, stretch) : source, { closeHoles: this.#closeHoles });
      kept = { shape, bytes: shape.byteLength };
      this.#bytes += kept.bytes;
    }
    this.#shapes.delete(number);
    this.#shapes.set(number, kept);
    return kept.shape;
  }

  dispose(): void {
    for (const { shape } of this.#shapes.values()) shape.dispose();
  }

  #makeRoom(): void {
    if (this.#bytes <= MAX_BYTES) return;
    for (const [number, { shape, bytes }] of this.#shapes) {
      if (this.#bytes <= MAX_BYTES || this.#shapes.size === 1) return;
      shape.dispose();
      this.#shapes.delete(number);
      this.#bytes -= bytes;
    }
  }
}
