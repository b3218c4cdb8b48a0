// Queries on the volumes of two approximations. assembly/walk.ts says how they are bounded.
import type { Pose } from "@unclash/math";
import {
  checkCountLimit,
  checkLength,
  checkLimit,
  PLACEMENT_LENGTH,
  refuseOption,
  refuseUnknownOptions,
  writePlacement,
} from "@unclash/math/internal";
import { heap } from "@unclash/wasm";
import { Approximation } from "./approximation.js";
import { kernel } from "./generated/walk.js";

/** Carries the pair of volumes that decided one query to the next, which tries it first. A stale one only costs time. */
export class WitnessCache {
  readonly #pair: Int32Array = Int32Array.of(-1, -1);

  static pairOf(cache: WitnessCache): Int32Array {
    if (typeof cache === "object" && cache !== null && #pair in cache) return cache.#pair;
    refuseOption("cache", "one from createWitnessCache", cache);
  }
}

export function createWitnessCache(): WitnessCache {
  return new WitnessCache();
}

export interface WalkOptions {
  /** Go no deeper than this level. The root is at 0. */
  readonly maxLevel?: number;
  /** Stop after about this many milliseconds. */
  readonly timeLimit?: number;
  readonly cache?: WitnessCache;
}

/** The distance of the true shapes is from `lower` to `upper`, whatever the status. */
export interface DistanceBounds {
  /** "budget": `maxLevel` or `timeLimit` stopped it short of the leaves, so the bounds may be further apart. */
  status: "complete" | "budget";
  lower: number;
  upper: number;
}

export interface IntersectionBounds extends DistanceBounds {
  /** Of the true shapes. "unknown" when they are within the errors of each other, or the budget ran out. */
  verdict: "apart" | "intersecting" | "unknown";
  /** Whether two of the volumes at which the query stopped were found to meet. */
  volumesMeet: boolean;
}

export interface NearVolumes extends DistanceBounds {
  /** Places in the two lists of instances, A's then B's, for each pair. */
  pairs: Uint32Array;
}

const WALK_OPTIONS: readonly string[] = ["maxLevel", "timeLimit", "cache"];
const [NEAREST, ANY, ALL] = [0, 1, 2];
const [LOWER, UPPER, STOPPED, MET, WITNESS_A, WITNESS_B, PAIRS, PAIR_COUNT] = [0, 1, 2, 3, 4, 5, 6, 7];
const DEEPEST = 2 ** 30;

/** Returns where the outcome is, in numbers. */
function walk(
  a: Approximation,
  poseA: Pose,
  b: Approximation,
  poseB: Pose,
  goal: number,
  margin: number,
  options: WalkOptions,
): number {
  const [first, second] = [Approximation.addressOf(a), Approximation.addressOf(b)];
  const { maxLevel = Infinity, timeLimit = Infinity, cache } = options;
  checkCountLimit("maxLevel", maxLevel, 0);
  checkLimit("timeLimit", timeLimit);
  const last = cache === undefined ? undefined : WitnessCache.pairOf(cache);
  const slate = kernel().slateAddress() >> 3;
  const outcome = slate + 2 * PLACEMENT_LENGTH;
  writePlacement(heap.f64, slate, poseA);
  writePlacement(heap.f64, slate + PLACEMENT_LENGTH, poseB);

  const fits = last && last[0] in Approximation.instancesOf(a) && last[1] in Approximation.instancesOf(b);
  heap.f64[outcome + WITNESS_A] = fits ? last[0] : -1;
  heap.f64[outcome + WITNESS_B] = fits ? last[1] : -1;
  kernel().walk(first, second, goal, margin, Math.min(maxLevel, DEEPEST), timeLimit);
  if (last) {
    last[0] = heap.f64[outcome + WITNESS_A];
    last[1] = heap.f64[outcome + WITNESS_B];
  }
  return outcome;
}

function readBounds(outcome: number): DistanceBounds {
  const numbers = heap.f64;
  const status = numbers[outcome + STOPPED] ? "budget" : "complete";
  return { status, lower: numbers[outcome + LOWER], upper: numbers[outcome + UPPER] };
}

/** When complete, `upper - lower` is at most the sum of the two errors, at the poses' scales. */
export function distanceBounds(
  a: Approximation,
  poseA: Pose,
  b: Approximation,
  poseB: Pose,
  options: WalkOptions = {},
): DistanceBounds {
  refuseUnknownOptions("distanceBounds", options, WALK_OPTIONS);
  return readBounds(walk(a, poseA, b, poseB, NEAREST, 0, options));
}

/** Stops as soon as two leaves meet, and looks no closer at volumes that are apart, so its bounds are loose. */
export function intersectionBounds(
  a: Approximation,
  poseA: Pose,
  b: Approximation,
  poseB: Pose,
  options: WalkOptions = {},
): IntersectionBounds {
  refuseUnknownOptions("intersectionBounds", options, WALK_OPTIONS);
  const outcome = walk(a, poseA, b, poseB, ANY, 0, options);
  const { status, lower, upper } = readBounds(outcome);
  const verdict = lower > 0 ? "apart" : upper === 0 ? "intersecting" : "unknown";
  return { verdict, volumesMeet: heap.f64[outcome + MET] !== 0, status, lower, upper };
}

/** All pairs of volumes whose shares of the shapes may be within `margin`, unless time runs out. */
export function nearVolumes(
  a: Approximation,
  poseA: Pose,
  b: Approximation,
  poseB: Pose,
  margin: number,
  options: WalkOptions = {},
): NearVolumes {
  checkLength("margin", margin);
  const outcome = walk(a, poseA, b, poseB, ALL, margin, options);
  const start = heap.f64[outcome + PAIRS] / 4;
  return { ...readBounds(outcome), pairs: heap.u32.slice(start, start + 2 * heap.f64[outcome + PAIR_COUNT]) };
}
