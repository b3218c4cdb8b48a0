import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { fileURLToPath } from "node:url";

export const ROOT: string = resolve(fileURLToPath(new URL("../../..", import.meta.url)));

/** For stamps and fetched drivers. Safe to delete. */
export const CACHE: string = join(ROOT, "node_modules/.cache/unclash");

/** Where the user stood when they typed the command; npm itself moves to the root. */
export const USER_FOLDER: string = process.env.INIT_CWD ?? process.cwd();

/** Where turbo keeps its results. A scratch clone that is pointed here compiles nothing twice. */
export function turboCache(): string {
  const { TURBO_CACHE_DIR = ".turbo/cache" } = process.env;
  return resolve(ROOT, TURBO_CACHE_DIR);
}

export interface Manifest {
  readonly name: string;
  readonly version: string;
  readonly private?: boolean;
  /** In a package of the workspace, a target may be a table of conditions. */
  readonly exports: Record<string, string>;
  readonly bin: Record<string, string>;
  readonly dependencies?: Record<string, string>;
  readonly peerDependencies?: Record<string, string>;
}

export function readManifest(folder: string = ROOT): Manifest {
  return JSON.parse(readFileSync(join(folder, "package.json"), "utf8"));
}

export interface PublicPackage {
  readonly name: string;
  readonly folder: string;
  readonly manifest: Manifest;
}

/** Every package that a release publishes. The root package comes last. */
export function publicPackages(root: string = ROOT): PublicPackage[] {
  const folders = readdirSync(join(root, "packages")).map((name) => join(root, "packages", name));
  return [...folders, root]
    .filter((folder) => existsSync(join(folder, "package.json")))
    .map((folder) => ({ folder, manifest: readManifest(folder) }))
    .filter(({ manifest }) => !manifest.private)
    .map((found) => ({ name: found.manifest.name, ...found }));
}

/** What users may import from a package as a module, such as "unclash" and "unclash/io". */
export function entriesOf({ name, exports }: Manifest): string[] {
  return Object.keys(exports).flatMap((path) => (/\.json$|\*/.test(path) ? [] : [name + path.slice(1)]));
}
