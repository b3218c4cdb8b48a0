// Bundles the benchmarks with the packages' sources, as the release is bundled, and runs the result on bare Node.
// A TypeScript loader would wrap functions and distort the timings.
import { fileURLToPath, pathToFileURL } from "node:url";
import { build } from "esbuild";

const outfile = fileURLToPath(new URL("dist/main.js", import.meta.url));
await build({
  entryPoints: [fileURLToPath(new URL("src/main.ts", import.meta.url))],
  outfile,
  bundle: true,
  format: "esm",
  platform: "node",
  target: "es2022",
  conditions: ["unclash-source"],
  external: ["esbuild", "webgpu", "three", "three-mesh-bvh", "@dimforge/rapier3d-simd-compat"],
  logLevel: "error",
}).catch((failure) => {
  if (!failure.errors) throw failure;
  process.exit(3);
});
await import(pathToFileURL(outfile).href);
