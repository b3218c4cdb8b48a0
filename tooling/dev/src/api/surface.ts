import { join } from "node:path";
import { runQuietly } from "../run.js";
import { entriesOf, publicPackages, ROOT, readManifest } from "../workspace.js";
import { exportedNames } from "./exported-names.js";
import type { Listing } from "./listing.js";

/** What the built workspace offers to users. The `internal` entries serve its own packages, and promise nothing. */
export function currentSurface(): Listing {
  const packages = publicPackages();
  const modules = packages.flatMap(({ name, folder, manifest }) =>
    entriesOf(manifest)
      .filter((entry) => !entry.endsWith("/internal"))
      .map((entry) => {
        const target: string | { types: string } = manifest.exports[`.${entry.slice(name.length)}`];
        return { entry, file: join(folder, declarationsOf(target)) };
      }),
  );
  const names = exportedNames(modules.map(({ file }) => file));
  const surface: Listing = { command: commandNames() };
  for (const [i, { entry }] of modules.entries()) {
    // Each entry of the root package is a scoped package, whose own list has the members.
    surface[entry] = entry.startsWith("@") ? names[i] : names[i].filter((name) => /^(value|type) /.test(name));
  }
  for (const { name, manifest } of packages) {
    const paths = Object.keys(manifest.exports).filter((path) => path !== "." && path !== "./internal");
    surface[name].push(...paths.map((path) => `entry ${path}`));
  }
  return surface;
}

function declarationsOf(target: string | { types: string }): string {
  return typeof target === "string" ? target.replace(/\.js$/, ".d.ts") : target.types;
}

/** The subcommands and their flags, as the help lists them. */
function commandNames(): string[] {
  const rowsOfHelp = (...args: string[]): string[] => {
    const help = runQuietly([process.execPath, join(ROOT, readManifest().bin.unclash), ...args, "--help"]);
    return help.match(/(?<=^ {2})[\w-]+/gm) ?? [];
  };
  return rowsOfHelp().flatMap((command) => [command, ...rowsOfHelp(command).map((flag) => `${command} ${flag}`)]);
}
