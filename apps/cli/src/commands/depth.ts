import { loadBody } from "../body.js";
import type { Command, Flags, Report } from "../command.js";
import {
  CLOSE_HOLES_FLAG,
  JSON_FLAG,
  POSE_FLAGS,
  readPose,
  readSolverSettings,
  SEARCH_FLAGS,
  SOLVER_FLAGS,
} from "../flags.js";
import { solveDepth } from "../solve-depth.js";

export const depthCommand: Command = {
  name: "depth",
  summary: "How deep A is in B, and the shortest move that frees it",
  description:
    "Finds the shortest move of A that frees it from B, and proves that no move is much shorter.\n" +
    "B stays where its file puts it. Lengths are in the files' own units.\n" +
    "Ctrl-C stops the search and prints the best bounds so far.",
  files: ["A", "B"],
  flags: [...POSE_FLAGS, ...SOLVER_FLAGS, ...SEARCH_FLAGS, CLOSE_HOLES_FLAG, JSON_FLAG],
  example: "unclash depth spoon.stl cup.stl --position=0,12,-1.5",

  async run([fileA, fileB]: readonly string[], flags: Flags): Promise<Report> {
    const pose = readPose(flags);
    const settings = readSolverSettings(flags);
    return solveDepth(await loadBody(fileA, flags), pose, await loadBody(fileB, flags), settings);
  },
};
