import { knotMesh, transformMesh } from "@unclash/mesh";
import { expect, test } from "vitest";
import { loadParts } from "../src/index.js";
import { FILES, obj, SOUP, soupOf, TEXTS } from "./files.js";
import { verticesOf } from "./gltf-files.js";

const read = (content, name = "dir/bracket.v2.obj") => loadParts(new File([content], name));
const POINTS = "v 0 0 0\nv 1 0 0\nv 1 1 0\nv 0 1 0\nv 9 9 9\n";

test.each(Object.keys(FILES))("%s is one part, named after the file", async (name) => {
  const [part, ...others] = await read(FILES[name], "dir/bracket.v2.xyz");
  expect(others).toEqual([]);
  expect(part).toMatchObject({ id: "bracket.v2", name: "bracket.v2", path: ["bracket.v2"] });
  expect(soupOf(transformMesh(part.mesh, part.matrix))).toEqual(SOUP);
});

test.each([
  ["o a,F,o b,F,F,o empty", "a:1 b:2"],
  ["o a,F,o a,F", "a:1 a#2:1"],
  ["g a,F,g b,F,g a,F", "a:2 b:1"],
  ["o a,g top,F,g side,F,o b,F", "a:2 b:1"],
  ["o all,g a,F,g b,F", "a:1 b:1"],
  ["o a,g skin,F", "a:1"],
  ["g default,g a,F", "a:1"],
  ["F,G\tB ,F,g,F", "part 1:2 B:1"],
  ["o Bolt #3 # checked,F,o Träger \\\n 梁,F", "Bolt #3:1 Träger 梁:1"],
])("OBJ's %j gives %s", async (statements, expected) => {
  const text = POINTS + statements.replaceAll("F", "f 1 2 3").replaceAll(",", "\n");
  for (const content of [text, text.replaceAll("\n", "\r\n"), Buffer.from(`\ufeff${text}`, "utf16le")]) {
    expect((await read(content)).map(({ id, mesh }) => `${id}:${mesh.indices.length / 3}`).join(" ")).toBe(expected);
  }
});

test("a part holds its own polygons, and only the vertices that they use", async () => {
  const [quad, tip] = await read(`${POINTS}o quad\nf 1 2 3 4\no tip\nf 5 2 1\n`);
  expect([verticesOf(quad.mesh).length, quad.mesh.indices.length]).toEqual([4, 6]);
  expect([...tip.mesh.positions]).toEqual([9, 9, 9, 1, 0, 0, 0, 0, 0]);
});

test.each([
  ["in order", 1, 1 / 3],
  ["scattered", 7919, 1],
])("a binary STL keeps every corner exactly, with its triangles %s", async (_, stride, mostKept) => {
  // More vertices than the reader remembers; the first is at the origin, like an empty slot of its table.
  const soup = soupOf(knotMesh(1000, 20)).fill(0, 0, 3);
  const count = soup.length / 9;
  const corners = Float32Array.from(soup, (_, i) => soup[9 * ((Math.floor(i / 9) * stride) % count) + (i % 9)]);
  const bytes = Buffer.alloc(84 + 50 * count);
  bytes.writeUInt32LE(count, 80);
  for (const [i, x] of corners.entries()) bytes.writeFloatLE(x, 96 + 50 * Math.floor(i / 9) + 4 * (i % 9));
  const [{ mesh }] = await read(bytes);
  expect(soupOf(mesh).findIndex((x, i) => x !== corners[i])).toBe(-1);
  expect(mesh.indices.length).toBe(3 * count);
  expect(mesh.positions.length).toBeLessThanOrEqual(mostKept * corners.length);
  bytes.writeFloatLE(-Infinity, 96 + 50 * 5000 + 32);
  await expect(read(bytes)).rejects.toThrow(`triangle 5001 of ${count}: a coordinate is not finite (-Infinity)`);
});

test("each solid of a text STL is a part", async () => {
  const parts = await read(["left arm", "", "left arm"].map((name) => TEXTS.stl.replaceAll("pyramid", name)).join(""));
  expect(parts.map(({ id }) => id)).toEqual(["left arm", "part 2", "left arm#2"]);
  for (const { mesh } of parts) expect(soupOf(mesh)).toEqual(SOUP);
});

test.each([
  ["3 decimals", (x) => x.toFixed(3)],
  ["6 decimals of a float32", (x) => Math.fround(x).toFixed(6)],
  ["6 digits", (x) => Number(x.toPrecision(6))],
  ["7 digits and an exponent", (x) => x.toExponential(6)],
  ["5 decimals without trailing zeros", (x) => Number(x.toFixed(5))],
  ["all digits of a float32", Math.fround],
])("rounding bounds the error of %s, closely", async (_, print) => {
  for (const size of [3, 300]) {
    const exact = verticesOf(knotMesh(30, 5)).map((point) => point.map((x) => size * (x + 2)));
    const [{ mesh, rounding }] = await read(
      obj(
        exact.map((point) => point.map(print)),
        [[0, 1, 2]],
      ),
    );
    const stray = Math.max(...verticesOf(mesh).map((point, i) => Math.hypot(...point.map((x, k) => x - exact[i][k]))));
    expect(stray).toBeLessThanOrEqual(rounding);
    expect(stray).toBeGreaterThan(rounding / 20);
  }
});

function shortestFloat32(x) {
  for (let digits = 1; ; digits++) {
    const printed = Number(x.toPrecision(digits));
    if (Math.fround(printed) === Math.fround(x)) return printed;
  }
}

test.each([
  ["7 digits and an exponent", (x) => x.toExponential(6)],
  ["6 digits and an exponent", (x) => x.toExponential(5)],
  ["all digits of a float32", Math.fround],
  ["the fewest digits that tell a float32", (x) => shortestFloat32(Math.fround(x))],
])("rounding bounds the error of %s, also where no decimals are left", async (_, print) => {
  for (const offset of [0, 3e3, 3e4, 3e6]) {
    const exact = verticesOf(knotMesh(30, 5)).map((point) => point.map((x) => 50 * x + offset));
    const printed = exact.map((point) => point.map(print));
    const [{ mesh, rounding }] = await read(obj(printed, [[0, 1, 2]]));
    const stray = Math.max(...verticesOf(mesh).map((point, i) => Math.hypot(...point.map((x, k) => x - exact[i][k]))));
    expect(stray, `at ${offset}`).toBeLessThanOrEqual(rounding);
    expect(stray, `at ${offset}`).toBeGreaterThan(rounding / 20);
  }
});

test("a long whole number does not make a file of short decimals count as rounded", async () => {
  expect((await read("v -100000 0 0\nv 100000 0 0\nv 0.125 1 0\nf 1 2 3"))[0].rounding).toBe(0);
});

test("float32s that a PLY file holds as float64s keep their rounding", async () => {
  const header = `ply\nformat binary_little_endian 1.0\nelement vertex 3\nproperty double x\nproperty double y
property double z\nelement face 1\nproperty list uchar uchar vertex_indices\nend_header\n`;
  const roundingOf = async (x) => {
    const pieces = [header, new Float64Array([x, 0, 0, 0, 0, 0, 0, 0, 0]), new Uint8Array([3, 0, 1, 2])];
    return (await read(new Blob(pieces)))[0].rounding;
  };
  expect(await Promise.all([Math.fround(1024.1), 1024.1, 1024.5].map(roundingOf))).toEqual([2 ** -14, 0, 0]);
});

test("a file of printed zeros has the rounding of its decimals", async () => {
  expect((await read("v 0.000 0.000 0.000\nf 1 1 1"))[0].rounding).toBeCloseTo(0.0005 * Math.sqrt(3), 9);
});

test("short numbers and float64 are exact, and float32 is not", async () => {
  expect((await read("v 0 0 0.9\nv 100000.5 0 0\nv 0 1.25 0\nf 1 2 3"))[0].rounding).toBe(0);
  expect((await read(FILES["big.ply"]))[0].rounding).toBe(0);
  // The largest coordinates are 2, 3.125 and 12.
  for (const name of ["binary.stl", "little.ply"]) {
    expect((await read(FILES[name]))[0].rounding).toBe(Math.hypot(2 ** -23, 2 ** -23, 2 ** -21));
  }
});
