// The readable form of a check: what needs attention, with repeats on one line.
import type { AssemblyResult, Clash, ClashFlag } from "@unclash/core";
import type { Part } from "@unclash/io";
import type { Row } from "../command.js";
import { formatCount, formatNumber, formatTable, formatVector, printable } from "../format.js";

const MAX_GROUPS = 40;

const FLAG_MEANINGS: Readonly<Record<ClashFlag, string>> = {
  worse: "in the baseline, but much thicker now",
  undecided: "shown neither to be above the tolerance nor within it",
  rough: "the interference is not known to within 20%",
  budget: "the move frees A, but a shorter one may exist; --budget searches longer",
  open: "a part has an open surface, so the interference is the depth; --close-holes may make it a solid",
  widened: "the file's rounding is coarser than the tolerance, which was widened to it",
  accepted: "in the baseline",
};

export function isNewOverlap({ kind, flags }: Clash): boolean {
  return kind === "overlap" && !flags.includes("accepted");
}

function countOf(clashes: readonly Clash[], test: (clash: Clash) => boolean): number {
  return clashes.filter(test).length;
}

export function summarise({ clashes, partCount, complete, shard }: AssemblyResult): string {
  const kinds = (kind: Clash["kind"]): number => countOf(clashes, (clash) => clash.kind === kind);
  const accepted = countOf(clashes, (clash) => clash.flags.includes("accepted"));
  const counts = [
    accepted > 0
      ? `${formatCount(kinds("overlap") - accepted, "new overlap")}, ${accepted.toLocaleString("en-US")} accepted`
      : formatCount(kinds("overlap"), "overlap"),
    formatCount(kinds("touch"), "touch", "touches"),
    formatCount(kinds("near"), "near pair"),
  ];
  const share = shard ? `Shard ${shard.index}/${shard.count} of ` : "";
  return `${complete ? "" : "Incomplete. "}${share}${formatCount(partCount, "part")}: ${counts.join(", ")}.`;
}

/** Calls a part by its name, or by its id where the name would not tell it from another, even one that is clear. */
function createNamer(clashes: readonly Clash[], parts: readonly Part[]): (name: string, id: string) => string {
  const owners = new Map<string, string | undefined>();
  const claim = (name: string, id: string): unknown =>
    owners.set(name, owners.has(name) && owners.get(name) !== id ? undefined : id);
  for (const { name, id } of parts) claim(name, id);
  // A merge may have no parts to go by.
  for (const { a, idA, b, idB } of clashes) {
    claim(a, idA);
    claim(b, idB);
  }
  return (name, id) => (name !== "" && owners.get(name) === id ? name : id);
}

function groupRepeats(clashes: readonly Clash[]): Clash[][] {
  const groups = new Map<number, Clash[]>();
  for (const clash of clashes) if (!groups.get(clash.group)?.push(clash)) groups.set(clash.group, [clash]);
  return [...groups.values()];
}

function formatColumns(rows: readonly (readonly string[])[]): string {
  const cells = rows.map((row) => row.map(printable));
  const widths = cells[0].map((_, k) => cells.reduce((width, row) => Math.max(width, row[k].length), 0));
  // One very long name must not widen every line.
  const line = (row: string[]): string => row.map((cell, k) => cell.padEnd(Math.min(widths[k], 60))).join("  ");
  return cells.map((row) => `  ${line(row).trimEnd()}\n`).join("");
}

function short(value: number): string {
  return formatNumber(Number(value.toPrecision(3)));
}

function flagsOf(group: readonly Clash[]): ClashFlag[] {
  return (Object.keys(FLAG_MEANINGS) as ClashFlag[]).filter((flag) => group.some(({ flags }) => flags.includes(flag)));
}

function formatGroups(groups: readonly Clash[][], nameOf: (name: string, id: string) => string): string {
  const rows = groups.map((group) => {
    const [{ kind, a, idA, b, idB, distance, interference, depth, translation, status }] = group;
    const size = distance > 0 ? `gap ${short(distance)}` : short(interference);
    const move =
      depth > 0
        ? [
            `${status === "budget" ? "<= " : ""}${formatNumber(depth, status === "budget" ? "up" : undefined)}`,
            formatVector(translation, 100 * depth),
          ]
        : ["", ""];
    return [kind, String(group.length), nameOf(a, idA), nameOf(b, idB), size, ...move, flagsOf(group).join(" ")];
  });
  return formatColumns([["kind", "pairs", "A", "B", "interference", "depth", "move A by", "flags"], ...rows]);
}

/** `notes` go at the end. With `showsAll` every pair has a line; otherwise touches and accepted overlaps have none. */
export function formatClashes(
  result: AssemblyResult,
  parts: readonly Part[],
  showsAll: boolean,
  notes: readonly Row[],
): string {
  const { clashes } = result;
  const urgent = groupRepeats(clashes.filter((clash) => clash.kind === "near" || isNewOverlap(clash)));
  const groups = showsAll ? clashes.map((clash) => [clash]) : urgent.slice(0, MAX_GROUPS);

  const footer = flagsOf(groups.flat()).map((flag): Row => [flag, FLAG_MEANINGS[flag]]);
  if (groups.length < urgent.length) {
    footer.push(["note", `${formatCount(urgent.length - groups.length, "lesser group")} did not fit`]);
  }
  if (groups.length < clashes.length) {
    const repeats = groups.some((group) => group.length > 1) ? "a line shows the worst of its pairs; " : "";
    footer.push(["note", `${repeats}--all lists every pair`]);
  }
  footer.push(...notes);
  const blocks = [
    `${summarise(result)}\n`,
    groups.length > 0 ? formatGroups(groups, createNamer(clashes, parts)) : "",
    formatTable(footer),
  ];
  return blocks.filter((block) => block !== "").join("\n");
}
