import { execFileSync } from "node:child_process";
import type { TimingOptions } from "../benchmark.js";
import type { Scene } from "./library.js";

export type NativeLibrary = "coal" | "fcl" | "coal-hull";

/** Times are in microseconds a call. */
export interface NativeRun {
  readonly build: number;
  readonly cases: readonly { readonly answers: readonly number[]; readonly microseconds: number }[];
}

/** The driver reads counted lists: vertices, triangles, and then each case's query and poses. */
export function runNative(
  driver: string,
  library: NativeLibrary,
  scene: Scene,
  timing: Required<TimingOptions>,
): NativeRun {
  const { positions, indices } = scene.mesh;
  const cases = scene.cases.flatMap(({ query, poses }) => [
    query,
    poses.length,
    ...poses.flatMap(({ position, rotation }) => [...position, ...rotation]),
  ]);
  const input = [positions.length / 3, positions.join(" "), indices.length / 3, indices.join(" "), ...cases].join("\n");
  const args = [library, String(timing.passes), String(1000 * timing.passMilliseconds)];
  return JSON.parse(execFileSync(driver, args, { input, encoding: "utf8", stdio: "pipe" }));
}
