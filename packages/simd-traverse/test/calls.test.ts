import { buildTree } from "@unclash/bvh-build";
import { boxMesh } from "@unclash/mesh";
import * as kit from "@unclash/testkit";
import { allocate, free, memoryUsage } from "@unclash/wasm";
import { expect, test, vi } from "vitest";
import { distance, intersectingPairs, intersects } from "../src/index.js";
import { HOME } from "./support.js";

const box = buildTree(boxMesh([1, 1, 1]));
const pile = buildTree(
  kit.soupOf(
    Array(600).fill([
      [0, 0, 0],
      [1, 0, 0],
      [0, 1, 0],
    ]),
  ),
);
const refusal = (code) => expect.objectContaining({ name: "UnclashError", code });

function expectWorking() {
  expect(distance(box, { position: [3, 0, 0] }, box, HOME).distance).toBe(2);
  expect(intersectingPairs(box, { position: [1, 1, 1] }, box, HOME).length).toBeGreaterThan(0);
}

test.each([intersects, intersectingPairs, distance])("%o refuses bad input, and later calls work", (query) => {
  const disposed = buildTree(boxMesh([1, 1, 1]));
  disposed.dispose();
  for (const [tree, pose, code] of [
    [disposed, HOME, "disposed"],
    [boxMesh([1, 1, 1]), HOME, "invalid-shape"],
    [undefined, HOME, "invalid-shape"],
    [box, undefined, "invalid-pose"],
    [box, { position: [1, 2, 3], rotation: [0, 0, 0, 0] }, "invalid-pose"],
    [box, { position: [NaN, 0, 0] }, "invalid-pose"],
  ]) {
    expect(() => query(tree, pose, box, HOME)).toThrow(refusal(code));
    expect(() => query(box, HOME, tree, pose)).toThrow(refusal(code));
    expectWorking();
  }
});

test("results are fresh, and outlive later calls and growth of the memory", () => {
  const results = [distance(box, { position: [3, 3, 3] }, box, HOME), intersectingPairs(box, HOME, box, HOME)];
  const copies = structuredClone(results);
  free(allocate(memoryUsage().reservedBytes));
  expectWorking();
  expect(results).toEqual(copies);
});

test("a long list of pairs is complete, and its buffer is given back", () => {
  const before = memoryUsage().usedBytes;
  const pairs = intersectingPairs(pile, HOME, pile, HOME);
  expect(pairs.length).toBe(2 * 600 ** 2);
  expect(new Set(new BigUint64Array(pairs.buffer)).size).toBe(600 ** 2);
  expect(memoryUsage().usedBytes).toBeLessThanOrEqual(before);
});

test("running out of memory for pairs is an error, and later calls work", () => {
  const grow = vi.spyOn(WebAssembly.Memory.prototype, "grow").mockImplementation(() => {
    throw new RangeError("the engine has no more memory");
  });
  const ballast = [];
  expect(() => {
    for (;;) ballast.push(allocate(2 ** 18));
  }).toThrow(refusal("out-of-memory"));
  expect(() => intersectingPairs(pile, HOME, pile, HOME)).toThrow(refusal("out-of-memory"));
  grow.mockRestore();
  ballast.forEach(free);
  expectWorking();
});
