import { checked, gpuFailure } from "./failure.js";
import { COMPUTE_STAGE, MAP_MODE_READ } from "./flags.js";

export interface Launch {
  readonly pipeline: GPUComputePipeline;
  readonly workgroups: number;
}

export interface Dispatch {
  /** They run in order, and share one layout. */
  readonly launches: readonly Launch[];
  /** In the order of the shader's bindings. */
  readonly buffers: readonly GPUBuffer[];
  /** One of `buffers`, and a mappable buffer to read its start through. */
  readonly output: GPUBuffer;
  readonly readBack: GPUBuffer;
}

/** One pipeline for each entry point. `bindings` are the types of the shader's buffers, in order. */
export async function compile(
  device: GPUDevice,
  code: string,
  entryPoints: readonly string[],
  bindings: readonly GPUBufferBindingType[],
): Promise<GPUComputePipeline[]> {
  const [module, layout] = await checked(device, (): [GPUShaderModule, GPUPipelineLayout] => {
    const entries = bindings.map(
      (type: GPUBufferBindingType, binding: number): GPUBindGroupLayoutEntry => ({
        binding,
        visibility: COMPUTE_STAGE,
        buffer: { type },
      }),
    );
    const bindGroupLayouts = [device.createBindGroupLayout({ entries })];
    return [device.createShaderModule({ code }), device.createPipelineLayout({ bindGroupLayouts })];
  });
  try {
    return await Promise.all(
      entryPoints.map(
        (entryPoint: string): Promise<GPUComputePipeline> =>
          device.createComputePipelineAsync({ layout, compute: { module, entryPoint } }),
      ),
    );
  } catch (error) {
    throw gpuFailure(error);
  }
}

/** Submits the launches together, and gives a copy of the output. */
export async function dispatch(device: GPUDevice, work: Dispatch): Promise<ArrayBuffer> {
  const { launches, buffers, output, readBack } = work;
  await checked(device, (): void => {
    const entries = buffers.map((buffer: GPUBuffer, binding: number) => ({ binding, resource: { buffer } }));
    const encoder = device.createCommandEncoder();
    const pass = encoder.beginComputePass();
    for (const { pipeline, workgroups } of launches) {
      pass.setPipeline(pipeline);
      pass.setBindGroup(0, device.createBindGroup({ layout: pipeline.getBindGroupLayout(0), entries }));
      pass.dispatchWorkgroups(workgroups);
    }
    pass.end();
    encoder.copyBufferToBuffer(output, 0, readBack, 0, readBack.size);
    device.queue.submit([encoder.finish()]);
  });
  try {
    await readBack.mapAsync(MAP_MODE_READ);
    const copy = readBack.getMappedRange().slice(0);
    readBack.unmap();
    return copy;
  } catch (error) {
    throw gpuFailure(error);
  }
}
