import { createSolver, IDENTITY, type Penetration, type Pose, type Solver } from "@unclash/core";
import { type Body, surfaceNotes } from "./body.js";
import { EXIT, type Report, type Row } from "./command.js";
import type { SolverSettings } from "./flags.js";
import { formatDuration, formatNumber, formatVector } from "./format.js";

/** Finds and reports how deep `a`, at `pose`, is in `b`. */
export async function solveDepth(a: Body, pose: Pose, b: Body, { backend, gap }: SolverSettings): Promise<Report> {
  const solver = await createSolver({ backend });
  try {
    const start = performance.now();
    const result = await solver.penetration(a.shape, pose, b.shape, IDENTITY, { gap });
    const time = performance.now() - start;
    const report = describeDepth(result, a.name, b.name);
    const how: Row[] = [
      ["time", formatDuration(time)],
      ["backend", describeBackend(result, solver)],
    ];
    return { ...report, rows: [...report.rows, ...how, ...surfaceNotes(a, b)] };
  } finally {
    solver.dispose();
  }
}

export function describeDepth(result: Penetration, a: string, b: string): Report {
  const { status, depth, lower, translation } = result;
  if (status === "apart" || status === "touching") {
    const summary = status === "apart" ? `${a} and ${b} are apart.` : `${a} and ${b} touch, but do not overlap.`;
    return { json: result, summary, rows: [["depth", "0"]] };
  }

  const interval = `between ${formatNumber(lower, "down")} and ${formatNumber(depth, "up")}`;
  const gap = `${Number((100 * (1 - lower / depth)).toPrecision(2))}%`;
  const isProven = status === "proven";
  return {
    json: result,
    summary: isProven ? `${a} overlaps ${b}.` : `Incomplete: the search ran out of budget on ${a} and ${b}.`,
    rows: [
      ["depth", isProven ? formatNumber(depth) : `at most ${formatNumber(depth, "up")}`],
      ["proof", `the shortest move that frees it is ${interval} (a gap of ${gap})`],
      ["move", `${formatVector(translation, depth)}, applied to ${a}`],
    ],
    status: isProven ? EXIT.done : EXIT.incomplete,
  };
}

function describeBackend({ backend }: Penetration, { adapter }: Solver): string {
  if (backend === "wasm" || !adapter) return "WebAssembly SIMD";
  return `WebGPU on ${adapter.name}${adapter.software ? " (a software adapter, not a GPU)" : ""}`;
}
