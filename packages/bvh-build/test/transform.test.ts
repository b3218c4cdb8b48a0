import { prepareMesh, transformMesh } from "@unclash/mesh";
import * as kit from "@unclash/testkit";
import { memoryUsage } from "@unclash/wasm";
import { expect, test } from "vitest";
import { buildTree, transformTree, validateTree } from "../src/index.js";
import { blockOf, hollowBoxAndSheet, refusal } from "./support.js";

const affine = (x, y, z, at = [0, 0, 0]) => [...x, 0, ...y, 0, ...z, 0, ...at, 1];
const stretch = (x, y, z) => affine([x, 0, 0], [0, y, 0], [0, 0, z]);

/** Each triangle's side and open edges, as the tree has them. */
function labelsOf(tree) {
  const block = blockOf(tree);
  const labels = { sides: new Int8Array(tree.triangleCount), openEdges: new Uint8Array(tree.triangleCount) };
  for (let face = 0; face < tree.triangleCount; face++) {
    const label = block.readInt32LE(block.readUInt32LE(28) + 16 * face + 12);
    labels.sides[label & 0xffff] = label >> 30;
    labels.openEdges[label & 0xffff] = (label >> 27) & 7;
  }
  return labels;
}

test("a copy agrees with preparing the transformed mesh afresh", () => {
  const mesh = hollowBoxAndSheet();
  const tree = buildTree(mesh);
  const random = kit.createRandom(3);
  const matrices = Array.from({ length: 30 }, () => affine(...[2, 2, 2, 50].map(random.point)));
  for (const matrix of [stretch(-1, 1, 1), stretch(1e-60, -2e-60, 3e-60), stretch(1e90, 1e90, -1e91), ...matrices]) {
    const copy = transformTree(tree, matrix);
    const { sides, openEdges, shells, ...expected } = prepareMesh(transformMesh(mesh, matrix));
    expect(validateTree(copy)).toEqual([]);
    expect(kit.trianglesOf(copy.toMesh()).join()).toBe(kit.trianglesOf(expected).join());
    expect(labelsOf(copy)).toEqual({ sides, openEdges });
    expect(copy.shells.map((shell) => shell.kind)).toEqual(["solid", "cavity", "surface"]);
    for (const [index, { area, volume }] of copy.shells.entries()) {
      expect(Math.abs(area - shells[index].area)).toBeLessThanOrEqual(1e-9 * area);
      expect(Math.abs(volume - shells[index].volume)).toBeLessThanOrEqual(1e-9 * volume);
    }
  }
});

test("a copy squeezed far below the welding tolerance keeps its vertices and shells", () => {
  const tree = buildTree(hollowBoxAndSheet(), { degree: 16, k: 14 });
  const copy = transformTree(tree, stretch(1, 1, 1e-30));
  expect(copy).toMatchObject({ vertexCount: tree.vertexCount, degree: 16, k: 14 });
  expect(copy.shells.map((shell) => shell.kind)).toEqual(["solid", "cavity", "surface"]);
  expect(transformTree(tree, stretch(1, 1, 1), { k: 6 })).toMatchObject({ degree: 16, k: 6 });
});

test("singular, projective, non-finite and extreme matrices are refused", () => {
  const tree = buildTree(hollowBoxAndSheet());
  const before = memoryUsage().usedBytes;
  for (const matrix of [
    undefined,
    [1, 0, 0],
    stretch(1, 0, 1),
    stretch(1, NaN, 1),
    stretch(Infinity, 1, 1),
    stretch(1e200, 1, 1),
    stretch(1e-200, 1e-200, 1e-200),
    affine([0.1, 0.2, 0.3], [0.4, 0.5, 0.6], [0.7, 0.8, 0.9]),
    affine([1, 0, 0], [0, 1, 0], [0, 0, 1], [1e30, 1e30, 1e30]),
    stretch(1, 1, 1).with(3, 0.5),
  ]) {
    expect(() => transformTree(tree, matrix)).toThrow(refusal("invalid-argument"));
  }
  expect(memoryUsage().usedBytes).toBe(before);
});
