import type { Configuration, PlanMethod } from "@unclash/motion";

export function codeFor(start: Configuration, goal: Configuration, method: PlanMethod): string {
  const list = (at: Configuration): string => `[${at.map((value) => Number(value.toFixed(3))).join(", ")}]`;
  return `
import { plan } from "unclash/motion";

const ends = { start: ${list(start)}, goal: ${list(goal)} }; // x, y, angle
const result = plan({ version: 1, robot, obstacles, bounds, ...ends }, { method: "${method}" });
if (result.status === "path") console.log(result.path); // straight moves, all free
if (result.status === "no-path") console.log(result.wall); // cells, all in collision`;
}
