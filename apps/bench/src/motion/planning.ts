// The two planning scenes, by both methods, and what the C-obstacle query saves the star-shaped roadmap.
import type { Plan, PlanarScene, PlanOptions } from "@unclash/motion";
import { planWith } from "@unclash/motion/internal";
import gears from "@unclash/motion/scenes/gears.json" with { type: "json" };
import puzzle from "@unclash/motion/scenes/puzzle.json" with { type: "json" };
import { atMost, type Cell, type Context, type Report } from "../benchmark.js";
import { figure } from "../render.js";

const PAPERS_SPEED_UP = 2.4;
const SCENES = [
  { name: "gears", scene: gears as unknown as PlanarScene, expected: "path" },
  { name: "puzzle", scene: puzzle as unknown as PlanarScene, expected: "no-path" },
] as const;
const METHODS: readonly [name: string, options: PlanOptions, obstacleQuery?: boolean][] = [
  ["star-shaped roadmap", { method: "star" }],
  ["cell decomposition", { method: "cells" }],
  ["star-shaped roadmap, no C-obstacle query", { method: "star" }, false],
];

export function planningSection(context: Context): Report {
  const rows: Cell[][] = [];
  const findings: string[] = [];
  let slowest = 0;
  let unsolved = 0;
  for (const [i, { name, scene, expected }] of SCENES.entries()) {
    context.progress(`planning the ${name}`, 0.5 + 0.1 * i);
    const results: Plan[] = [];
    const works = METHODS.map(([, options, obstacleQuery = true], m) => (): void => {
      results[m] = planWith(obstacleQuery, scene, context.quick ? { ...options, maxCells: 300 } : options);
    });
    const seconds = context.time(works, { passes: 2 }).map((time) => time / 1e6);
    rows.push(
      ...results.map(({ status, cellCount, blockedCellCount }, m) => [
        name,
        METHODS[m][0],
        status,
        cellCount,
        blockedCellCount,
        seconds[m],
      ]),
    );
    slowest = Math.max(slowest, seconds[0], seconds[1]);
    unsolved += results.slice(0, 2).filter(({ status }) => status !== expected).length;
    const [culled, , plain] = results;
    const gain = `${figure(seconds[2] / seconds[0])} times as fast, on ${figure(plain.cellCount / culled.cellCount)} times fewer cells`;
    const beside = name === "gears" ? ` The paper reports ${PAPERS_SPEED_UP} for its own gears.` : "";
    const caveat = plain.status === "undecided" ? " Without the query, it ends undecided." : "";
    findings.push(`On the ${name}, the C-obstacle query makes the star-shaped roadmap ${gain}.${beside}${caveat}`);
  }
  return {
    tables: [{ title: "Planning", columns: ["Scene", "Method", "Outcome", "Cells", "Blocked", "Seconds"], rows }],
    findings,
    targets: [
      atMost("Planning scenes that a method leaves unsolved", unsolved, 0),
      atMost("Seconds for the slowest planning scene and method", slowest, 10),
    ],
  };
}
