import { readdirSync } from "node:fs";
import { join } from "node:path";
import { ROOT } from "../workspace.js";

const FRONT_MATTER = /^\s*---\r?\n(.*?)^---/ms;

export function pendingChangesets(root: string = ROOT): string[] {
  const folder = join(root, ".changeset");
  return readdirSync(folder).flatMap((file) => (/^(?!README).*\.md$/.test(file) ? join(folder, file) : []));
}

export function summaryOf(changeset: string): string {
  return changeset.replace(FRONT_MATTER, "").trim();
}

/** Makes a changeset name the root package too, with its largest bump: `unclash` bundles all the others. */
export function withRootPackage(changeset: string): string {
  const releases = FRONT_MATTER.exec(changeset)?.[1] ?? "";
  const bump = ["major", "minor", "patch"].find((size) => new RegExp(`:\\s*["']?${size}`).test(releases));
  if (!bump || /^["']?unclash["']?:/m.test(releases)) return changeset;
  return changeset.replace(releases, `"unclash": ${bump}\n${releases}`);
}
