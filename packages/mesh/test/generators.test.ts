import { expect, test } from "vitest";
import {
  blobMesh,
  boxMesh,
  cupMesh,
  cylinderMesh,
  knotMesh,
  latheMesh,
  type Mesh,
  mergeMeshes,
  prepareMesh,
  sphereMesh,
  spoonMesh,
  subdivideMesh,
  torusMesh,
  transformMesh,
} from "../src/index.js";
import { cube, placed, prepared, windingAt } from "./support.js";

const polygonArea = (sides: number) => (sides / 2) * Math.sin((2 * Math.PI) / sides);
const washer = [
  [1, 0],
  [3, 0],
  [3, 2],
  [1, 2],
];
const mirror = [-2, 0, 0, 0, 1, 3, 0, 0, 0, 0, 1, 0, 5, 6, 7, 1];

test.each<[string, Mesh, number | undefined]>([
  ["box", boxMesh([1, 2, 3], 3), 6],
  ["sphere", sphereMesh(3, 4), 36],
  ["odd sphere", sphereMesh(1, 3), (2 * polygonArea(3)) / 3],
  ["cylinder", cylinderMesh(2, 3, 7), 12 * polygonArea(7)],
  ["torus", torusMesh(3, 1, 9, 6), 2 * polygonArea(9) * 3 * polygonArea(6)],
  ["lathe", latheMesh(washer, 5), 16 * polygonArea(5)],
  ["clockwise lathe with a repeated point", latheMesh([...washer, washer[0]].reverse(), 5), 16 * polygonArea(5)],
  ["subdivision", subdivideMesh(cylinderMesh(2, 3, 7)), 12 * polygonArea(7)],
  ["mirror", transformMesh(cube(0, 1), mirror), 6],
  ["knot", knotMesh(32, 5), undefined],
  ["blob", blobMesh(7, 16), undefined],
  ["cup", cupMesh(12), undefined],
  ["spoon", spoonMesh(9), undefined],
])("the %s is one welded solid, wound outward", (_, input, volume) => {
  const mesh = prepared(input);
  expect(mesh.shells).toMatchObject([{ kind: "solid" }]);
  expect(new Set(mesh.sides)).toEqual(new Set([1]));
  expect(mesh.positions.length).toBe(input.positions.length);
  if (volume) expect(mesh.shells[0].volume).toBeCloseTo(volume, 10);
});

test.each([
  ["knot", knotMesh(48, 5)],
  ["cup", cupMesh(12)],
  ["spoon", spoonMesh(16)],
])("the %s does not pass through itself", (_, input) => {
  const mesh = prepareMesh(input);
  for (let t = 0; t < mesh.sides.length; t++) {
    const [a, b, c] = [0, 1, 2].map((i) => [0, 1, 2].map((k) => mesh.positions[3 * mesh.indices[3 * t + i] + k]));
    const justOutside = [0, 1, 2].map((k) => {
      const [i, j] = [(k + 1) % 3, (k + 2) % 3];
      return (a[k] + b[k] + c[k]) / 3 + 1e-6 * ((b[i] - a[i]) * (c[j] - a[j]) - (b[j] - a[j]) * (c[i] - a[i]));
    });
    expect(windingAt(mesh, justOutside)).toBe(0);
  }
});

test("the cup and the spoon have their stated sizes", () => {
  const cup = prepareMesh(cupMesh());
  expect([cup.min, cup.max]).toEqual([
    [-40, -40, 0],
    [40, 40, 90],
  ]);
  expect([7, 9].map((z) => windingAt(cup, [1, 2, z]))).toEqual([1, 0]);
  const spoon = prepareMesh(spoonMesh());
  expect([spoon.min[2], spoon.max[2]]).toEqual([0, 130]);
});

test("a blob depends on its seed alone", () => {
  expect(blobMesh(5)).toEqual(blobMesh(5));
  expect(blobMesh(5)).not.toEqual(blobMesh(6));
});

test("merging keeps the parts in order, and subdividing quadruples them", () => {
  const merged = mergeMeshes([cube(0, 1), placed(cube(0, 2), [5, 0, 0])]);
  const { shells } = prepareMesh(subdivideMesh(merged));
  expect(shells.map((shell) => [shell.triangleCount, Math.round(shell.volume)])).toEqual([
    [48, 1],
    [48, 8],
  ]);
});

test.each<[() => Mesh, string, RegExp]>([
  [() => boxMesh([1, 0, 1]), "invalid-argument", /size\[1\]/],
  [() => boxMesh([1, 1]), "invalid-argument", /size must be 3 numbers/],
  [() => boxMesh([1, 1, 1], 1.5), "invalid-argument", /cells/],
  [() => sphereMesh(Number.NaN), "invalid-argument", /radius/],
  [() => cylinderMesh(1, 1, 2), "invalid-argument", /segments/],
  [() => torusMesh(1, 1), "invalid-argument", /tubeRadius/],
  [() => latheMesh([[-1, 0], ...washer]), "invalid-argument", /profile\[0\]/],
  [() => latheMesh(washer.slice(2)), "invalid-argument", /enclose/],
  [() => blobMesh(0.5), "invalid-argument", /seed/],
  [() => mergeMeshes([]), "invalid-argument", /meshes/],
  [() => transformMesh(cube(0, 1), mirror.with(3, 1)), "invalid-argument", /affine/],
  [() => sphereMesh(1, 1e9), "too-large", /limit/],
  [() => knotMesh(1e9), "too-large", /limit/],
  [() => cupMesh(1e9), "too-large", /limit/],
  [() => spoonMesh(1e9), "too-large", /limit/],
])("bad argument %# is refused by name", (make, code, cause) => {
  expect(make).toThrow(expect.objectContaining({ code, message: expect.stringMatching(cause) }));
});
