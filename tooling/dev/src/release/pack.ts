import { join } from "node:path";
import { runQuietly, tool } from "../run.js";
import { publicPackages } from "../workspace.js";

/** Packs each public package of a built workspace into a folder, and gives the tarballs by package name. */
export function pack(destination: string): Record<string, string> {
  const packages = publicPackages();
  const filters = packages.map(({ name }) => `--filter=${name}`);
  const flags = ["--recursive", "--include-workspace-root", ...filters, `--pack-destination=${destination}`];
  runQuietly(tool("pnpm", "pnpm", "pack", ...flags));
  const fileOf = (name: string, version: string): string => `${name.replace("@", "").replace("/", "-")}-${version}.tgz`;
  return Object.fromEntries(
    packages.map(({ name, manifest }) => [name, join(destination, fileOf(name, manifest.version))]),
  );
}
