import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { say } from "../notice.js";
import { runQuietly, runVisibly, StepError, tool } from "../run.js";
import { publicPackages, readManifest, turboCache } from "../workspace.js";
import { pendingChangesets, summaryOf } from "./changesets.js";
import { commitAll, snapshot } from "./snapshot.js";
import { readSwitch } from "./steps.js";

/** Rehearses the next release in a scratch clone, and prints its changelog. It publishes and changes nothing. */
export function dryRun(args: string[]): number {
  const keeps = readSwitch(args, "--keep");
  const clone = mkdtempSync(join(tmpdir(), "unclash-release-"));
  const options = { cwd: clone, env: { TURBO_CACHE_DIR: turboCache() } };
  const task = (...words: string[]): void => {
    say(`\n> ${words.join(" ")}`);
    const status = runVisibly([process.execPath, "tooling/dev/bootstrap.mjs", ...words], options);
    if (status !== 0) throw new StepError(`The release would fail at ${words[0]}.`);
  };
  try {
    snapshot(clone);
    task("release:version");
    commitAll(clone, "Release");
    task("release:publish", "--dry-run");
    runQuietly(tool("@changesets/cli", "changeset", "tag"), options);
    task("test:install", "packages.test.ts", "--reporter=dot");

    const faults = faultsOf(clone);
    if (faults.length > 0) throw new StepError(faults.join("\n"));
    console.log(readFileSync(join(clone, "CHANGELOG.md"), "utf8"));
    say(`${publicPackages(clone).length} packages would be published as ${readManifest(clone).version}.`);
    return 0;
  } finally {
    if (keeps) say(`The clone is in ${clone}`);
    else rmSync(clone, { recursive: true, force: true });
  }
}

function faultsOf(clone: string): string[] {
  const { version, bin } = readManifest(clone);
  const changelogOf = (folder: string): string => readFileSync(join(folder, "CHANGELOG.md"), "utf8");
  const squeeze = (text: string): string => text.replace(/\s+/g, " ");
  const tags = runQuietly(["git", "tag"], { cwd: clone }).split("\n");
  const printed = runQuietly([process.execPath, join(clone, bin.unclash), "--version"]).trim();

  const faults: string[] = [];
  if (version === readManifest().version) faults.push(`The version is still ${version}.`);
  if (printed !== version) faults.push(`unclash --version prints ${printed}, not ${version}.`);
  for (const { name, folder } of publicPackages(clone)) {
    if (!changelogOf(folder).includes(`\n## ${version}\n`)) faults.push(`${name}'s changelog lacks ${version}.`);
    if (!tags.includes(`${name}@${version}`)) faults.push(`${name}@${version} has no tag.`);
  }
  for (const file of pendingChangesets()) {
    const summary = squeeze(summaryOf(readFileSync(file, "utf8")));
    if (!squeeze(changelogOf(clone)).includes(summary)) faults.push(`unclash's changelog lacks ${file}.`);
  }
  return faults;
}
