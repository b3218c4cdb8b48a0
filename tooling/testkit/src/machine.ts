// What tests need of the machine that they run on.
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";

/** A green run must not hide that no shader ran: in CI this fails, and elsewhere it is hard to miss. */
export function reportMissing(what: string, reason: string): undefined {
  if (process.env.CI) throw new Error(`CI needs ${what}: ${reason}`);
  const rule = "!".repeat(100);
  process.stderr.write(`\n${rule}\nSKIPPING THE TESTS THAT NEED ${what.toUpperCase()}\n${reason}\n${rule}\n\n`);
  return undefined;
}

export function findChromium(): string | undefined {
  const folders = (process.env.PATH ?? "").split(delimiter);
  const onPath = ["chromium", "chromium-browser", "google-chrome"].flatMap((name) =>
    folders.map((at) => join(at, name)),
  );
  const found = process.env.CHROMIUM_PATH || onPath.find((path) => existsSync(path));
  return found ?? reportMissing("Chromium", "Install it, or set CHROMIUM_PATH.");
}
