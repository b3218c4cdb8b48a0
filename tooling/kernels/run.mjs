// Runs src/main.ts. A TypeScript loader would also rewrite the 13 MB compiler, which takes longer than compiling.
import { rmSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { setFlagsFromString } from "node:v8";
import { build } from "esbuild";

// The compiler is WebAssembly itself, and finishes before optimising it would pay.
setFlagsFromString("--no-wasm-tier-up --no-wasm-dynamic-tiering");

const outfile = join(import.meta.dirname, "generated", `${process.pid}.js`);
const entryPoints = [join(import.meta.dirname, "src/main.ts")];
await build({ entryPoints, outfile, bundle: true, format: "esm", platform: "node", packages: "external" });
try {
  await import(pathToFileURL(outfile).href);
} finally {
  rmSync(outfile);
}
