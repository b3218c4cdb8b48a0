import {
  closestPoint,
  createShape,
  type Shape,
  transformMesh,
  transformShape,
  UnclashError,
  type Vec3,
} from "@unclash/core";
import { splitMatrix } from "@unclash/core/internal";
import { Box3, type Matrix4, type Mesh, type Object3D } from "three";
import type { Entry } from "./cache.js";

/** A mesh, or one instance of it. The names are those of a three.js ray hit. */
export interface Part {
  readonly object: Mesh;
  /** Only for an `InstancedMesh`. */
  readonly instanceId?: number;
  /** Only for a `BatchedMesh`. */
  readonly batchId?: number;
}

export interface Placed {
  readonly entry: Entry;
  /** Column-major, and rigid but for a uniform scale. */
  readonly pose: number[];
}

/** A pose may stand for a matrix that it matches only to float32 rounding, so boxes are wider by this share. */
const BOX_PADDING = 4e-6;
/** Below this share of the most that its columns could span, a matrix squashes space flat. */
const FLAT_VOLUME = 1e-9;

export function describeObject({ name, type, id }: Object3D): string {
  return name ? `${type} ${JSON.stringify(name)}` : `${type} ${id}`;
}

/** The same error, saying which part it is about. */
export function blame({ object, instanceId, batchId }: Part, error: unknown): unknown {
  if (!(error instanceof UnclashError)) return error;
  const instance = instanceId ?? batchId;
  const name = `${describeObject(object)}${instance === undefined ? "" : `, instance ${instance}`}`;
  return new UnclashError(error.code, `${name}: ${error.message}`, { cause: error });
}

/** `stretch` is upper triangular unless it is flat. */
function stretched(shape: Shape, stretch: number[]): Shape {
  const upright = (at: number): number => Math.abs(stretch[5 * at]) / Math.hypot(...stretch.slice(4 * at, 4 * at + 3));
  if (upright(0) * upright(1) * upright(2) > FLAT_VOLUME) return transformShape(shape, stretch);
  return createShape(transformMesh(shape.toMesh(), stretch));
}

/** One shape under one world matrix: a part, or several open ones that were joined. */
export class Piece {
  readonly entry: Entry;
  readonly matrix: Matrix4;
  /** In the world. */
  readonly box: Box3 = new Box3();
  /** Those that it is made of, in the order of their triangles. Empty for a single part. */
  readonly members: readonly Piece[];
  /** The first, if there are several. */
  readonly part: Part;
  #split: { pose: number[]; stretch: number[] | undefined; key: string } | undefined;

  constructor(entry: Entry, matrix: Matrix4, part: Part, members: readonly Piece[] = []) {
    this.entry = entry;
    this.matrix = matrix;
    this.part = part;
    this.members = members;
    const { min, max } = entry.shape.bounds;
    const m = matrix.elements;
    let reach = 0;
    for (let at = 0; at < 12; at++) {
      if (at % 4 < 3) reach += Math.abs(m[at]) * Math.max(-min[at >> 2], max[at >> 2]);
    }
    for (let row = 0; row < 3; row++) {
      let [low, high] = [m[12 + row], m[12 + row]];
      for (let k = 0; k < 3; k++) {
        low += Math.min(m[4 * k + row] * min[k], m[4 * k + row] * max[k]);
        high += Math.max(m[4 * k + row] * min[k], m[4 * k + row] * max[k]);
      }
      const padding = BOX_PADDING * reach + 1e-14 * Math.abs(m[12 + row]);
      this.box.min.setComponent(row, low - padding);
      this.box.max.setComponent(row, high + padding);
    }
  }

  /** What no pose can do goes into a copy of the shape, so this is left until a query gets near. */
  get placed(): Placed {
    try {
      return this.#place();
    } catch (error) {
      throw blame(this.part, error);
    }
  }

  #place(): Placed {
    const { entry } = this;
    if (!this.#split) {
      const split = splitMatrix(this.matrix.elements, entry.shape.bounds);
      this.#split = { ...split, key: split.stretch ? `stretch ${entry.id} ${split.stretch}` : "" };
    }
    const { pose, stretch, key } = this.#split;
    if (!stretch) return { entry, pose };
    // The copy may have been evicted since the last query, so it is fetched each time.
    const make = (): Shape => stretched(entry.shape, stretch);
    return { entry: entry.store.fetch(key, make, [entry]), pose };
  }

  /** The part that is nearest to a point of the world. */
  partAt(point: Vec3): Part {
    if (this.members.length === 0) return this.part;
    let { triangle } = closestPoint(this.placed.entry.shape, this.placed.pose, point);
    for (const member of this.members) {
      triangle -= member.entry.shape.triangleCount;
      if (triangle < 0) return member.part;
    }
    return this.part;
  }
}

/** The first four arguments of a query of `@unclash/core`. */
export function operands(a: Placed, b: Placed): [Shape, number[], Shape, number[]] {
  return [a.entry.shape, a.pose, b.entry.shape, b.pose];
}
