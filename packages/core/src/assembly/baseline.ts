// A baseline lists the overlaps that are known and accepted, so that a check can single out the new ones.
import { describeValue, UnclashError } from "@unclash/math";
import { compareTexts } from "./instances.js";
import { rank } from "./ranking.js";
import type { AcceptedClash, AssemblyResult, Clash, ClashFlag } from "./types.js";

/** Plain JSON, to keep in version control. The order of its entries, and of the two ids in one, does not matter. */
export interface Baseline {
  format: "unclash-baseline";
  version: 1;
  accepted: AcceptedClash[];
}

/** An overlap that has not changed may be measured 1.25 times thicker than before, so growth counts from here. */
const WORSE_FACTOR = 1.5;

function keyOf({ idA, idB }: AcceptedClash): string {
  return JSON.stringify([idA, idB].sort());
}

function sortEntries(entries: readonly AcceptedClash[]): AcceptedClash[] {
  return entries
    .map(({ idA, idB, interference }: AcceptedClash): AcceptedClash => ({ idA, idB, interference }))
    .sort((x: AcceptedClash, y: AcceptedClash): number => compareTexts(x.idA, y.idA) || compareTexts(x.idB, y.idB));
}

/** Accepts every overlap of a whole, complete check. */
export function createBaseline(result: AssemblyResult): Baseline {
  if (result?.complete !== true || result.shard) {
    throw new UnclashError("invalid-argument", "a baseline needs the result of a complete check, and not of a shard");
  }
  const accepted = sortEntries(result.clashes.filter((clash: Clash): boolean => clash.kind === "overlap"));
  // Few digits keep the file's history quiet.
  for (const entry of accepted) entry.interference = Number(entry.interference.toPrecision(3));
  return { format: "unclash-baseline", version: 1, accepted };
}

export function checkBaseline(baseline: Baseline): void {
  if (baseline?.format !== "unclash-baseline") {
    throw new UnclashError("invalid-file", 'the baseline is not one: its "format" is not "unclash-baseline"');
  }
  if (baseline.version !== 1) {
    const cause = `the baseline has version ${describeValue(baseline.version)}, but this release reads version 1`;
    throw new UnclashError("unsupported-format", cause);
  }
  if (!Array.isArray(baseline.accepted)) throw new UnclashError("invalid-file", 'the baseline has no "accepted" list');
  for (const [at, entry] of baseline.accepted.entries()) {
    const hasIds = typeof entry?.idA === "string" && typeof entry.idB === "string";
    if (hasIds && Number.isFinite(entry.interference) && entry.interference >= 0) continue;
    throw new UnclashError("invalid-file", `entry ${at + 1} of the baseline is not { idA, idB, interference }`);
  }
}

/** Judges the clashes by the baseline, in place of any earlier one, and then ranks them. Changes `result`. */
export function conclude(result: AssemblyResult, baseline: Baseline | undefined): AssemblyResult {
  const unseen = new Map<string, AcceptedClash>();
  for (const entry of baseline?.accepted ?? []) {
    const twin = unseen.get(keyOf(entry));
    if (!twin || twin.interference < entry.interference) unseen.set(keyOf(entry), entry);
  }
  for (const clash of result.clashes) {
    clash.flags = clash.flags.filter((flag: ClashFlag): boolean => flag !== "accepted" && flag !== "worse");
    const entry = clash.kind === "overlap" && unseen.size > 0 ? unseen.get(keyOf(clash)) : undefined;
    if (!entry) continue;
    unseen.delete(keyOf(clash));
    clash.flags.push(clash.interference > WORSE_FACTOR * entry.interference + clash.tolerance ? "worse" : "accepted");
  }
  rank(result.clashes);
  result.stale = result.complete && !result.shard ? sortEntries([...unseen.values()]) : [];
  return result;
}
