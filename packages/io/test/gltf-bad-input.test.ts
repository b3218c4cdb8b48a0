import fc from "fast-check";
import { expect, test } from "vitest";
import { loadMesh, loadParts, UnclashError, writeGlb } from "../src/index.js";
import { dataUri, gltfFile, RING, ringsGlb, SQUARE_BYTES, square, toJson } from "./gltf-files.js";

const GLBS = { plain: await ringsGlb(), meshopt: await ringsGlb("meshopt"), draco: await ringsGlb("draco") };
const range = (length, make = (i) => i) => Array.from({ length }, (_, i) => make(i));
const instanced = (count) => (json) => {
  const TRANSLATION = json.accessors.push({ type: "VEC3", componentType: 5126, count }) - 1;
  json.nodes[0].extensions = { EXT_mesh_gpu_instancing: { attributes: { TRANSLATION } } };
};

async function expectRefusal(reading, code, cause) {
  await expect(reading).rejects.toMatchObject({ name: "UnclashError", code, message: expect.stringMatching(cause) });
}

test.each([
  [/^model.gltf: accessors\[0\]: it claims 4000000000 items/, (json) => (json.accessors[0].count = 4e9)],
  [/"count" must be a whole number, 0 or more, not -1/, (json) => (json.accessors[0].count = -1)],
  [/bufferViews\[0\]: it ends at byte 1000000000000,/, (json) => (json.bufferViews[0].byteLength = 1e12)],
  [/stride is 4 bytes/, (json) => (json.bufferViews[0].byteStride = 4)],
  [/primitives\[0\]: vertex index 3 is out of range/, (json) => (json.accessors[0].count = 3)],
  [/5 corners are not whole triangles/, (json) => (json.accessors[1].count = 5)],
  [/must be VEC3/, (json) => (json.accessors[0].type = "VEC2")],
  [/positions have no data/, (json) => delete json.accessors[0].bufferView],
  [/item 0 is not finite/, (json) => (json.buffers[0].uri = dataUri(Buffer.from(SQUARE_BYTES).fill(255, 0, 4)))],
  [/not valid base64/, (json) => (json.buffers[0].uri += "!")],
  [
    /sparse index 63 is out of range/,
    (json) =>
      (json.accessors[0].sparse = {
        count: 1,
        indices: { bufferView: 0, byteOffset: 15, componentType: 5121 },
        values: { bufferView: 0 },
      }),
  ],
  [/nodes\[0\]: "mesh" must be the number of one of the file's 1 meshes, not 7/, (json) => (json.nodes[0].mesh = 7)],
  [/its own ancestor/, (json) => (json.nodes[0].children = [0])],
  [/its own ancestor/, (json) => Object.assign(json, { scenes: [], nodes: [{ children: [1] }, { children: [0] }] })],
  // Each node holds the next twice: 2 ** 60 parts.
  [/two parents/, (json) => (json.nodes = range(61, (i) => ({ mesh: 0, children: i < 60 ? [i + 1, i + 1] : [] })))],
  [/"translation" must be 3 finite numbers/, (json) => (json.nodes[0].translation = [0, "1,5", 0])],
  [/affine/, (json) => (json.nodes[0].matrix = range(16))],
  [/beyond the range of float64/, (json) => (json.nodes[0].scale = [1e300, 1, 1])],
  [/holds no triangles/, (json) => (json.nodes[0] = {})],
])("damage is refused with %s", (cause, edit) => expectRefusal(loadParts(square(edit)), "invalid-file", cause));

test.each([
  [/version "1.0" is not supported; convert/, (json) => (json.asset.version = "1.0")],
  [/JSON, but not glTF/, (json) => delete json.asset],
  [/"ACME_nurbs" is not supported/, (json) => (json.extensionsRequired = ["ACME_nurbs"])],
])("names what it cannot read: %s", (cause, edit) =>
  expectRefusal(loadParts(square(edit)), "unsupported-format", cause),
);

test.each([
  ["four billion instances", instanced(4e9)],
  ["a million instances", instanced(1e6)],
  [
    "a sparse accessor of nothing",
    (json) => (json.accessors[0] = { type: "VEC3", componentType: 5126, count: 1e9, sparse: {} }),
  ],
  [
    "a view that unpacks to 1 GB",
    (json) =>
      (json.bufferViews[0].extensions = {
        EXT_meshopt_compression: { buffer: 0, byteLength: 48, mode: "ATTRIBUTES", byteStride: 12, count: 8e7 },
      }),
  ],
  ["a chain of 50,000 nodes", (json) => (json.nodes = range(50_000, (i) => ({ children: i < 49_999 ? [i + 1] : [] })))],
  [
    "a long name above many children",
    (json) =>
      (json.nodes = [{ name: "x".repeat(8000), children: range(20_000, (i) => i + 1) }, ...range(20_000, () => ({}))]),
  ],
])("%s is too large for its file", (_, edit) =>
  expectRefusal(loadParts(square(edit)), "too-large", /unpacks to more|characters long/),
);

test("instances that are too many for one mesh still load as parts", async () => {
  const mesh = { positions: RING.positions, indices: Uint32Array.from(range(30_000, (i) => i % 7)) };
  const glb = await writeGlb(range(1001, () => ({ mesh })));
  await expectRefusal(loadMesh(glb), "too-large", /10010000 triangles.*read it as parts/);
  expect((await loadParts(glb)).length).toBe(1001);
});

test("no cut of a GLB is read", async () => {
  for (let length = 8; length < GLBS.plain.length; length += 7) {
    await expectRefusal(loadParts(GLBS.plain.subarray(0, length)), "invalid-file", /cut short/);
  }
});

const isSound = ({ mesh: { positions, indices }, matrix, rounding }) =>
  indices.length > 0 &&
  indices.length % 3 === 0 &&
  indices.every((index) => 3 * index < positions.length) &&
  [...positions, ...matrix, rounding].every(Number.isFinite) &&
  rounding >= 0;

/** Every file must end in sound parts or our error, and some in each. */
async function expectResultsOrRefusals(files, numRuns) {
  const outcomes = new Set();
  const property = fc.asyncProperty(files, async (file) => {
    try {
      const parts = await loadParts(file);
      outcomes.add("read");
      return parts.length > 0 && parts.every(isSound) && new Set(parts.map(({ id }) => id)).size === parts.length;
    } catch (error) {
      outcomes.add("refused");
      if (error instanceof UnclashError && error.message.startsWith(file.name)) return true;
      throw error;
    }
  });
  await fc.assert(property, { seed: 7, numRuns });
  expect(outcomes.size).toBe(2);
}

const pathsIn = (value, path = []) =>
  typeof value === "object"
    ? Object.keys(value).flatMap((key) => [[...path, key], ...pathsIn(value[key], [...path, key])])
    : [];

const VALUES = [undefined, null, true, "", "VEC4", "__proto__", [], [0], [[]], {}, { toString: 1 }, -1, 0.5, 1e308];
const COUNTS = [0, 1, 2, 3, 4, 5, 6, 255, 5120, 5123, 5125, 5126, 2 ** 31, 2 ** 32 + 1, 2 ** 53];

test.each(Object.keys(GLBS))("mutations of the JSON of a %s file end in sound parts or our error", (name) => {
  const original = toJson(GLBS[name]);
  const edit = fc.noBias(fc.tuple(fc.constantFrom(...pathsIn(original)), fc.constantFrom(...VALUES, ...COUNTS)));
  const files = fc.array(edit, { minLength: 1, maxLength: 2 }).map((edits) => {
    const json = structuredClone(original);
    for (const [path, value] of edits) {
      const owner = path.slice(0, -1).reduce((item, key) => item?.[key], json);
      if (owner && typeof owner === "object") owner[path.at(-1)] = structuredClone(value);
    }
    return gltfFile(json);
  });
  return expectResultsOrRefusals(files, name === "draco" ? 100 : 600);
});

test.each(Object.keys(GLBS))("mutations of the bytes of a %s file end in sound parts or our error", (name) => {
  const glb = GLBS[name];
  const binary = 20 + glb.readUInt32LE(12);
  const place = fc.oneof(
    fc.nat(20),
    fc.nat(glb.length - 1),
    fc.integer({ min: binary, max: binary + 60 }),
    fc.integer({ min: binary, max: glb.length - 1 }),
  );
  const edit = fc.noBias(
    fc.tuple(place, fc.oneof(fc.uint8Array({ minLength: 1, maxLength: 2 }), fc.constant([255, 255, 255, 127]))),
  );
  const files = fc.array(edit, { minLength: 1, maxLength: 2 }).map((edits) => {
    const bytes = Buffer.from(glb);
    for (const [at, added] of edits) Buffer.from(added).copy(bytes, at);
    return new File([bytes], "model.glb");
  });
  return expectResultsOrRefusals(files, name === "draco" ? 200 : 600);
});

test("Draco data that claims 200 million faces is stopped inside the decoder", async () => {
  const json = toJson(GLBS.draco);
  const varint = (n) => (n < 128 ? [n] : [(n & 127) | 128, ...varint(n >>> 7)]);
  // Version 2.2, a mesh, edgebreaker; then vertices, faces, attributes, symbols and split symbols.
  const header = [...Buffer.from("DRACO"), 2, 2, 1, 1, 0, 0, 0, ...varint(1e8), ...varint(2e8), 0, ...varint(2e8), 0];
  const bytes = Buffer.concat([Buffer.from(header), Buffer.alloc(100)]);
  const { bufferView } = json.meshes[0].primitives[0].extensions.KHR_draco_mesh_compression;
  json.bufferViews[bufferView] = { buffer: json.buffers.push({ uri: dataUri(bytes) }) - 1, byteLength: bytes.length };
  await expectRefusal(loadParts(gltfFile(json)), "too-large", /unpacks to more/);
});

// Last, so that it covers all of the above. Every file's tests have a process of their own.
test("none of this took 1 GiB", () => {
  expect(process.resourceUsage().maxRSS).toBeLessThan(2 ** 20);
});
