import { availableParallelism, cpus } from "node:os";
import { UnclashError } from "@unclash/math";
import { printable } from "../../cli/src/format.js";
import { helpText, parseRequest, type Request } from "./arguments.js";
import { type Benchmark, isJudged, type Report } from "./benchmark.js";
import { generatedMeshes, readMeshes } from "./meshes.js";
import { clearProgress, type Stream, showProgress } from "./progress.js";
import { publish } from "./publish.js";
import { renderReport } from "./render.js";
import { timeSideBySide } from "./timing.js";

export interface Host {
  readonly benchmarks: readonly Benchmark[];
  readonly stdout: Stream;
  readonly stderr: Stream;
  /** The folder that --write writes to. */
  readonly docs: string;
}

function describeMachine(): string {
  const processor = cpus()[0]?.model.trim() || "an unknown processor";
  return `${processor} (${availableParallelism()} cores, ${process.platform} ${process.arch}), Node ${process.versions.node}`;
}

async function measure({ benchmark, quick, folder, cases }: Request, stderr: Stream): Promise<Report> {
  try {
    showProgress(stderr, "starting", 0);
    let meshes = folder === undefined ? undefined : await readMeshes(folder);
    return await benchmark.run({
      quick,
      ...cases,
      meshes: () => (meshes ??= generatedMeshes(quick)),
      progress: (label, fraction) => showProgress(stderr, label, fraction),
      time: (works, options) => timeSideBySide(works, quick ? { passes: 1, passMilliseconds: 0.05 } : options),
    });
  } finally {
    clearProgress(stderr);
  }
}

async function answer(request: Request, { stdout, stderr, docs }: Host): Promise<number> {
  const { benchmark, quick } = request;
  const report = await measure(request, stderr);
  const machine = describeMachine();
  if (request.json) {
    stdout.write(`${JSON.stringify({ benchmark: benchmark.name, machine, quick, ...report })}\n`);
  } else {
    const warning = quick ? "\nThis is a quick run: its timings mean nothing." : "";
    stdout.write(`${benchmark.name} on ${machine}${warning}\n\n${renderReport(report, quick)}\n`);
  }
  if (request.write) publish(docs, benchmark.name, machine, report);
  return report.targets.every((target) => target.met || !isJudged(target, quick)) ? 0 : 1;
}

/** Runs the command and gives its exit status. */
export async function run(args: readonly string[], host: Host): Promise<number> {
  try {
    const request = parseRequest(args, host.benchmarks);
    if (request !== "help") return await answer(request, host);
    host.stdout.write(helpText(host.benchmarks));
    return 0;
  } catch (error) {
    const isExpected = error instanceof UnclashError;
    host.stderr.write(`bench: ${isExpected ? printable(error.message) : ((error as Error).stack ?? error)}\n`);
    return isExpected ? 2 : 3;
  }
}
