import type { Shell } from "@unclash/mesh";
import { diagonal, loadBody, surfaceNotes } from "../body.js";
import type { Command, Report } from "../command.js";
import { JSON_FLAG } from "../flags.js";
import { formatCount, formatNumber, formatVector } from "../format.js";

export const infoCommand: Command = {
  name: "info",
  summary: "What a mesh holds, and whether it is a closed solid",
  description: "Shows a mesh as the queries see it: after welding, with its solids, cavities and open surfaces.",
  files: ["FILE"],
  flags: [JSON_FLAG],
  example: "unclash info bracket.stl",

  async run([file]: readonly string[]): Promise<Report> {
    const body = await loadBody(file);
    const { triangleCount, vertexCount, bounds, shells } = body.shape;
    const sum = (of: (shell: Shell) => number): number => shells.reduce((total, shell) => total + of(shell), 0);
    const count = (kind: Shell["kind"]): number => sum((shell) => Number(shell.kind === kind));
    const area = sum((shell) => shell.area);
    const volume = sum((shell) => (shell.kind === "cavity" ? -shell.volume : shell.volume));
    const openEdgeCount = sum((shell) => shell.openEdgeCount);

    const kinds = [
      formatCount(count("solid"), "solid"),
      formatCount(count("cavity"), "cavity", "cavities"),
      formatCount(count("surface"), "surface"),
    ].filter((text) => !text.startsWith("0"));
    const scale = diagonal(body.shape);
    return {
      json: { file, triangleCount, vertexCount, bounds, area, volume, openEdgeCount, shells },
      summary: `${file} has ${formatCount(triangleCount, "triangle")} and ${formatCount(vertexCount, "vertex", "vertices")}.`,
      rows: [
        ["shells", kinds.join(", ")],
        ["open edges", String(openEdgeCount)],
        ["size", [0, 1, 2].map((axis) => formatNumber(bounds.max[axis] - bounds.min[axis])).join(" x ")],
        ["bounds", `${formatVector(bounds.min, scale)} to ${formatVector(bounds.max, scale)}`],
        ["area", formatNumber(area)],
        ["volume", formatNumber(volume) + (count("solid") > 1 ? " (summed, so any overlap counts twice)" : "")],
        ...surfaceNotes(body),
      ],
    };
  },
};
