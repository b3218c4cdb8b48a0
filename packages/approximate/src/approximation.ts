import { transformVolume, type Volume } from "@unclash/bv";
import { UnclashError, type Vec3Like } from "@unclash/math";
import { checkCountLimit, checkNumbers, describeValue } from "@unclash/math/internal";
import type { Block } from "@unclash/wasm";
import { kernel } from "./generated/walk.js";
import { type Instance, listInstances, writeLayout } from "./layout.js";
import type { ApproximationNode } from "./node.js";

/** One use of a node, in the shape's frame. A repeated part gives one for each of its instances. */
export interface PlacedVolume {
  /** Its place in `nodes`. */
  readonly node: number;
  /** 0 for the root. */
  readonly level: number;
  readonly volume: Volume;
  /** A leaf's triangles, in the caller's numbering. */
  readonly faces: Uint32Array;
}

/** A hierarchy of volumes that stands for a shape, in that shape's frame. Its leaves together are the approximation. */
export class Approximation {
  /** An outer one covers the shape. An inner one lies inside its solid. */
  readonly side: "outer" | "inner";
  /** Outer: no point of a leaf is further from the shape. Inner: no point of the shape is further from a leaf. */
  readonly error: number;
  /** "budget" if an error was asked for and not reached. `error` holds either way. */
  readonly status: "complete" | "budget";
  /** The root first. A repeated part's nodes are here once. They must not be changed. */
  readonly nodes: readonly ApproximationNode[];
  readonly nodeCount: number;
  readonly levelCount: number;
  /** What queries need of the shared memory. The lists of faces are not in it. */
  readonly byteLength: number;
  readonly #instances: readonly Instance[];
  readonly #block: Block;

  constructor(nodes: readonly ApproximationNode[], side: "outer" | "inner", wantedError: number = Infinity) {
    this.side = side;
    this.error = 0;
    for (const { children, excess, shortfall } of nodes) {
      if (children.length === 0) this.error = Math.max(this.error, excess, shortfall);
    }
    this.status = this.error <= wantedError ? "complete" : "budget";
    this.nodes = Object.freeze(nodes);
    this.nodeCount = nodes.length;
    this.#instances = listInstances(nodes);
    this.levelCount = this.#instances[this.#instances.length - 1].level + 1;
    [this.#block, this.byteLength] = writeLayout(nodes, this.#instances);
  }

  /** Refuses, with the reason, anything but a living approximation of this copy of the library. */
  static addressOf(value: Approximation): number {
    if (typeof value === "object" && value !== null && #block in value) return value.#block.address;
    const cause = `expected an approximation, not ${describeValue(value)}; make one from a shape with approximate`;
    throw new UnclashError("invalid-shape", cause);
  }

  static instancesOf(value: Approximation): readonly Instance[] {
    return value.#instances;
  }

  get disposed(): boolean {
    return this.#block.disposed;
  }

  /** Whether a leaf holds this point of the shape's frame. */
  contains(point: Vec3Like): boolean {
    if (!(point?.length === 3 && Number.isFinite(point[0]) && Number.isFinite(point[1]) && Number.isFinite(point[2]))) {
      checkNumbers("the point", point, 3);
    }
    return kernel().contains(this.#block.address, point[0], point[1], point[2]) !== 0;
  }

  /** The volumes that stand for the shape at a level: its own, and the leaves above it. By default, all leaves. */
  volumes(level: number = Infinity): PlacedVolume[] {
    checkCountLimit("the level", level, 0);
    const isShown = (own: Instance): boolean =>
      own.level === level || (own.level < level && this.nodes[own.node].children.length === 0);
    const counterparts = new Map<unknown, Map<number, number>>();
    return this.#instances.filter(isShown).map(({ node, level: own, copy }: Instance): PlacedVolume => {
      const { volume, faces } = this.nodes[node];
      if (!copy) return { node, level: own, volume, faces };
      const map = counterparts.get(copy) ?? new Map<number, number>();
      if (map.size === 0) for (let at = 0; at < copy.faces.length; at += 2) map.set(copy.faces[at], copy.faces[at + 1]);
      counterparts.set(copy, map);
      const moved = faces.map((face: number): number => map.get(face) ?? face).sort();
      return { node, level: own, volume: transformVolume(volume, copy), faces: moved };
    });
  }

  /** Frees the shared memory now. An approximation that is merely forgotten is freed after its object is collected. */
  dispose(): void {
    this.#block.dispose();
  }
}
