import { chmodSync, cpSync, rmSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { type BuildOptions, build, formatMessages, type Metafile } from "esbuild";
import { gatherDeclarations } from "./declarations.js";
import { gatherNotices, NOTICES } from "./licences.js";
import { StepError } from "./run.js";
import { ROOT, readManifest } from "./workspace.js";

const DIST = join(ROOT, "dist");
const PACKAGE_INDEX = /^packages\/[^/]+\/src\/index\.ts$/;

/**
 * Bundles the root package into dist/. Its package.json is the table: an export of "./dist/NAME.js" is the whole of
 * packages/NAME, and a command "./dist/NAME.js" is apps/NAME/src/main.ts. They share chunks, so that there is one
 * WebAssembly memory and one error class. An export of "./dist/PATH.json" is a copy of packages/PATH.json.
 */
export async function bundle(): Promise<void> {
  const { exports, bin, peerDependencies = {} } = readManifest();
  const namesIn = (table: Record<string, string>): string[] =>
    Object.values(table).flatMap((file) => (file.endsWith(".js") ? [basename(file, ".js")] : []));
  const libraries = namesIn(exports);
  const commands = namesIn(bin);

  const entryPoints = [
    ...libraries.map((name) => ({ in: `packages/${name}/src/index.ts`, out: name })),
    ...commands.map((name) => ({ in: `apps/${name}/src/main.ts`, out: name })),
  ];
  const external = ["node:*", ...Object.keys(peerDependencies)];

  // A user's bundler drops an unused file whole, but keeps whatever it cannot prove pure in a used one. So every
  // package that is reached also becomes a throwaway entry, which makes the chunks part where the packages do.
  const { inputs } = await runEsbuild({ entryPoints, external, write: false });
  // A package that is imported dynamically is a chunk already, and one that must not be thrown away.
  const lazy = Object.values(inputs).flatMap(({ imports }) =>
    imports.filter(({ kind }) => kind === "dynamic-import").map(({ path }) => path),
  );
  const dividers = Object.keys(inputs)
    .filter(
      (path) => PACKAGE_INDEX.test(path) && !lazy.includes(path) && !entryPoints.some((entry) => entry.in === path),
    )
    .map((path, i) => ({ in: path, out: `dividers/${i}` }));

  rmSync(DIST, { recursive: true, force: true });
  await runEsbuild({ entryPoints: [...entryPoints, ...dividers], external });
  rmSync(join(DIST, "dividers"), { recursive: true, force: true });
  for (const name of commands) chmodSync(join(DIST, `${name}.js`), 0o755);
  for (const file of Object.values(exports).filter((path) => /^\.\/dist\/.*\.json$/.test(path))) {
    cpSync(join(ROOT, file.replace("dist", "packages")), join(ROOT, file));
  }
  gatherDeclarations(join(ROOT, "packages"), libraries, DIST);
  writeFileSync(join(DIST, NOTICES), gatherNotices(Object.keys(inputs)));
}

async function runEsbuild(options: Pick<BuildOptions, "entryPoints" | "external" | "write">): Promise<Metafile> {
  const { metafile } = await build({
    ...options,
    absWorkingDir: ROOT,
    outdir: DIST,
    chunkNames: "chunks/[hash]",
    bundle: true,
    splitting: true,
    format: "esm",
    platform: "neutral",
    target: "es2022",
    mainFields: ["module", "main"],
    conditions: ["unclash-source"],
    metafile: true,
    logLevel: "silent",
  }).catch(async (failure) => {
    if (!failure.errors) throw failure;
    throw new StepError(`${(await formatMessages(failure.errors, { kind: "error" })).join("")}Bundling failed.`);
  });
  return metafile;
}
