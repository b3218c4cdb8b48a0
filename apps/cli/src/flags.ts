import type { Pose } from "@unclash/core";
import { type Flag, type Flags, UsageError } from "./command.js";

const BACKENDS = ["auto", "wasm", "webgpu"] as const;
const DECIMAL = /^[-+]?(\d+\.?\d*|\.\d+)(e[-+]?\d+)?$/i;

const POSITION: Flag = { name: "position", value: "x,y,z", help: "Move A by this, after turning it (default 0,0,0)" };
const ROTATION: Flag = {
  name: "rotation",
  value: "x,y,z,w",
  help: "Turn A about its origin by this quaternion (default 0,0,0,1)",
};
const GAP: Flag = { name: "gap", value: "0.01", help: "Prove the depth to within this fraction (default 0.01)" };
const BACKEND: Flag = {
  name: "backend",
  value: BACKENDS.join("|"),
  help: "Where to search (default auto: WebGPU only on a real GPU)",
};

export const POSE_FLAGS: readonly Flag[] = [POSITION, ROTATION];
export const SOLVER_FLAGS: readonly Flag[] = [GAP, BACKEND];
export const JSON_FLAG: Flag = { name: "json", help: "Print the result as JSON, with every digit" };

export interface SolverSettings {
  readonly backend: (typeof BACKENDS)[number];
  readonly gap: number | undefined;
}

export function readPose(flags: Flags): Pose {
  const position = readNumbers(flags, POSITION, 3) ?? [0, 0, 0];
  const rotation = readNumbers(flags, ROTATION, 4) ?? [0, 0, 0, 1];
  if (rotation.every((part) => part === 0)) throw new UsageError("--rotation is a zero quaternion; no turn is 0,0,0,1");
  return { position, rotation };
}

export function readSolverSettings(flags: Flags): SolverSettings {
  const gap = readNumbers(flags, GAP, 1)?.[0];
  if (gap !== undefined && !(gap > 0 && gap < 1)) {
    throw new UsageError(`--gap must lie between 0 and 1 (0.01 is 1%), but is ${gap}`);
  }
  const name = flags.get(BACKEND.name) ?? "auto";
  const backend = BACKENDS.find((known) => known === name);
  if (!backend) throw new UsageError(`--backend must be one of ${BACKENDS.join(", ")}, but is "${name}"`);
  return { backend, gap };
}

function readNumbers(flags: Flags, flag: Flag, count: number): number[] | undefined {
  const text = flags.get(flag.name);
  if (text === undefined) return undefined;
  const parts = text.split(",").map((part) => part.trim());
  if (parts.length === count && parts.every((part) => DECIMAL.test(part) && Number.isFinite(Number(part)))) {
    return parts.map(Number);
  }
  const wanted = count === 1 ? "a finite number" : `${count} finite numbers`;
  const hint = parts.length > count ? " (decimals are written with a point)" : "";
  throw new UsageError(`--${flag.name} needs ${wanted}, as in --${flag.name}=${flag.value}, but got "${text}"${hint}`);
}
