import { readFile, stat } from "node:fs/promises";
import { UnclashError } from "@unclash/core";
import { drawPlan, type Plan, type PlanarScene, type PlanOptions, plan } from "@unclash/motion";
import gears from "@unclash/motion/scenes/gears.json" with { type: "json" };
import puzzle from "@unclash/motion/scenes/puzzle.json" with { type: "json" };
import { type Command, EXIT, type Flag, type Flags, type Report, type Row, UsageError } from "../command.js";
import { JSON_FLAG, readLimit } from "../flags.js";
import { formatCount, formatDuration, formatNumber } from "../format.js";
import { checkOutputPath, writeOutputFile } from "../output-file.js";

const EXAMPLES: ReadonlyMap<string, unknown> = new Map<string, unknown>([
  ["example:gears", gears],
  ["example:puzzle", puzzle],
]);
const MAX_BYTES = 32 * 1024 * 1024;
const MOST_CELLS = 3_000_000;
const METHOD_NAMES = { star: "star-shaped roadmap", cells: "adaptive cell decomposition" } as const;

const SVG: Flag = { name: "svg", value: "FILE", help: "Draw the path, or the wall that proves there is none" };
const METHOD: Flag = {
  name: "method",
  value: "star|cells",
  help: "Star-shaped roadmap (default) or cell decomposition",
};
const RESOLUTION: Flag = {
  name: "resolution",
  value: "LENGTH",
  help: "The side of the smallest cells (default 0.001 of the robot's radius)",
};
const MAX_CELLS: Flag = {
  name: "max-cells",
  value: "COUNT",
  help: "Stop after about this many cells (default 1000000)",
};

function readOptions(flags: Flags): PlanOptions {
  const method = flags.get(METHOD.name) ?? "star";
  if (method !== "star" && method !== "cells")
    throw new UsageError(`--method must be star or cells, but is "${method}"`);
  const [resolution, maxCells] = [readLimit(flags, RESOLUTION), readLimit(flags, MAX_CELLS)];
  if (resolution === 0) throw new UsageError("--resolution must be above 0");
  if (maxCells !== undefined && !(Number.isInteger(maxCells) && maxCells >= 1 && maxCells <= MOST_CELLS)) {
    throw new UsageError(`--max-cells must be a whole number from 1 to ${MOST_CELLS}, but is ${maxCells}`);
  }
  return { method, resolution, maxCells };
}

async function readScene(file: string): Promise<unknown> {
  if (EXAMPLES.has(file)) return EXAMPLES.get(file);
  const refuseFile = ({ code, message }: NodeJS.ErrnoException): never => {
    const hint = file.startsWith("example:") ? `; the examples are ${[...EXAMPLES.keys()].join(" and ")}` : "";
    const cause = code === "ENOENT" ? `there is no such file${hint}` : code === "EISDIR" ? "it is a folder" : message;
    throw new UnclashError("unreadable-file", cause);
  };
  const { size } = await stat(file).catch(refuseFile);
  if (size > MAX_BYTES) throw new UnclashError("too-large", `a scene file may have at most ${MAX_BYTES} bytes`);
  const text = new TextDecoder().decode(await readFile(file).catch(refuseFile));
  try {
    return JSON.parse(text);
  } catch (error) {
    throw new UnclashError("invalid-file", `it is not JSON: ${(error as Error).message}`);
  }
}

function describe(result: Plan): [summary: string, row: Row] {
  if (result.status === "path") {
    return [
      "There is a path, and every move on it is verified.",
      ["path", formatCount(result.path.length, "waypoint")],
    ];
  }
  if (result.status === "no-path") {
    const summary = "There is no path: a wall of blocked cells shuts the start off from the goal.";
    return [summary, ["wall", formatCount(result.wall.length, "cell")]];
  }
  const summary =
    result.limit === "resolution"
      ? "Undecided at this resolution. A finer --resolution may settle it, unless the fit is exact."
      : "Undecided within this number of cells. A larger --max-cells may settle it, unless the fit is exact.";
  return [summary, ["in doubt", `${formatCount(result.doubts.length, "cell")} on the most promising route`]];
}

export const planCommand: Command = {
  name: "plan",
  summary: "Find a path for a polygon among polygons, or prove that there is none",
  description:
    "Plans the motion of a polygon that moves and turns, from a scene file in JSON.\n" +
    "SCENE may also be example:gears or example:puzzle. The exit status is 3 if it stays undecided.",
  files: ["SCENE"],
  flags: [SVG, METHOD, RESOLUTION, MAX_CELLS, JSON_FLAG],
  example: "unclash plan example:gears --svg gears.svg",

  async run([file]: readonly string[], flags: Flags): Promise<Report> {
    const options = readOptions(flags);
    const svgPath = flags.get(SVG.name);
    if (svgPath !== undefined) await checkOutputPath(svgPath);
    const started = performance.now();
    let scene: PlanarScene;
    let result: Plan;
    try {
      scene = (await readScene(file)) as PlanarScene;
      result = plan(scene, options);
    } catch (error) {
      throw error instanceof UnclashError ? new UnclashError(error.code, `${file}: ${error.message}`) : error;
    }
    const elapsed = performance.now() - started;
    if (svgPath !== undefined) await writeOutputFile(svgPath, drawPlan(scene, result));

    const [summary, outcome] = describe(result);
    const rows: Row[] = [
      outcome,
      ["method", METHOD_NAMES[result.method]],
      ["resolution", formatNumber(result.resolution)],
      [
        "examined",
        `${formatCount(result.cellCount, "cell")}, of which ${result.blockedCellCount.toLocaleString("en-US")} blocked`,
      ],
      ["time", formatDuration(elapsed)],
    ];
    if (svgPath !== undefined) rows.push(["picture", svgPath]);
    return { json: result, summary, rows, status: result.status === "undecided" ? EXIT.incomplete : EXIT.done };
  },
};
