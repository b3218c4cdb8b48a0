// The options that `check` and `merge` share: the baseline, and where the result goes.
import { realpath } from "node:fs/promises";
import { basename, dirname, join, resolve } from "node:path";
import { type AssemblyResult, applyBaseline, type Baseline, createBaseline, UnclashError } from "@unclash/core";
import type { Part } from "@unclash/io";
import { EXIT, type Flag, type Flags, type Report, type Row, UsageError } from "../command.js";
import { JSON_FLAG } from "../flags.js";
import { formatCount } from "../format.js";
import { checkOutputPath, OutputError, writeOutputFile } from "../output-file.js";
import { formatCsv } from "./csv.js";
import { readJson } from "./inputs.js";
import { notesOn } from "./notes.js";
import { formatClashes, isNewOverlap, summarise } from "./table.js";

const BASELINE: Flag = {
  name: "baseline",
  value: "FILE",
  help: "Fail only on overlaps that this file does not accept",
};
export const WRITE_BASELINE: Flag = {
  name: "write-baseline",
  value: "FILE",
  help: "Accept every overlap found, and write them to this file",
};
const ALL: Flag = { name: "all", help: "List every pair, also repeats, touches and accepted overlaps" };
const CSV: Flag = { name: "csv", help: "Print every pair as CSV" };
export const HTML: Flag = { name: "html", value: "FILE", help: "Also write a page that shows each clash in 3D" };
const OUTPUT: Flag = { name: "output", value: "FILE", help: "Also write the result as JSON to this file" };

export const OUTPUT_FLAGS: readonly Flag[] = [BASELINE, WRITE_BASELINE, ALL, JSON_FLAG, CSV, HTML, OUTPUT];

const NOTHING_FOUND: AssemblyResult = {
  version: 1,
  complete: false,
  clashes: [],
  partCount: 0,
  skipped: [],
  stale: [],
  unmatched: [],
};

/** In `--html *.stl`, the option's value was forgotten, and the first model stands in its place. */
const MODEL_ENDING = /\.(stl|obj|ply|off|glb|gltf|bin|step|stp)$/i;

/** One spelling of a path, with its links followed. The file need not exist. */
async function canonical(path: string): Promise<string> {
  const inRealFolder = async (): Promise<string> => join(await realpath(dirname(path)), basename(path));
  return realpath(path)
    .catch(inRealFolder)
    .catch(() => resolve(path));
}

/** Refuses now what would otherwise fail after all the work, or overwrite an input. Returns the baseline, if any. */
export async function prepareOutputs(flags: Flags, inputs: readonly string[]): Promise<Baseline | undefined> {
  if (flags.has(JSON_FLAG.name) && flags.has(CSV.name)) throw new UsageError("give --json or --csv, not both");
  const baselinePath = flags.get(BASELINE.name);
  const taken = new Set(await Promise.all(inputs.map(canonical)));
  for (const flag of [WRITE_BASELINE, OUTPUT, HTML]) {
    const path = flags.get(flag.name);
    if (path !== undefined) {
      const target = await canonical(path);
      if (taken.has(target)) throw new UsageError(`--${flag.name} would overwrite ${path}, which is in use`);
      if (MODEL_ENDING.test(path)) throw new UsageError(`--${flag.name} writes a file, but ${path} is a model's name`);
      taken.add(target);
      await checkOutputPath(path);
    }
    // Only a new baseline may replace the old one.
    if (baselinePath !== undefined) taken.add(await canonical(baselinePath));
  }
  if (baselinePath === undefined) return undefined;
  const baseline = await readJson<Baseline>(baselinePath);
  try {
    applyBaseline(NOTHING_FOUND, baseline);
  } catch (error) {
    throw error instanceof UnclashError ? new UnclashError(error.code, `${baselinePath}: ${error.message}`) : error;
  }
  return baseline;
}

const MAX_TITLE_FILES = 3;

/** Names the files, which are at the top of the parts' paths. */
function titleOf(parts: readonly Part[]): string {
  const files = [...new Set(parts.map(({ path }) => path[0]))].sort();
  const more = files.length - MAX_TITLE_FILES;
  return files.slice(0, MAX_TITLE_FILES).join(", ") + (more > 0 ? ` and ${more.toLocaleString("en-US")} more` : "");
}

/** Writes the files that were asked for, and words the report. A file that fails does not take the result with it. */
export async function deliver(
  found: AssemblyResult,
  parts: readonly Part[],
  flags: Flags,
  ownNotes: readonly Row[] = [],
): Promise<Report> {
  const notes = [...ownNotes];
  const failures: string[] = [];
  const write = async (flag: Flag, content: () => string | Promise<string>, what: string): Promise<void> => {
    const path = flags.get(flag.name);
    if (path === undefined) return;
    try {
      await writeOutputFile(path, await content());
      notes.push(["wrote", `${what} to ${path}`]);
    } catch (error) {
      if (!(error instanceof OutputError || error instanceof UnclashError)) throw error;
      failures.push(error.message);
    }
  };

  let result = found;
  if (flags.has(WRITE_BASELINE.name) && found.complete) {
    const baseline = createBaseline(found);
    const count = formatCount(baseline.accepted.length, "accepted overlap");
    await write(WRITE_BASELINE, () => `${JSON.stringify(baseline, null, 2)}\n`, count);
    if (failures.length === 0) result = applyBaseline(found, baseline);
  } else if (flags.has(WRITE_BASELINE.name)) {
    notes.push(["note", "the baseline was not written, since the check is incomplete"]);
  }
  await write(OUTPUT, () => `${JSON.stringify(result)}\n`, "the result");
  const page = async (): Promise<string> =>
    (await import("@unclash/viewer")).renderReport(result, parts, { title: titleOf(parts) });
  await write(HTML, page, "the report");

  const summary = summarise(result);
  const rows = [...notesOn(result), ...notes];
  const verdict = result.clashes.some(isNewOverlap) ? EXIT.overlap : EXIT.done;
  const status = failures.length > 0 ? EXIT.badInput : result.complete ? verdict : EXIT.incomplete;
  const report = { json: result, summary, rows, status, warnings: failures };
  if (!flags.has(JSON_FLAG.name) && !flags.has(CSV.name)) {
    return { ...report, text: formatClashes(result, parts, flags.has(ALL.name), rows) };
  }
  // Standard output is for a program, so the notes go where a person sees them.
  const aside = [...(result.complete ? [] : [summary]), ...rows.map(([label, text]) => `${label}: ${text}`)];
  const text = flags.has(CSV.name) ? formatCsv(result.clashes) : undefined;
  return { ...report, text, warnings: [...aside, ...failures] };
}
