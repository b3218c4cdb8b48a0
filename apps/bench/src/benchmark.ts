// What a benchmark is given, and what it gives back.
import type { Mesh } from "@unclash/mesh";

export interface Benchmark {
  readonly name: string;
  /** One line, for --help. */
  readonly summary: string;
  /** Whether it reads `context.meshes`. If not, --meshes is refused. */
  readonly takesMeshes?: boolean;
  /** Whether it reads `context.seed` and `context.case`. If not, --seed and --case are refused. */
  readonly takesCases?: boolean;
  run(context: Context): Report | Promise<Report>;
}

export interface NamedMesh {
  readonly name: string;
  /** Centred on the origin, with a diagonal of 1. */
  readonly mesh: Mesh;
}

export interface Context {
  /** Tiny sizes, to see that things work. */
  readonly quick: boolean;
  readonly seed?: number;
  /** The one case, or the one kind of case, to run. */
  readonly case?: string;
  /** The user's, or generated ones. */
  meshes(): readonly NamedMesh[];
  /** Shows what is being done, and the fraction that is finished. */
  progress(label: string, fraction: number): void;
  /** CPU microseconds for one call of each piece of work, measured side by side. See `timeSideBySide`. */
  time(works: readonly Work[], options?: TimingOptions): number[];
}

/** It should return its result, so that the compiler cannot drop it. */
export type Work = () => unknown;

export interface TimingOptions {
  /** 5 by default. */
  readonly passes?: number;
  /** A pass repeats the work for at least this long; 20 by default. */
  readonly passMilliseconds?: number;
}

export interface Report {
  readonly tables: readonly Table[];
  /** Sentences that say what the figures show, and what could not be measured. */
  readonly findings: readonly string[];
  readonly targets: readonly Target[];
  readonly plots?: readonly Plot[];
  /** Every measurement, for --json. */
  readonly data?: unknown;
}

export interface Table {
  readonly title: string;
  readonly columns: readonly string[];
  /** Fractions are shown to three digits, and null as a dash. */
  readonly rows: readonly (readonly Cell[])[];
  /** A run prints it, but the manual leaves it out. */
  readonly isDetail?: boolean;
}

export type Cell = string | number | null;

/** Made by `atLeast` and `atMost`. */
export interface Target {
  readonly name: string;
  readonly measured: number;
  readonly bound: "at least" | "at most";
  readonly limit: number;
  readonly met: boolean;
  /** Set by `condition`. */
  readonly isCondition?: boolean;
  /** Set by `headline`. */
  readonly isHeadline?: boolean;
}

/** Lines over evenly spaced, labelled steps, on a logarithmic y axis. */
export interface Plot {
  /** It is written to BENCHMARK-NAME.svg. */
  readonly name: string;
  readonly title: string;
  readonly xLabel: string;
  readonly yLabel: string;
  readonly steps: readonly string[];
  /** One positive value for each step. */
  readonly series: readonly { readonly name: string; readonly values: readonly number[] }[];
}

export function atLeast(name: string, measured: number, limit: number): Target {
  return { name, measured, bound: "at least", limit, met: measured >= limit };
}

export function atMost(name: string, measured: number, limit: number): Target {
  return { name, measured, bound: "at most", limit, met: measured <= limit };
}

/** Marks a target that depends on no timing, such as a law of physics. It is judged in a quick run too. */
export function condition(target: Target): Target {
  return { ...target, isCondition: true };
}

/** Marks a target whose figure the manual gives even when it is met. */
export function headline(target: Target): Target {
  return { ...target, isHeadline: true };
}

export function isJudged(target: Target, quick: boolean): boolean {
  return !quick || target.isCondition === true;
}
