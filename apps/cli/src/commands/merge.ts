import { type AssemblyResult, applyBaseline, mergeAssemblyResults, UnclashError } from "@unclash/core";
import { loadAssembly, readJson } from "../check/inputs.js";
import { deliver, HTML, OUTPUT_FLAGS, prepareOutputs } from "../check/outputs.js";
import { type Command, type Flag, type Flags, type Report, UsageError, valuesOf } from "../command.js";

const MODEL: Flag = {
  name: "model",
  value: "FILE",
  help: "A file that was checked, which --html needs (may be repeated)",
  repeats: true,
};

export const mergeCommand: Command = {
  name: "merge",
  summary: "Join the results of a check that ran in shards",
  description:
    'Joins the JSON results of "unclash check --shard=I/N" into what the whole check would have given.\n' +
    "A shard that is missing, doubled or from another check is refused.",
  files: ["RESULT..."],
  flags: [...OUTPUT_FLAGS, MODEL],
  example: "unclash merge shard-*.json --baseline=accepted.json",

  async run(files: readonly string[], flags: Flags): Promise<Report> {
    const models = valuesOf(flags, MODEL);
    if (flags.has(HTML.name) !== models.length > 0) {
      throw new UsageError("--html and --model go together: the page shows the parts of the files that were checked");
    }
    const baseline = await prepareOutputs(flags, [...files, ...models]);
    const shards: AssemblyResult[] = [];
    for (const file of files) shards.push(await readJson(file));
    const result = applyBaseline(mergeFiles(shards, files), baseline);

    const { parts } = await loadAssembly(models);
    const known = new Set(parts.map((part) => part.id));
    const lost = result.clashes.flatMap(({ idA, idB }) => [idA, idB]).find((id) => !known.has(id));
    if (models.length > 0 && lost !== undefined) throw new UsageError(`no --model file has the part "${lost}"`);
    const unfinished = files.filter((_, at) => !shards[at].complete);
    return deliver(result, parts, flags, unfinished.length > 0 ? [["incomplete", unfinished.join(", ")]] : []);
  },
};

/** The library speaks of "result 2", where the user knows a file's name. */
function mergeFiles(shards: readonly AssemblyResult[], files: readonly string[]): AssemblyResult {
  try {
    return mergeAssemblyResults(shards);
  } catch (error) {
    if (!(error instanceof UnclashError)) throw error;
    const message = error.message.replace(/\bresult (\d+)/g, (_, number) => files[number - 1]);
    throw new UnclashError(error.code, message);
  }
}
