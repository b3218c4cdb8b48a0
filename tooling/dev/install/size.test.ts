import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { build } from "esbuild";
import { describe, expect, inject, test } from "vitest";
import { projectName } from "./projects.js";

/** Text that only that code holds, even when minified. */
const MARKS = {
  "three.js": "__THREE__",
  "glTF Transform": "glTF-Transform",
  Draco: "emscripten_bind_Decoder",
  meshopt: "meshopt_decodeVertexBuffer",
};
const heldBy = (text) => Object.keys(MARKS).filter((name) => text.includes(MARKS[name]));

/** Bundles for a browser. The project has no Dawn, so an import of it would fail here. */
async function bundle(project, contents, options = {}) {
  const stdin = { contents, resolveDir: join(inject("scratch"), "projects", project) };
  const fixed = { bundle: true, minify: true, format: "esm", write: false, logLevel: "silent" };
  return (await build({ stdin, ...fixed, ...options })).outputFiles;
}

describe.each([
  ["unclash", "unclash", "unclash"],
  ["@unclash/core", "@unclash", "scoped"],
])("%s", (core, prefix, wholeProject) => {
  test.each([
    ["createShape, intersects, distance", 60],
    ["createShape, intersects, distance, penetration", 120],
  ])("{ %s } takes at most %i kB gzipped", async (names, limit) => {
    const [{ text }] = await bundle(projectName(core), `export { ${names} } from "${core}";`);
    const kilobytes = gzipSync(text).length / 1000;
    console.log(`${core}: { ${names} } is ${kilobytes.toFixed(1)} kB gzipped, of ${limit} allowed`);
    expect(heldBy(text)).toEqual([]);
    expect(kilobytes).toBeLessThanOrEqual(limit);
  });

  test("the error class comes without any kernel, and the proximity queries without any shader", async () => {
    const textOf = async (names) => (await bundle(projectName(core), `export ${names} from "${core}";`))[0].text;
    expect(await textOf("*")).toContain("@compute");
    expect(await textOf("{ createShape, intersects, distance }")).not.toContain("@compute");
    expect(await textOf("{ UnclashError }")).not.toContain("WebAssembly.Module");
  });

  test("three.js and the decoders are bundled only with their own entries", async () => {
    const held = async (...entries) => {
      const [{ text }] = await bundle(wholeProject, entries.map((at, i) => `export * as e${i} from "${at}";`).join(""));
      return heldBy(text);
    };
    expect(await held(core, `${prefix}/motion`, `${prefix}/dynamics`)).toEqual([]);
    expect(await held(`${prefix}/io`)).toEqual(["glTF Transform", "Draco", "meshopt"]);
    expect(await held(`${prefix}/three`)).toContain("three.js");
  });

  test("the decoders load only when a file needs them", async () => {
    const options = { splitting: true, outdir: "out" };
    const files = await bundle(wholeProject, `export * from "${prefix}/io";`, options);
    const eager = new Set(["stdin.js"]);
    for (const name of eager) {
      const { text } = files.find(({ path }) => path.endsWith(name));
      expect(heldBy(text)).toEqual([]);
      for (const [, other] of text.matchAll(/(?:from|import)"\.\/([^"]+)"/g)) eager.add(other);
    }
  });
});
