// Makes two dependencies run anywhere with no configuration. As published, both import Node's file system, which
// browser bundlers refuse, and Draco looks for its WebAssembly in a file beside it.
import { build } from "esbuild";

const MODULES = {
  "gltf-transform": `
    /*! glTF Transform. Copyright Don McCurdy. MIT licence. */
    export { PlatformIO } from "@gltf-transform/core";`,
  draco: `
    /*! Draco. Copyright The Draco Authors. Apache licence 2.0. */
    export { default as createModule } from "draco3dgltf/draco_decoder_gltf_nodejs.js";
    export { default as wasm } from "draco3dgltf/draco_decoder_gltf.wasm";`,
};

for (const [name, contents] of Object.entries(MODULES)) {
  await build({
    stdin: { contents, resolveDir: import.meta.dirname },
    outfile: `${import.meta.dirname}/src/generated/${name}.js`,
    bundle: true,
    minify: true,
    format: "esm",
    target: "es2022",
    external: ["node:*"],
    // Leaves Draco no branch for Node, so that what is left of it needs neither files nor the network.
    define: { "globalThis.process": "undefined", process: "undefined", require: "undefined" },
    loader: { ".wasm": "binary" },
  });
}
