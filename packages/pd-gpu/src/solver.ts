import { Tree } from "@unclash/bvh-build";
import { describeValue, type Pose, poseToMatrix, UnclashError } from "@unclash/math";
import { GpuRayShooter } from "./gpu/shooter.js";
import { type Backend, type Penetration, resultOf } from "./penetration.js";
import { proposeFromGpu } from "./proposals.js";
import { type DepthBody, DepthSearch } from "./search.js";
import { type AsyncPenetrationOptions, checkAsyncOptions, finishInSlices } from "./slices.js";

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
    a: DepthBody,
    poseA: Pose,
    b: DepthBody,
    poseB: Pose,
    options?: AsyncPenetrationOptions,
  ): Promise<Penetration> {
    if (this.#disposed) throw new UnclashError("disposed", "this solver has been disposed");
    const settings = checkAsyncOptions(options);
    const search = new DepthSearch(a, poseA, b, poseB, settings);
    try {
      // The shader knows meshes only, and a move that is tracked or confined needs no wide search.
      const suitsGpu = a instanceof Tree && b instanceof Tree && !settings.local && settings.freedom === 3;
      let backend: Backend = this.#shooter && suitsGpu ? "webgpu" : "wasm";
      search.begin();
      if (search.status !== "running" || options?.signal?.aborted) return resultOf(search, backend);
      if (this.#shooter && suitsGpu) {
        backend = await this.#search(search, this.#shooter, [a, poseToMatrix(poseA), b, poseToMatrix(poseB)]);
      } else search.explore();
      await finishInSlices(search, options);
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
