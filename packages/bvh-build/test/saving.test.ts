import { readFileSync } from "node:fs";
import * as kit from "@unclash/testkit";
import { heap, memoryUsage } from "@unclash/wasm";
import { expect, test } from "vitest";
import { buildTree, loadTree, saveTree, type Tree, validateTree } from "../src/index.js";
import { SAVED_KINDS, savedKind, sealEnvelope } from "../src/internal.js";
import { blockOf, hollowBoxAndSheet, layouts, meshes, refusal } from "./support.js";

const sample = readFileSync(new URL("fixtures/hollow-box.v1.unclash", import.meta.url));
const seal = (body, kind = SAVED_KINDS.tree) => sealEnvelope(kind, body.length, (at) => heap.u8.set(body, at));
const bodyOf = (bytes) => Buffer.from(bytes.subarray(32));

function expectRoundTrip(mesh, layout) {
  const tree = buildTree(mesh, layout);
  const bytes = saveTree(tree);
  const loaded = loadTree(structuredClone(bytes.buffer, { transfer: [bytes.buffer] }));
  expect(blockOf(loaded).equals(blockOf(tree))).toBe(true);
  expect([{ ...loaded }, loaded.shells]).toEqual([{ ...tree }, tree.shells]);
  expect(() => loadTree(bytes)).toThrow("transferred");
  tree.dispose();
  loaded.dispose();
  expect(memoryUsage().usedBytes).toBe(0);
}

test.each(Object.keys(meshes))("%s comes back byte for byte", (name) => expectRoundTrip(meshes[name]));
test.each(layouts)("degree $degree, k = $k comes back byte for byte", (layout) =>
  expectRoundTrip(hollowBoxAndSheet(), layout),
);

test("a file of format 1 loads, from any offset, and is saved as it was", () => {
  const tree = loadTree(Buffer.concat([Buffer.alloc(3), sample]).subarray(3));
  expect(savedKind(sample)).toBe(SAVED_KINDS.tree);
  expect(validateTree(tree)).toEqual([]);
  expect(kit.trianglesOf(tree.toMesh())).toEqual(kit.trianglesOf(hollowBoxAndSheet()));
  expect(tree.shells).toMatchObject([
    { kind: "solid", volume: 24, area: 52 },
    { kind: "cavity", volume: expect.closeTo(1, 14), area: 6 },
    { kind: "surface", openEdgeCount: 4 },
  ]);
  expect(sample.equals(saveTree(tree))).toBe(true);
});

test("nothing that a caller can reach changes what is saved", () => {
  const tree = loadTree(sample);
  for (const part of [tree.shells, tree.shells[0], tree.bounds, tree.bounds.min])
    expect(Object.isFrozen(part)).toBe(true);
  Object.assign(tree, { triangleCount: 1, vertexCount: 1, nodeCount: 1, degree: 2, bounds: null });
  expect(sample.equals(saveTree(tree))).toBe(true);
});

test("every truncation and every damaged byte is refused", () => {
  for (let at = 0; at < sample.length; at++) {
    expect(() => loadTree(sample.subarray(0, at))).toThrow(refusal("invalid-file"));
    const bytes = Buffer.from(sample);
    bytes[at] ^= 2 << (at % 7);
    expect(() => loadTree(bytes)).toThrow(refusal(at < 12 ? "unsupported-format" : "invalid-file"));
  }
  expect(() => loadTree(Buffer.concat([sample, Buffer.alloc(32)]))).toThrow(refusal("invalid-file"));
});

test("foreign buffers, newer formats, other kinds and other values are told apart", () => {
  expect(() => loadTree(Buffer.from("solid cube"))).toThrow("not a saved shape");
  expect(() => loadTree(Buffer.from(sample).fill(2, 8, 9))).toThrow("newer release");
  expect(() => loadTree(seal(bodyOf(sample), 77))).toThrow(refusal("unsupported-format"));
  for (const value of [undefined, null, "cup", [...sample], Promise.resolve(sample)]) {
    expect(() => loadTree(value)).toThrow(refusal("invalid-argument"));
  }
});

/** A file of degree 2 whose faces are all one triangle. */
function fileWithOutline(outline, faceCount = outline.length + 1) {
  const faces = Array.from({ length: faceCount }, (_, id) => [0, 1, 2, id]).flat();
  const arrays = [
    Uint32Array.of(2, 6, outline.length, faceCount, 3, 1, 0, 0, ...faces),
    Float64Array.of(0, 0, 0, 1, 0, 0, 0, 1, 0, 2, faceCount, 0, 1, 0),
    Uint32Array.from(outline),
  ];
  return seal(Buffer.concat(arrays.map((array) => new Uint8Array(array.buffer))));
}

test("an outline must be one tree, at most 64 deep, with faces", () => {
  const chain = (depth) => [...Array(depth - 1).fill(0x20001), 3];
  expect(validateTree(loadTree(fileWithOutline(chain(64))))).toEqual([]);
  for (const file of [
    fileWithOutline(chain(65)),
    fileWithOutline(chain(5000)),
    fileWithOutline([0x30000, 0x30000, 3]),
    fileWithOutline([3, 3], 4),
    fileWithOutline([0x10000, 3], 2),
    fileWithOutline([0x10003, 3], 4),
    fileWithOutline([0x20001, 0], 2),
    fileWithOutline([7], 3),
    fileWithOutline([3], 3),
    fileWithOutline([2], 1),
    fileWithOutline([0], 0),
    fileWithOutline([], 1),
  ]) {
    expect(() => loadTree(file)).toThrow(refusal("invalid-file"));
  }
});

test.each([2, 4, 16])("degree %i: with the checksum repaired, a mutant is refused or is a sound tree", (degree) => {
  const random = kit.createRandom(degree);
  const bodies = [hollowBoxAndSheet(), meshes["1 triangles"]].map((mesh) =>
    bodyOf(saveTree(buildTree(mesh, { degree }))),
  );
  const place = (body, size) => size * random.integer(0, body.length / size - 1);
  const mutations = [
    (body) => (body[place(body, 1)] ^= 1 << random.integer(0, 7)),
    (body) => body.writeUInt32LE(random.pick([0, 1, 2, 4, 16, 2 ** 27, 2 ** 31, 2 ** 32 - 1]), place(body, 4)),
    (body) => body.writeUInt32LE(random.integer(0, 30), 4 * random.integer(0, 5)),
    (body) => body.writeUInt32LE(body.readUInt32LE(place(body, 4)), place(body, 4)),
    (body) => body.writeDoubleLE(random.pick([NaN, Infinity, -1e308, 1e102, -1e40, 5e-324, 0]), place(body, 8)),
  ];
  const before = memoryUsage().usedBytes;
  let accepted = 0;
  for (let round = 0; round < 3000; round++) {
    const body = Buffer.from(random.pick(bodies));
    for (let count = random.integer(1, 2); count > 0; count--) random.pick(mutations)(body);
    let tree: Tree;
    try {
      tree = loadTree(seal(body));
    } catch (error) {
      expect(error.code, `round ${round}`).toBe("invalid-file");
      continue;
    }
    expect(validateTree(tree), `round ${round}`).toEqual([]);
    tree.dispose();
    accepted++;
  }
  expect(accepted).toBeGreaterThan(300);
  expect(accepted).toBeLessThan(2000);
  expect(memoryUsage().usedBytes).toBeLessThanOrEqual(before);
});

test("faces are refused exactly when a plain reading of their rules says so", () => {
  const random = kit.createRandom(7);
  const verdicts = new Set();
  for (let count = 1; count <= 13; count++) {
    const positions = Array.from({ length: 3 * (count + 2) }, (_, at) => Math.sin(at * at));
    const indices = Array.from({ length: count }, (_, face) => [face, face + 1, face + 2]).flat();
    const sound = bodyOf(saveTree(buildTree({ positions, indices })));
    for (let round = 0; round < 150; round++) {
      const body = Buffer.from(sound);
      const at = 32 + 4 * random.integer(0, 4 * count - 1);
      body.writeUInt32LE((random.integer(-1, count + 2) + random.pick([0, 0, 0, 0, 2 ** 31])) >>> 0, at);
      const words = Array.from({ length: 4 * count }, (_, word) => body.readUInt32LE(32 + 4 * word));
      const vertices = [...new Set(words.filter((_, word) => word % 4 < 3))];
      const numbers = words
        .filter((label, word) => word % 4 === 3 && label >>> 30 !== 2)
        .map((label) => label % 2 ** 27);
      const labels = new Set(numbers.filter((number) => number < count));
      const inOrder = vertices.length === count + 2 && vertices.every((vertex, place) => vertex === place);
      const fault = !inOrder ? "vertex numbers" : labels.size < count ? "triangle numbers or sides" : undefined;
      verdicts.add(fault);
      if (fault) expect(() => loadTree(seal(body))).toThrow(fault);
      else loadTree(seal(body)).dispose();
    }
  }
  expect(verdicts.size).toBe(3);
});
