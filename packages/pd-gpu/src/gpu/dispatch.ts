import { checked, gpuFailure } from "./failure.js";
import { MAP_MODE_READ } from "./flags.js";

export interface Dispatch {
  readonly pipeline: GPUComputePipeline;
  /** In the order of the shader's bindings. */
  readonly buffers: readonly GPUBuffer[];
  readonly workgroups: number;
  /** One of `buffers`, and a mappable buffer of the same size to read it through. */
  readonly output: GPUBuffer;
  readonly readBack: GPUBuffer;
}

/** Compiles a shader whose entry point is `main`. */
export async function compile(device: GPUDevice, code: string): Promise<GPUComputePipeline> {
  const module = await checked(device, (): GPUShaderModule => device.createShaderModule({ code }));
  try {
    return await device.createComputePipelineAsync({ layout: "auto", compute: { module, entryPoint: "main" } });
  } catch (error) {
    throw gpuFailure(error);
  }
}

/** Runs one dispatch and gives a copy of its output. */
export async function dispatch(device: GPUDevice, work: Dispatch): Promise<ArrayBuffer> {
  const { pipeline, buffers, workgroups, output, readBack } = work;
  await checked(device, (): void => {
    const entries = buffers.map((buffer: GPUBuffer, binding: number) => ({ binding, resource: { buffer } }));
    const encoder = device.createCommandEncoder();
    const pass = encoder.beginComputePass();
    pass.setPipeline(pipeline);
    pass.setBindGroup(0, device.createBindGroup({ layout: pipeline.getBindGroupLayout(0), entries }));
    pass.dispatchWorkgroups(workgroups);
    pass.end();
    encoder.copyBufferToBuffer(output, 0, readBack, 0, output.size);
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
