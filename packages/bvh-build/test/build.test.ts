import { blobMesh, boxMesh, cupMesh, sphereMesh } from "@unclash/mesh";
import * as kit from "@unclash/testkit";
import { memoryUsage } from "@unclash/wasm";
import { expect, test } from "vitest";
import { buildTree, Tree } from "../src/index.js";
import { inspectTree } from "./inspect.js";

const MAX_DEPTH = 64;
const random = kit.createRandom(1);
const soup = (count, triangle) => kit.soupOf(Array.from({ length: count }, (_, index) => triangle(index)));
const around = (centre, size) => [0, 1, 2].map(() => random.point(size).map((x, k) => x + centre[k]));
const placed = (mesh, scale, x = 0) => kit.placeMesh(mesh, { ...kit.translation([x, -x, x]), scale });
const refusal = (code) => expect.objectContaining({ name: "UnclashError", code });

const meshes = {
  ...Object.fromEntries([1, 2, 3, 4, 5, 6, 16, 17].map((n) => [`${n} triangles`, soup(n, () => around([0, 0, 0], 1))])),
  "a cup": cupMesh(24),
  "a minute blob": placed(blobMesh(1, 12), 1e-100),
  "a vast blob": placed(blobMesh(1, 12), 1e100),
  "a far sphere": placed(sphereMesh(1, 12), 1, 1e9),
  "identical triangles": soup(1000, () => [
    [0, 0, 0],
    [1, 0, 0],
    [0, 1, 1],
  ]),
  "concentric triangles": soup(500, (n) => [
    [-n - 1, -n - 1, 0],
    [n + 1, -n - 1, 0],
    [0, n + 1, 0],
  ]),
  "tight clusters": soup(1500, (n) => around([n % 3, (n % 2) * 100, 0], 1e-9)),
  "points on a line": soup(1000, (n) => [0, 1, 2].map(() => [n, 0, 0])),
  "exponential spacing": kit.exponentialSoup(300, 2),
  "slow exponential spacing": kit.exponentialSoup(1000, 1.08),
  "exponential spacing on three axes": kit.exponentialSoup(300, 1.5, 3),
  "exponential spacing of points": soup(1200, (n) => [0, 1, 2].map(() => [(n % 2 ? 1 : -1) * 2 ** -(n >> 1), 0, 0])),
};

test.each(Object.entries(meshes))("%s: every triangle is in one leaf, inside tight bounds", (_, mesh) => {
  const tree = buildTree(mesh);
  const { triangles, depth, leastSpare, mostSpare } = inspectTree(tree);
  expect(triangles.sort((a, b) => a - b)).toEqual([...Array(mesh.indices.length / 3).keys()]);
  expect(depth).toBeLessThanOrEqual(MAX_DEPTH);
  expect(leastSpare).toBeGreaterThan(0);
  expect(mostSpare).toBeLessThan(2e-6);
  const corners = (of) => kit.trianglesOf(of).join();
  expect(corners(tree.toMesh()) === corners(mesh)).toBe(true);
  tree.dispose();
  expect(memoryUsage().usedBytes).toBe(0);
});

test("identical triangles make a balanced tree", () => {
  const tree = buildTree(meshes["identical triangles"]);
  expect(inspectTree(tree).depth).toBeLessThanOrEqual(10);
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
