import type { PenetrationOptions, Pose } from "@unclash/core";
import { type Flag, type Flags, UsageError } from "./command.js";

const BACKENDS = ["auto", "wasm", "webgpu"] as const;
const DECIMAL = /^[-+]?(\d+\.?\d*|\.\d+)(e[-+]?\d+)?$/i;

const POSITION: Flag = { name: "position", value: "x,y,z", help: "Move A by this, after turning it (default 0,0,0)" };
const ROTATION: Flag = {
  name: "rotation",
  value: "x,y,z,w",
  help: "Turn A about its origin by this quaternion (default 0,0,0,1)",
};
export const GAP: Flag = { name: "gap", value: "0.01", help: "Prove the depth to within this fraction (default 0.01)" };
const BACKEND: Flag = {
  name: "backend",
  value: BACKENDS.join("|"),
  help: "Where to search (default auto: WebGPU only on a real GPU)",
};
const DIRECTION: Flag = { name: "direction", value: "x,y,z", help: "Let A move only this way" };
const PLANE_NORMAL: Flag = { name: "plane-normal", value: "x,y,z", help: "Let A move only at right angles to this" };
const TIME_LIMIT: Flag = { name: "time-limit", value: "MS", help: "Stop searching after this many milliseconds" };
const BUDGET: Flag = {
  name: "budget",
  value: "STEPS",
  help: "Stop after this much work (default 1000000, or none with --time-limit)",
};

export const POSE_FLAGS: readonly Flag[] = [POSITION, ROTATION];
export const SOLVER_FLAGS: readonly Flag[] = [GAP, BACKEND];
export const SEARCH_FLAGS: readonly Flag[] = [DIRECTION, PLANE_NORMAL, TIME_LIMIT, BUDGET];
export const CLOSE_HOLES_FLAG: Flag = {
  name: "close-holes",
  help: "Cap the holes of open shells, to make them solids",
};
export const JSON_FLAG: Flag = { name: "json", help: "Print the result as JSON, with every digit" };

export interface SolverSettings {
  readonly backend: (typeof BACKENDS)[number];
  readonly options: PenetrationOptions;
}

export function readPose(flags: Flags): Pose {
  const position = readNumbers(flags, POSITION, 3) ?? [0, 0, 0];
  const rotation = readNumbers(flags, ROTATION, 4) ?? [0, 0, 0, 1];
  if (rotation.every((part) => part === 0)) throw new UsageError("--rotation is a zero quaternion; no turn is 0,0,0,1");
  return { position, rotation };
}

export function readGap(flags: Flags): number | undefined {
  const gap = readNumbers(flags, GAP, 1)?.[0];
  if (gap === undefined || (gap > 0 && gap < 1)) return gap;
  throw new UsageError(`--gap must lie between 0 and 1 (0.01 is 1%), but is ${gap}`);
}

export function readSolverSettings(flags: Flags): SolverSettings {
  const gap = readGap(flags);
  const backend = readChoice(flags, BACKEND, BACKENDS);
  const direction = readAxis(flags, DIRECTION);
  const planeNormal = readAxis(flags, PLANE_NORMAL);
  if (direction && planeNormal) throw new UsageError("give --direction or --plane-normal, not both");
  const [timeLimit, budget] = [readLimit(flags, TIME_LIMIT), readLimit(flags, BUDGET)];
  return { backend, options: { gap, direction, planeNormal, timeLimit, budget } };
}

/** The first of the choices is the default. */
export function readChoice<Choice extends string>(flags: Flags, flag: Flag, choices: readonly Choice[]): Choice {
  const text = flags.get(flag.name) ?? choices[0];
  const choice = choices.find((known) => known === text);
  if (!choice) throw new UsageError(`--${flag.name} must be one of ${choices.join(", ")}, but is "${text}"`);
  return choice;
}

function readAxis(flags: Flags, flag: Flag): number[] | undefined {
  const axis = readNumbers(flags, flag, 3);
  if (axis?.every((part) => part === 0)) throw new UsageError(`--${flag.name} is 0,0,0, which points nowhere`);
  return axis;
}

export function readLimit(flags: Flags, flag: Flag): number | undefined {
  const limit = readNumbers(flags, flag, 1)?.[0];
  if (limit !== undefined && limit < 0) throw new UsageError(`--${flag.name} must be 0 or more, but is ${limit}`);
  return limit;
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
