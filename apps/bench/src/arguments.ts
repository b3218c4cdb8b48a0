import { parseArgs } from "node:util";
import { describeValue, refuseArgument } from "@unclash/math/internal";
import type { Benchmark, Context } from "./benchmark.js";

export interface Request {
  readonly benchmark: Benchmark;
  readonly json: boolean;
  readonly quick: boolean;
  readonly write: boolean;
  readonly folder: string | undefined;
  readonly cases: Pick<Context, "seed" | "case">;
}

const OPTIONS = {
  json: { type: "boolean" },
  quick: { type: "boolean" },
  write: { type: "boolean" },
  meshes: { type: "string" },
  seed: { type: "string" },
  case: { type: "string" },
  help: { type: "boolean", short: "h" },
} as const;

function parseCases(benchmark: Benchmark, seed?: string | boolean, name?: string | boolean): Request["cases"] {
  if (!benchmark.takesCases && (seed ?? name) !== undefined)
    refuseArgument(`${benchmark.name} takes no --seed or --case`);
  if (seed !== undefined && !/^\d{1,15}$/.test(String(seed)))
    refuseArgument("--seed needs a whole number of up to 15 digits");
  if (typeof name === "boolean") refuseArgument("--case needs a name");
  return { seed: seed === undefined ? undefined : Number(seed), case: name };
}

export function parseRequest(args: readonly string[], benchmarks: readonly Benchmark[]): Request | "help" {
  const { values, positionals } = parseArgs({ args: [...args], options: OPTIONS, strict: false });
  if (args.length === 0 || values.help) return "help";
  for (const [name, value] of Object.entries(values)) {
    if (!Object.hasOwn(OPTIONS, name)) refuseArgument(`there is no option ${describeValue(name)}; --help lists them`);
    if (OPTIONS[name as keyof typeof OPTIONS].type === "boolean" && value !== true)
      refuseArgument(`--${name} takes no value`);
  }
  const folder = values.meshes;
  if (typeof folder === "boolean" || folder === "" || folder?.startsWith("--"))
    refuseArgument("--meshes needs a folder");

  const names = benchmarks.map(({ name }) => name).join(", ");
  if (positionals.length !== 1) refuseArgument(`name one benchmark: ${names}`);
  const benchmark = benchmarks.find(({ name }) => name === positionals[0]);
  if (!benchmark) refuseArgument(`there is no benchmark ${describeValue(positionals[0])}; choose from ${names}`);

  if (folder && !benchmark.takesMeshes)
    refuseArgument(`${benchmark.name} makes its own shapes, so it takes no --meshes`);
  const cases = parseCases(benchmark, values.seed, values.case);
  if (values.write && (values.quick || folder || cases.case)) {
    refuseArgument(
      "--write publishes full runs on the generated meshes, so it cannot go with --quick, --meshes or --case",
    );
  }
  return { benchmark, json: !!values.json, quick: !!values.quick, write: !!values.write, folder, cases };
}

export function helpText(benchmarks: readonly Benchmark[]): string {
  const takers = benchmarks.filter(({ takesMeshes }) => takesMeshes).map(({ name }) => name);
  return `Usage: npm run bench -- NAME [--json] [--quick] [--meshes FOLDER] [--seed N] [--case NAME] [--write]

Benchmarks:
${benchmarks.map(({ name, summary }) => `  ${name.padEnd(15)}  ${summary}`).join("\n")}

Options:
  --json           Print every measurement as JSON (with npm, add --silent before the --)
  --quick          Tiny sizes, to see that it works; only physical conditions are judged
  --meshes FOLDER  Use the STL, OBJ, PLY and OFF files in FOLDER (${takers.join(", ")})
  --seed N         Draw other cases (soak)
  --case NAME      Run one case, as in distance:17, or one kind, as in distance (soak)
  --write          Put the results into docs/performance.md and docs/plots/

Exit status: 0; 1 when a target is missed; 2 for bad input or usage; 3 on an internal failure.
`;
}
