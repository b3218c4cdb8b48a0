// Installs Coal and FCL from conda-forge into a cache folder, and compiles their driver, once.
import { spawnSync } from "node:child_process";
import { createHash } from "node:crypto";
import { existsSync, mkdirSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { cpus } from "node:os";
import { join } from "node:path";
import { ROOT } from "../paths.js";

export const NATIVE_VERSIONS = { coal: "3.0.2", fcl: "0.7.0" } as const;

const PACKAGES = [`libcoal=${NATIVE_VERSIONS.coal}`, `fcl=${NATIVE_VERSIONS.fcl}`, "eigen", "libboost-headers"];
const FLAGS = ["-O3", "-march=native", "-std=c++20", "-DNDEBUG", "-DCOAL_HAS_OCTOMAP", "-DCOAL_HAVE_OCTOMAP"];
const LIBRARIES = ["-lcoal", "-lfcl", "-lccd", "-loctomap", "-loctomath"];
const SOURCES = join(ROOT, "apps/bench/native");
const CACHE = join(ROOT, "node_modules/.cache/unclash/peers");

class SetupError extends Error {}

function runStep(program: string, ...args: string[]): void {
  const { status, error, stderr } = spawnSync(program, args, {
    encoding: "utf8",
    maxBuffer: 2 ** 28,
    timeout: 900_000,
  });
  if (status === 0) return;
  if (error && "code" in error && error.code === "ENOENT") throw new SetupError(`${program} is not on the PATH`);
  const lines = stderr?.trim().split("\n") ?? [];
  const cause = error?.message ?? lines.find((line) => /error|critical/i.test(line)) ?? lines.at(-1);
  throw new SetupError(`${program} failed: ${cause}`);
}

function hashOf(...parts: string[]): string {
  return createHash("sha256").update(parts.join("\n")).digest("hex").slice(0, 12);
}

function install(prefix: string): void {
  rmSync(prefix, { recursive: true, force: true });
  mkdirSync(CACHE, { recursive: true });
  runStep("micromamba", "create", "-y", "-q", "-p", prefix, "--override-channels", "-c", "conda-forge", ...PACKAGES);
  writeFileSync(join(prefix, "installed"), "");
}

function compile(prefix: string, driver: string): void {
  const paths = [`-I${prefix}/include`, `-I${prefix}/include/eigen3`, `-L${prefix}/lib`, `-Wl,-rpath,${prefix}/lib`];
  runStep("g++", ...FLAGS, join(SOURCES, "driver.cpp"), "-o", `${driver}.new`, ...paths, ...LIBRARIES);
  renameSync(`${driver}.new`, driver);
}

/** The driver's path, or why there is none. */
export function provideDriver(announce: (step: string) => void): { driver: string } | { obstacle: string } {
  const prefix = join(CACHE, `env-${hashOf(CACHE, ...PACKAGES)}`);
  const sources = ["driver.cpp", "libraries.h"].map((file) => readFileSync(join(SOURCES, file), "utf8"));
  const driver = join(prefix, `driver-${hashOf(...sources, ...FLAGS, cpus()[0]?.model ?? "")}`);
  if (existsSync(driver)) return { driver };
  try {
    runStep("g++", "--version");
    announce("installing Coal and FCL, once");
    if (!existsSync(join(prefix, "installed"))) install(prefix);
    announce("compiling the driver of Coal and FCL, once");
    compile(prefix, driver);
    return { driver };
  } catch (error) {
    if (error instanceof SetupError) return { obstacle: error.message };
    throw error;
  }
}
