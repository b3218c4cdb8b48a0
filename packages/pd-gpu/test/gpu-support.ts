import { type Gpu, openGpu } from "../src/gpu/device.js";

/** A green run must not hide that no shader ran: in CI this fails, and elsewhere it is hard to miss. */
export function reportMissing(what: string, reason: string): undefined {
  if (process.env.CI) throw new Error(`CI needs ${what}: ${reason}`);
  const rule = "!".repeat(100);
  process.stderr.write(`\n${rule}\nSKIPPING THE TESTS THAT NEED ${what.toUpperCase()}\n${reason}\n${rule}\n\n`);
  return undefined;
}

export function gpuOrWarning(): Promise<Gpu | undefined> {
  return openGpu({ allowSoftware: true }).catch((error) => {
    if (error.code !== "no-webgpu") throw error;
    return reportMissing("a WebGPU adapter", error.message);
  });
}

/** Unit vectors spread over the sphere, none along an axis. */
export function spreadDirections(count: number): Float32Array {
  const directions = new Float32Array(3 * count);
  for (let ray = 0; ray < count; ray++) {
    const z = 1 - (2 * ray + 0.83) / count;
    const angle = 0.4 + 2.399963 * ray;
    directions.set([Math.sqrt(1 - z * z) * Math.cos(angle), Math.sqrt(1 - z * z) * Math.sin(angle), z], 3 * ray);
  }
  return directions;
}
