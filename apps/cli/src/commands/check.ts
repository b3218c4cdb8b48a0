import { statSync } from "node:fs";
import { availableParallelism } from "node:os";
import { resolve } from "node:path";
import { type AssemblyOptions, checkAssembly, type Shard } from "@unclash/core";
import { loadAssembly } from "../check/inputs.js";
import { deliver, OUTPUT_FLAGS, prepareOutputs, WRITE_BASELINE } from "../check/outputs.js";
import { withProgressBar } from "../check/progress-bar.js";
import {
  type Command,
  type Flag,
  type Flags,
  type Host,
  type Report,
  type Row,
  UsageError,
  valuesOf,
} from "../command.js";
import { CLOSE_HOLES_FLAG, GAP, readGap, readLimit } from "../flags.js";
import { withInterrupt } from "../interrupt.js";

/** Each worker holds its own copy of the shapes, so more are only started on request. */
const DEFAULT_MAX_WORKERS = 8;
const MAX_WORKERS = 1024;
const PAIR_SEPARATOR = " vs ";

const TOLERANCE: Flag = {
  name: "tolerance",
  value: "0.01",
  help: "An overlap or gap up to this is a touch (default 1e-5 of the smaller part's diagonal)",
};
const CLEARANCE: Flag = { name: "clearance", value: "2", help: "Also report gaps up to this (default 0)" };
const AGAINST: Flag = {
  name: "against",
  value: "FILE|PATTERN",
  help: "Check only these parts against the others (may be repeated)",
  repeats: true,
};
const IGNORE: Flag = {
  name: "ignore",
  value: "PATTERN",
  help: 'Leave out parts, or with "A vs B" their pairs (may be repeated)',
  repeats: true,
};
const BUDGET: Flag = { name: "budget", value: "STEPS", help: "The most work for one pair's depth (default 100000)" };
const WORKERS: Flag = {
  name: "workers",
  value: "4",
  help: `How many threads to use (default one for each core, up to ${DEFAULT_MAX_WORKERS})`,
};
const SHARD: Flag = { name: "shard", value: "I/N", help: 'Check share I of N, from 1; "unclash merge" joins them' };

export const checkCommand: Command = {
  name: "check",
  summary: "Which parts of an assembly overlap, touch or are near",
  description:
    "Checks every pair of parts in the files, and lists the overlaps with the thickest first.\n" +
    "A pattern may hold * and ?. It matches a part's name or id, a node above it, or its file's name.\n" +
    "Lengths are in the files' own units. Ctrl-C stops the check and reports what it has found.",
  files: ["FILE..."],
  flags: [TOLERANCE, CLEARANCE, AGAINST, IGNORE, ...OUTPUT_FLAGS, CLOSE_HOLES_FLAG, GAP, BUDGET, WORKERS, SHARD],
  example: 'unclash check gearbox.glb --tolerance=0.01 --ignore="screw* vs housing" --html=clashes.html',

  async run(files: readonly string[], flags: Flags, { startWorker, terminal }: Host = {}): Promise<Report> {
    const options = readOptions(flags);
    const workerCount = readWorkerCount(flags);
    const sides = valuesOf(flags, AGAINST);
    const models = [...files, ...sides.filter(isFile)];
    const baseline = await prepareOutputs(flags, models);
    const { parts, labels } = await loadAssembly(models);
    const asPattern = (text: string): string => labels.get(resolve(text)) ?? text;
    const chosen: AssemblyOptions = {
      ...options,
      ...(startWorker && { startWorker, workerCount }),
      against: sides.map(asPattern),
      ignore: valuesOf(flags, IGNORE).map((rule) => readRule(rule, asPattern)),
      baseline,
    };
    // The files are written under the same guard, so that a Ctrl-C cannot leave a temporary one behind.
    return withInterrupt(async (signal) => {
      const result = await withProgressBar(terminal, (onProgress) =>
        checkAssembly(parts, { ...chosen, signal, onProgress }),
      );
      const isStopped = signal.aborted && !result.complete;
      const notes: Row[] = isStopped ? [["note", "the check was interrupted, so there may be more clashes"]] : [];
      return deliver(result, parts, flags, notes);
    });
  },
};

function isFile(path: string): boolean {
  try {
    return statSync(path).isFile();
  } catch {
    return false;
  }
}

function readOptions(flags: Flags): AssemblyOptions {
  return {
    tolerance: readLimit(flags, TOLERANCE),
    clearance: readLimit(flags, CLEARANCE),
    gap: readGap(flags),
    budget: readLimit(flags, BUDGET),
    closeHoles: flags.has(CLOSE_HOLES_FLAG.name),
    shard: readShard(flags),
  };
}

function readRule(rule: string, asPattern: (text: string) => string): string | [string, string] {
  const sides = rule.split(PAIR_SEPARATOR).map(asPattern);
  if (sides.length > 2) throw new UsageError(`--ignore takes one pattern or "A vs B", but got "${rule}"`);
  return sides.length === 2 ? [sides[0], sides[1]] : sides[0];
}

function readWorkerCount(flags: Flags): number {
  const count = readLimit(flags, WORKERS) ?? Math.min(availableParallelism(), DEFAULT_MAX_WORKERS);
  if (Number.isInteger(count) && count >= 1 && count <= MAX_WORKERS) return count;
  throw new UsageError(`--workers must be a whole number from 1 to ${MAX_WORKERS}, but is ${count}`);
}

function readShard(flags: Flags): Shard | undefined {
  const text = flags.get(SHARD.name);
  if (text === undefined) return undefined;
  const [index, count] = /^(\d{1,9})\/(\d{1,9})$/.exec(text)?.slice(1).map(Number) ?? [0, 0];
  if (index < 1 || index > count) {
    throw new UsageError(`--shard needs I/N with I from 1 to N, as in --shard=1/4, but got "${text}"`);
  }
  if (flags.has(WRITE_BASELINE.name)) {
    throw new UsageError('a shard cannot write a baseline; give --write-baseline to "unclash merge"');
  }
  return { index, count };
}
