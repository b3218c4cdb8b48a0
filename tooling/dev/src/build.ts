import { createHash } from "node:crypto";
import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { bundle } from "./bundle.js";
import { say } from "./notice.js";
import { runQuietly, tool } from "./run.js";
import { CACHE, ROOT, readManifest, turboCache } from "./workspace.js";

const STAMP = join(CACHE, "built");
const INPUTS = ["packages", "apps", "tooling", "package.json", "pnpm-lock.yaml", "tsconfig.base.json", "turbo.json"];
const NOT_INPUTS = /^(node_modules|dist|generated|test|\..*|install|(README|CHANGELOG)\.md)$/;
const OUTPUTS = /^(dist|generated)$/;

/** The root is a member of the workspace, and its scripts call turbo, so turbo must never call them. */
export const NOT_THE_ROOT = "--filter=!unclash";

/** Compiles the kernels and the packages, and bundles the root package. Does nothing if nothing changed. */
export async function build(): Promise<void> {
  const { exports, bin } = readManifest();
  const isBundled = Object.values({ ...exports, ...bin }).every((file) => existsSync(join(ROOT, file)));
  const before = survey();
  if (isBundled && existsSync(STAMP) && readFileSync(STAMP, "utf8") === before.inputHash + before.outputs) return;

  say("Building...");
  rmSync(STAMP, { force: true });
  runTasks("build");
  await bundle();
  mkdirSync(CACHE, { recursive: true });
  // The inputs as they were at the start, so that an edit during the build is not taken as built.
  writeFileSync(STAMP, before.inputHash + survey().outputs);
}

export function runTasks(task: "kernels" | "build"): void {
  const env = { TURBO_TELEMETRY_DISABLED: "1", TURBO_NO_UPDATE_NOTIFIER: "1", TURBO_CACHE_DIR: turboCache() };
  runQuietly(tool("turbo", "turbo", "run", task, NOT_THE_ROOT, "--output-logs=errors-only", "--ui=stream"), { env });
}

/** A hash of every source file, and a list of the output folders that exist. */
function survey(): { inputHash: string; outputs: string } {
  const hash = createHash("sha256");
  let outputs = "";
  const visit = (path: string, isFolder: boolean): void => {
    hash.update(path);
    if (!isFolder) return void hash.update(readFileSync(path));
    for (const entry of readdirSync(path, { withFileTypes: true })) {
      if (OUTPUTS.test(entry.name)) outputs += `\n${join(path, entry.name)}`;
      if (!NOT_INPUTS.test(entry.name) && !entry.isSymbolicLink()) visit(join(path, entry.name), entry.isDirectory());
    }
  };
  for (const input of INPUTS) visit(join(ROOT, input), !input.includes("."));
  return { inputHash: hash.digest("hex"), outputs };
}
