import { expect, test } from "vitest";
import { blobMesh, boxMesh, cylinderMesh, mergeMeshes, prepareMesh } from "../src/index.js";
import {
  box,
  cube,
  kindsOf,
  mapped,
  meshOf,
  placed,
  prepared,
  randomFrom,
  soup,
  trianglesOf,
  turned,
  withTriangles,
} from "./support.js";

const blob = blobMesh(2, 16);
const pointsOf = ({ positions }: { positions: Float64Array }) =>
  Array.from({ length: positions.length / 3 }, (_, v) => positions.subarray(3 * v, 3 * v + 3).join());

test("equal positions weld, -0 among them, and unused vertices go", () => {
  const mesh = prepared(meshOf([9, 9, 9, 0, 0, 0, 1, 0, 0, 0, 1, 0, -0, 0, -0, 0, 0, 1], [1, 2, 3, 4, 3, 5]));
  expect([...mesh.indices]).toEqual([0, 1, 2, 0, 2, 3]);
  expect([mesh.min, mesh.max]).toEqual([
    [0, 0, 0],
    [1, 1, 1],
  ]);
});

test.each([
  ["float64", 1, 0, 1e-15, (value: number) => value],
  ["float64, tiny", 1e-100, 0, 1e-115, (value: number) => value],
  ["float64, far away", 1, 5e6, 4e-9, (value: number) => value],
  ["float32", 1, 0, 4e-7, Math.fround],
  ["float32, far away", 1, 1000, 2e-4, Math.fround],
  ["float32, then scaled in float64", 1, 0, 4e-7, (value: number) => 25.4 * Math.fround(value)],
])("copies that differ by rounding weld: %s", (_, scale, offset, jitter, round) => {
  for (let seed = 1; seed <= 5; seed++) {
    const random = randomFrom(seed);
    const input = mapped(soup(placed(blob, [offset, offset, 0], scale)), (v) => round(v + jitter * (2 * random() - 1)));
    const mesh = prepared(input);
    expect(kindsOf(mesh)).toEqual(["solid"]);
    expect(mesh.positions.length).toBe(blob.positions.length);
    expect(pointsOf(input)).toEqual(expect.arrayContaining(pointsOf(mesh)));
  }
});

test.each([
  ["float64", (value: number) => value],
  ["float32", Math.fround],
])("the seam and poles of a sphere from %s sines close", (_, round) => {
  const [positions, indices]: number[][] = [[], []];
  for (let i = 0; i <= 8; i++) {
    for (let j = 0; j <= 16; j++) {
      const [polar, turn, at] = [round((Math.PI * i) / 8), round((Math.PI * j) / 8), 17 * i + j];
      positions.push(Math.sin(polar) * Math.cos(turn), Math.sin(polar) * Math.sin(turn), Math.cos(polar));
      if (i < 8 && j < 16) indices.push(at, at + 17, at + 18, at, at + 18, at + 1);
    }
  }
  expect(kindsOf(prepared(meshOf(positions.map(round), indices)))).toEqual(["solid"]);
});

test("thin features and narrow gaps keep their vertices", () => {
  const lidless = (mesh = cube(0, 1)) => withTriangles(mesh, trianglesOf(mesh).slice(2));
  const sheet = (x: number) => meshOf([x, 0, 0, x + 100, 0, 0, x + 100, 100, 0, x, 100, 0], [0, 1, 2, 0, 2, 3]);
  const cases = [
    mergeMeshes([cube(0, 1), box([1 + 2e-15, 0, 0], [2, 1, 1])]),
    boxMesh([1, 1, 1e-12]),
    lidless(boxMesh([1, 1, 1e-9])),
    mapped(lidless(boxMesh([1, 1, 1e-7])), Math.fround),
    mergeMeshes([sheet(0), sheet(100.00001)]),
    placed(mergeMeshes([sheet(0), sheet(100.001)]), [5e5, 5.4e6, 250]),
    placed(lidless(), [5e6 + 0.5, 5e6, 0]),
  ];
  for (const mesh of cases) expect(prepared(soup(mesh)).positions.length).toBe(mesh.positions.length);
  expect(kindsOf(prepared(turned(boxMesh([1, 1, 1e-12]))))).toEqual(["solid"]);
});

test("a rounded seam in an open surface closes", () => {
  const halves = meshOf([0, 0, 0, 1, 0, 0, 1, 1, 0, 1e-16, 0, 0, 1, 1 + 2e-16, 0, 0, 1, 0], [0, 1, 2, 3, 4, 5]);
  expect(prepared(halves).shells).toMatchObject([{ kind: "surface", openEdgeCount: 4 }]);
});

test("a vertex of 100,000 triangles and a large grid weld", () => {
  for (const mesh of [cylinderMesh(1, 1, 100_000), boxMesh([128, 128, 128], 128)]) {
    expect(prepareMesh(mesh).shells).toMatchObject([{ kind: "solid", triangleCount: mesh.indices.length / 3 }]);
  }
});

test("open triangles keep their corners, however small they are beside the rest", () => {
  const positions = Array.from({ length: 200 }, (_, i) => [8, 0, 0, 8, 1, 0, 8, 0, 1].map((x) => x * 1.5 ** -i)).flat();
  expect([...prepareMesh({ positions }).positions]).toEqual(positions);
});
