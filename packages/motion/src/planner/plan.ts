import { checkChoice, checkCount, checkPositive, refuseUnknownOptions } from "@unclash/math/internal";
import { checkTask, refuseField } from "../planar/check.js";
import { Space } from "../planar/space.js";
import type { Configuration, Loose, PlanarCell, PlanarScene } from "../planar/types.js";
import type { Cell } from "./cell.js";
import { type End, tracePath } from "./path.js";
import { type Rules, Subdivision } from "./subdivision.js";
import { enclosureOf, type Stance, Survey } from "./survey.js";

export type PlanMethod = "cells" | "star";

export interface PlanOptions {
  /** "star", the default, is the star-shaped roadmap, and "cells" adaptive cell decomposition. */
  readonly method?: PlanMethod;
  /** Cells are not split once no side is longer; an angle counts times the robot's radius. By default 1e-3 of that. */
  readonly resolution?: number;
  /** About the most cells to examine. It is not a time, so answers are repeatable. */
  readonly maxCells?: number;
}

export interface PlanWork {
  method: PlanMethod;
  resolution: number;
  /** How many cells were examined, and how many of those were blocked. */
  cellCount: number;
  blockedCellCount: number;
}

export type PlanOutcome =
  | {
      status: "path";
      /** Move straight from each to the next in all three numbers. The last angle is the goal's, give or take whole turns. */
      path: Configuration[];
    }
  | {
      status: "no-path";
      /** Blocked cells that, with the bounds, shut the start off from the goal. Their angles are from -π to π. */
      wall: PlanarCell[];
      /** The cells on the start's side of the wall. */
      inside: PlanarCell[];
    }
  | {
      status: "undecided";
      /** Which of the options `resolution` and `maxCells` ended the search. */
      limit: "resolution" | "maxCells";
      /** The cells in doubt on the most promising route. */
      doubts: PlanarCell[];
    };

/** Plain data, so it can cross to another thread or into a file. */
export type Plan = PlanOutcome & PlanWork;

const OPTION_NAMES: readonly string[] = ["method", "resolution", "maxCells"];
const DEFAULT_RESOLUTION = 1e-3;
const DEFAULT_MAX_CELLS = 1_000_000;
const MOST_CELLS = 3_000_000;

function search(space: Space, grid: Subdivision, scene: PlanarScene, maxCells: number): PlanOutcome {
  const boxes = (cells: Iterable<Cell>): PlanarCell[] =>
    Array.from(cells, (cell: Cell): PlanarCell => grid.boxOf(cell));
  const endAt = (at: Configuration): End => {
    const shares = grid.sharesOf(at);
    return { at, cell: grid.open.find((cell: Cell): boolean => cell.holds(shares)) as Cell };
  };
  for (let stance: Stance = "closed"; ; grid.tidy()) {
    const [start, goal] = [endAt(scene.start), endAt(scene.goal)];
    const survey = new Survey(grid.open, stance);
    const undecided = (limit: "resolution" | "maxCells"): PlanOutcome => ({
      status: "undecided",
      limit,
      doubts: boxes(survey.doubtsOnRoute(start.cell, goal.cell)),
    });

    if (survey.areOnOneIsland(start.cell, goal.cell)) {
      if (stance === "open") return undecided("resolution");
      const traced = tracePath(space, grid, start, goal);
      if ("path" in traced) return { status: "path", path: traced.path };
      for (const cell of traced.tooClose) cell.kind = "mixed";
      continue;
    }
    const doubts = survey.doubts(start.cell, goal.cell);
    if (doubts === undefined) {
      const { inside, wall } = enclosureOf(start.cell);
      if (!inside.has(goal.cell)) return { status: "no-path", wall: boxes(wall), inside: boxes(inside) };
      // No path shows at this resolution, but the routes through its smallest cells may yet be cut somewhere else.
      stance = "open";
    } else if (grid.examined >= maxCells) return undecided("maxCells");
    else for (const cell of doubts) if (grid.examined < maxCells) grid.refine(cell);
  }
}

/** Checks a scene in full, and returns its space. */
export function spaceOfScene(scene: PlanarScene): Space {
  checkTask(scene);
  const space = new Space(scene);
  for (const field of ["start", "goal"] as const) {
    if (space.classifyAt(scene[field]) !== "free")
      refuseField(field, "has the robot touching or overlapping an obstacle");
  }
  return space;
}

/** A verified path for a polygon that moves and turns among polygons, or a proof that there is none, or "undecided". */
export function plan(scene: Loose<PlanarScene>, options: PlanOptions = {}): Plan {
  return planWith(true, scene as PlanarScene, options);
}

/** `obstacleQuery` is whether the C-obstacle query discards cells. Turning it off serves to measure what it saves. */
export function planWith(obstacleQuery: boolean, scene: PlanarScene, options: PlanOptions): Plan {
  refuseUnknownOptions("plan", options, OPTION_NAMES);
  const { method = "star", maxCells = DEFAULT_MAX_CELLS } = options;
  checkChoice("method", method, ["star", "cells"]);

  if (options.resolution !== undefined) checkPositive("resolution", options.resolution);
  checkCount("maxCells", maxCells, 1, MOST_CELLS);
  const space = spaceOfScene(scene);
  const resolution = options.resolution ?? DEFAULT_RESOLUTION * space.radius;
  const rules: Rules = { starShaped: method === "star", obstacleQuery, resolution };
  const grid = new Subdivision(space, scene.bounds, rules);
  const outcome = search(space, grid, scene, maxCells);
  return { ...outcome, method, resolution, cellCount: grid.examined, blockedCellCount: grid.blocked };
}
