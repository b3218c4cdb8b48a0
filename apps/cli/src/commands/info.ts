import type { Shell } from "@unclash/mesh";
import { diagonal, loadBody, previewClosing, surfaceNotes } from "../body.js";
import type { Command, Flags, Report, Row } from "../command.js";
import { CLOSE_HOLES_FLAG, JSON_FLAG } from "../flags.js";
import { formatCount, formatNumber, formatVector } from "../format.js";

export const infoCommand: Command = {
  name: "info",
  summary: "What a mesh holds, and whether it is a closed solid",
  description: "Shows a mesh as the queries see it: after welding, with its solids, cavities and open surfaces.",
  files: ["FILE"],
  flags: [CLOSE_HOLES_FLAG, JSON_FLAG],
  example: "unclash info bracket.stl",

  async run([file]: readonly string[], flags: Flags): Promise<Report> {
    const body = await loadBody(file, flags);
    const { triangleCount, vertexCount, bounds, shells } = body.shape;
    const sum = (of: (shell: Shell) => number): number => shells.reduce((total, shell) => total + of(shell), 0);
    const area = sum((shell) => shell.area);
    const volume = sum((shell) => (shell.kind === "cavity" ? -shell.volume : shell.volume));
    const openEdgeCount = sum((shell) => shell.openEdgeCount);

    const closing = previewClosing(body);
    const { holeCount } = closing;
    const gain = `--close-holes would close ${formatCount(holeCount, "hole")}, which gives ${describeShells(closing.shells)}`;
    const advice: Row[] = holeCount > 0 ? [["advice", gain]] : [];
    const scale = diagonal(body.shape);
    return {
      json: { file, triangleCount, vertexCount, bounds, area, volume, openEdgeCount, holeCount, shells },
      summary: `${file} has ${formatCount(triangleCount, "triangle")} and ${formatCount(vertexCount, "vertex", "vertices")}.`,
      rows: [
        ["shells", describeShells(shells)],
        ["open edges", String(openEdgeCount)],
        ["size", [0, 1, 2].map((axis) => formatNumber(bounds.max[axis] - bounds.min[axis])).join(" x ")],
        ["bounds", `${formatVector(bounds.min, scale)} to ${formatVector(bounds.max, scale)}`],
        ["area", formatNumber(area)],
        [
          "volume",
          formatNumber(volume) + (countOf(shells, "solid") > 1 ? " (summed, so any overlap counts twice)" : ""),
        ],
        ...surfaceNotes(body),
        ...advice,
      ],
    };
  },
};

function countOf(shells: readonly Shell[], kind: Shell["kind"]): number {
  return shells.filter((shell) => shell.kind === kind).length;
}

function describeShells(shells: readonly Shell[]): string {
  const kinds = [
    formatCount(countOf(shells, "solid"), "solid"),
    formatCount(countOf(shells, "cavity"), "cavity", "cavities"),
    formatCount(countOf(shells, "surface"), "surface"),
  ];
  return kinds.filter((text) => !text.startsWith("0")).join(", ");
}
