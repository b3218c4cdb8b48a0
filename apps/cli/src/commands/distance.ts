import { distance, IDENTITY } from "@unclash/core";
import { diagonal, loadBody, surfaceNotes } from "../body.js";
import type { Command, Flags, Report, Row } from "../command.js";
import { CLOSE_HOLES_FLAG, JSON_FLAG, POSE_FLAGS, readPose } from "../flags.js";
import { formatNumber, formatVector } from "../format.js";

export const distanceCommand: Command = {
  name: "distance",
  summary: "How far A is from B, and their nearest points",
  description:
    "Finds the distance from A to B and the nearest point on each. It is 0 when they touch or overlap.\n" +
    "B stays where its file puts it. Lengths are in the files' own units.",
  files: ["A", "B"],
  flags: [...POSE_FLAGS, CLOSE_HOLES_FLAG, JSON_FLAG],
  example: "unclash distance arm.obj table.ply --position=0,0,40",

  async run([fileA, fileB]: readonly string[], flags: Flags): Promise<Report> {
    const pose = readPose(flags);
    const a = await loadBody(fileA, flags);
    const b = await loadBody(fileB, flags);
    const result = distance(a.shape, pose, b.shape, IDENTITY);

    const isApart = result.distance > 0;
    const scale = Math.min(diagonal(a.shape), diagonal(b.shape), isApart ? result.distance : Infinity);
    const points: Row[] = isApart
      ? [
          ["from", `${formatVector(result.pointA, scale)} on ${a.name}`],
          ["to", `${formatVector(result.pointB, scale)} on ${b.name}`],
        ]
      : [["shared point", formatVector(result.pointA, scale)]];
    return {
      json: result,
      summary: `${a.name} and ${b.name} ${isApart ? "are apart" : 'touch or overlap; "unclash depth" tells how deeply'}.`,
      rows: [["distance", formatNumber(result.distance)], ...points, ...surfaceNotes(a, b)],
    };
  },
};
