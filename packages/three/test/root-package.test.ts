// Reads what `npm run build` left in dist/.
import { fileURLToPath } from "node:url";
import { buildSync } from "esbuild";
import { expect, test } from "vitest";

/** The modules outside the package that an entry imports, through any of its chunks. */
function outsideImports(entry) {
  const { metafile } = buildSync({
    entryPoints: [fileURLToPath(new URL(`../../../dist/${entry}.js`, import.meta.url))],
    bundle: true,
    packages: "external",
    platform: "node",
    format: "esm",
    metafile: true,
    write: false,
    logLevel: "silent",
  });
  return Object.values(metafile.inputs).flatMap(({ imports }) =>
    imports.filter(({ external }) => external).map(({ path }) => path),
  );
}

test("unclash/three uses its user's three.js, and no other entry needs it", () => {
  expect(outsideImports("three")).toContain("three");
  for (const entry of ["core", "io", "motion", "dynamics", "cli"]) expect(outsideImports(entry)).not.toContain("three");
});
