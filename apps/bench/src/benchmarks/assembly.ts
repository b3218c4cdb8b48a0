import { spawnSync } from "node:child_process";
import { createHash } from "node:crypto";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { availableParallelism, tmpdir } from "node:os";
import { join } from "node:path";
import type { AssemblyResult } from "@unclash/core";
import { CLEARANCE, OVERLAPS_PER_STATION, PARTS_PER_STATION, productionLine } from "../assembly/production-line.js";
import { readingSection } from "../assembly/reading.js";
import { atLeast, atMost, type Benchmark, type Context, condition, headline, type Report } from "../benchmark.js";
import { ROOT } from "../paths.js";
import { figure } from "../render.js";
import { sum } from "../statistics.js";

interface Case {
  readonly partCount: number;
  readonly workers: number;
  readonly identical?: boolean;
}

/** Of the whole command, from its start to its end. */
interface Run {
  readonly seconds: number;
  readonly megabytes: number;
  readonly pairCount: number;
  readonly overlapCount: number;
  readonly digest: string;
}

/** A larger case runs for long enough to be timed once. */
const MAX_PARTS_TO_REPEAT = 1000;

/** Loaded ahead of the command, to report its peak memory in kilobytes. */
const MEMORY_PROBE = `if (require("node:worker_threads").isMainThread)
  process.on("exit", () => require("node:fs").writeSync(3, String(process.resourceUsage().maxRSS)));`;

function runCheck(probe: string, model: string, workers: number): Run {
  const args = ["check", model, `--clearance=${CLEARANCE}`, `--workers=${workers}`, "--json"];
  const start = performance.now();
  const { status, stdout, stderr, output } = spawnSync(
    process.execPath,
    ["--require", probe, join(ROOT, "dist/cli.js"), ...args],
    { encoding: "utf8", maxBuffer: 2 ** 28, stdio: ["ignore", "pipe", "pipe", "pipe"] },
  );
  const seconds = (performance.now() - start) / 1000;
  if (status !== 1) throw new Error(`unclash check ended with the status ${status}: ${stderr}`);
  const { clashes }: AssemblyResult = JSON.parse(stdout);
  return {
    seconds,
    megabytes: Number(output[3]) / 1024,
    pairCount: clashes.length,
    overlapCount: clashes.filter((clash) => clash.kind === "overlap").length,
    digest: createHash("sha256").update(stdout).digest("hex"),
  };
}

/** The quickest run of each case. */
async function measure(context: Context, cases: readonly Case[]): Promise<Run[]> {
  const folder = mkdtempSync(join(tmpdir(), "unclash-bench-"));
  try {
    const [probe, model] = [join(folder, "probe.cjs"), join(folder, "line.glb")];
    writeFileSync(probe, MEMORY_PROBE);
    const best: Run[] = [];
    for (const [at, { partCount, workers, identical = false }] of cases.entries()) {
      context.progress(`checking ${figure(partCount)} parts`, (0.7 * at) / cases.length);
      writeFileSync(model, await productionLine(partCount, identical));
      const passes = context.quick || partCount > MAX_PARTS_TO_REPEAT ? 1 : 3;
      const runs = Array.from({ length: passes }, () => runCheck(probe, model, workers));
      best.push(runs.sort((first, second) => first.seconds - second.seconds)[0]);
    }
    return best;
  } finally {
    rmSync(folder, { recursive: true });
  }
}

async function checkingSection(context: Context): Promise<Report> {
  const [few, many] = context.quick ? [20, 40] : [1000, 10_000];
  const cases: Case[] = [
    { partCount: PARTS_PER_STATION, workers: 1 },
    { partCount: few, workers: 1 },
    { partCount: many, workers: 1 },
    { partCount: many, workers: 2 },
    { partCount: many, workers: 1, identical: true },
  ];
  const runs = await measure(context, cases);
  const [least, small, large, shared] = runs;
  const growth = (of: "seconds" | "megabytes"): number => (large[of] - least[of]) / (small[of] - least[of]);
  const span = `from ${figure(few)} to ${figure(many)} parts`;
  const miscounts = cases.map(({ partCount }, at) =>
    Math.abs(runs[at].overlapCount - (OVERLAPS_PER_STATION * partCount) / PARTS_PER_STATION),
  );
  return {
    tables: [
      {
        title: "unclash check, on a generated line of stations",
        columns: ["Parts", "Stations", "Workers", "Pairs reported", "Seconds", "Peak MB"],
        rows: cases.map(({ partCount, workers, identical }, at) => {
          const { pairCount, seconds, megabytes } = runs[at];
          return [partCount, identical ? "identical" : "all different", workers, pairCount, seconds, megabytes];
        }),
      },
    ],
    findings: [
      `Growth is counted above the run on ${PARTS_PER_STATION} parts, so that the cost of starting does not flatter it.`,
      ...(availableParallelism() < 2 ? ["This machine has one core, so a second worker cannot help."] : []),
    ],
    targets: [
      headline(atMost(`Growth of time ${span}`, growth("seconds"), 12)),
      atMost(`Growth of memory ${span}`, growth("megabytes"), 12),
      atLeast("Speed-up of two workers over one", large.seconds / shared.seconds, 1.6),
      condition(atMost("Overlaps missed or invented", sum(miscounts), 0)),
      condition(atMost("Results that change with the number of workers", Number(large.digest !== shared.digest), 0)),
    ],
    data: cases.map((one, at) => ({ ...one, ...runs[at] })),
  };
}

async function run(context: Context): Promise<Report> {
  const checking = await checkingSection(context);
  const reading = await readingSection({
    ...context,
    progress: (label, fraction) => context.progress(label, 0.7 + 0.3 * fraction),
  });
  return {
    tables: [...checking.tables, ...reading.tables],
    findings: [...checking.findings, ...reading.findings],
    targets: [...checking.targets, ...reading.targets],
    plots: reading.plots,
    data: { checking: checking.data, reading: reading.data },
  };
}

export const assembly: Benchmark = {
  name: "assembly",
  summary: "unclash check on 1,000 and 10,000 parts, with one worker and two; reading files against three.js",
  run,
};
