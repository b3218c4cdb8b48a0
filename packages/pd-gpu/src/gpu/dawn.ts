// Adapters in Node, from the optional `webgpu` package. Nothing here is imported statically, so that a browser
// bundle holds neither Dawn nor a module of Node's.
import { UnclashError } from "@unclash/math";
import { messageOf } from "./failure.js";

type Environment = Record<string, string | undefined>;

interface NodeProcess {
  readonly platform: string;
  readonly env: Environment;
  readonly versions?: { readonly node?: string };
}

interface Dawn {
  create(options: string[]): GPU;
}

const SWIFTSHADER_FOLDERS = [
  "/usr/lib/chromium",
  "/usr/lib/chromium-browser",
  "/usr/lib64/chromium-browser",
  "/opt/google/chrome",
  "/opt/microsoft/msedge",
];

/** Linux reaches a GPU through one of these: the kernel's own drivers, NVIDIA's, Arm's, or the host's under WSL. */
const GPU_DEVICE_FILES = ["/dev/dri", "/dev/nvidiactl", "/dev/nvmap", "/dev/mali0", "/dev/dxg"];

/** Dawn's instances by driver manifest. They are kept for good: collecting one that has devices crashes Node. */
const instances = /* @__PURE__ */ new Map<string | undefined, GPU>();

export function nodeProcess(): NodeProcess | undefined {
  const { process } = globalThis as { process?: NodeProcess };
  return process?.versions?.node ? process : undefined;
}

/** The name is a parameter so that bundlers do not follow it. */
function importAtRunTime<Module>(name: string): Promise<Module> {
  return import(/* @vite-ignore */ /* webpackIgnore: true */ name);
}

async function loadDawn(): Promise<Dawn> {
  try {
    return await importAtRunTime<Dawn>("webgpu");
  } catch (cause) {
    const reason = messageOf(cause).split("\n")[0];
    const advice = 'run "npm install webgpu", or use the "wasm" backend';
    throw new UnclashError("no-webgpu", `WebGPU in Node needs the webgpu package: ${advice} (${reason})`, { cause });
  }
}

async function existing(paths: string[]): Promise<string[]> {
  const { existsSync } = await importAtRunTime<{ existsSync(path: string): boolean }>("node:fs");
  return paths.filter((path: string): boolean => existsSync(path));
}

/** Manifests of the software Vulkan drivers on this machine that the Vulkan loader does not find by itself. */
function softwareDrivers(env: Environment): Promise<string[]> {
  const swiftShader = SWIFTSHADER_FOLDERS.map((folder: string): string => `${folder}/vk_swiftshader_icd.json`);
  const lavapipe = (env.CONDA_PREFIX ? ["x86_64", "aarch64"] : []).map(
    (machine: string): string => `${env.CONDA_PREFIX}/share/vulkan/icd.d/lvp_icd.${machine}.json`,
  );
  return existing([...swiftShader, ...lavapipe]);
}

/** Dawn looks for drivers before `requestAdapter` returns, so no other code ever sees the changed environment. */
function requestFrom(dawn: Dawn, { platform, env }: NodeProcess, manifest?: string): Promise<GPUAdapter | null> {
  const changes: Environment = {};
  if (manifest) changes.VK_DRIVER_FILES = manifest;
  // Drivers look there for a display's socket, and complain when it is not set. They write nothing in it.
  if (platform === "linux" && !env.XDG_RUNTIME_DIR) changes.XDG_RUNTIME_DIR = "/nonexistent";
  const before = Object.keys(changes).map((name: string): [string, string | undefined] => [name, env[name]]);
  Object.assign(env, changes);
  try {
    // On Linux, Dawn would otherwise fall back to GLES, which cuts loops short and passes software off as hardware.
    const instance = instances.get(manifest) ?? dawn.create(platform === "linux" ? ["backend=vulkan"] : []);
    instances.set(manifest, instance);
    return instance.requestAdapter({ powerPreference: "high-performance" });
  } finally {
    for (const [name, value] of before) {
      if (value === undefined) delete env[name];
      else env[name] = value;
    }
  }
}

/** The machine's default adapter, and then software ones if they are allowed and the user has chosen no driver. */
export async function* dawnAdapters(process: NodeProcess, allowSoftware: boolean): AsyncGenerator<GPUAdapter | null> {
  const { platform, env } = process;
  // Dawn complains on stderr when it finds no driver, so it is not asked for hardware that cannot be there.
  if (!allowSoftware && platform === "linux" && (await existing(GPU_DEVICE_FILES)).length === 0) return;
  const dawn = await loadDawn();
  yield requestFrom(dawn, process);
  if (!allowSoftware || platform !== "linux" || env.VK_DRIVER_FILES || env.VK_ICD_FILENAMES) return;
  for (const manifest of await softwareDrivers(env)) yield requestFrom(dawn, process, manifest);
}
