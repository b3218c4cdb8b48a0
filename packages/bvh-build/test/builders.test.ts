import { mergeMeshes, sphereMesh } from "@unclash/mesh";
import * as kit from "@unclash/testkit";
import { expect, test } from "vitest";
import { buildTree, extendedLongestAxis, longestAxis, neuralGas, surfaceArea, validateTree } from "../src/index.js";
import { blockOf, layouts, meshes, refusal } from "./support.js";

const builders = [surfaceArea, longestAxis, extendedLongestAxis, neuralGas(), neuralGas({ magnification: -2 })];
const cases = builders.flatMap((builder, n) => [2, 4, 16].map((degree) => ({ builder, degree, n })));

test.each(cases)("$builder.name, degree $degree: awkward meshes make sound trees", ({ builder, degree, n }) => {
  for (const [index, [name, mesh]] of Object.entries(meshes).entries()) {
    const tree = buildTree(mesh, { builder, degree, k: layouts[(index + n) % 4].k });
    expect(validateTree(tree), name).toEqual([]);
    tree.dispose();
  }
});

/** The middles of the boxes of the root's children, rounded and sorted, in the mesh's coordinates. */
function childMiddles(mesh, builder) {
  const block = blockOf(buildTree(mesh, { builder, k: 6 }));
  const support = (slot, row) => block.readFloatLE(256 + 16 * row + 4 * slot);
  const middle = (slot, axis) => (support(slot, 2 * axis) - support(slot, 2 * axis + 1)) / 2;
  const placed = (slot, axis) => (middle(slot, axis) + block.readDoubleLE(72 + 8 * axis)) * block.readDoubleLE(48);
  return [0, 1, 2, 3].map((slot) => [0, 1].map((axis) => Math.round(placed(slot, axis)) + 0)).sort();
}

const ballAt = ([x, y], detail = 12) => kit.placeMesh(sphereMesh(1, detail), kit.translation([x, y, 0]));
// biome-ignore format: a list of points
const corners = [[10, 10], [10, 20], [22, 10], [22, 20]];

test("the plain longest-axis split cuts slices, and the extended one cuts quarters", () => {
  const mesh = mergeMeshes(corners.map((corner) => ballAt(corner)));
  expect(childMiddles(mesh, longestAxis).map(([, y]) => y)).toEqual([15, 15, 15, 15]);
  expect(childMiddles(mesh, extendedLongestAxis)).toEqual(corners);
});

test("neural gas finds four clusters from any seed", () => {
  const mesh = mergeMeshes(corners.map((corner) => ballAt(corner)));
  for (let seed = 0; seed < 20; seed++) expect(childMiddles(mesh, neuralGas({ seed })), `${seed}`).toEqual(corners);
});

test("negative magnification draws clusters away from where the mesh is fine", () => {
  // A strip from 0 to 80, whose first quarter has nearly all the triangles.
  const triangle = (x, size) => [
    [x, 0, 0],
    [x + size, 0, 0],
    [x, size, 0],
  ];
  const fine = Array.from({ length: 400 }, (_, n) => triangle(n / 20, 0.05));
  const coarse = Array.from({ length: 60 }, (_, n) => triangle(20 + n, 1));
  const inFinePart = (magnification) =>
    childMiddles(kit.soupOf([...fine, ...coarse]), neuralGas({ magnification })).filter(([x]) => x < 20).length;
  expect(inFinePart(1)).toBe(3);
  expect(inFinePart(-1)).toBeLessThanOrEqual(1);
});

test("a seed decides the tree, whatever was built before", () => {
  const bytesOf = (builder) => Buffer.from(blockOf(buildTree(meshes["a cup"], { builder })));
  const builder = neuralGas({ seed: 7 });
  const first = bytesOf(builder);
  expect(bytesOf(neuralGas({ seed: 8 })).equals(first)).toBe(false);
  expect(bytesOf(builder).equals(first)).toBe(true);
});

test("bad settings of neural gas are refused", () => {
  const bad = [
    null,
    { seed: -1 },
    { seed: 0.5 },
    { iterations: 0 },
    { magnification: NaN },
    { magnification: 3 },
    { k: 6 },
  ];
  for (const options of bad) expect(() => neuralGas(options)).toThrow(refusal("invalid-argument"));
  expect(() => buildTree(meshes["a cup"], { builder: neuralGas })).toThrow(refusal("invalid-argument"));
});
