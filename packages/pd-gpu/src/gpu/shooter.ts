import type { Tree } from "@unclash/bvh-build";
import { length, type Pose, UnclashError } from "@unclash/math";
import { checkLimit, pointAt, refuseArgument, refuseOption } from "@unclash/math/internal";
import { type AdapterFacts, type Gpu, type GpuOptions, openGpu } from "./device.js";
import { gpuFailure } from "./failure.js";
import { HARDWARE_LIMITS, SOFTWARE_LIMITS, type WorkLimits } from "./limits.js";
import { compileStages, Pass, type Pipelines, type Workshop } from "./pass.js";
import { planPass } from "./plan.js";
import { type Candidate, searchInRounds, type Watcher } from "./rounds.js";
import { describeScene, type Scene } from "./scene.js";
import { TreeStore } from "./tree-store.js";
import type { GpuCounts } from "./types.js";
import { RAY_WORDS } from "./wgsl/bindings.js";

/** Compiling takes a second or more on a software adapter. */
const compiled = /* @__PURE__ */ new WeakMap<GPUDevice, Pipelines>();

export interface Findings {
  /** For each scene, shortest first. */
  readonly candidates: Candidate[][];
  readonly counts: GpuCounts;
}

/** The shader's `Ray`s at their start. */
function newRays(scene: Scene, directions: Float32Array): Float32Array<ArrayBuffer> {
  if (!(directions?.length % 3 === 0)) {
    refuseOption("directions", "x y z for each ray", directions);
  }
  const rays = new Float32Array((RAY_WORDS * directions.length) / 3);
  for (let ray = 0; 3 * ray < directions.length; ray++) {
    const direction = pointAt(directions, ray);
    if (!(Math.abs(length(direction) - 1) < 1e-4)) {
      refuseArgument(`direction ${ray} is [${direction.join(", ")}], not a unit vector`);
    }
    rays.set(scene.toShaderDirection(direction), RAY_WORDS * ray);
  }
  return rays;
}

/** Finds the first exits of rays on a GPU, in float32. They are proposals, for the CPU to confirm. */
export class GpuRayShooter {
  readonly adapter: AdapterFacts;
  readonly #gpu: Gpu;
  readonly #pipelines: Pipelines;
  readonly #limits: WorkLimits;
  readonly #store: TreeStore;
  /** An object of its own, since a caller's device holds it and must not keep the shooter alive. */
  readonly #loss: { message?: string };
  /** Calls take turns, so that their buffers do not add up. This never rejects. */
  #lastCall: Promise<unknown> = Promise.resolve();
  #disposed = false;

  private constructor(gpu: Gpu, pipelines: Pipelines, limits?: Partial<WorkLimits>) {
    this.adapter = gpu.adapter;
    this.#gpu = gpu;
    this.#pipelines = pipelines;
    this.#limits = { ...(gpu.adapter.software ? SOFTWARE_LIMITS : HARDWARE_LIMITS), ...limits };
    this.#store = TreeStore.open(gpu.device);
    const loss: { message?: string } = {};
    this.#loss = loss;
    gpu.device.lost.then((info: GPUDeviceLostInfo): void => {
      loss.message = info.message || info.reason;
    });
  }

  static async open(options: GpuOptions, limits?: Partial<WorkLimits>): Promise<GpuRayShooter> {
    const gpu = await openGpu(options);
    try {
      const pipelines = compiled.get(gpu.device) ?? (await compileStages(gpu.device));
      compiled.set(gpu.device, pipelines);
      return new GpuRayShooter(gpu, pipelines, limits);
    } catch (error) {
      gpu.close();
      throw error;
    }
  }

  /**
   * For each unit direction in world space, the least distance that A must move along it to be free: Infinity when
   * that is more than `limit`, and NaN when the ray gave up. Poses and directions are read before this returns.
   */
  async shoot(
    a: Tree,
    poseA: Pose,
    b: Tree,
    poseB: Pose,
    directions: Float32Array,
    limit: number,
    usesPieces: boolean = true,
  ): Promise<Float64Array> {
    this.#checkAlive();
    checkLimit("limit", limit);
    const scene = describeScene({ a, poseA, b, poseB }, limit, usesPieces);
    const rays = newRays(scene, directions);
    const exits = new Float64Array(rays.length / RAY_WORDS);
    if (scene.apart || exits.length === 0) return exits;
    return this.#inTurn(async (workshop: Workshop): Promise<Float64Array> => {
      const plan = planPass(workshop, [scene], exits.length);
      await Pass.use(workshop, plan, async (pass: Pass): Promise<void> => {
        for (let first = 0; first < exits.length; first += plan.raysPerQuery) {
          exits.set(
            await pass.follow(rays.subarray(RAY_WORDS * first, RAY_WORDS * (first + plan.raysPerQuery))),
            first,
          );
        }
      });
      return exits;
    });
  }

  /** Searches all directions for short ways out. The scenes share dispatches, and none may be `apart`. */
  search(scenes: readonly Scene[], watcher?: Watcher): Promise<Findings> {
    return this.#inTurn(
      async (workshop: Workshop): Promise<Findings> => ({
        candidates: await searchInRounds(workshop, scenes, watcher),
        counts: workshop.counts,
      }),
    );
  }

  /** Whether the tree's pieces are on the device already. */
  hasPieces(tree: Tree): boolean {
    return this.#store.hasPieces(tree);
  }

  /** Frees the buffers, and the device unless it is the caller's. Calls under way reject with "disposed". */
  dispose(): void {
    if (this.#disposed) return;
    this.#disposed = true;
    this.#store.close();
    this.#lastCall.then((): void => this.#gpu.close());
  }

  async #inTurn<T>(job: (workshop: Workshop) => Promise<T>): Promise<T> {
    const call = this.#lastCall.then((): Promise<T> => {
      this.#checkAlive();
      return job({
        device: this.#gpu.device,
        pipelines: this.#pipelines,
        limits: this.#limits,
        store: this.#store,
        counts: { rays: 0, raysGivenUp: 0, dispatches: 0, readBacks: 0, peakBytes: 0 },
        checkAlive: (): void => this.#checkAlive(),
      });
    });
    this.#lastCall = call.then(
      (): void => {},
      (): void => {},
    );
    try {
      return await call;
    } catch (error) {
      // Disposal and loss show up as all sorts of errors, and are the better explanation.
      this.#checkAlive();
      throw error;
    }
  }

  #checkAlive(): void {
    if (this.#disposed) throw new UnclashError("disposed", "this solver has been disposed");
    if (this.#loss.message !== undefined) {
      throw gpuFailure(`its device was lost (${this.#loss.message}); create a new solver, or use the "wasm" backend`);
    }
  }
}
