// The buffers of some queries that share dispatches, and the running of their rays in short dispatches.

import type { Tree } from "@unclash/bvh-build";
import { compile, dispatch, type Launch } from "./dispatch.js";
import { checked } from "./failure.js";
import { COPY_DST, COPY_SRC, MAP_READ, STORAGE, UNIFORM } from "./flags.js";
import { ROW_BYTES } from "./packed-tree.js";
import { type Plan, type Resources, reportBytes } from "./plan.js";
import { BASE_ROW_WORDS } from "./scene.js";
import type { Upload } from "./tree-store.js";
import type { GpuCounts } from "./types.js";
import {
  EXIT_FOUND,
  FAR,
  PAIR_WORDS,
  PAST_LIMIT,
  QUERY_WORDS,
  RAY_WORDS,
  REPORT_HEADER_WORDS,
  TALLY_WORDS,
  WORK_WORDS,
  WORKGROUP_SIZE,
} from "./wgsl/bindings.js";
import { RAY_SHADER, STAGES, type Stage } from "./wgsl/shader.js";

/** A step has fewer than 32 turns of inner loops, so an invocation stays below 65,535, where some drivers stop. */
const MAX_STEPS_PER_INVOCATION = 1024;

/** Words of the shader's `Ray`. */
const RAY_T = 3;
const RAY_STATUS = 4;

const READ_ONLY = "read-only-storage";
const BINDING_TYPES: readonly GPUBufferBindingType[] = [
  READ_ONLY,
  "uniform",
  READ_ONLY,
  READ_ONLY,
  "storage",
  "storage",
  "storage",
];
const BINDING = { work: 1, rays: 4, report: 6 };

export type Pipelines = readonly GPUComputePipeline[];

export function compileStages(device: GPUDevice): Promise<Pipelines> {
  return compile(device, RAY_SHADER, STAGES, BINDING_TYPES);
}

/** What one call works with. */
export interface Workshop extends Resources {
  readonly pipelines: Pipelines;
  readonly counts: GpuCounts;
  /** Called before each dispatch, to throw if the search must stop. */
  checkAlive(): void;
}

/** The rays that are in the buffers together. The fields are those of the shader's `Work`. */
export interface Volley {
  readonly raysPerQuery: number;
  readonly firstRay: number;
  readonly raysInRound: number;
  readonly spread: number;
  readonly overshoot: number;
}

export class Pass {
  readonly #workshop: Workshop;
  readonly #plan: Plan;
  readonly #created: GPUBuffer[] = [];
  #buffers: GPUBuffer[] = [];
  #readBack!: GPUBuffer;
  #report: Float32Array;

  private constructor(workshop: Workshop, plan: Plan) {
    this.#workshop = workshop;
    this.#plan = plan;
    this.#report = new Float32Array(reportBytes(plan.scenes.length) / 4).fill(FAR, REPORT_HEADER_WORDS);
  }

  /** The pass has its buffers for the length of `job`. */
  static async use(workshop: Workshop, plan: Plan, job: (pass: Pass) => Promise<void>): Promise<void> {
    const { device, store, limits, counts } = workshop;
    const pass = new Pass(workshop, plan);
    const uploads = new Map<Tree, Upload>();
    try {
      const idleBytes = store.trim(plan.trees, limits.maxBufferBytes - plan.bytes);
      counts.peakBytes = Math.max(counts.peakBytes, plan.bytes + idleBytes);
      // Freed buffers are destroyed in a later microtask, which must come before the new ones are made.
      await undefined;
      for (const [tree, withPieces] of plan.trees) uploads.set(tree, store.acquire(tree, withPieces));
      const shapes = new Map<Tree, GPUBuffer>();
      for (const [tree, upload] of uploads) shapes.set(tree, await upload.buffer);
      await checked(device, (): void => pass.#createBuffers(shapes));
      await job(pass);
      counts.raysGivenUp += new Uint32Array(pass.#report.buffer)[1];
    } finally {
      for (const buffer of pass.#created) buffer.destroy();
      for (const upload of uploads.values()) store.release(upload);
    }
  }

  /** A query's candidates at the last read-back, as the shader's `Tally` has them. */
  candidatesOf(query: number): Float32Array {
    const at = REPORT_HEADER_WORDS + TALLY_WORDS * query;
    return this.#report.subarray(at + 4, at + TALLY_WORDS);
  }

  /** Runs `opening` once, and then advances the rays until all have ended. Returns false if `goOn` stopped it. */
  async run(volley: Volley, opening: readonly Stage[], goOn: () => boolean): Promise<boolean> {
    const { device, limits, counts } = this.#workshop;
    const rayCount = volley.raysPerQuery * this.#plan.scenes.length;
    const work = new Uint32Array(WORK_WORDS);
    new Float32Array(work.buffer).set([volley.spread, volley.overshoot], 7);
    work.set([volley.raysPerQuery, volley.firstRay, volley.raysInRound], 4);
    let stages = opening;
    for (let left = rayCount; left > 0; stages = []) {
      if (!goOn()) return false;
      if (stages === opening) counts.rays += rayCount;
      const steps = Math.min(MAX_STEPS_PER_INVOCATION, Math.ceil(limits.stepsPerDispatch / left));
      work.set([rayCount, this.#plan.stackSize, steps, limits.stepsPerRay]);
      device.queue.writeBuffer(this.#buffers[BINDING.work], 0, work);
      device.queue.writeBuffer(this.#buffers[BINDING.report], 0, Uint32Array.of(0));
      const launches = [...stages, "advance" as const, "choose" as const].map(
        (stage: Stage): Launch => ({
          pipeline: this.#workshop.pipelines[STAGES.indexOf(stage)],
          workgroups: stage === "choose" ? this.#plan.scenes.length : Math.ceil(rayCount / WORKGROUP_SIZE),
        }),
      );
      this.#report = new Float32Array(await this.#dispatch(launches, BINDING.report, this.#readBack));
      left = new Uint32Array(this.#report.buffer)[0];
    }
    return true;
  }

  /** For a pass of one query: the exits in world units of `rays`, which are new `Ray`s of the shader's. */
  async follow(rays: Float32Array<ArrayBuffer>): Promise<Float64Array> {
    const count = rays.length / RAY_WORDS;
    const { device } = this.#workshop;
    device.queue.writeBuffer(this.#buffers[BINDING.rays], 0, rays);
    await this.run(
      { raysPerQuery: count, firstRay: 0, raysInRound: count, spread: 0, overshoot: 0 },
      [],
      (): boolean => true,
    );
    const readBack = await checked(device, (): GPUBuffer => this.#create(rays.byteLength, MAP_READ));
    const ended = await this.#dispatch([], BINDING.rays, readBack);
    readBack.destroy();
    const [words, floats] = [new Uint32Array(ended), new Float32Array(ended)];
    return new Float64Array(count).map((_: number, ray: number): number => {
      const status = words[RAY_WORDS * ray + RAY_STATUS];
      if (status === EXIT_FOUND) return floats[RAY_WORDS * ray + RAY_T] * this.#plan.scenes[0].worldUnit;
      return status === PAST_LIMIT ? Number.POSITIVE_INFINITY : Number.NaN;
    });
  }

  #dispatch(launches: readonly Launch[], output: number, readBack: GPUBuffer): Promise<ArrayBuffer> {
    const { device, counts, checkAlive } = this.#workshop;
    checkAlive();
    counts.dispatches += launches.length;
    counts.readBacks++;
    return dispatch(device, { launches, buffers: this.#buffers, output: this.#buffers[output], readBack });
  }

  #create(size: number, usage: number, contents?: ArrayBufferView): GPUBuffer {
    const { device } = this.#workshop;
    const buffer = device.createBuffer({ size, usage: usage | COPY_DST });
    this.#created.push(buffer);
    if (contents) device.queue.writeBuffer(buffer, 0, contents.buffer as ArrayBuffer);
    return buffer;
  }

  /** Copies shapes end to end, on the device. */
  #gather(parts: readonly GPUBuffer[], starts: readonly number[]): GPUBuffer {
    if (parts.length === 1) return parts[0];
    const { device } = this.#workshop;
    const whole = this.#create(starts[parts.length], STORAGE);
    const encoder = device.createCommandEncoder();
    for (const [k, part] of parts.entries()) encoder.copyBufferToBuffer(part, 0, whole, starts[k], part.size);
    device.queue.submit([encoder.finish()]);
    return whole;
  }

  #createBuffers(shapes: ReadonlyMap<Tree, GPUBuffer>): void {
    const { scenes, sides, stackSize, raysPerQuery } = this.#plan;
    const queries = new Uint32Array(QUERY_WORDS * scenes.length);
    for (const [query, scene] of scenes.entries()) queries.set(scene.words, QUERY_WORDS * query);
    const rows = sides.map((trees: readonly Tree[], side: number): GPUBuffer => {
      const parts = trees.map((tree: Tree): GPUBuffer => shapes.get(tree) as GPUBuffer);
      const starts = [0];
      for (const [k, part] of parts.entries()) starts.push(starts[k] + part.size);
      for (const [query, scene] of scenes.entries()) {
        queries[QUERY_WORDS * query + BASE_ROW_WORDS[side]] = starts[trees.indexOf(scene.trees[side])] / ROW_BYTES;
      }
      return this.#gather(parts, starts);
    });
    const rayCount = raysPerQuery * scenes.length;
    this.#buffers = [
      this.#create(queries.byteLength, STORAGE, queries),
      this.#create(4 * WORK_WORDS, UNIFORM),
      ...rows,
      this.#create(4 * RAY_WORDS * rayCount, STORAGE | COPY_SRC),
      this.#create(4 * PAIR_WORDS * stackSize * rayCount, STORAGE),
      this.#create(this.#report.byteLength, STORAGE | COPY_SRC, this.#report),
    ];
    this.#readBack = this.#create(this.#report.byteLength, MAP_READ);
  }
}
