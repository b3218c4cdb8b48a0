import { describeValue, refuseOption, UnclashError, type Vec3, type Vec3Like } from "@unclash/math";

export interface PenetrationOptions {
  /** How far `lower` may fall short of `depth`, as a share of it, for the status "proven". Between 0 and 1. */
  gap?: number;
  /** "local" stops at a local minimum, near `previous` if there is one, and promises no lower bound. */
  mode?: "global" | "local";
  /** The result for a nearby pose, such as the last frame's. The search starts from its translation. */
  previous?: { readonly translation: Vec3Like } | null;
  /** A may move only this way, in the world. */
  direction?: Vec3Like;
  /** A may move only at right angles to this, in the world. */
  planeNormal?: Vec3Like;
  /** The most work to spend, in steps of a few microseconds. It is not a time, so answers are repeatable. */
  budget?: number;
  /** The most time to spend, in milliseconds. Without a `budget` of your own, it is then the only limit. */
  timeLimit?: number;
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
const NAMES: readonly string[] = ["gap", "mode", "previous", "direction", "planeNormal", "budget", "timeLimit"];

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
  const finite = vector?.length === 3 && [0, 1, 2].every((k: number): boolean => Number.isFinite(vector[k]));
  if (!finite) refuseOption(name, "three finite numbers", vector);
  const largest = Math.max(Math.abs(vector[0]), Math.abs(vector[1]), Math.abs(vector[2]));
  if (largest === 0) return undefined;
  const [x, y, z] = [vector[0] / largest, vector[1] / largest, vector[2] / largest];
  const length = Math.sqrt(x * x + y * y + z * z);
  return { direction: [x / length, y / length, z / length], length: length * largest };
}

export function directionOf(name: string, vector: Vec3Like): Vec3 {
  const heading = headingOf(name, vector);
  if (!heading) throw new UnclashError("invalid-argument", `${name} is [0, 0, 0], which points nowhere`);
  return heading.direction;
}

function checkLimit(name: string, limit: number): number {
  return typeof limit === "number" && limit >= 0 ? limit : refuseOption(name, "a number, 0 or more", limit);
}

/** `otherNames` are options that the caller handles itself. A name that is neither is refused, not passed over. */
export function checkOptions(options: PenetrationOptions | undefined, otherNames: readonly string[] = []): Settings {
  if (options === undefined) return DEFAULT_SETTINGS;
  if (typeof options !== "object" || options === null) refuseOption("the options", "an object", options);
  for (const name in options) {
    if (NAMES.includes(name) || otherNames.includes(name)) continue;
    const known = [...NAMES, ...otherNames].join(", ");
    throw new UnclashError("invalid-argument", `this call has no option ${describeValue(name)}; it has ${known}`);
  }
  const { gap = DEFAULT_GAP, mode = "global", previous, direction, planeNormal, timeLimit = Infinity } = options;
  const { budget = timeLimit === Infinity ? DEFAULT_BUDGET : Infinity } = options;
  if (!(typeof gap === "number" && gap > 0 && gap < 1)) refuseOption("gap", "above 0 and below 1", gap);
  if (mode !== "global" && mode !== "local") refuseOption("mode", '"global" or "local"', mode);
  if (direction !== undefined && planeNormal !== undefined) {
    throw new UnclashError("invalid-argument", "give direction or planeNormal, not both");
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
    budget: checkLimit("budget", budget),
    deadline: checkLimit("timeLimit", timeLimit) === Infinity ? Infinity : performance.now() + timeLimit,
  };
}
