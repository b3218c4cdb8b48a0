import type { AssemblyResult, Clash } from "@unclash/core";
import type { Row } from "../command.js";
import { formatCount, formatNumber } from "../format.js";

const MAX_LISTED = 10;

function list<Item>(label: string, items: readonly Item[], describe: (item: Item) => string): Row[] {
  const rows = items.slice(0, MAX_LISTED).map((item): Row => [label, describe(item)]);
  const more = items.length - rows.length;
  return more > 0 ? [...rows, [label, `and ${more.toLocaleString("en-US")} more, which --json lists`]] : rows;
}

/** What a reader must know besides the clashes, whatever the form of the output. */
export function notesOn({ clashes, skipped, stale, unmatched, partCount }: AssemblyResult): Row[] {
  const failed = clashes.filter((clash) => clash.error !== undefined);
  const widened = clashes.filter((clash) => clash.flags.includes("widened"));
  const widest = widened.reduce((most: number, { tolerance }: Clash) => Math.max(most, tolerance), 0);
  const notes = [
    ...list("skipped", skipped, ({ id, reason }) => `${id}: ${reason}`),
    ...list("failed", failed, ({ idA, idB, error }) => `${idA} and ${idB}: ${error}`),
    ...list("stale", stale, ({ idA, idB }) => `${idA} and ${idB} are in the baseline, but no overlap was found`),
    ...list("unused", unmatched, (pattern) => `no part matches "${pattern}"`),
  ];
  if (skipped.length > 0) notes.push(["advice", "mend the skipped parts, or leave them out with --ignore"]);
  if (widened.length > 0) {
    const pairs = formatCount(widened.length, "pair");
    notes.push(["note", `the files' rounding widened the tolerance for ${pairs}, to at most ${formatNumber(widest)}`]);
  }
  if (partCount < 2) notes.push(["note", "with fewer than two parts, there is no pair to check"]);
  if (partCount === 1) {
    notes.push([
      "advice",
      "bodies within one part are not compared; export an assembly as glTF, or a file for each part",
    ]);
  }
  return notes;
}
