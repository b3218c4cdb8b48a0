// Prints the name of Dawn's adapter, or fails. A process of its own, because a bad driver can crash it.
import { create, globals } from "webgpu";

/** More than the 65,535 after which Dawn's GLES back end silently ends a loop. */
const STEPS = 70_000;

const SHADER = /* wgsl */ `
  @group(0) @binding(0) var<storage, read_write> value: u32;
  @compute @workgroup_size(1) fn main() {
    for (var i = 0u; i < ${STEPS}u; i++) { value = value * 3u + i; }
  }`;

async function runShader(device: GPUDevice): Promise<number> {
  const { STORAGE, COPY_SRC, COPY_DST, MAP_READ } = GPUBufferUsage;
  const result = device.createBuffer({ size: 4, usage: STORAGE | COPY_SRC });
  const readBack = device.createBuffer({ size: 4, usage: COPY_DST | MAP_READ });
  const module = device.createShaderModule({ code: SHADER });
  const pipeline = device.createComputePipeline({ layout: "auto", compute: { module } });
  const entries = [{ binding: 0, resource: { buffer: result } }];

  const encoder = device.createCommandEncoder();
  const pass = encoder.beginComputePass();
  pass.setPipeline(pipeline);
  pass.setBindGroup(0, device.createBindGroup({ layout: pipeline.getBindGroupLayout(0), entries }));
  pass.dispatchWorkgroups(1);
  pass.end();
  encoder.copyBufferToBuffer(result, 0, readBack, 0, 4);
  device.queue.submit([encoder.finish()]);
  await readBack.mapAsync(GPUMapMode.READ);
  return new Uint32Array(readBack.getMappedRange())[0];
}

function finish(status: number, message: string): never {
  console.log(message);
  process.exit(status);
}

const dawn = create(process.platform === "linux" ? ["backend=vulkan"] : []);
// Dawn crashes if its instance is collected.
Object.assign(globalThis, globals, { dawn });

const adapter = (await dawn.requestAdapter()) ?? finish(1, "Dawn found no adapter.");
const name = adapter.info.description || adapter.info.device;
let expected = 0;
for (let i = 0; i < STEPS; i++) expected = (expected * 3 + i) >>> 0;
if ((await runShader(await adapter.requestDevice())) !== expected) finish(1, `${name} computes wrong answers.`);
finish(0, name);
