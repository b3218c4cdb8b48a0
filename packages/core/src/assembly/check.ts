import type { Vec3 } from "@unclash/math";
import { applyBaseline } from "./baseline.js";
import { dispatch } from "./dispatch.js";
import { Fingerprint } from "./fingerprint.js";
import { type Instance, placeParts, sortParts } from "./instances.js";
import type { Finding } from "./measure-pair.js";
import { type AssemblyOptions, checkAssemblyOptions, type PairSettings } from "./options.js";
import { type Job, type Pair, planJobs } from "./plan.js";
import type { Findings } from "./runner.js";
import { selectParts } from "./selection.js";
import type { AssemblyPart, AssemblyResult, Clash } from "./types.js";

/**
 * Finds every pair of parts that overlap, touch or are near. The result is the same for any order of the parts and
 * any number of workers. The parts must not change until the promise settles.
 */
export async function checkAssembly(
  parts: readonly AssemblyPart[],
  options: AssemblyOptions = {},
): Promise<AssemblyResult> {
  const settings = checkAssemblyOptions(options);
  const { tolerance, shard, signal, onProgress } = options;
  const selection = selectParts(sortParts(parts), options);
  const { instances, meshes, skipped } = await placeParts(selection.parts);
  // A shard's fingerprint needs the whole plan.
  const planSignal = shard ? undefined : signal;
  const allJobs = await planJobs(instances, selection.keeps, tolerance, settings.clearance, planSignal);
  const jobs = shard ? allJobs.filter((_: Job, at: number): boolean => at % shard.count === shard.index - 1) : allJobs;

  const clashes: Clash[] = [];
  const total = jobs.reduce((sum: number, job: Job): number => sum + job.pairs.length, 0);
  let done = 0;
  let overlapCount = 0;
  let isCutShort = planSignal?.aborted === true;
  const onSolved = (job: Job, findings: Findings): void => {
    for (const [at, finding] of findings.entries()) {
      if (finding) clashes.push(clashOf(job.pairs[at], job.tolerance, finding));
      if (finding?.kind === "overlap") overlapCount++;
      if (finding?.error !== undefined) isCutShort = true;
    }
    // An abort may have shortened the search, even of the very last pair.
    if (signal?.aborted) isCutShort = true;
    done += findings.length;
    onProgress?.({ done, total, overlapCount });
  };
  onProgress?.({ done, total, overlapCount });
  await dispatch({ jobs, meshes, settings, onSolved }, options);

  const result: AssemblyResult = {
    version: 1,
    complete: done === total && !isCutShort && skipped.length === 0,
    clashes,
    partCount: instances.length,
    skipped,
    stale: [],
    unmatched: selection.unmatched,
  };
  if (shard) {
    const fingerprint = fingerprintOf(instances, allJobs, settings).addText(
      JSON.stringify([skipped, result.unmatched]),
    );
    result.shard = { index: shard.index, count: shard.count, fingerprint: fingerprint.toString() };
  }
  return applyBaseline(result, options.baseline);
}

function clashOf({ first, second, isWidened }: Pair, tolerance: number, finding: Finding): Clash {
  const isSwapped = second.part.id < first.part.id;
  const [a, b] = isSwapped ? [second, first] : [first, second];
  const { kind, distance, interference, status, depth, lower, translation, point, flags, error } = finding;
  return {
    a: a.part.name,
    b: b.part.name,
    idA: a.part.id,
    idB: b.part.id,
    kind,
    distance,
    interference,
    status,
    depth,
    lower,
    // Adding 0 turns -0, which JSON does not keep, into 0.
    translation: translation.map((part: number): number => (isSwapped ? -part : part) + 0) as Vec3,
    point: point.map((part: number): number => part + 0) as Vec3,
    tolerance,
    flags: isWidened ? [...flags, "widened"] : flags,
    designA: a.entry.design,
    designB: b.entry.design,
    group: 0,
    ...(error === undefined ? {} : { error }),
  };
}

/** Covers all that decides the answers, and how the pairs are shared out. */
function fingerprintOf(instances: readonly Instance[], jobs: readonly Job[], settings: PairSettings): Fingerprint {
  const fingerprint = new Fingerprint().addText(JSON.stringify(settings));
  for (const { part, entry } of instances) {
    fingerprint.addText(part.id).addText(part.name).addText(entry.fingerprint).addArray(Float64Array.from(part.matrix));
  }
  for (const { tolerance, pairs } of jobs) {
    fingerprint.addText(String(tolerance));
    for (const { first, second } of pairs) fingerprint.addText(first.part.id).addText(second.part.id);
  }
  return fingerprint;
}
