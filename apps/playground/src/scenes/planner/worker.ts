import {
  type Configuration,
  classifyPlanarCell,
  createPlanarSpace,
  type PlanarCell,
  type PlanarScene,
  type PlanMethod,
  plan,
} from "@unclash/motion";
import { serve } from "../../shell/worker.js";

export type End = "start" | "goal";

export interface Task {
  readonly scene: PlanarScene;
  readonly method: PlanMethod;
}

/** Cells are flat lists of a `min` and a `max` each, since a wall may have a hundred thousand. */
export type Answer =
  | { status: "blocked"; end: End }
  | ({ cellCount: number; blockedCellCount: number; milliseconds: number } & (
      | { status: "path"; path: Configuration[] }
      | { status: "no-path"; wall: Float64Array; inside: Float64Array }
      | { status: "undecided"; doubts: Float64Array }
    ));

export type Api = { solve(task: Task): Answer };

const flatten = (cells: PlanarCell[]): Float64Array =>
  Float64Array.from(cells.flatMap(({ min, max }) => [...min, ...max]));

function solve({ scene, method }: Task): Answer {
  const space = createPlanarSpace({ robot: scene.robot, obstacles: scene.obstacles });
  for (const end of ["start", "goal"] as const) {
    if (classifyPlanarCell(space, { min: scene[end], max: scene[end] }) !== "free") return { status: "blocked", end };
  }
  const start = performance.now();
  const result = plan(scene, { method });
  const work = {
    cellCount: result.cellCount,
    blockedCellCount: result.blockedCellCount,
    milliseconds: performance.now() - start,
  };
  if (result.status === "path") return { ...work, status: "path", path: result.path };
  if (result.status === "undecided") return { ...work, status: "undecided", doubts: flatten(result.doubts) };
  return { ...work, status: "no-path", wall: flatten(result.wall), inside: flatten(result.inside) };
}

serve({ solve } satisfies Api);
