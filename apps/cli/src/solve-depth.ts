import {
  createSolver,
  IDENTITY,
  type Penetration,
  type PenetrationOptions,
  type Pose,
  type Solver,
} from "@unclash/core";
import { type Body, mayHaveHoles, surfaceNotes } from "./body.js";
import { EXIT, type Report, type Row } from "./command.js";
import type { SolverSettings } from "./flags.js";
import { formatDuration, formatNumber, formatVector } from "./format.js";
import { withInterrupt } from "./interrupt.js";

/** Finds and reports how deep `a`, at `pose`, is in `b`. */
export async function solveDepth(a: Body, pose: Pose, b: Body, { backend, options }: SolverSettings): Promise<Report> {
  const solver = await createSolver({ backend });
  try {
    const start = performance.now();
    const [result, wasInterrupted] = await withInterrupt(
      async (signal): Promise<[Penetration, boolean]> => [
        await solver.penetration(a.shape, pose, b.shape, IDENTITY, { ...options, signal }),
        signal.aborted,
      ],
    );
    const time = performance.now() - start;
    const report = describeDepth(result, a.name, b.name, options, wasInterrupted);
    const how: Row[] = [
      ["time", formatDuration(time)],
      ["backend", describeBackend(result, solver)],
    ];
    return { ...report, rows: [...report.rows, ...how, ...surfaceNotes(a, b), ...advise(result, [a, b], options)] };
  } finally {
    solver.dispose();
  }
}

export function describeDepth(
  result: Penetration,
  a: string,
  b: string,
  options: PenetrationOptions = {},
  wasInterrupted = false,
): Report {
  const { status, depth, lower, translation } = result;
  if (status === "apart" || status === "touching") {
    const summary = status === "apart" ? `${a} and ${b} are apart.` : `${a} and ${b} touch, but do not overlap.`;
    return { json: result, summary, rows: [["depth", "0"]] };
  }

  const interval = `between ${formatNumber(lower, "down")} and ${formatNumber(depth, "up")}`;
  const gap = `${Number((100 * (1 - lower / depth)).toPrecision(2))}%`;
  const isProven = status === "proven";
  const cause = wasInterrupted ? "was interrupted" : "reached its limit";
  return {
    json: result,
    summary: isProven ? `${a} overlaps ${b}.` : `Incomplete: the search ${cause} on ${a} and ${b}.`,
    rows: [
      ["depth", isProven ? formatNumber(depth) : `at most ${formatNumber(depth, "up")}`],
      ["proof", `the shortest move${describeFreedom(options)} that frees it is ${interval} (a gap of ${gap})`],
      ["move", `${formatVector(translation, depth)}, applied to ${a}`],
    ],
    status: isProven ? EXIT.done : EXIT.incomplete,
  };
}

function describeFreedom({ direction, planeNormal }: PenetrationOptions): string {
  if (direction) return ` along [${Array.from(direction).join(", ")}]`;
  return planeNormal ? ` at right angles to [${Array.from(planeNormal).join(", ")}]` : "";
}

function advise({ status }: Penetration, bodies: Body[], { direction, planeNormal }: PenetrationOptions): Row[] {
  const isOpen = bodies.some(mayHaveHoles);
  const isCutShort = status === "budget";
  const advice: string[] = [];
  if (isCutShort)
    advice.push("search longer with --time-limit=MS or --budget=STEPS, or ask for less with a wider --gap");
  if (isOpen) advice.push('--close-holes makes a solid of a mesh with holes; "unclash info" tells whether it would');
  if ((isCutShort || (isOpen && status === "proven")) && !direction && !planeNormal) {
    advice.push("if only some moves make sense, name them with --direction=x,y,z or --plane-normal=x,y,z");
  }
  return advice.map((text): Row => ["advice", text]);
}

function describeBackend({ backend }: Penetration, { adapter }: Solver): string {
  if (backend === "wasm" || !adapter) return "WebAssembly SIMD";
  return `WebGPU on ${adapter.name}${adapter.software ? " (a software adapter, not a GPU)" : ""}`;
}
