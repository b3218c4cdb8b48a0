import type { Clash } from "@unclash/core";
import { printable } from "../format.js";

const COLUMNS: Readonly<Record<string, (clash: Clash) => string | number>> = {
  a: (clash) => clash.a,
  b: (clash) => clash.b,
  idA: (clash) => clash.idA,
  idB: (clash) => clash.idB,
  kind: (clash) => clash.kind,
  distance: (clash) => clash.distance,
  interference: (clash) => clash.interference,
  status: (clash) => clash.status,
  depth: (clash) => clash.depth,
  lower: (clash) => clash.lower,
  translationX: (clash) => clash.translation[0],
  translationY: (clash) => clash.translation[1],
  translationZ: (clash) => clash.translation[2],
  pointX: (clash) => clash.point[0],
  pointY: (clash) => clash.point[1],
  pointZ: (clash) => clash.point[2],
  tolerance: (clash) => clash.tolerance,
  flags: (clash) => clash.flags.join(" "),
  group: (clash) => clash.group,
};

/**
 * A spreadsheet runs a cell that begins with = + - or @, so such text gets an apostrophe. So does what follows a
 * semicolon, where a spreadsheet of another locale would begin a cell.
 */
function formatCell(value: string | number): string {
  if (typeof value === "number") return String(value);
  const text = printable(value).replace(/(^|;)(?=[\s"]*[=+\-@＝＋－＠])/g, "$1'");
  return /[",;]|^\s|\s$/.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
}

export function formatCsv(clashes: readonly Clash[]): string {
  const rows = clashes.map((clash) => Object.values(COLUMNS).map((cellOf) => formatCell(cellOf(clash))));
  return [Object.keys(COLUMNS), ...rows].map((row) => `${row.join(",")}\n`).join("");
}
