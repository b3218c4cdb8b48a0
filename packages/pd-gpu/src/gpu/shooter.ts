import type { Tree } from "@unclash/bvh-build";
import { describeValue, length, type Pose, UnclashError, type Vec3 } from "@unclash/math";
import { HARDWARE_LIMITS, raysPerBatch, runBatch, type Search, SOFTWARE_LIMITS, type WorkLimits } from "./batch.js";
import { type AdapterFacts, type Gpu, type GpuOptions, openGpu } from "./device.js";
import { compile } from "./dispatch.js";
import { gpuFailure } from "./failure.js";
import { describeScene, type Scene } from "./scene.js";
import { TreeStore, type Upload } from "./tree-store.js";
import { RAY_WORDS } from "./wgsl/bindings.js";
import { RAY_SHADER } from "./wgsl/shader.js";

/** Compiling takes a second or more on a software adapter. */
const pipelines = /* @__PURE__ */ new WeakMap<GPUDevice, GPUComputePipeline>();

/** The shader's `Ray`s at their start. */
function newRays(scene: Scene, directions: Float32Array): Float32Array<ArrayBuffer> {
  if (!(directions?.length % 3 === 0)) {
    throw new UnclashError(
      "invalid-argument",
      `directions must be x y z for each ray, not ${describeValue(directions)}`,
    );
  }
  const rays = new Float32Array((RAY_WORDS * directions.length) / 3);
  for (let ray = 0; 3 * ray < directions.length; ray++) {
    const direction: Vec3 = [directions[3 * ray], directions[3 * ray + 1], directions[3 * ray + 2]];
    if (!(Math.abs(length(direction) - 1) < 1e-4)) {
      throw new UnclashError("invalid-argument", `direction ${ray} is [${direction.join(", ")}], not a unit vector`);
    }
    rays.set(scene.toShaderDirection(direction), RAY_WORDS * ray);
  }
  return rays;
}

/** Finds the first exits of rays on a GPU, in float32. They are proposals, for the CPU to confirm. */
export class GpuRayShooter {
  readonly adapter: AdapterFacts;
  readonly #gpu: Gpu;
  readonly #pipeline: GPUComputePipeline;
  readonly #limits: WorkLimits;
  readonly #store: TreeStore;
  /** An object of its own, since a caller's device holds it and must not keep the shooter alive. */
  readonly #loss: { message?: string };
  /** Calls take turns, so that their buffers do not add up. This never rejects. */
  #lastCall: Promise<unknown> = Promise.resolve();
  #disposed = false;

  private constructor(gpu: Gpu, pipeline: GPUComputePipeline, limits?: Partial<WorkLimits>) {
    this.adapter = gpu.adapter;
    this.#gpu = gpu;
    this.#pipeline = pipeline;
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
      const pipeline = pipelines.get(gpu.device) ?? (await compile(gpu.device, RAY_SHADER));
      pipelines.set(gpu.device, pipeline);
      return new GpuRayShooter(gpu, pipeline, limits);
    } catch (error) {
      gpu.close();
      throw error;
    }
  }

  /**
   * For each unit direction in world space, the least distance that A must move along it to be free: Infinity when
   * that is more than `limit`, and NaN when the ray gave up. The arguments are read before this returns.
   */
  async shoot(
    a: Tree,
    poseA: Pose,
    b: Tree,
    poseB: Pose,
    directions: Float32Array,
    limit: number,
  ): Promise<Float64Array> {
    this.#checkAlive();
    if (!(typeof limit === "number" && limit >= 0)) {
      throw new UnclashError("invalid-argument", `limit must be 0 or more, not ${describeValue(limit)}`);
    }
    const scene = describeScene(a, poseA, b, poseB, limit);
    const rays = newRays(scene, directions);
    if (scene.apart) return new Float64Array(rays.length / RAY_WORDS);

    const uploads: Upload[] = [];
    try {
      for (const tree of scene.trees) uploads.push(this.#store.acquire(tree));
      const call = this.#lastCall.then((): Promise<Float64Array> => this.#search(scene, uploads, rays));
      this.#lastCall = call.then(
        (): void => {},
        (): void => {},
      );
      return await call;
    } catch (error) {
      // Disposal and loss show up as all sorts of errors, and are the better explanation.
      this.#checkAlive();
      throw gpuFailure(error);
    } finally {
      for (const upload of uploads) this.#store.release(upload);
    }
  }

  /** Frees the buffers, and the device unless it is the caller's. Calls under way reject with "disposed". */
  dispose(): void {
    if (this.#disposed) return;
    this.#disposed = true;
    this.#store.close();
    this.#lastCall.then((): void => this.#gpu.close());
  }

  async #search(scene: Scene, uploads: readonly Upload[], rays: Float32Array<ArrayBuffer>): Promise<Float64Array> {
    const search: Search = {
      device: this.#gpu.device,
      pipeline: this.#pipeline,
      limits: this.#limits,
      scene,
      trees: await Promise.all(uploads.map((upload: Upload): Promise<GPUBuffer> => upload.buffer)),
      checkAlive: (): void => this.#checkAlive(),
    };
    const exits = new Float64Array(rays.length / RAY_WORDS);
    const size = raysPerBatch(search);
    for (let first = 0; first < exits.length; first += size) {
      const end = first + size;
      await runBatch(exits.subarray(first, end), search, rays.subarray(RAY_WORDS * first, RAY_WORDS * end));
    }
    return exits;
  }

  #checkAlive(): void {
    if (this.#disposed) throw new UnclashError("disposed", "this solver has been disposed");
    if (this.#loss.message !== undefined) {
      throw gpuFailure(`its device was lost (${this.#loss.message}); create a new solver, or use the "wasm" backend`);
    }
  }
}
