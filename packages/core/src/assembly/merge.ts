import { UnclashError } from "@unclash/math";
import { refuseOption } from "@unclash/math/internal";
import { applyBaseline } from "./baseline.js";
import { isShard } from "./options.js";
import { KINDS } from "./ranking.js";
import type { AssemblyResult, Clash, SkippedPart } from "./types.js";

type ShardResult = Required<AssemblyResult>;

const MAX_LISTED = 10;

function refuse(cause: string): never {
  throw new UnclashError("invalid-file", cause);
}

function areTexts(values: unknown): boolean {
  return Array.isArray(values) && values.every((value: unknown): boolean => typeof value === "string");
}

function isClash(clash: Clash): boolean {
  const isVector = (vector: unknown): boolean => Array.isArray(vector) && vector.length === 3;
  if (!(KINDS.includes(clash?.kind) && isVector(clash.translation) && isVector(clash.point))) return false;
  const { distance, interference, depth, lower, tolerance, designA, designB, translation, point } = clash;
  return (
    areTexts([clash.a, clash.b, clash.idA, clash.idB, clash.status, clash.error ?? ""]) &&
    areTexts(clash.flags) &&
    [distance, interference, depth, lower, tolerance, designA, designB, ...translation, ...point].every(Number.isFinite)
  );
}

function checkShardResult(result: AssemblyResult, at: number): ShardResult {
  const which = `result ${at + 1}`;
  if (typeof result?.version !== "number" || !Array.isArray(result.clashes)) refuse(`${which} is not a check's result`);
  if (result.version !== 1) {
    const cause = `${which} has version ${result.version}, but this release reads version 1`;
    throw new UnclashError("unsupported-format", cause);
  }
  const { shard, complete, clashes, partCount, skipped, unmatched } = result;
  if (!isShard(shard)) refuse(`${which} is of a whole check, not of a shard`);
  const isSkipped = (part: SkippedPart): boolean => areTexts([part?.id, part?.name, part?.reason]);
  const hasLists = clashes.every(isClash) && Array.isArray(skipped) && skipped.every(isSkipped) && areTexts(unmatched);
  if (!(hasLists && typeof complete === "boolean" && Number.isInteger(partCount))) refuse(`${which} is damaged`);
  return result as ShardResult;
}

function checkWholeSet(shards: readonly ShardResult[]): void {
  const { count, fingerprint } = shards[0].shard;
  const places = new Map<number, number>();
  for (const [at, { shard }] of shards.entries()) {
    if (shard.count !== count)
      refuse(`result ${at + 1} is one of ${shard.count} shards, but result 1 is one of ${count}`);
    if (shard.fingerprint !== fingerprint) {
      refuse(`result ${at + 1} is from another check than result 1: their parts or options differ`);
    }
    const earlier = places.get(shard.index);
    if (earlier !== undefined)
      refuse(`result ${earlier + 1} and result ${at + 1} are both shard ${shard.index}/${count}`);
    places.set(shard.index, at);
  }
  const missing: number[] = [];
  for (let index = 1; index <= count && missing.length < MAX_LISTED; index++)
    if (!places.has(index)) missing.push(index);
  if (missing.length === 0) return;
  const more = count - places.size - missing.length;
  const list = `${missing.join(", ")}${more > 0 ? ` and ${more} more` : ""}`;
  refuse(missing.length === 1 ? `shard ${list} of ${count} is missing` : `shards ${list} of ${count} are missing`);
}

/**
 * Joins the results of all the shards of one check, in any order, into the result that the whole check gives. A shard
 * that is missing, doubled or from another check is refused. No baseline is carried over: use `applyBaseline`.
 */
export function mergeAssemblyResults(results: readonly AssemblyResult[]): AssemblyResult {
  if (!Array.isArray(results) || results.length === 0) refuseOption("the results", "a list of one or more", results);
  const shards = Array.from(results, checkShardResult);
  checkWholeSet(shards);
  const { partCount, skipped, unmatched } = shards[0];
  const complete = shards.every((shard: ShardResult): boolean => shard.complete);
  const clashes = shards.flatMap((shard: ShardResult): Clash[] => shard.clashes);
  const merged: AssemblyResult = { version: 1, complete, clashes, partCount, skipped, stale: [], unmatched };
  return applyBaseline(merged, undefined);
}
