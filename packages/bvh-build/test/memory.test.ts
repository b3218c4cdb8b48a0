// Memory that is allocated but never touched costs nothing, so these tests can fill the address space.

import { sphereMesh } from "@unclash/mesh";
import { allocate, free, memoryUsage } from "@unclash/wasm";
import { expect, test } from "vitest";
import * as bvh from "../src/index.js";
import { Tree } from "../src/internal.js";
import { blockOf, hollowBoxAndSheet, refusal } from "./support.js";

const MIRROR = [-1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1];
const mesh = sphereMesh(1, 24);

function savedTrees(builder) {
  return [mesh, hollowBoxAndSheet()].map((input) => {
    const built = bvh.buildTree(input, { builder });
    const loaded = bvh.loadTree(bvh.saveTree(built));
    const mirrored = bvh.transformTree(loaded, MIRROR);
    expect(bvh.validateTree(mirrored)).toEqual([]);
    const trees = [built, loaded, mirrored];
    const bytes = trees.map((tree) => blockOf(tree).toString("base64")).join();
    for (const tree of trees) tree.dispose();
    return bytes;
  });
}

test("trees across and above 2 GiB are the same as those below", () => {
  const builders = [bvh.surfaceArea, bvh.longestAxis, bvh.extendedLongestAxis, bvh.neuralGas({ magnification: 1 })];
  const expected = builders.map(savedTrees).join();
  const start = allocate(0);
  free(start);
  for (const address of [...[4, 20, 32, 64].map((kib) => 2 ** 31 - 1024 * kib), 2 ** 32 - 2 ** 22]) {
    const ballast = allocate(address - start);
    expect(builders.map(savedTrees).join() === expected).toBe(true);
    free(ballast);
  }
});

test("wherever the memory runs out, nothing stays allocated and other trees are unharmed", () => {
  const tree = bvh.buildTree(mesh);
  const saved = bvh.saveTree(tree);
  const end = 2 ** 32 - 2 ** 16;
  const top = Tree.addressOf(tree) + tree.byteLength + 64;
  for (const room of [0, 0.05, 0.2, 0.3, 0.5, 0.9]) {
    const ballast = allocate(end - top - room * tree.byteLength);
    const { usedBytes } = memoryUsage();
    for (const make of [() => bvh.buildTree(mesh), () => bvh.loadTree(saved), () => bvh.transformTree(tree, MIRROR)]) {
      expect(make).toThrow(refusal("out-of-memory"));
      expect(memoryUsage().usedBytes).toBe(usedBytes);
    }
    free(ballast);
  }
  expect(bvh.validateTree(tree)).toEqual([]);
});
