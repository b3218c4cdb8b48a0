import { chmodSync, rmSync } from "node:fs";
import { basename, join } from "node:path";
import { build, formatMessages } from "esbuild";
import { gatherDeclarations } from "./declarations.js";
import { StepError } from "./run.js";
import { ROOT, readManifest } from "./workspace.js";

/**
 * Bundles the root package into dist/. Its package.json is the table: an export of "./dist/NAME.js" is the whole of
 * packages/NAME, and a command "./dist/NAME.js" is apps/NAME/src/main.ts. They share chunks, so that there is one
 * WebAssembly memory and one error class.
 */
export async function bundle(): Promise<void> {
  const { exports, bin, peerDependencies = {} } = readManifest();
  const namesIn = (table: Record<string, string>): string[] =>
    Object.values(table).flatMap((file) => (file.endsWith(".js") ? [basename(file, ".js")] : []));
  const libraries = namesIn(exports);
  const commands = namesIn(bin);

  const dist = join(ROOT, "dist");
  rmSync(dist, { recursive: true, force: true });
  await build({
    absWorkingDir: ROOT,
    entryPoints: [
      ...libraries.map((name) => ({ in: `packages/${name}/src/index.ts`, out: name })),
      ...commands.map((name) => ({ in: `apps/${name}/src/main.ts`, out: name })),
    ],
    outdir: dist,
    chunkNames: "chunks/[hash]",
    bundle: true,
    splitting: true,
    format: "esm",
    platform: "neutral",
    target: "es2022",
    mainFields: ["module", "main"],
    conditions: ["unclash-source"],
    external: ["node:*", ...Object.keys(peerDependencies)],
    logLevel: "silent",
  }).catch(async (failure) => {
    if (!failure.errors) throw failure;
    throw new StepError(`${(await formatMessages(failure.errors, { kind: "error" })).join("")}Bundling failed.`);
  });
  for (const name of commands) chmodSync(join(dist, `${name}.js`), 0o755);
  gatherDeclarations(join(ROOT, "packages"), libraries, dist);
}
