import {
  checkBoolean,
  checkCallback,
  checkCount,
  MAX_POSITION,
  refuseOption,
  refuseUnknownOptions,
} from "@unclash/math/internal";
import { checkAsyncOptions } from "@unclash/pd-gpu/internal";
import { type Baseline, checkBaseline } from "./baseline.js";
import type { Shard } from "./types.js";
import type { AssemblyWorker } from "./worker-messages.js";

export interface AssemblyProgress {
  /** Of the `total` pairs whose bounds meet. */
  readonly done: number;
  readonly total: number;
  readonly overlapCount: number;
}

export interface AssemblyOptions {
  /** An overlap or a gap up to this is a touch. By default 1e-5 of the smaller part's diagonal. */
  readonly tolerance?: number;
  /** Pairs with a gap up to this are near. 0 by default. */
  readonly clearance?: number;
  /** Patterns of parts to leave out, and pairs of patterns whose parts may clash with each other. */
  readonly ignore?: readonly (string | readonly [string, string])[];
  /** Checks only the parts that match one of these patterns against those that match none. */
  readonly against?: readonly string[];
  /** Accepted overlaps, from `createBaseline`. */
  readonly baseline?: Baseline;
  /** As for `penetration`, for each pair's depth. */
  readonly gap?: number;
  readonly budget?: number;
  /** As for `createShape`. */
  readonly closeHoles?: boolean;
  /** Checks one share of the pairs. `mergeAssemblyResults` joins the shares. */
  readonly shard?: Shard;
  /** Starts a worker that calls `serveAssemblyCheck`. Without it, the check runs on this thread, in slices. */
  readonly startWorker?: () => AssemblyWorker;
  /** The most workers to start. 1 by default. */
  readonly workerCount?: number;
  /** Aborting does not reject: the call resolves with what was found, and `complete` false. */
  readonly signal?: AbortSignal;
  readonly onProgress?: (progress: AssemblyProgress) => void;
}

/** What decides a pair's answer, besides the parts and the pair's tolerance. */
export interface PairSettings {
  readonly clearance: number;
  readonly gap: number;
  readonly budget: number;
  readonly closeHoles: boolean;
}

/** Lower than one query's, since an assembly has many pairs and their interference is what ranks them. */
const DEFAULT_BUDGET = 100_000;
const MAX_WORKERS = 1024;

const NAMES: readonly (keyof AssemblyOptions)[] = [
  "tolerance",
  "clearance",
  "ignore",
  "against",
  "baseline",
  "gap",
  "budget",
  "closeHoles",
  "shard",
  "startWorker",
  "workerCount",
  "signal",
  "onProgress",
];

export function isLength(value: unknown): value is number {
  return typeof value === "number" && value >= 0 && value <= MAX_POSITION;
}

export function isShard(shard: Shard | undefined): boolean {
  const { index = 0, count = 0 } = shard ?? {};
  return Number.isSafeInteger(count) && Number.isInteger(index) && index >= 1 && index <= count;
}

function isPattern(value: unknown): boolean {
  return typeof value === "string";
}

function isPatternOrPair(value: unknown): boolean {
  return isPattern(value) || (Array.isArray(value) && value.length === 2 && value.every(isPattern));
}

export function checkAssemblyOptions(options: AssemblyOptions): PairSettings {
  refuseUnknownOptions("checkAssembly", options, NAMES);
  const { tolerance = 0, clearance = 0, ignore = [], against = [], closeHoles = false, workerCount = 1 } = options;
  const { baseline, shard, startWorker, signal, onProgress } = options;
  if (!isLength(tolerance)) refuseOption("tolerance", "a finite length, 0 or more", tolerance);
  if (!isLength(clearance)) refuseOption("clearance", "a finite length, 0 or more", clearance);
  if (!(Array.isArray(ignore) && ignore.every(isPatternOrPair))) {
    refuseOption("ignore", "a list of patterns and of pairs of patterns", ignore);
  }
  if (!(Array.isArray(against) && against.every(isPattern))) refuseOption("against", "a list of patterns", against);
  checkBoolean("closeHoles", closeHoles);
  if (shard !== undefined && !isShard(shard)) {
    refuseOption("shard", "{ index, count }, with an index from 1 to the count", shard);
  }
  checkCount("workerCount", workerCount, 1, MAX_WORKERS);
  if ((startWorker !== undefined || workerCount > 1) && typeof startWorker !== "function") {
    refuseOption("startWorker", "a function that starts a worker", startWorker);
  }
  checkCallback("onProgress", onProgress);
  if (baseline !== undefined) checkBaseline(baseline);
  const { gap, budget } = checkAsyncOptions({ gap: options.gap, budget: options.budget ?? DEFAULT_BUDGET, signal });
  return { clearance, gap, budget, closeHoles };
}
