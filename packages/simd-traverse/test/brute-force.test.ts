import { boxMesh } from "@unclash/mesh";
import * as kit from "@unclash/testkit";
import { expect, test } from "vitest";
import { ask, HOME, mapCoordinates, randomScene, SOLIDS, scaled, seeds } from "./support.js";

/** Compares every answer with brute force, and returns whether the bodies intersect. */
function compare(scene, label, { solid = true, tolerance = 1e-12 } = {}) {
  const [a, b] = [kit.placeMesh(scene.a, scene.poseA), kit.placeMesh(scene.b, scene.poseB)];
  const found = ask(scene);
  const pairs = kit.brutePairs(a, b);
  const hit = pairs.length > 0 || (solid && kit.bruteIntersects(a, b));
  expect({ hit: found.hit, pairs: found.pairs }, label).toEqual({ hit, pairs });
  if (hit) expect([found.distance, found.pointA], label).toEqual([0, found.pointB]);
  else expect(Math.abs(found.distance - kit.bruteDistance(a, b)), label).toBeLessThan(tolerance);
  expect(Math.abs(kit.distanceBetween(found.pointA, found.pointB) - found.distance), label).toBeLessThan(tolerance);
  for (const [point, mesh] of [
    [found.pointA, a],
    [found.pointB, b],
  ]) {
    const inside = hit && pairs.length === 0 && kit.containsPoint(mesh, point);
    if (!inside) expect(kit.distanceToMesh(point, mesh), label).toBeLessThan(tolerance);
  }
  return hit;
}

function expectBothOutcomes(count, run) {
  expect(new Set([...seeds(count)].map(run)).size).toBe(2);
}

test("solids in general position, with and without a pose's scale", () => {
  expectBothOutcomes(60, ({ random, label }) => {
    const scene = randomScene(random);
    for (const pose of [scene.poseA, scene.poseB]) pose.scale = random.pick([1, 1, 0.3, 2.54]);
    return compare(scene, label);
  });
});

test("soups on a grid, where touching is exact", () => {
  expectBothOutcomes(300, ({ random, label }) => compare(kit.randomGridScene(random), label, { solid: false }));
});

test("unions of boxes on a grid", () => {
  expectBothOutcomes(100, ({ random, label }) => {
    const [a, b] = [0, 1].map(() => kit.boxesToMesh(kit.randomBoxes(random, random.integer(1, 3))));
    return compare({ ...kit.randomGridScene(random), a, b }, label);
  });
});

test("soups on a grid 2^40 units from the origin of their own frames", () => {
  for (const { random, label } of seeds(60)) {
    const { a, b } = kit.randomGridScene(random);
    const far = (mesh) => mapCoordinates(mesh, (x) => x + 2 ** 40);
    const expected = kit.brutePairs(a, b);
    expect(ask({ a: far(a), b: far(b) }).pairs, label).toEqual(expected);
    expect(ask({ a: far(a), poseA: { position: Array(3).fill(-(2 ** 40)) }, b }).pairs, label).toEqual(expected);
  }
});

test.each([1e3, 1e6, 1e9, 1e12])("a body at the surface of one %d times its size", (ratio) => {
  expectBothOutcomes(30, ({ random, label }) => {
    const b = scaled(boxMesh([2, 2, 2], 3), ratio);
    const position = [
      random.between(-ratio, ratio),
      random.pick([ratio / 3, ratio / 7]),
      ratio + random.between(-3, 3),
    ];
    const scene = { a: random.pick(SOLIDS), poseA: { position, rotation: kit.randomRotation(random) }, b, poseB: HOME };
    // Rounding at the large body's size may decide a single pair either way, so only the outcome is compared.
    const lowest = Math.min(...kit.placeMesh(scene.a, scene.poseA).positions.filter((_, at) => at % 3 === 2));
    const found = ask(scene);
    expect(Math.abs(found.distance - Math.max(0, lowest - ratio)), label).toBeLessThan(2e-15 * ratio);
    expect(found.hit, label).toBe(found.distance === 0);
    return found.hit;
  });
});

test.each([12, 1e2, 1e5, 1e7, 1e9, 1e14, 1e20, 1e40, 1e100])("bodies %d sizes apart", (separation) => {
  for (const { random, label } of seeds(3)) {
    const [a, b] = [SOLIDS[5], SOLIDS[2]];
    const poseA = { position: random.direction().map((x) => x * separation), rotation: kit.randomRotation(random) };
    compare({ a, poseA, b, poseB: kit.randomPose(random) }, label, { tolerance: 1e-14 * separation });
  }
});

test.each([
  [1e-100, 1],
  [1e-100, 1e60],
  [1e-100, 1e119],
  [1, 1e119],
])("bodies of size %d that are %d apart", (size, apart) => {
  const a = scaled(SOLIDS[0], size);
  for (const scale of [1, 1e-20]) {
    const found = ask({ a, poseA: { position: [0.6 * apart, 0, 0.8 * apart], scale }, b: a, poseB: { scale } });
    expect([found.hit, found.pairs]).toEqual([false, []]);
    expect(found.distance / apart).toBeCloseTo(1, 14);
    expect(kit.distanceBetween(found.pointA, found.pointB) / apart).toBeCloseTo(1, 14);
  }
});

test("the smallest body inside, and beside, the largest", () => {
  const [a, b] = [scaled(SOLIDS[0], 1e-100), boxMesh([2e100, 2e100, 2e100], 2)];
  expect(ask({ a, b })).toMatchObject({ hit: true, pairs: [], distance: 0 });
  expect(ask({ a, poseA: { position: [3e100, 0, 0] }, b }).distance / 2e100).toBeCloseTo(1, 14);
});

test("exponentially spaced triangles, which make deep trees", () => {
  const mesh = kit.exponentialSoup(100, 1.5);
  for (const y of [0, 0.25])
    compare({ a: mesh, poseA: kit.translation([0, y, 0]), b: mesh, poseB: HOME }, `y ${y}`, { solid: false });
});
