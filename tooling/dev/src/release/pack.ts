import { join } from "node:path";
import { runQuietly, tool } from "../run.js";
import { publicPackages } from "../workspace.js";

/** The flags that make pnpm act on each public package. */
export const PUBLIC_PACKAGES: string[] = [
  "--recursive",
  "--include-workspace-root",
  ...publicPackages().map(({ name }) => `--filter=${name}`),
];

/** Packs each public package of a built workspace into a folder, and gives the tarballs by package name. */
export function pack(destination: string): Record<string, string> {
  runQuietly(tool("pnpm", "pnpm", "pack", ...PUBLIC_PACKAGES, `--pack-destination=${destination}`));
  const fileOf = (name: string, version: string): string => `${name.replace("@", "").replace("/", "-")}-${version}.tgz`;
  return Object.fromEntries(
    publicPackages().map(({ name, manifest }) => [name, join(destination, fileOf(name, manifest.version))]),
  );
}
