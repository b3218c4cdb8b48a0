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

test("pairs that nearly touch agree too, whatever the triangles' shapes and sizes", () => {
  const exact = createTraversal({ method: "one-vs-many", degree: 4, k: 26 });
  const answers = { met: 0, missed: 0 };
  const property = fc.property(T.arbitrarySeed, (seed) => {
    const random = T.createRandom(seed);
    const mix = (p: number[], share: number, q: number[]) => p.map((x, k) => x + share * q[k]) as T.Point;
    /** A triangle that has `point` at a corner, on an edge or inside, with its corners in any order. */
    const through = (point: number[], size: number): T.Triangle => {
      const along = random.point(size);
      const across = mix(random.point(size * random.pick([1, 1, 1e-2, 1e-4])), random.between(0, 1), along);
      const [s, t] = random.pick([
        [0, 0],
        [random.between(0, 1), 0],
        [random.between(0, 1), 0],
        [0.3, 0.3],
      ]);
      const first = mix(mix(point, -s, along), -t, across);
      const corners = [first, mix(first, 1, along), mix(first, 1, across)];
      const turn = random.integer(0, 2);
      return [0, 1, 2].map((k) => corners[(k + turn) % 3]) as T.Triangle;
    };
    const sites = Array.from({ length: 200 }, (_, i) => [
      4 * (i % 6),
      4 * (Math.floor(i / 6) % 6),
      4 * Math.floor(i / 36),
    ]);
    const size = () => 10 ** -random.pick([0, 0, 1, 2, 4]);
    const soupB = sites.map((site) => through(site, size()));
    const soupA = sites.map((site) => through(mix(site, 10 ** -random.between(4, 14), random.point(1)), size()));
    // Far from its own origin, a mesh's vertices are rounded more coarsely than float32 rounds its edges.
    const [poseA, poseB] = [0, 1].map(() => T.randomPose(random, random.pick([5, 5, 1e6, 1e12])));
    const common = T.randomPose(random, random.pick([0, 1e3]));
    const [a, b] = [
      [soupA, poseA],
      [soupB, poseB],
    ].map(([soup, pose]) => buildTree(T.placeMesh(T.soupOf(soup), T.invertPose(pose))));
    const query = [a, T.composePoses(common, poseA), b, T.composePoses(common, poseB)] as const;
    const pairs = T.sortedPairs(intersectingPairs(...query));
    expect(pairs).toEqual(T.sortedPairs(exact.intersectingPairs(...query)));
    answers.met += pairs.length;
    answers.missed += sites.length - pairs.length;
  });
  fc.assert(property, { seed: 1, numRuns: 100 * Number(process.env.UNCLASH_TEST_EFFORT ?? 1) });
  expect(Math.min(answers.met, answers.missed)).toBeGreaterThan(4000);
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
