// Packs the packages, and installs each tarball into a project of its own, outside the repository.
import { mkdtempSync, readFileSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { TestProject } from "vitest/node";
import { pack } from "../src/release/pack.js";
import { tool } from "../src/run.js";
import { publicPackages, ROOT, readManifest } from "../src/workspace.js";
import { asUser, importsOf, projectName, readmeExample, TOP_PACKAGES, writeProject } from "./projects.js";

declare module "vitest" {
  interface ProvidedContext {
    scratch: string;
    tarballs: Record<string, string>;
  }
}

export default function installEverything({ provide }: TestProject) {
  const scratch = realpathSync(mkdtempSync(join(tmpdir(), "unclash-install-")));
  const remove = () => rmSync(scratch, { recursive: true, force: true });
  try {
    const tarballs = pack(join(scratch, "tarballs"));
    installApart(join(scratch, "projects"), tarballs);
    provide("scratch", scratch);
    provide("tarballs", tarballs);
    return remove;
  } catch (error) {
    remove();
    throw error;
  }
}

/**
 * One pnpm install serves all the projects. Nothing is hoisted, so a package sees only what it declares, and the
 * overrides take each sibling from its tarball, whatever the registry holds under that name.
 */
function installApart(folder: string, tarballs: Record<string, string>): void {
  const overrides = Object.fromEntries(Object.entries(tarballs).map(([name, file]) => [name, `file:${file}`]));
  const three = Object.fromEntries(
    ["three", "@types/three"].map((name) => [name, readManifest(join(ROOT, "node_modules", name)).version]),
  );
  const fromTarballs = (names: string[]) => Object.fromEntries(names.map((name) => [name, overrides[name]]));

  for (const { name, folder: source, manifest } of publicPackages()) {
    const declared = Object.keys(manifest.dependencies ?? {});
    const strangers = declared.filter((other) => other.startsWith("@unclash/") && !(other in tarballs));
    if (strangers.length > 0) throw new Error(`${name} depends on ${strangers}, which is not published.`);
    // npm would put a package's own dependencies within reach of its example.
    const siblings = importsOf(readmeExample(source)).filter((other) => declared.includes(other) && other in tarballs);
    const peers = manifest.peerDependencies?.three ? three : {};
    writeProject(join(folder, projectName(name)), { ...fromTarballs([name, ...siblings]), ...peers });
  }
  writeProject(join(folder, "scoped"), { ...fromTarballs(TOP_PACKAGES), ...three });

  const settings = { packages: ["*"], overrides, hoist: false, autoInstallPeers: false };
  writeFileSync(join(folder, "pnpm-workspace.yaml"), JSON.stringify(settings));
  asUser(tool("pnpm", "pnpm", "install", "--no-frozen-lockfile", "--prefer-offline", "--ignore-scripts"), folder);
  const fromRegistry = /^ +'?(@unclash\/[\w-]+|unclash)@(?!file:).*/m.exec(
    readFileSync(join(folder, "pnpm-lock.yaml"), "utf8"),
  );
  if (fromRegistry) throw new Error(`Not from a tarball: ${fromRegistry[0]}`);
}
