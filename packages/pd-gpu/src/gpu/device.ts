import { UnclashError } from "@unclash/math";
import { refuseOption } from "@unclash/math/internal";
import { dawnAdapters, nodeProcess } from "./dawn.js";
import { messageOf } from "./failure.js";
import { checkKnownAnswer } from "./known-answer.js";

export interface GpuOptions {
  /** A device to work on. It stays the caller's, and is never destroyed. */
  readonly device?: GPUDevice;
  /** Whether an adapter that runs on the CPU will do. This applies to `device` too. */
  readonly allowSoftware: boolean;
}

export interface AdapterFacts {
  readonly name: string;
  /** It runs shaders on the CPU. */
  readonly software: boolean;
}

export interface Gpu {
  readonly device: GPUDevice;
  readonly adapter: AdapterFacts;
  /** Destroys the device, unless it is the caller's. */
  close(): void;
}

const SOFTWARE_NAMES = /swiftshader|llvmpipe|lavapipe|softpipe|basic render/i;

const NODE_ADVICE =
  "install the GPU's driver; on Linux without a GPU, install the Vulkan loader and a software driver " +
  "(on Debian: apt-get install libvulkan1 chromium-common), or name a driver in VK_DRIVER_FILES";
const BROWSER_ADVICE = "use a browser with WebGPU turned on, and serve the page over https or from localhost";

function describeAdapter(info: Partial<GPUAdapterInfo> = {}): AdapterFacts {
  const { vendor, architecture, device, description } = info;
  return {
    name: description || [vendor, architecture, device].filter(Boolean).join(" ") || "an unnamed adapter",
    software: info.isFallbackAdapter === true || SOFTWARE_NAMES.test([architecture, device, description].join(" ")),
  };
}

function admit(info: GPUAdapterInfo | undefined, allowSoftware: boolean): AdapterFacts {
  const facts = describeAdapter(info);
  if (facts.software && !allowSoftware) throw new UnclashError("no-webgpu", `${facts.name} is a software adapter`);
  return facts;
}

async function borrow(device: GPUDevice, allowSoftware: boolean): Promise<Gpu> {
  if (typeof device?.createComputePipelineAsync !== "function") {
    refuseOption("device", "a GPUDevice", device);
  }
  const adapter = admit(device.adapterInfo, allowSoftware);
  await checkKnownAnswer(device);
  return { device, adapter, close: (): void => {} };
}

async function openOn(source: GPUAdapter, allowSoftware: boolean): Promise<Gpu> {
  const adapter = admit(source.info, allowSoftware);
  const { maxBufferSize, maxStorageBufferBindingSize } = source.limits;
  const device = await source.requestDevice({ requiredLimits: { maxBufferSize, maxStorageBufferBindingSize } });
  try {
    await checkKnownAnswer(device);
  } catch (error) {
    device.destroy();
    throw error;
  }
  return { device, adapter, close: (): void => void device.destroy() };
}

async function* candidateAdapters(allowSoftware: boolean): AsyncGenerator<GPUAdapter | null> {
  const gpu = globalThis.navigator?.gpu;
  const process = nodeProcess();
  if (gpu) yield gpu.requestAdapter({ powerPreference: "high-performance" });
  else if (process) yield* dawnAdapters(process, allowSoftware);
}

/** A device that has computed a known answer: the caller's, or one from `navigator.gpu`, or else from Dawn. */
export async function openGpu({ device, allowSoftware }: GpuOptions): Promise<Gpu> {
  if (device !== undefined) return borrow(device, allowSoftware);
  const refusals: string[] = [];
  const refuse = (error: unknown): undefined => void refusals.push(messageOf(error));
  try {
    for await (const adapter of candidateAdapters(allowSoftware)) {
      const gpu = adapter && (await openOn(adapter, allowSoftware).catch(refuse));
      if (gpu) return gpu;
    }
  } catch (error) {
    if (error instanceof UnclashError) throw error;
    refuse(error);
  }
  const found = refusals.length > 0 ? `no usable WebGPU adapter (${refusals.join("; ")})` : "no WebGPU adapter";
  const advice = nodeProcess() ? NODE_ADVICE : BROWSER_ADVICE;
  throw new UnclashError("no-webgpu", `there is ${found}: ${advice}. The "wasm" backend needs no adapter`);
}
