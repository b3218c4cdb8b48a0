import { boxMesh, prepareMesh, transformMesh } from "@unclash/mesh";
import { createRandom } from "@unclash/testkit";
import { MeshoptEncoder } from "meshoptimizer/encoder";
import { expect, test } from "vitest";
import { loadMesh, loadParts, writeGlb } from "../src/index.js";
import { soupOf } from "./files.js";
import { dataUri, io, RING, ringsGlb, square, strayOf, verticesOf } from "./gltf-files.js";

const SQUARE = [0, 0, 0, 1, 0, 0, 1, 1, 0, 0, 0, 0, 1, 1, 0, 0, 1, 0];
const shift = (x, y, z) => [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, x, y, z, 1];
const primitiveOf = (json) => json.meshes[0].primitives[0];

test.each([undefined, "meshopt", "draco"])("names, instances and vertices survive packing by %s", async (packing) => {
  const parts = await loadParts(await ringsGlb(packing));
  expect(parts.map(({ id, name, path, matrix }) => [id, name, path.join(">"), matrix[0], matrix[14]])).toEqual([
    ["base", "base", "base", 1, 0],
    ["base/stack[0]", "stack", "base>stack", 2, 2],
    ["base/stack[1]", "stack", "base>stack", 2, 4],
    ["base/stack[2]", "stack", "base>stack", 2, 6],
  ]);
  expect(new Set(parts.map(({ mesh }) => mesh)).size).toBe(1);
  expect(parts[0].mesh.indices.length).toBe(RING.indices.length);
  for (const { mesh, matrix, rounding } of parts) {
    const stray = strayOf(transformMesh(mesh, matrix), transformMesh(RING, matrix));
    expect(stray).toBeLessThanOrEqual(rounding);
    expect(stray).toBeGreaterThan(rounding / 20);
  }
});

test("rounding covers quantised positions, and floats that meshopt packed with few bits", async () => {
  const count = RING.positions.length / 3;
  const read = async (bytes, accessor, view) => {
    const [part] = await loadParts(
      square((json) => {
        const buffer = json.buffers.push({ uri: dataUri(bytes) }, { uri: dataUri(Uint8Array.from(RING.indices)) }) - 2;
        json.bufferViews = [view({ buffer, byteLength: bytes.length }), { buffer: 2, byteLength: RING.indices.length }];
        Object.assign(json.accessors[0], { count }, accessor);
        json.accessors[1].count = RING.indices.length;
        if (accessor.normalized) json.nodes[0].scale = [4, 4, 4];
      }),
    );
    return strayOf(transformMesh(part.mesh, part.matrix), RING) / part.rounding;
  };
  const bytes = new Uint8Array(Int8Array.from(RING.positions, (x) => Math.round((x / 4) * 127)).buffer);
  const filtered = MeshoptEncoder.encodeFilterExp(Float32Array.from(RING.positions), count, 12, 8);
  const packing = { count, byteStride: 12, mode: "ATTRIBUTES", filter: "EXPONENTIAL" };
  for (const share of [
    await read(bytes, { componentType: 5120, normalized: true }, (view) => view),
    await read(MeshoptEncoder.encodeGltfBuffer(filtered, count, 12, "ATTRIBUTES"), {}, (view) => ({
      extensions: { EXT_meshopt_compression: { ...view, ...packing } },
    })),
  ]) {
    expect(share).toBeGreaterThan(0.3);
    expect(share).toBeLessThanOrEqual(1);
  }
});

test.each([1, 2, 3, 4, 5, 6])("nested nodes are placed as glTF Transform places them, seed %i", async (seed) => {
  const random = createRandom(seed);
  const numbers = (count, size) => Array.from({ length: count }, () => random.between(-size, size));
  const exact = Array.from({ length: 4 }, () => {
    const rotation = numbers(4, 1);
    const scale = numbers(3, 1).map((x) => x + Math.sign(x));
    return { translation: numbers(3, 1000), rotation: rotation.map((x) => x / Math.hypot(...rotation)), scale };
  });
  const file = (round) =>
    square((json) => {
      json.nodes = exact.map((node, i) => ({
        ...Object.fromEntries(Object.entries(node).map(([key, values]) => [key, values.map(round)])),
        mesh: 0,
        children: i < 3 ? [i + 1] : [],
      }));
    });
  const document = await io.readJSON({ json: JSON.parse(await file(Number).text()), resources: {} });
  const [precise, rounded] = [await loadParts(file(Number)), await loadParts(file(Math.fround))];
  for (const [i, node] of document.getRoot().listNodes().entries()) {
    expect(precise[i].matrix).toEqual(node.getWorldMatrix().map((item) => expect.closeTo(item, 9)));
    const stray = strayOf(...[rounded[i], precise[i]].map(({ mesh, matrix }) => transformMesh(mesh, matrix)));
    expect(stray).toBeLessThanOrEqual(rounded[i].rounding);
    expect(rounded[i].rounding).toBeLessThan(0.05);
  }
});

test("a far translation is doubted as float32 only if it could be one", async () => {
  const roundingAt = async (x) =>
    (await loadParts(square((json) => (json.nodes[0].translation = [x, 0, 0]))))[0].rounding;
  expect(await roundingAt(1_000_000.125)).toBeCloseTo(2 ** -5, 6);
  expect(await roundingAt(1_000_000.001)).toBeLessThan(1e-6);
});

test("ids stay unique whatever the names are", async () => {
  const names = ["a", "a", "a#2", "b/c", "b", "", "a"];
  const parts = await loadParts(
    square((json) => {
      json.nodes = [...names.map((name) => ({ name, mesh: 0 })), { name: "c", mesh: 0 }];
      json.nodes[4].children = [7];
      delete json.scenes;
    }),
  );
  expect(parts.map(({ id }) => id)).toEqual(["a", "a#2", "a#2#2", "b/c", "b", "b/c#2", "node 5", "a#3"]);
});

test.each([
  [
    "a fan",
    [1, 0, 0, 1, 1, 0, 0, 0, 0, 1, 1, 0, 0, 1, 0, 0, 0, 0],
    (json) => Object.assign(primitiveOf(json), { mode: 6, indices: undefined }),
  ],
  [
    "a strip",
    [0, 0, 0, 1, 0, 0, 1, 1, 0, 1, 0, 0, 0, 1, 0, 1, 1, 0],
    (json) => Object.assign(primitiveOf(json), { mode: 5, indices: undefined }),
  ],
  ["lines beside it", SQUARE, (json) => json.meshes[0].primitives.push({ ...primitiveOf(json), mode: 1 })],
  ["two primitives", [...SQUARE, ...SQUARE], (json) => json.meshes[0].primitives.push(primitiveOf(json))],
  ["no nodes", SQUARE, (json) => Object.assign(json, { nodes: undefined, scenes: undefined })],
  ["another scene", SQUARE, (json) => Object.assign(json, { scene: 1, scenes: [{ nodes: [1] }, { nodes: [0] }] })],
  [
    "a copy scaled to nothing",
    SQUARE,
    (json) => json.scenes[0].nodes.push(json.nodes.push({ mesh: 0, scale: [0, 0, 0] }) - 1),
  ],
  [
    "a texture that is missing",
    SQUARE,
    (json) => Object.assign(json, { images: [{ uri: "gone.ktx2" }], extensionsRequired: ["KHR_texture_basisu"] }),
  ],
  [
    "a sparse change",
    [...SQUARE.slice(0, 15), 1, 0, 0],
    (json) =>
      (json.accessors[0].sparse = {
        count: 1,
        indices: { bufferView: 1, byteOffset: 5, componentType: 5121 },
        values: { bufferView: 0, byteOffset: 12 },
      }),
  ],
])("a square with %s", async (_, soup, edit) => {
  expect(soupOf(await loadMesh(square(edit)))).toEqual(soup);
});

test("a byte-order mark and UTF-16 change nothing, names included", async () => {
  const text = `\ufeff${await square((json) => (json.nodes[0].name = "Träger 梁")).text()}`;
  for (const encoding of ["utf8", "utf16le"]) {
    expect(await loadParts(Buffer.from(text, encoding))).toMatchObject([{ name: "Träger 梁" }]);
  }
});

test("a mirrored part faces outward in the merged mesh", async () => {
  const glb = await writeGlb([{ mesh: boxMesh([1, 2, 3]), matrix: shift(0, 0, 0).with(0, -1) }]);
  expect(new Set(prepareMesh(await loadMesh(glb)).sides)).toEqual(new Set([1]));
});

test("what is written reads back exactly, here and in glTF Transform, with each mesh stored once", async () => {
  const mesh = boxMesh([1, 2, 3]);
  const sheared = shift(1e-9, 0, 0).with(4, 0.5);
  const children = [
    { name: "é", mesh, matrix: sheared, color: [1, 0, 0, 0.5] },
    { name: "b", mesh },
  ];
  const glb = await writeGlb([{ name: "top", matrix: shift(0, 1e6 + 0.001, 0), children }]);
  const parts = await loadParts(glb);
  expect(parts.map(({ id, matrix }) => [id, matrix])).toEqual([
    ["top/é", sheared.with(13, 1e6 + 0.001)],
    ["top/b", shift(0, 1e6 + 0.001, 0)],
  ]);
  expect(soupOf(parts[0].mesh)).toEqual(soupOf(mesh));
  expect(parts[1].mesh).toBe(parts[0].mesh);

  const root = (await io.readBinary(glb)).getRoot();
  expect(root.listAccessors().length).toBe(2);
  expect(verticesOf({ positions: root.listAccessors()[0].getArray() })).toEqual(verticesOf(mesh));
  expect(root.listMaterials().map((item) => [item.getBaseColorFactor(), item.getAlphaMode()])).toEqual([
    [[1, 0, 0, 0.5], "BLEND"],
  ]);
  expect((await io.readBinary(await writeGlb([]))).getRoot().listNodes()).toEqual([]);
});

const loop = { children: [] };
loop.children.push(loop);

test.each([
  [/nodes must be a list/, {}],
  [/an option of a node .* not "colour"/, [{ colour: [1, 1, 1, 1] }]],
  [/16 finite numbers/, [{ matrix: [1, 2, 3] }]],
  [/affine and column-major/, [{ matrix: shift(0, 0, 0).with(3, 5) }]],
  [/from 0 to 1/, [{ mesh: RING, color: [255, 0, 0, 1] }]],
  [/range of float32/, [{ mesh: boxMesh([1e60, 1, 1]) }]],
  [/among its own children/, [loop]],
])("writeGlb refuses with %s", async (cause, nodes) => {
  await expect(writeGlb(nodes)).rejects.toMatchObject({ name: "UnclashError", message: expect.stringMatching(cause) });
});
