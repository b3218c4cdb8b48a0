import { execFileSync } from "node:child_process";
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { codeBlocks } from "../src/docs/markdown.js";
import type { Command, Environment } from "../src/run.js";
import { entriesOf, ROOT, readManifest } from "../src/workspace.js";

/** What the entries of `unclash` are called as packages of their own. */
export const TOP_PACKAGES: string[] = entriesOf(readManifest()).map(scopedName);

function scopedName(entry: string): string {
  return entry === "unclash" ? "@unclash/core" : `@${entry}`;
}

/** The folder of the project that installed only this package. */
export function projectName(packageName: string): string {
  return packageName.replace("@unclash/", "");
}

export function writeProject(folder: string, dependencies: Record<string, string> = {}): void {
  mkdirSync(folder, { recursive: true });
  writeFileSync(join(folder, "package.json"), JSON.stringify({ private: true, type: "module", dependencies }));
}

/** Copies the user's files into a project, and points their imports at the scoped packages if it has those. */
export function copyUserFiles(project: string, isScoped: boolean): void {
  const source = join(import.meta.dirname, "user");
  for (const file of readdirSync(source)) {
    const text = readFileSync(join(source, file), "utf8");
    writeFileSync(join(project, file), isScoped ? text.replace(/(?<=from ")unclash[^"]*/g, scopedName) : text);
  }
}

export function readmeExample(packageFolder: string): string {
  const readme = join(packageFolder, "README.md");
  const example = codeBlocks(readFileSync(readme, "utf8")).find(({ language }) => language === "js");
  if (!example) throw new Error(`${readme} has no js block.`);
  return example.text;
}

/** The packages that a program imports. */
export function importsOf(program: string): string[] {
  return [...program.matchAll(/from "((?:@[^/"]+\/)?[^/"]+)/g)].map((match) => match[1]);
}

/** Runs a command with none of the workspace's tools or of the test runner's settings in its environment. */
export function asUser([program, ...args]: Command, cwd: string, extra: Environment = {}): string {
  const ours =
    /^(npm_(package_|lifecycle_|config_local_prefix|command)|INIT_CWD$|NODE_(PATH|ENV)$|VITEST|FORCE_COLOR$)/;
  const env = Object.fromEntries(Object.entries(process.env).filter(([name]) => !ours.test(name)));
  const folders = (env.PATH ?? "").split(delimiter).filter((folder) => !folder.startsWith(join(ROOT, "node_modules")));
  try {
    const options = { cwd, env: { ...env, PATH: folders.join(delimiter), ...extra }, timeout: 850_000 };
    return execFileSync(program, args, { ...options, encoding: "utf8", stdio: ["ignore", "pipe", "pipe"] });
  } catch (error) {
    throw new Error(`${error.message}\n${error.stdout}`);
  }
}

export function node(cwd: string, ...args: string[]): string {
  return asUser([process.execPath, ...args], cwd);
}

const ANSWERS = {
  intersects: [true, false],
  distance: 2,
  depth: 0.25,
  timeOfImpact: 0.5,
  restsAt: 1,
  sharesErrors: true,
};

/** What the user's programs print, wherever they run. */
export const EXPECTED = { main: ANSWERS, three: 4, worker: ANSWERS };
