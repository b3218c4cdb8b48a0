// A baseline lists the overlaps that are known and accepted, so that a check can single out the new ones.
import { UnclashError } from "@unclash/math";
import { describeValue, refuseArgument, refuseOption } from "@unclash/math/internal";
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

/** Parts of one name are numbered in their file's order, so reordering it swaps their ids, but not their places. */
function placeOf({ a, b, point, tolerance }: Clash): string {
  const step = 10 ** Math.ceil(Math.log10(tolerance));
  const where = point.map((part: number): number => Number((Math.round(part / step) * step).toPrecision(15)));
  return `${[a, b].sort().join(" and ")} at ${where.join(", ")}`;
}

function compareEntries(first: AcceptedClash, second: AcceptedClash): number {
  return compareTexts(keyOf(first), keyOf(second)) || second.interference - first.interference;
}

function isOverlap(clash: Clash): boolean {
  return clash.kind === "overlap";
}

/** Accepts every overlap of a whole, complete check. */
export function createBaseline(result: AssemblyResult): Baseline {
  if (result?.complete !== true || result.shard) {
    refuseArgument("a baseline needs the result of a complete check, and not of a shard");
  }
  const accepted = result.clashes.filter(isOverlap).map(
    (clash: Clash): AcceptedClash => ({
      idA: clash.idA,
      idB: clash.idB,
      // Few digits keep the file's history quiet.
      interference: Number(clash.interference.toPrecision(3)),
      place: placeOf(clash),
    }),
  );
  return { format: "unclash-baseline", version: 1, accepted: accepted.sort(compareEntries) };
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

/** Pairs clashes with entries of the same key, each entry once. Takes both out of their sets. */
function match(
  clashes: Set<Clash>,
  entries: Set<AcceptedClash>,
  keyOfClash: (clash: Clash) => string,
  keyOfEntry: (entry: AcceptedClash) => string | undefined,
): void {
  if (entries.size === 0) return;
  const waiting = new Map<string | undefined, AcceptedClash[]>();
  for (const entry of entries) {
    const key = keyOfEntry(entry);
    if (!waiting.get(key)?.push(entry)) waiting.set(key, [entry]);
  }
  for (const clash of clashes) {
    const entry = waiting.get(keyOfClash(clash))?.shift();
    if (!entry) continue;
    clashes.delete(clash);
    entries.delete(entry);
    clash.flags.push(clash.interference > WORSE_FACTOR * entry.interference + clash.tolerance ? "worse" : "accepted");
  }
}

/** A ranked copy of a result, judged by this baseline in place of any earlier one. */
export function applyBaseline(result: AssemblyResult, baseline: Baseline | undefined): AssemblyResult {
  if (!Array.isArray(result?.clashes)) refuseOption("the result", "that of checkAssembly", result);
  if (baseline !== undefined) checkBaseline(baseline);
  const isOwn = (flag: ClashFlag): boolean => flag !== "accepted" && flag !== "worse";
  const clashes = result.clashes.map((clash: Clash): Clash => ({ ...clash, flags: clash.flags.filter(isOwn) }));
  const overlaps = new Set(clashes.filter(isOverlap).sort(compareEntries));
  const entries = new Set([...(baseline?.accepted ?? [])].sort(compareEntries));
  match(overlaps, entries, placeOf, (entry: AcceptedClash): string | undefined => entry.place);
  match(overlaps, entries, keyOf, keyOf);
  const stale = result.complete && !result.shard ? structuredClone([...entries]) : [];
  return { ...result, clashes: rank(clashes), stale };
}
