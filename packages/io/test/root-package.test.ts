// Tries what `npm run build` left in dist/, copied to where nothing else is installed.
import { execFileSync } from "node:child_process";
import { cpSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { findChromium } from "@unclash/testkit/machine";
import { buildSync } from "esbuild";
import { chromium } from "playwright-core";
import { afterAll, expect, onTestFinished, test } from "vitest";
import { ringsGlb } from "./gltf-files.js";

const project = mkdtempSync(join(tmpdir(), "unclash-gltf-user-"));
afterAll(() => rmSync(project, { recursive: true }));
const installed = join(project, "node_modules/unclash");
for (const path of ["package.json", "dist"]) {
  cpSync(join(import.meta.dirname, "../../..", path), join(installed, path), { recursive: true });
}

const files = [await ringsGlb(), await ringsGlb("meshopt"), await ringsGlb("draco")].map((glb) => [...glb]);
const script = `import { loadParts } from "unclash/io";
  globalThis.counts = Promise.all(${JSON.stringify(files)}.map(async (file) => (await loadParts(Uint8Array.from(file))).length));`;

test("all three kinds of GLB are read in Node", () => {
  writeFileSync(join(project, "user.mjs"), `${script} console.log(String(await counts));`);
  expect(execFileSync(process.execPath, ["user.mjs"], { cwd: project, encoding: "utf8" })).toBe("4,4,4\n");
});

const executablePath = findChromium();

test.skipIf(!executablePath)("and in a browser, bundled with no configuration", async () => {
  const { outputFiles, warnings } = buildSync({
    stdin: { contents: script, resolveDir: project },
    bundle: true,
    write: false,
  });
  expect(warnings).toEqual([]);
  const browser = await chromium.launch({ executablePath, args: ["--disable-background-networking", "--disable-gpu"] });
  onTestFinished(() => browser.close());
  const page = await browser.newPage();
  await page.addScriptTag({ content: outputFiles[0].text });
  expect(await page.evaluate("counts")).toEqual([4, 4, 4]);
});

test("the command and the reader start without the glTF libraries and the report's script", () => {
  const { inputs } = buildSync({
    entryPoints: ["dist/cli.js", "dist/io.js"],
    ...{ absWorkingDir: installed, outdir: "unused", platform: "node", format: "esm", packages: "external" },
    ...{ bundle: true, write: false, metafile: true, logLevel: "silent" },
  }).metafile;
  const eager = new Set(["dist/cli.js", "dist/io.js"]);
  for (const file of eager) {
    for (const { path, kind, external } of inputs[file].imports)
      if (kind === "import-statement" && !external) eager.add(path);
  }
  const MARKS = ["glTF-Transform", "meshopt_decodeVertexBuffer", "emscripten_bind_Decoder", "WebGLRenderer"];
  const marksIn = (paths) =>
    MARKS.filter((mark) => paths.some((path) => readFileSync(join(installed, path), "utf8").includes(mark)));
  expect(marksIn(Object.keys(inputs))).toEqual(MARKS);
  expect(marksIn([...eager])).toEqual([]);
});
