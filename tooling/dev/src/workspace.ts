import { readFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { fileURLToPath } from "node:url";

export const ROOT: string = resolve(fileURLToPath(new URL("../../..", import.meta.url)));

/** For stamps and fetched drivers. Safe to delete. */
export const CACHE: string = join(ROOT, "node_modules/.cache/unclash");

/** Where the user stood when they typed the command; npm itself moves to the root. */
export const USER_FOLDER: string = process.env.INIT_CWD ?? process.cwd();

export interface Manifest {
  readonly exports: Record<string, string>;
  readonly bin: Record<string, string>;
  readonly peerDependencies?: Record<string, string>;
}

export function readManifest(folder: string = ROOT): Manifest {
  return JSON.parse(readFileSync(join(folder, "package.json"), "utf8"));
}
