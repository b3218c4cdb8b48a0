import { createShape, type Pose } from "@unclash/core";
import { cupMesh, spoonMesh } from "@unclash/mesh";
import type { Command, Flags, Report } from "../command.js";
import { JSON_FLAG, readSolverSettings, SOLVER_FLAGS } from "../flags.js";
import { formatCount } from "../format.js";
import { solveDepth } from "../solve-depth.js";

const LEAN = (34 * Math.PI) / 180;

/** The tip is sunk in the cup's floor, and the handle leans into its rim. */
export const SPOON_POSE: Pose = { position: [-12, 0, 5], rotation: [0, Math.sin(LEAN / 2), 0, Math.cos(LEAN / 2)] };

export const demoCommand: Command = {
  name: "demo",
  summary: "Free a spoon that is stuck in a cup",
  description: 'Runs "unclash depth" on two generated meshes, in millimetres: a spoon stuck in a cup.',
  files: [],
  flags: [...SOLVER_FLAGS, JSON_FLAG],
  example: "unclash demo --backend=webgpu",

  async run(_files: readonly string[], flags: Flags): Promise<Report> {
    const settings = readSolverSettings(flags);
    const spoon = { name: "the spoon", shape: createShape(spoonMesh()) };
    const cup = { name: "the cup", shape: createShape(cupMesh()) };
    const report = await solveDepth(spoon, SPOON_POSE, cup, settings);
    const [spoonSize, cupSize] = [spoon, cup].map(({ shape }) => formatCount(shape.triangleCount, "triangle"));
    const scene = `A spoon (${spoonSize}) is stuck in a cup (${cupSize}). Lengths are in mm.`;
    return { ...report, summary: report.status ? `${scene} ${report.summary}` : scene };
  },
};
