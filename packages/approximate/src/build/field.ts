// What the builder asks of the shape. Its frame has the whole shape about the origin, with a diagonal of 1.

import type { Volume } from "@unclash/bv";
import { type Axes, cornersAround, type Form, formOf, type Plane, planesOf } from "@unclash/bv/internal";
import { Tree } from "@unclash/bvh-build/internal";
import { cross, dot, length, scale, subtract, type Vec3, type Vec3Like } from "@unclash/math";
import { pointAt } from "@unclash/math/internal";
import { heap, type Scratch, withScratch } from "@unclash/wasm";
import { type Kernel, kernel } from "../generated/survey.js";

export interface Frame {
  readonly centre: Vec3;
  readonly diagonal: number;
}

const MAX_WALLS = 160;
const [FEWEST_SEGMENTS, MOST_SEGMENTS] = [20, 256];
/** How many boxes a proof may try for each unit of the volume's squared size, before it settles for less. */
const PATIENCE = 4e6;

function packPlanes(planes: readonly Plane[]): number[] {
  return planes.flatMap(({ normal, offset }: Plane): number[] => [...normal, offset]);
}

/** The field whose tree the kernel holds. Builds do not interleave, but the parts of one do. */
let current = 0;
let fieldCount = 0;

export class Field {
  readonly #tree: Tree;
  readonly #frame: Frame;
  readonly #isConvex: boolean;
  readonly #id: number = ++fieldCount;

  constructor(tree: Tree, frame: Frame, isConvex: boolean) {
    this.#tree = tree;
    this.#frame = frame;
    this.#isConvex = isConvex;
  }

  #kernel(): Kernel {
    if (current !== this.#id) kernel().useTree(Tree.addressOf(this.#tree), ...this.#frame.centre, this.#frame.diagonal);
    current = this.#id;
    return kernel();
  }

  #writeBox(centre: Vec3Like, axes: Axes, half: Vec3): void {
    const at = kernel().slateAddress() / 8;
    heap.f64.set([...axes.flat(), centre[0], centre[1], centre[2], 1, ...half], at);
  }

  /** About how far the point is outside the shape, never too low. Any result up to `known` is only "no further". */
  excessAt(point: Vec3Like, known: number): number {
    return this.#kernel().excessAt(point[0], point[1], point[2], known);
  }

  /** 0 outside the solids. */
  depthAt(point: Vec3Like): number {
    return this.#kernel().depthAt(point[0], point[1], point[2]);
  }

  /** The plane of the nearest face, with the point in front of it. Undefined if that face has no area. */
  planeNear(point: Vec3): Plane | undefined {
    this.#kernel().faceNear(...point);
    const corners = heap.f64.subarray(kernel().slateAddress() / 8);
    const [a, b, c] = [0, 1, 2].map((k: number): Vec3 => pointAt(corners, k));
    const across = cross(subtract(b, a), subtract(c, a));
    if (!(length(across) > 1e-30)) return undefined;
    const normal = scale(across, (dot(across, subtract(point, a)) < 0 ? -1 : 1) / length(across));
    return { normal, offset: dot(normal, a) };
  }

  /** No point of the volume is further than this from the shape. See `proveExcess` in assembly/prove.ts. */
  proveExcess(volume: Volume, enough: number, hopeless: number = Infinity): number {
    const form = formOf(volume);
    if (this.#isConvex) {
      // The distance from a convex shape is convex, so it is greatest at a corner. A round volume gets so many
      // that they stand off it by an eighth of `enough`.
      const segments = 2 * Math.ceil(Math.PI * Math.sqrt((2 * form.half[0]) / enough));
      const corners = cornersAround(volume, Math.max(FEWEST_SEGMENTS, Math.min(MOST_SEGMENTS, segments)));
      let most = 0;
      for (let k = 0; k < corners.length / 3 && most <= hopeless; k++)
        most = Math.max(most, this.excessAt(pointAt(corners, k), 0));
      return most <= hopeless ? most : Infinity;
    }
    return this.#branchAndBound(form, enough, hopeless);
  }

  /** The point of the volume that a proof to this resolution finds furthest from the shape, if any is outside. */
  surveyWorst(volume: Volume, resolution: number): Vec3 | undefined {
    this.#branchAndBound(formOf(volume), resolution, Infinity);
    const point = pointAt(heap.f64.subarray(kernel().worstAddress() / 8), 0);
    return Number.isNaN(point[0]) ? undefined : point;
  }

  #branchAndBound(form: Form, enough: number, hopeless: number): number {
    const planes = form.solid === "polytope" ? planesOf(form) : [];
    const roundAxes = form.solid === "sphere" ? 3 : form.solid === "cylinder" ? 2 : 0;
    const patience = Math.min(2e6, 5000 + PATIENCE * dot(form.half, form.half));
    return withScratch((scratch: Scratch): number => {
      const list = scratch.copy(Float64Array.from([...packPlanes(planes), 0]));
      this.#writeBox(form.centre, form.axes, form.half);
      return this.#kernel().prove(roundAxes, list, planes.length, enough, hopeless, patience);
    });
  }

  /**
   * Walls that keep every face `clearance` away from the part of a box that is around `seed`, the box's own first.
   * `proportions` says which way the region should stretch. Empty if there is no such region.
   */
  carve(seed: Vec3, axes: Axes, proportions: Vec3, box: readonly Plane[], clearance: number): Plane[] {
    const reaches = box.map(({ normal, offset }: Plane): number => offset - dot(normal, seed));
    if (!(Math.min(...reaches) > 0)) return [];
    const radius = length([0, 2, 4].map((k: number): number => Math.max(reaches[k], reaches[k + 1])));
    return withScratch((scratch: Scratch): Plane[] => {
      const planes = scratch.allocate(32 * MAX_WALLS);
      const [faces, ranks] = [0, 1].map((): number => scratch.allocate(4 * this.#tree.triangleCount));
      heap.f64.set(packPlanes(box), planes / 8);
      this.#writeBox(seed, axes, proportions);
      const count = this.#kernel().carve(radius, clearance, planes, MAX_WALLS, faces, ranks);
      return Array.from({ length: count }, (_: unknown, k: number): Plane => {
        const numbers = heap.f64.subarray(planes / 8 + 4 * k);
        return { normal: pointAt(numbers, 0), offset: numbers[3] };
      });
    });
  }
}
