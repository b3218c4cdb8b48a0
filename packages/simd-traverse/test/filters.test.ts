// The float32 shortcuts that only come into play on large meshes, slivers, and faces of very different sizes.
import { buildTree } from "@unclash/bvh-build";
import { IDENTITY } from "@unclash/math";
import { blobMesh, boxMesh, cylinderMesh, knotMesh, sphereMesh, transformMesh } from "@unclash/mesh";
import * as T from "@unclash/testkit";
import { memoryUsage } from "@unclash/wasm";
import fc from "fast-check";
import { expect, test } from "vitest";
import { createTraversal, distance, intersectingPairs } from "../src/index.js";

const stretched = (mesh: T.TestMesh, [x, y, z]: number[]) =>
  transformMesh(mesh, [x, 0, 0, 0, 0, y, 0, 0, 0, 0, z, 0, 0, 0, 0, 1]);

test("pairs agree with a walk that decides every pair exactly", () => {
  const exact = createTraversal({ method: "one-vs-many", degree: 4, k: 26 });
  const meshes = [
    blobMesh(1, 40),
    cylinderMesh(0.8, 6, 300),
    boxMesh([1e5, 1e5, 1]),
    boxMesh([1, 1, 1], 8),
    stretched(sphereMesh(1), [30, 1, 1e-3]),
  ];
  const trees = meshes.map((mesh) => buildTree(mesh));
  let found = 0;
  const property = fc.property(T.arbitrarySeed, T.arbitraryPose(0.5), (seed, pose) => {
    const random = T.createRandom(seed);
    const [a, b] = [random.pick(trees), random.pick(trees)];
    const common = random.pick([T.translation([0, 0, 0]), T.randomPose(random, 1e4)]);
    const poseA = T.composePoses(common, { ...pose, scale: random.pick([1, 1, 0.3, 7]) });
    const pairs = T.sortedPairs(intersectingPairs(a, poseA, b, common));
    expect(pairs).toEqual(T.sortedPairs(exact.intersectingPairs(a, poseA, b, common)));
    found += pairs.length;
  });
  fc.assert(property, { seed: 1, numRuns: 150 });
  expect(found).toBeGreaterThan(10_000);
});

test("distances to meshes that are large enough for plates agree with brute force", () => {
  const large = [knotMesh(180, 12), blobMesh(2, 76), stretched(sphereMesh(1, 66), [3, 1, 1e-3])];
  const small = [boxMesh([0.3, 0.2, 0.1]), sphereMesh(0.2, 6)];
  const trees = new Map([...large, ...small].map((mesh) => [mesh, buildTree(mesh)]));
  const property = fc.property(T.arbitrarySeed, (seed) => {
    const random = T.createRandom(seed);
    const [meshA, meshB] = [random.pick(small), random.pick(large)];
    const [a, b] = [meshA, meshB].map((mesh) => trees.get(mesh) ?? expect.unreachable());
    const pose = { ...T.randomPose(random, random.pick([3, 40])), scale: random.pick([1, 50]) };
    const result = distance(a, pose, b, IDENTITY).distance;
    fc.pre(result > 0);
    expect(b.triangleCount).toBeGreaterThan(4000);
    expect(result).toBeCloseTo(T.bruteDistance(T.placeMesh(meshA, pose), meshB), 11);
    expect(distance(b, IDENTITY, a, pose).distance).toBeCloseTo(result, 11);
  });
  fc.assert(property, { seed: 1, numRuns: 25 });
});

test("plates are freed with their tree", () => {
  const before = memoryUsage().usedBytes;
  const tree = buildTree(knotMesh(180, 12));
  const built = memoryUsage().usedBytes;
  distance(tree, { position: [20, 0, 0] }, tree, IDENTITY);
  expect(memoryUsage().usedBytes).toBeGreaterThan(built);
  tree.dispose();
  expect(memoryUsage().usedBytes).toBe(before);
});

test("a miss still gives an empty list after an earlier one was transferred", () => {
  const tree = buildTree(boxMesh([1, 1, 1]));
  for (let round = 0; round < 2; round++) {
    const pairs = intersectingPairs(tree, { position: [5, 0, 0] }, tree, IDENTITY);
    expect([...structuredClone(pairs, { transfer: [pairs.buffer] })]).toEqual([]);
  }
});
