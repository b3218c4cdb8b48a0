import { UnclashError } from "@unclash/core";
import manifest from "../../../package.json" with { type: "json" };
import { checkFileCount, parseArguments } from "./arguments.js";
import { type Command, EXIT, type Host, UsageError } from "./command.js";
import { approximateCommand } from "./commands/approximate.js";
import { checkCommand } from "./commands/check.js";
import { demoCommand } from "./commands/demo.js";
import { depthCommand } from "./commands/depth.js";
import { distanceCommand } from "./commands/distance.js";
import { infoCommand } from "./commands/info.js";
import { mergeCommand } from "./commands/merge.js";
import { planCommand } from "./commands/plan.js";
import { formatTable, printable } from "./format.js";
import { commandHelp, generalHelp } from "./help.js";
import { OutputError } from "./output-file.js";

const COMMANDS: readonly Command[] = [
  checkCommand,
  mergeCommand,
  depthCommand,
  distanceCommand,
  infoCommand,
  planCommand,
  approximateCommand,
  demoCommand,
];

export interface Outcome {
  readonly status: number;
  readonly stdout: string;
  readonly stderr: string;
}

/** Runs one command line, without the program's name. Never throws. */
export async function run(args: readonly string[], host: Host = {}): Promise<Outcome> {
  const [name, ...rest] = args;
  if (name === undefined) return { status: EXIT.badInput, stdout: "", stderr: generalHelp(COMMANDS) };
  if (name === "--version" || name === "-v") return print(`${manifest.version}\n`);
  if (name === "help" || isHelpFlag(name)) {
    const topic = findCommand(rest[0]);
    return print(topic ? commandHelp(topic) : generalHelp(COMMANDS));
  }

  const command = findCommand(name);
  try {
    if (command) return await runCommand(command, rest, host);
    throw new UsageError(`"${name}" is not a command; the commands are ${COMMANDS.map((c) => c.name).join(", ")}`);
  } catch (error) {
    return describeFailure(error, command);
  }
}

async function runCommand(command: Command, args: readonly string[], host: Host): Promise<Outcome> {
  const beforeFilesOnly = args.includes("--") ? args.slice(0, args.indexOf("--")) : args;
  if (beforeFilesOnly.some(isHelpFlag)) return print(commandHelp(command));
  const { files, flags } = parseArguments(command, args);
  checkFileCount(command, files);
  const { json, summary, rows, text, warnings = [], status = EXIT.done } = await command.run(files, flags, host);
  const stdout = flags.has("json")
    ? `${printable(JSON.stringify(json))}\n`
    : (text ?? `${printable(summary)}\n\n${formatTable(rows)}`);
  return { status, stdout, stderr: warnings.map((warning) => `unclash: ${printable(warning)}\n`).join("") };
}

function describeFailure(error: unknown, command: Command | undefined): Outcome {
  const fail = (status: number, ...lines: string[]): Outcome => ({
    status,
    stdout: "",
    stderr: `unclash: ${lines.map(printable).join("\n")}\n`,
  });
  if (error instanceof UsageError) {
    return fail(EXIT.badInput, error.message, `See "unclash ${command ? `${command.name} ` : ""}--help".`);
  }
  if (error instanceof OutputError) return fail(EXIT.badInput, error.message);
  if (error instanceof UnclashError) {
    const isOurs = error.code === "gpu-failure" || error.code === "out-of-memory";
    return fail(isOurs ? EXIT.incomplete : EXIT.badInput, error.message);
  }
  const trace = (error instanceof Error && error.stack) || String(error);
  return fail(
    EXIT.incomplete,
    "internal failure; please report it, with the files and this trace",
    ...trace.split("\n"),
  );
}

function findCommand(name: string | undefined): Command | undefined {
  return COMMANDS.find((command) => command.name === name);
}

function isHelpFlag(arg: string): boolean {
  return arg === "--help" || arg === "-h";
}

function print(stdout: string): Outcome {
  return { status: EXIT.done, stdout, stderr: "" };
}
