import type { Vec3, Vec3Like } from "@unclash/math";
import {
  checkChoice,
  checkLimit,
  checkNumbers,
  refuseArgument,
  refuseOption,
  refuseUnknownOptions,
} from "@unclash/math/internal";

export interface PenetrationOptions {
  /** How far `lower` may fall short of `depth`, as a share of it, for the status "proven". Between 0 and 1. */
  readonly gap?: number;
  /** "local" stops at a local minimum, near `previous` if there is one, and promises no lower bound. */
  readonly mode?: "global" | "local";
  /** The result for a nearby pose, such as the last frame's. The search starts from its translation. */
  readonly previous?: { readonly translation: Vec3Like } | null;
  /** A may move only this way, in the world. */
  readonly direction?: Vec3Like;
  /** A may move only at right angles to this, in the world. */
  readonly planeNormal?: Vec3Like;
  /** The most work to spend, in steps of a few microseconds. It is not a time, so answers are repeatable. */
  readonly budget?: number;
  /** The most time to spend, in milliseconds. Without a `budget` of your own, it is then the only limit. */
  readonly timeLimit?: number;
}

/** A vector as a unit direction and a length. */
export interface Heading {
  readonly direction: Vec3;
  readonly length: number;
}

/** Options after checking, with nothing left to default and nothing shared with the caller. */
export interface Settings {
  readonly gap: number;
  readonly local: boolean;
  readonly start: Heading | undefined;
  /** In how many dimensions A may move. In fewer than 3, `axis` is the direction or the plane's normal. */
  readonly freedom: 1 | 2 | 3;
  readonly axis: Vec3 | undefined;
  readonly budget: number;
  /** On the clock of `performance.now()`. */
  readonly deadline: number;
}

const DEFAULT_GAP = 0.01;
const DEFAULT_BUDGET = 1_000_000;
export const OPTION_NAMES: readonly string[] = [
  "gap",
  "mode",
  "previous",
  "direction",
  "planeNormal",
  "budget",
  "timeLimit",
];

export const DEFAULT_SETTINGS: Settings = {
  gap: DEFAULT_GAP,
  local: false,
  start: undefined,
  freedom: 3,
  axis: undefined,
  budget: DEFAULT_BUDGET,
  deadline: Infinity,
};

/** Undefined for the zero vector. */
function headingOf(name: string, vector: Vec3Like): Heading | undefined {
  checkNumbers(name, vector, 3);
  const largest = Math.max(Math.abs(vector[0]), Math.abs(vector[1]), Math.abs(vector[2]));
  if (largest === 0) return undefined;
  const [x, y, z] = [vector[0] / largest, vector[1] / largest, vector[2] / largest];
  const length = Math.sqrt(x * x + y * y + z * z);
  return { direction: [x / length, y / length, z / length], length: length * largest };
}

export function directionOf(name: string, vector: Vec3Like): Vec3 {
  const heading = headingOf(name, vector);
  if (!heading) refuseArgument(`${name} is [0, 0, 0], which points nowhere`);
  return heading.direction;
}

/** `names` may hold options that the caller handles itself. */
export function checkOptions(
  options: PenetrationOptions | undefined,
  names: readonly string[] = OPTION_NAMES,
): Settings {
  if (options === undefined) return DEFAULT_SETTINGS;
  refuseUnknownOptions("penetration", options, names);
  const { gap = DEFAULT_GAP, mode = "global", previous, direction, planeNormal, timeLimit = Infinity } = options;
  const { budget = timeLimit === Infinity ? DEFAULT_BUDGET : Infinity } = options;
  if (!(typeof gap === "number" && gap > 0 && gap < 1)) refuseOption("gap", "above 0 and below 1", gap);
  checkChoice("mode", mode, ["global", "local"]);
  checkLimit("timeLimit", timeLimit);
  checkLimit("budget", budget);
  if (direction !== undefined && planeNormal !== undefined) {
    refuseArgument("give direction or planeNormal, not both");
  }
  const freedom = direction !== undefined ? 1 : planeNormal !== undefined ? 2 : 3;
  const axis = freedom === 1 ? direction : planeNormal;
  return {
    gap,
    local: mode === "local",
    start:
      previous === undefined || previous === null ? undefined : headingOf("previous.translation", previous.translation),
    freedom,
    axis: axis === undefined ? undefined : directionOf(freedom === 1 ? "direction" : "planeNormal", axis),
    budget,
    deadline: timeLimit === Infinity ? Infinity : performance.now() + timeLimit,
  };
}
