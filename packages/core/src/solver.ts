import { type Pose, poseToMatrix } from "@unclash/math";
import * as general from "@unclash/pd-gpu";
import { checkAsyncOptions, mapQueries, Solver as TreeSolver } from "@unclash/pd-gpu/internal";
import { agreeingWithIntersects, areConvex, convexDepth, depthOperand } from "./depth.js";
import { Shape } from "./shape.js";

export type PenetrationQuery = general.PenetrationQuery<Shape>;

/** Penetration depth on a chosen back end. Every back end gives the same guarantees, though not the same numbers. */
export class Solver {
  readonly #solver: general.Solver;

  constructor(solver: general.Solver) {
    this.#solver = solver;
  }

  get backend(): general.Backend {
    return this.#solver.backend;
  }

  /** Undefined on WebAssembly. */
  get adapter(): general.AdapterInfo | undefined {
    return this.#solver.adapter;
  }

  /**
   * The poses are read at once; the shapes must not be disposed until the promise settles. Two convex shapes always
   * run on WebAssembly, and the result says so.
   */
  async penetration(
    a: Shape,
    poseA: Pose,
    b: Shape,
    poseB: Pose,
    options?: general.AsyncPenetrationOptions,
  ): Promise<general.Penetration> {
    TreeSolver.checkAlive(this.#solver);
    const first = Shape.geometryOf(a);
    const second = Shape.geometryOf(b);
    if (areConvex(first, second)) return convexDepth(first, poseA, second, poseB, checkAsyncOptions(options));
    const agreeing = agreeingWithIntersects(a, poseA, b, poseB);
    return agreeing(await this.#solver.penetration(depthOperand(first), poseA, depthOperand(second), poseB, options));
  }

  /**
   * Solves many poses or pairs together, and gives their results in order. On WebGPU they share dispatches.
   * `timeLimit` is for the whole call, and the other options for each query.
   */
  async penetrationBatch(
    queries: readonly PenetrationQuery[],
    options?: general.BatchPenetrationOptions,
  ): Promise<general.Penetration[]> {
    TreeSolver.checkAlive(this.#solver);
    const settings = checkAsyncOptions(options as general.AsyncPenetrationOptions);
    const results: general.Penetration[] = [];
    const others: general.PenetrationQuery[] = [];
    const places: number[] = [];
    const agreeing: ReturnType<typeof agreeingWithIntersects>[] = [];
    mapQueries(queries, ({ a, poseA, b, poseB }: PenetrationQuery, index: number): void => {
      const first = Shape.geometryOf(a);
      const second = Shape.geometryOf(b);
      if (areConvex(first, second)) {
        results[index] = convexDepth(first, poseA, second, poseB, settings);
        return;
      }
      // A bad pose is refused here, where its index is still the caller's.
      poseToMatrix(poseA);
      poseToMatrix(poseB);
      others.push({ a: depthOperand(first), poseA, b: depthOperand(second), poseB });
      places.push(index);
      agreeing.push(agreeingWithIntersects(a, poseA, b, poseB));
    });
    const solved = await this.#solver.penetrationBatch(others, {
      ...options,
      // What is left of the limit. Passing none keeps the default budget.
      timeLimit: settings.deadline === Infinity ? undefined : Math.max(0, settings.deadline - performance.now()),
      onProgress:
        options?.onProgress &&
        ((bounds: general.PenetrationBounds, at: number): void => options.onProgress?.(bounds, places[at])),
    });
    for (const [at, place] of places.entries()) results[place] = agreeing[at](solved[at]);
    return results;
  }

  get disposed(): boolean {
    return this.#solver.disposed;
  }

  dispose(): void {
    this.#solver.dispose();
  }
}

export async function createSolver(options: general.SolverOptions = {}): Promise<Solver> {
  return new Solver(await general.createSolver(options));
}
