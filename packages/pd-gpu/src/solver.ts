import { Tree } from "@unclash/bvh-build/internal";
import { type Pose, poseToMatrix, UnclashError } from "@unclash/math";
import { checkChoice, refuseOption, refuseUnknownOptions } from "@unclash/math/internal";
import { DEFAULT_MAX_BUFFER_BYTES } from "./gpu/limits.js";
import { describeScene, type Scene } from "./gpu/scene.js";
import { GpuRayShooter } from "./gpu/shooter.js";
import type { Proposals, TreeQuery } from "./gpu/types.js";
import type { Settings } from "./options.js";
import { type Backend, type Penetration, resultOf } from "./penetration.js";
import { bestRays, type GpuJob, proposeFromGpu } from "./proposals.js";
import { type BatchPenetrationOptions, mapQueries, type PenetrationQuery } from "./queries.js";
import { type DepthBody, DepthSearch, type PenetrationBounds } from "./search.js";
import { type AsyncPenetrationOptions, checkAsyncOptions, finishInSlices, nextTurn } from "./slices.js";

/** A batch has this many searches under way at a time, which bounds the memory that they hold. */
const SEARCHES_AT_ONCE = 256;
/** A run of quick queries lets timers and input events in this often. */
const PAUSE_EVERY_MS = 50;

interface Job {
  readonly search: DepthSearch;
  /** A copy of the query, if the shader has a part in it. */
  readonly query: TreeQuery | undefined;
  readonly onProgress: ((bounds: PenetrationBounds) => void) | undefined;
}

export interface SolverOptions {
  /** "auto" takes WebGPU only on a hardware adapter; "webgpu" takes any adapter or throws. */
  readonly backend?: "auto" | Backend;
  /** A `GPUDevice` to run on. The solver never destroys it. */
  readonly device?: object;
  /** The most that the solver's buffers take on the device, shapes included. 256 MB by default. */
  readonly maxBufferBytes?: number;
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
    refuseUnknownOptions("createSolver", options, ["backend", "device", "maxBufferBytes"]);
    const { backend = "auto", device, maxBufferBytes = DEFAULT_MAX_BUFFER_BYTES } = options;
    if (!(typeof maxBufferBytes === "number" && maxBufferBytes > 0))
      refuseOption("maxBufferBytes", "a number above 0", maxBufferBytes);
    checkChoice("backend", backend, ["auto", "wasm", "webgpu"]);
    if (backend === "wasm") return new Solver(undefined, false);
    try {
      const shooter = await GpuRayShooter.open(
        { device: device as GPUDevice, allowSoftware: backend === "webgpu" },
        { maxBufferBytes },
      );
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
    Solver.checkAlive(this);
    const job = this.#jobOf({ a, poseA, b, poseB }, checkAsyncOptions(options), options?.onProgress);
    return (await this.#solve([job], options?.signal))[0];
  }

  /**
   * Solves the queries together and gives their results in order. On WebGPU they share dispatches. `timeLimit` is for
   * the whole call, and the other options for each query.
   */
  async penetrationBatch(
    queries: readonly PenetrationQuery[],
    options?: BatchPenetrationOptions,
  ): Promise<Penetration[]> {
    Solver.checkAlive(this);
    const settings = checkAsyncOptions(options as AsyncPenetrationOptions);
    const { signal, onProgress } = options ?? {};
    const jobs: Job[] = [];
    try {
      mapQueries(queries, (query: PenetrationQuery, index: number): void => {
        jobs.push(
          this.#jobOf(query, settings, onProgress && ((bounds: PenetrationBounds): void => onProgress(bounds, index))),
        );
      });
    } catch (error) {
      for (const { search } of jobs) search.end();
      throw error;
    }
    return this.#solve(jobs, signal);
  }

  /** The shader's best ray for each query, with no search, walk or check by the CPU. It is not a bound. */
  static async propose(solver: Solver, queries: readonly TreeQuery[]): Promise<Proposals> {
    Solver.checkAlive(solver);
    const scenes = mapQueries(queries, (query: TreeQuery): Scene => describeScene(query, Infinity, true));
    if (!solver.#shooter)
      throw new UnclashError("no-webgpu", 'only a solver on the "webgpu" backend has a shader to ask');
    return bestRays(solver.#shooter, scenes);
  }

  get disposed(): boolean {
    return this.#disposed;
  }

  dispose(): void {
    this.#disposed = true;
    this.#shooter?.dispose();
  }

  static checkAlive(solver: Solver): void {
    if (solver.#disposed) throw new UnclashError("disposed", "this solver has been disposed");
  }

  #jobOf({ a, poseA, b, poseB }: PenetrationQuery, settings: Settings, onProgress: Job["onProgress"]): Job {
    const search = new DepthSearch(a, poseA, b, poseB, settings);
    // The shader knows meshes only, and a move that is tracked or confined needs no wide search.
    const suitsGpu =
      this.#shooter && a instanceof Tree && b instanceof Tree && !settings.local && settings.freedom === 3;
    const query = suitsGpu ? { a, poseA: poseToMatrix(poseA), b, poseB: poseToMatrix(poseB) } : undefined;
    return { search, query, onProgress };
  }

  /** Ends every job's search, whatever happens. */
  async #solve(jobs: readonly Job[], signal: AbortSignal | undefined): Promise<Penetration[]> {
    const results: Penetration[] = [];
    const isOpen = ({ search }: Job): boolean => search.status === "running" && !signal?.aborted;
    let pauseAt = performance.now() + PAUSE_EVERY_MS;
    try {
      while (results.length < jobs.length) {
        const group = jobs.slice(results.length, results.length + SEARCHES_AT_ONCE);
        for (const { search } of group) search.begin();
        const forGpu = group.filter((job: Job): job is Job & GpuJob => job.query !== undefined && isOpen(job));
        const onGpu = forGpu.length === 0 ? this.#shooter !== undefined : await this.#searchOnGpu(forGpu, signal);
        // Every query gets a good move before any gets a proof, in case the time runs out.
        for (const job of group) if (!(onGpu && job.query) && isOpen(job)) job.search.explore();
        for (const { search, query, onProgress } of group) {
          await finishInSlices(search, { signal, onProgress });
          results.push(resultOf(search, onGpu && query ? "webgpu" : "wasm"));
          search.end();
          if (results.length === jobs.length || performance.now() < pauseAt) continue;
          await nextTurn();
          pauseAt = performance.now() + PAUSE_EVERY_MS;
        }
      }
      return results;
    } finally {
      for (const { search } of jobs.slice(results.length)) search.end();
    }
  }

  /** Finds the first good moves. Returns false if that is left to WebAssembly. */
  async #searchOnGpu(jobs: readonly GpuJob[], signal: AbortSignal | undefined): Promise<boolean> {
    const shooter = this.#shooter;
    if (!shooter) return false;
    try {
      await proposeFromGpu(shooter, jobs, signal);
      return true;
    } catch (error) {
      // Another call has seen the failure first, and disposed of the shooter under this one.
      if (!this.#shooter && error instanceof UnclashError) return false;
      if (!this.#mayFallBack || !isGpuTrouble(error)) throw error;
      if (error.code === "gpu-failure") {
        shooter.dispose();
        this.#shooter = undefined;
      }
      return false;
    }
  }
}

function isGpuTrouble(error: unknown): error is UnclashError {
  return error instanceof UnclashError && ["no-webgpu", "gpu-failure", "too-large"].includes(error.code);
}

export function createSolver(options: SolverOptions = {}): Promise<Solver> {
  return Solver.create(options);
}
