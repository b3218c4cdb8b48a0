import { readFileSync, writeFileSync } from "node:fs";
import { build } from "../build.js";
import { runVisibly, StepError, tool } from "../run.js";
import { readManifest } from "../workspace.js";
import { pendingChangesets, withRootPackage } from "./changesets.js";
import { PUBLIC_PACKAGES } from "./pack.js";

/** Brings the listing of promised names up to date. */
export async function updateApi(args: string[]): Promise<number> {
  const mayDrop = readSwitch(args, "--allow-removal");
  await build();
  // These load a compiler, which no other task should wait for.
  const { LISTING_FILE, updateListing } = await import("../api/listing.js");
  const { currentSurface } = await import("../api/surface.js");
  updateListing(LISTING_FILE, currentSurface(), mayDrop);
  return 0;
}

/** Turns the changesets into one new version of every package, and into their changelogs. */
export async function version(args: string[]): Promise<number> {
  readSwitch(args);
  const changesets = pendingChangesets();
  if (changesets.length === 0) throw new StepError("There is no changeset, so there is nothing to release.");
  // Whatever a release exports is promised from then on.
  await updateApi([]);
  for (const file of changesets) writeFileSync(file, withRootPackage(readFileSync(file, "utf8")));
  return runVisibly(tool("@changesets/cli", "changeset", "version"));
}

/** Publishes each package whose version the registry lacks, dependencies first, and tags the commit. */
export async function publish(args: string[]): Promise<number> {
  const isDryRun = readSwitch(args, "--dry-run");
  if (pendingChangesets().length > 0 || readManifest().version === "0.0.0") {
    throw new StepError("This commit is no release. Run `npm run release:version` first, and commit the result.");
  }
  await build();
  const command = tool("pnpm", "pnpm", "publish", ...PUBLIC_PACKAGES, "--access=public");
  if (isDryRun) {
    // With these, neither pnpm nor the npm that it calls has a word with the registry.
    const env = { npm_config_offline: "true", npm_config_loglevel: "warn" };
    return runVisibly([...command, "--dry-run", "--force"], { env });
  }
  return runVisibly(command) || runVisibly(tool("@changesets/cli", "changeset", "tag"));
}

/** Whether a task's one switch was given. A misspelt --dry-run must not publish, so anything else is refused. */
export function readSwitch(args: readonly string[], name?: string): boolean {
  const stray = args.find((arg) => arg !== name);
  if (stray !== undefined) throw new StepError(`"${stray}" is not an option here${name ? `; ${name} is` : ""}.`);
  // npm keeps a switch that comes before "--" to itself, and passes it on as a setting.
  return args.length > 0 || (!!name && process.env[`npm_config_${name.slice(2).replace("-", "_")}`] === "true");
}
