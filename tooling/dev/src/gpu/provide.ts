import { mkdirSync } from "node:fs";
import { join } from "node:path";
import { type Environment, runQuietly, StepError, script } from "../run.js";
import { CACHE } from "../workspace.js";
import { DRIVER_SOURCES, type DriverSource, lendLoader } from "./drivers.js";

export type Gpu =
  | { readonly found: true; readonly adapter: string; readonly env: Environment }
  | { readonly found: false; readonly explanation: string; readonly env: Environment };

const ADVICE =
  "NO WEBGPU ADAPTER: the WGSL shaders cannot run on this machine.\n" +
  "Install your GPU's driver. On Linux without a GPU, install Chromium or micromamba and run this again, or point\n" +
  "VK_DRIVER_FILES at a software Vulkan driver.";

/** Finds an environment in which Dawn has a working adapter: the machine's own, or else a software driver's. */
export function provideGpu(sources: readonly DriverSource[] = DRIVER_SOURCES): Gpu {
  lendLoader();
  const base = runtimeEnvironment();
  const attempts: (() => Environment | undefined)[] = [(): Environment => base];
  // Metal and Direct3D need no driver from us; Windows has a software one built in.
  for (const source of process.platform === "linux" ? sources : []) {
    attempts.push(() => {
      const driver = source();
      if (!driver) return undefined;
      lendLoader([driver.loader]);
      return { ...base, VK_DRIVER_FILES: driver.manifest };
    });
  }

  const failures: string[] = [];
  for (const attempt of attempts) {
    try {
      const env = attempt();
      if (env) return { found: true, adapter: probe(env), env };
    } catch (error) {
      if (!(error instanceof StepError)) throw error;
      failures.push(error.message);
    }
  }
  return { found: false, explanation: [...failures, ADVICE].join("\n\n"), env: base };
}

function probe(env: Environment): string {
  const lines = runQuietly(script("tooling/dev/src/gpu/probe.ts"), { env, timeout: 120_000 }).trim().split("\n");
  return lines[lines.length - 1];
}

/** Vulkan drivers complain when there is no runtime folder, as in a container. */
function runtimeEnvironment(): Environment {
  if (process.platform !== "linux" || process.env.XDG_RUNTIME_DIR) return {};
  const folder = join(CACHE, "run");
  mkdirSync(folder, { recursive: true, mode: 0o700 });
  return { XDG_RUNTIME_DIR: folder };
}
