import { once } from "node:events";
import { mkdirSync, mkdtempSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { join, relative } from "node:path";
import { pathToFileURL } from "node:url";
import { afterAll, expect, onTestFinished, test } from "vitest";
import { loadMesh } from "../src/index.js";
import { SQUARE_BYTES, square } from "./gltf-files.js";

const top = mkdtempSync(join(tmpdir(), "unclash-gltf-"));
afterAll(() => rmSync(top, { recursive: true }));
const folder = join(top, "model");
const outside = join(top, "model-outside.bin");
mkdirSync(join(folder, "data"), { recursive: true });
for (const path of [outside, join(folder, "data/a #1.bin"), join(folder, "100%.bin")])
  writeFileSync(path, SQUARE_BYTES);
symlinkSync(outside, join(folder, "out.bin"));
symlinkSync(top, join(folder, "up"));
symlinkSync(join(folder, "100%.bin"), join(folder, "in.bin"));

const naming = (uri) => square((json) => (json.buffers[0].uri = uri));
async function saved(uri) {
  const path = join(folder, "model.gltf");
  writeFileSync(path, await naming(uri).text());
  return path;
}

test.each(["data/a%20%231.bin", "./data\\a #1.bin", "100%.bin", "in.bin"])(
  "%s is read from the folder",
  async (uri) => {
    const path = await saved(uri);
    for (const source of [path, relative(".", path), pathToFileURL(path)]) {
      expect((await loadMesh(source)).indices.length).toBe(6);
    }
  },
);

test.each([
  ["../model-outside.bin", /not below the model's folder/],
  ["%2e%2e%2fmodel-outside.bin", /not below the model's folder/],
  ["data\\..\\..\\model-outside.bin", /not below the model's folder/],
  [outside, /not below the model's folder/],
  [pathToFileURL(outside).href, /not below the model's folder/],
  ["out.bin", /link out of the model's folder/],
  ["up/model-outside.bin", /link out of the model's folder/],
  ["data", /not a plain file/],
  ["gone.bin", /model.gltf: "gone.bin": there is no such file/],
])("%s is not read", async (uri, cause) => {
  await expect(loadMesh(await saved(uri))).rejects.toMatchObject({
    code: "unreadable-file",
    message: expect.stringMatching(cause),
  });
});

test("an address is fetched only by the caller's own resolve", async () => {
  let requests = 0;
  const server = createServer((_, response) => {
    requests++;
    response.end(SQUARE_BYTES);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void server.close());
  const address = `http://127.0.0.1:${server.address().port}/a.bin`;

  await expect(loadMesh(await saved(address))).rejects.toThrow(/addresses are not fetched/);
  await expect(loadMesh(naming(address))).rejects.toThrow(/addresses are not fetched/);
  await loadMesh(
    square((json) => Object.assign(json, { images: [{ uri: address }], buffers: [...json.buffers, { uri: address }] })),
  );
  expect(requests).toBe(0);
  await loadMesh(naming(address), { resolve: async (uri) => (await fetch(uri)).blob() });
  expect(requests).toBe(1);
});

test("a model without a path has no folder, and says what to do", async () => {
  await expect(loadMesh(naming("a.bin"))).rejects.toThrow(/"a.bin" is a separate file.*`resolve`/);
  expect((await loadMesh(naming("a.bin"), { resolve: () => SQUARE_BYTES })).indices.length).toBe(6);
  await expect(loadMesh(naming("a.bin"), { fetch: true })).rejects.toThrow(/one of resolve, not "fetch"/);
});
