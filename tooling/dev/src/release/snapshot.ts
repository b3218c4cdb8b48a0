import { cpSync, existsSync } from "node:fs";
import { join } from "node:path";
import { runQuietly } from "../run.js";
import { ROOT } from "../workspace.js";

/** So that commits and tags work whatever the machine's git is set to. */
const SETTINGS = { "user.name": "scratch", "user.email": "", "commit.gpgsign": "false", "tag.gpgsign": "false" };

/** Makes a git repository whose one commit is the working tree as it stands, uncommitted changes included. */
export function snapshot(folder: string): void {
  const files = runQuietly(["git", "ls-files", "-z", "--cached", "--others", "--exclude-standard"]).split("\0");
  for (const file of files) if (file && existsSync(join(ROOT, file))) cpSync(join(ROOT, file), join(folder, file));
  runQuietly(["git", "init", "--initial-branch=main"], { cwd: folder });
  for (const setting of Object.entries(SETTINGS)) runQuietly(["git", "config", ...setting], { cwd: folder });
  commitAll(folder, "Snapshot");
}

export function commitAll(cwd: string, message: string): void {
  runQuietly(["git", "add", "--all"], { cwd });
  runQuietly(["git", "commit", "--no-verify", "--message", message], { cwd });
}
