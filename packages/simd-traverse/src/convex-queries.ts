// The proximity queries on pairs with a convex body in them.

import { Tree } from "@unclash/bvh-build/internal";
import { type Pose, UnclashError } from "@unclash/math";
import { checkLimit, PLACEMENT_LENGTH, writePlacement } from "@unclash/math/internal";
import { ConvexBody, placedConvexQueries } from "@unclash/narrowphase/internal";
import { heap } from "@unclash/wasm";
import { isVec3, readVec3, refuseOut, vec3At } from "./arguments.js";
import { type BatchOptions, type BatchQuery, runBatch } from "./batch.js";
import type { Distance } from "./pair.js";

export type Operand = ConvexBody | Tree;

/** Each query reads two placements, and answers with a negative number where GJK gave up. */
interface ConvexKernel {
  placementsAddress(): number;
  pointsAddress(): number;
  intersects(first: number, second: number, treeIsFirst: boolean): number;
  distance(first: number, second: number, treeIsFirst: boolean): number;
  isClear(first: number, second: number, clearance: number, treeIsFirst: boolean): number;
}

export function decided(answer: number): number {
  if (answer >= 0) return answer;
  throw new UnclashError("not-converged", "the search on a convex body did not converge within its limit of steps");
}

/**
 * The queries of the same names on trees, with the same results. Where GJK does not converge they throw an
 * `UnclashError` with the code "not-converged".
 */
export class ConvexQueries {
  readonly #open: () => ConvexKernel;
  readonly #mixed: boolean;
  #placementsAt: number = 0;
  #pointsAt: number = 0;

  /** `mixed` is whether the kernel takes a body and a tree, in either order, rather than two bodies. */
  constructor(open: () => ConvexKernel, mixed: boolean) {
    this.#open = open;
    this.#mixed = mixed;
  }

  intersects(a: Operand, poseA: Pose, b: Operand, poseB: Pose): boolean {
    const exports = this.#place(poseA, poseB);
    return decided(exports.intersects(this.#first(a), this.#second(a, b), a instanceof Tree)) !== 0;
  }

  distance(a: Operand, poseA: Pose, b: Operand, poseB: Pose, out?: Distance): Distance {
    if (out !== undefined && !(isVec3(out?.pointA) && isVec3(out.pointB))) refuseOut(out, "pointA and pointB");
    const exports = this.#place(poseA, poseB);
    const distance = decided(exports.distance(this.#first(a), this.#second(a, b), a instanceof Tree));
    const at = this.#pointsAt;
    if (out === undefined) return { distance, pointA: vec3At(at), pointB: vec3At(at + 3) };
    out.distance = distance;
    readVec3(out.pointA, at);
    readVec3(out.pointB, at + 3);
    return out;
  }

  isClear(a: Operand, poseA: Pose, b: Operand, poseB: Pose, clearance: number): boolean {
    checkLimit("the clearance", clearance);
    const exports = this.#place(poseA, poseB);
    return decided(exports.isClear(this.#first(a), this.#second(a, b), clearance, a instanceof Tree)) !== 0;
  }

  intersectsBatch(
    a: Operand,
    posesA: ArrayLike<number>,
    b: Operand,
    poseB: Pose,
    options?: BatchOptions,
    out?: Uint8Array,
  ): Uint8Array {
    return runBatch(this.#batch<Uint8Array>(Uint8Array, a, b, this.#open().intersects), posesA, poseB, options, out);
  }

  distanceBatch(
    a: Operand,
    posesA: ArrayLike<number>,
    b: Operand,
    poseB: Pose,
    options?: BatchOptions,
    out?: Float64Array,
  ): Float64Array {
    return runBatch(this.#batch<Float64Array>(Float64Array, a, b, this.#open().distance), posesA, poseB, options, out);
  }

  isClearBatch(
    a: Operand,
    posesA: ArrayLike<number>,
    b: Operand,
    poseB: Pose,
    clearance: number,
    options?: BatchOptions,
    out?: Uint8Array,
  ): Uint8Array {
    checkLimit("the clearance", clearance);
    const { isClear } = this.#open();
    const ask = (first: number, second: number, treeIsFirst: boolean): number =>
      isClear(first, second, clearance, treeIsFirst);
    return runBatch(this.#batch<Uint8Array>(Uint8Array, a, b, ask), posesA, poseB, options, out);
  }

  #first(a: Operand): number {
    return this.#mixed && a instanceof Tree ? Tree.addressOf(a) : ConvexBody.addressOf(a as ConvexBody);
  }

  #second(a: Operand, b: Operand): number {
    return this.#mixed && !(a instanceof Tree) ? Tree.addressOf(b as Tree) : ConvexBody.addressOf(b as ConvexBody);
  }

  #place(poseA: Pose, poseB: Pose): ConvexKernel {
    const exports = this.#open();
    if (this.#placementsAt === 0) {
      this.#placementsAt = exports.placementsAddress() >> 3;
      this.#pointsAt = exports.pointsAddress() >> 3;
    }
    writePlacement(heap.f64, this.#placementsAt, poseA);
    writePlacement(heap.f64, this.#placementsAt + PLACEMENT_LENGTH, poseB);
    return exports;
  }

  #batch<Results>(
    Results: new (length: number) => Results,
    a: Operand,
    b: Operand,
    ask: ConvexKernel["intersects"],
  ): BatchQuery<Results> {
    const first = this.#first(a);
    const second = this.#second(a, b);
    const treeIsFirst = a instanceof Tree;
    const answer = (): number => decided(ask(first, second, treeIsFirst));
    return { Results, placementsAddress: this.#open().placementsAddress(), answer };
  }
}

/** For two convex bodies. */
export const bodyPairQueries: ConvexQueries = /* @__PURE__ */ new ConvexQueries(placedConvexQueries, false);
