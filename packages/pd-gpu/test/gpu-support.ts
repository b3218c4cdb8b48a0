import { fileURLToPath } from "node:url";
import { reportMissing } from "@unclash/testkit/machine";
import { build } from "esbuild";
import { afterAll, expect } from "vitest";
import { type Gpu, openGpu } from "../src/gpu/device.js";

/** A device for one test file. An error that escapes the library's error scopes fails the file. */
export async function gpuOrWarning(): Promise<Gpu | undefined> {
  const gpu = await openGpu({ allowSoftware: true }).catch((error) => {
    if (error.code !== "no-webgpu") throw error;
    return reportMissing("a WebGPU adapter", error.message);
  });
  const escaped: string[] = [];
  gpu?.device.addEventListener("uncapturederror", (event) => escaped.push(event.error.message));
  afterAll(() => {
    gpu?.close();
    expect(escaped).toEqual([]);
  });
  return gpu;
}

/** Compares rays' exits, and lists all that differ. */
export function expectExits(actual: ArrayLike<number>, expected: ArrayLike<number>, tolerance = 1e-4): void {
  expect(actual.length).toBe(expected.length);
  const wrong = Array.from(expected, (exit, ray) => ({ ray, expected: exit, actual: actual[ray] })).filter(
    ({ expected, actual }) => !(actual === expected || Math.abs(actual - expected) <= tolerance),
  );
  expect(wrong).toEqual([]);
}

/** Bundles a script that imports from this folder, as a user's bundler would: with no configuration for us. */
export async function bundleScript(contents: string, platform: "browser" | "node"): Promise<string> {
  const { outputFiles, warnings } = await build({
    stdin: { contents, resolveDir: fileURLToPath(new URL(".", import.meta.url)) },
    bundle: true,
    minify: true,
    write: false,
    format: "esm",
    platform,
    conditions: ["unclash-source"],
  });
  expect(warnings).toEqual([]);
  return outputFiles[0].text;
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
