import { spawnSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { constants } from "node:os";
import { delimiter, join } from "node:path";
import { ROOT } from "./workspace.js";

export type Environment = Record<string, string>;

/** A program and its arguments. No shell reads them, so they need no quoting on any system. */
export type Command = readonly [program: string, ...args: string[]];

export interface RunOptions {
  /** The root, by default. */
  readonly cwd?: string;
  /** Added to this process's environment. */
  readonly env?: Environment;
  /** In milliseconds. */
  readonly timeout?: number;
}

/** A failure whose message says all there is to say. */
export class StepError extends Error {}

/** The command for a tool among this package's development dependencies. */
export function tool(packageName: string, binary: string, ...args: string[]): Command {
  const folder = join(ROOT, "tooling/dev/node_modules", packageName);
  const { bin } = JSON.parse(readFileSync(join(folder, "package.json"), "utf8"));
  return [process.execPath, join(folder, typeof bin === "string" ? bin : bin[binary]), ...args];
}

/** The command for a TypeScript file, given from the root. */
export function script(path: string, ...args: string[]): Command {
  return tool("tsx", "tsx", join(ROOT, path), ...args);
}

export function findProgram(names: readonly string[]): string | undefined {
  const folders = (process.env.PATH ?? "").split(delimiter);
  const suffix = process.platform === "win32" ? ".exe" : "";
  return names.flatMap((name) => folders.map((folder) => join(folder, name + suffix))).find(existsSync);
}

/** Runs a set-up step silently and returns its standard output. If it fails, the error holds all that it printed. */
export function runQuietly([program, ...args]: Command, options: RunOptions = {}): string {
  const result = spawnSync(program, args, { ...spawnOptions(options), encoding: "utf8", maxBuffer: 2 ** 28 });
  if (result.status === 0) return result.stdout;
  const output = [result.stdout, result.stderr, result.error?.message].filter(Boolean).join("\n").trim();
  throw new StepError(`${output}\nFailed (${result.signal ?? result.status}): ${[program, ...args].join(" ")}`);
}

/** Runs a command on the user's terminal and returns its exit status. */
export function runVisibly([program, ...args]: Command, options: RunOptions = {}): number {
  const result = spawnSync(program, args, { ...spawnOptions(options), stdio: "inherit" });
  if (result.error) throw new StepError(`Cannot run ${program}: ${result.error.message}`);
  return result.signal ? 128 + constants.signals[result.signal] : (result.status ?? 1);
}

function spawnOptions({ cwd = ROOT, env, timeout }: RunOptions): RunOptions {
  // Windows spells it "Path", and a second spelling would be ignored.
  const pathName = Object.keys(process.env).find((name) => name.toUpperCase() === "PATH") ?? "PATH";
  const path = [join(ROOT, "node_modules/.bin"), process.env[pathName]].join(delimiter);
  return { cwd, timeout, env: { ...(process.env as Environment), [pathName]: path, ...env } };
}
