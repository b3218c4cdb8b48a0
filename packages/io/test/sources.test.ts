import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { runInNewContext } from "node:vm";
import { buildSync } from "esbuild";
import { afterAll, expect, test } from "vitest";
import { loadMesh, parseMesh } from "../src/index.js";
import { FILES, SOUP, soupOf } from "./files.js";

const folder = mkdtempSync(join(tmpdir(), "unclash-io-"));
afterAll(() => rmSync(folder, { recursive: true }));
const bytes = FILES["binary.stl"];

test("every kind of source gives the same mesh", async () => {
  const path = join(folder, "pièce #1.stl");
  writeFileSync(path, bytes);
  const url = pathToFileURL(path);
  const shifted = new Uint8Array([1, 2, 3, ...bytes]);
  const views = [bytes, shifted.subarray(3), new DataView(shifted.buffer, 3), Uint8Array.from(bytes).buffer];
  for (const source of [path, url, url.href, ...views, new Blob([bytes]), new File([bytes], "a.stl")]) {
    expect(soupOf(await loadMesh(source))).toEqual(SOUP);
  }
});

test.each([
  [join(folder, "missing.stl"), "unreadable-file", /missing\.stl: there is no such file/],
  [folder, "unreadable-file", /this is a folder/],
  [new File([], "dropped.obj"), "invalid-file", /dropped\.obj: the file is empty/],
  ["", "invalid-argument", /path is empty/],
  [undefined, "invalid-argument", /needs a path.* but got undefined/],
  [Promise.resolve(bytes), "invalid-argument", /await/],
])("source %# is refused with its cause", async (source, code, cause) => {
  await expect(loadMesh(source)).rejects.toMatchObject({ code, message: expect.stringMatching(cause) });
});

test("parseMesh takes no path", () => {
  expect(() => parseMesh("a.stl")).toThrow(/needs a file's bytes, but got "a.stl"/);
});

test("it bundles for a browser with no configuration, and runs without Node's globals", async () => {
  const { outputFiles, warnings } = buildSync({
    entryPoints: [join(import.meta.dirname, "../src/index.ts")],
    conditions: ["unclash-source"],
    bundle: true,
    minify: true,
    write: false,
    globalName: "io",
  });
  expect(warnings).toEqual([]);
  const io = runInNewContext(`${outputFiles[0].text}; io`, { Blob, TextDecoder, URL });
  expect(soupOf(await io.loadMesh(new Blob([FILES["text.ply"]])))).toEqual(SOUP);
  await expect(io.loadMesh("a.stl")).rejects.toThrow(/only in Node/);
});
