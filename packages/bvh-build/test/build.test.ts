import { boxMesh } from "@unclash/mesh";
import * as kit from "@unclash/testkit";
import { memoryUsage } from "@unclash/wasm";
import { expect, test } from "vitest";
import { buildTree, validateTree } from "../src/index.js";
import { Tree } from "../src/internal.js";
import { blockOf, layouts, meshes, refusal } from "./support.js";

test.each(Object.entries(meshes))("%s: every triangle is in one leaf, inside tight bounds", (_, mesh) => {
  const tree = buildTree(mesh);
  expect(validateTree(tree)).toEqual([]);
  const corners = (of) => kit.trianglesOf(of).join();
  expect(corners(tree.toMesh()) === corners(mesh)).toBe(true);
  tree.dispose();
  expect(memoryUsage().usedBytes).toBe(0);
});

test("identical triangles make a balanced tree", () => {
  const tree = buildTree(meshes["identical triangles"]);
  expect(blockOf(tree).readUInt32LE(44)).toBeLessThanOrEqual(10);
  tree.dispose();
});

test("the input is neither changed nor kept", () => {
  const input = { positions: Float32Array.from(kit.trianglesOf(boxMesh([2, 4, 6])).flat(2)) };
  const copy = structuredClone(input);
  const tree = buildTree(input);
  expect(input).toEqual(copy);
  input.positions.fill(NaN);
  tree.toMesh().positions.fill(NaN);
  expect(kit.trianglesOf(tree.toMesh()).flat(2)).toEqual([...copy.positions]);
  expect(tree).toMatchObject({ triangleCount: 12, vertexCount: 8, bounds: { min: [-1, -2, -3], max: [1, 2, 3] } });
  expect(memoryUsage().usedBytes).toBe(64 * Math.ceil(tree.byteLength / 64));
  tree.dispose();
});

test("bad meshes, disposed trees and other objects are refused", () => {
  for (const positions of [[], [0, 0, 0, 1, 0, 0, 0, NaN, 0], Array(9).fill(1)]) {
    expect(() => buildTree({ positions })).toThrow(refusal("invalid-mesh"));
  }
  const tree = buildTree(boxMesh([1, 1, 1]));
  for (const other of [undefined, null, 7, { ...tree }, new Proxy(tree, {})]) {
    expect(() => Tree.addressOf(other)).toThrow(refusal("invalid-shape"));
  }
  tree.dispose();
  tree.dispose();
  expect(() => tree.toMesh()).toThrow(refusal("disposed"));
  expect([tree.disposed, memoryUsage().usedBytes]).toEqual([true, 0]);
});

test.each(layouts)("degree $degree, k = $k: only the standard layout reaches the standard kernels", (layout) => {
  const tree = buildTree(meshes["a cup"], layout);
  expect(tree).toMatchObject(layout);
  expect(validateTree(tree)).toEqual([]);
  if (layout.degree === 2) expect(tree.nodeCount).toBe(tree.triangleCount - 1);
  if (layout.degree === 4 && layout.k === 26) expect(Tree.addressOf(tree)).toBe(Tree.addressOfAnyLayout(tree));
  else expect(() => Tree.addressOf(tree)).toThrow(`not of degree ${layout.degree} with k = ${layout.k}`);
  tree.dispose();
  expect(() => Tree.addressOf(tree)).toThrow(refusal("disposed"));
});

test("bad options are refused", () => {
  for (const options of [null, 4, { degree: 8 }, { degree: "4" }, { k: 8 }, { builder: "sah" }, { leafSize: 2 }]) {
    expect(() => buildTree(boxMesh([1, 1, 1]), options)).toThrow(refusal("invalid-argument"));
  }
});
