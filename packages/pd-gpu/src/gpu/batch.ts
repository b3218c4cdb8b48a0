// Runs as many rays as the buffers hold to their ends, in short dispatches.
import { type Dispatch, dispatch } from "./dispatch.js";
import { checked } from "./failure.js";
import { COPY_DST, COPY_SRC, MAP_READ, STORAGE, UNIFORM } from "./flags.js";
import type { Scene } from "./scene.js";
import { largestBuffer } from "./tree-store.js";
import { EXIT_FOUND, PAIR_WORDS, PAST_LIMIT, RAY_WORDS, RUNNING, WORKGROUP_SIZE } from "./wgsl/bindings.js";

/** A step tests one pair of nodes or of triangles. */
export interface WorkLimits {
  /** For all rays together. This is what keeps a dispatch short. */
  readonly stepsPerDispatch: number;
  /** A ray gives up after this many. */
  readonly stepsPerRay: number;
  readonly raysPerBatch: number;
  /** A ray gives up when more pairs than this are waiting. By default it has all the room that it could need. */
  readonly stackSize: number;
}

export const HARDWARE_LIMITS: WorkLimits = {
  stepsPerDispatch: 2 ** 22,
  stepsPerRay: 2 ** 22,
  raysPerBatch: 2 ** 15,
  stackSize: Number.POSITIVE_INFINITY,
};
export const SOFTWARE_LIMITS: WorkLimits = { ...HARDWARE_LIMITS, stepsPerDispatch: 2 ** 17, raysPerBatch: 2 ** 11 };

/** A step has fewer than 32 turns of inner loops, so an invocation stays below 65,535, where some drivers stop. */
const MAX_STEPS_PER_INVOCATION = 1024;
const MAX_STACK_BYTES = 64 * 2 ** 20;

/** Words of the shader's `Ray`. */
const RAY_T = 3;
const RAY_STATUS = 4;

export interface Search {
  readonly device: GPUDevice;
  readonly pipeline: GPUComputePipeline;
  readonly limits: WorkLimits;
  readonly scene: Scene;
  /** In the order of the scene's trees. */
  readonly trees: readonly GPUBuffer[];
  /** Called before each dispatch, to throw if the search must stop. */
  checkAlive(): void;
}

function stackSizeOf({ scene, limits }: Search): number {
  return Math.min(scene.stackSize, limits.stackSize);
}

export function raysPerBatch(search: Search): number {
  const bytes = Math.min(MAX_STACK_BYTES, largestBuffer(search.device));
  return Math.min(search.limits.raysPerBatch, Math.floor(bytes / (4 * PAIR_WORDS * stackSizeOf(search))));
}

/** Writes the exits of `rays`, which are new `Ray`s of the shader's, in world units. */
export async function runBatch(exits: Float64Array, search: Search, rays: Float32Array<ArrayBuffer>): Promise<void> {
  const { device, pipeline, limits, scene } = search;
  const count = exits.length;
  const stackSize = stackSizeOf(search);
  const created: GPUBuffer[] = [];
  const create = (size: number, usage: number): GPUBuffer => {
    created.push(device.createBuffer({ size, usage }));
    return created[created.length - 1];
  };

  try {
    const work = await checked(device, (): Dispatch => {
      const uniforms = create(scene.uniforms.byteLength, UNIFORM | COPY_DST);
      const output = create(rays.byteLength, STORAGE | COPY_SRC | COPY_DST);
      const stacks = create(4 * PAIR_WORDS * stackSize * count, STORAGE);
      device.queue.writeBuffer(uniforms, 0, scene.uniforms);
      device.queue.writeBuffer(output, 0, rays);
      return {
        pipeline,
        buffers: [uniforms, create(16, UNIFORM | COPY_DST), ...search.trees, output, stacks],
        workgroups: Math.ceil(count / WORKGROUP_SIZE),
        output,
        readBack: create(rays.byteLength, MAP_READ | COPY_DST),
      };
    });

    for (let running = count; running > 0; ) {
      search.checkAlive();
      const steps = Math.min(MAX_STEPS_PER_INVOCATION, Math.ceil(limits.stepsPerDispatch / running));
      device.queue.writeBuffer(work.buffers[1], 0, Uint32Array.of(count, stackSize, steps, limits.stepsPerRay));
      running = readExits(exits, await dispatch(device, work), scene.worldUnit);
    }
  } finally {
    for (const buffer of created) buffer.destroy();
  }
}

/** Returns how many rays are still running. */
function readExits(exits: Float64Array, rays: ArrayBuffer, worldUnit: number): number {
  const words = new Uint32Array(rays);
  const floats = new Float32Array(rays);
  let running = 0;
  for (let ray = 0; ray < exits.length; ray++) {
    const status = words[RAY_WORDS * ray + RAY_STATUS];
    if (status === RUNNING) running++;
    else if (status === EXIT_FOUND) exits[ray] = floats[RAY_WORDS * ray + RAY_T] * worldUnit;
    else exits[ray] = status === PAST_LIMIT ? Number.POSITIVE_INFINITY : Number.NaN;
  }
  return running;
}
