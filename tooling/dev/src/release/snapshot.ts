import { cpSync, existsSync } from "node:fs";
import { join } from "node:path";
import { runQuietly } from "../run.js";
import { ROOT } from "../workspace.js";

/** Makes a git repository whose one commit is the working tree as it stands, uncommitted changes included. */
export function snapshot(folder: string): void {
  const files = runQuietly(["git", "ls-files", "-z", "--cached", "--others", "--exclude-standard"]).split("\0");
  for (const file of files) if (file && existsSync(join(ROOT, file))) cpSync(join(ROOT, file), join(folder, file));
  runQuietly(["git", "init", "--initial-branch=main"], { cwd: folder });
  commitAll(folder, "Snapshot");
}

export function commitAll(cwd: string, message: string): void {
  const settings = ["user.name=scratch", "user.email=", "commit.gpgsign=false"].flatMap((setting) => ["-c", setting]);
  runQuietly(["git", "add", "--all"], { cwd });
  runQuietly(["git", ...settings, "commit", "--no-verify", "--message", message], { cwd });
}
