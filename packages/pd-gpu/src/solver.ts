import type { Tree } from "@unclash/bvh-build";
import { describeValue, type Pose, poseToMatrix, UnclashError } from "@unclash/math";
import { GpuRayShooter } from "./gpu/shooter.js";
import { checkOptions, type PenetrationOptions } from "./options.js";
import { type Backend, type Penetration, penetration, resultOf } from "./penetration.js";
import { proposeFromGpu } from "./proposals.js";
import { DepthSearch } from "./search.js";

export interface SolverOptions {
  /** "auto" takes WebGPU only on a hardware adapter; "webgpu" takes any adapter or throws. */
  backend?: "auto" | Backend;
  /** A `GPUDevice` to run on. The solver never destroys it. */
  device?: object;
}

export interface AdapterInfo {
  readonly name: string;
  /** Whether it is emulated on the CPU, which is slower than WebAssembly. */
  readonly software: boolean;
}

/** Penetration depth on a chosen back end. Every back end gives the same guarantees, though not the same numbers. */
export class Solver {
  #shooter: GpuRayShooter | undefined;
  #disposed: boolean = false;
  readonly #mayFallBack: boolean;

  private constructor(shooter: GpuRayShooter | undefined, mayFallBack: boolean) {
    this.#shooter = shooter;
    this.#mayFallBack = mayFallBack;
  }

  static async create(options: SolverOptions): Promise<Solver> {
    if (typeof options !== "object" || options === null) {
      throw new UnclashError("invalid-argument", `the options must be an object, not ${describeValue(options)}`);
    }
    const { backend = "auto", device } = options;
    if (backend === "wasm") return new Solver(undefined, false);
    if (backend !== "auto" && backend !== "webgpu") {
      throw new UnclashError(
        "invalid-argument",
        `backend must be "auto", "wasm" or "webgpu", not ${describeValue(backend)}`,
      );
    }
    try {
      const shooter = await GpuRayShooter.open({ device: device as GPUDevice, allowSoftware: backend === "webgpu" });
      return new Solver(shooter, backend === "auto");
    } catch (error) {
      if (backend === "auto" && isGpuTrouble(error)) return new Solver(undefined, false);
      throw error;
    }
  }

  get backend(): Backend {
    return this.#shooter ? "webgpu" : "wasm";
  }

  /** Undefined on WebAssembly. */
  get adapter(): AdapterInfo | undefined {
    return this.#shooter?.adapter;
  }

  /** The poses are read at once; the shapes must not be disposed until the promise settles. */
  async penetration(
    a: Tree,
    poseA: Pose,
    b: Tree,
    poseB: Pose,
    options: PenetrationOptions = {},
  ): Promise<Penetration> {
    if (this.#disposed) throw new UnclashError("disposed", "this solver has been disposed");
    const shooter = this.#shooter;
    if (!shooter) return penetration(a, poseA, b, poseB, options);
    const { gap, budget } = checkOptions(options);
    const search = new DepthSearch(a, poseA, b, poseB);
    try {
      search.begin(gap, budget);
      if (search.status !== "running") return resultOf(search, "webgpu");
      const backend = await this.#search(search, shooter, [a, poseToMatrix(poseA), b, poseToMatrix(poseB)]);
      search.prove(Infinity);
      return resultOf(search, backend);
    } finally {
      search.end();
    }
  }

  dispose(): void {
    this.#disposed = true;
    this.#shooter?.dispose();
  }

  /** Finds the first good moves, and returns the back end that did. */
  async #search(search: DepthSearch, shooter: GpuRayShooter, bodies: [Tree, Pose, Tree, Pose]): Promise<Backend> {
    try {
      await proposeFromGpu(search, (directions: Float32Array, limit: number) =>
        shooter.shoot(...bodies, directions, limit),
      );
      return "webgpu";
    } catch (error) {
      if (!this.#mayFallBack || !isGpuTrouble(error)) throw error;
      if (error.code === "gpu-failure") {
        shooter.dispose();
        this.#shooter = undefined;
      }
      search.explore();
      return "wasm";
    }
  }
}

function isGpuTrouble(error: unknown): error is UnclashError {
  return error instanceof UnclashError && ["no-webgpu", "gpu-failure", "too-large"].includes(error.code);
}

export function createSolver(options: SolverOptions = {}): Promise<Solver> {
  return Solver.create(options);
}
