import { poseToMatrix } from "@unclash/math";
import * as kit from "@unclash/testkit";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import * as core from "../src/index.js";
import { at, BODIES, general, HOME, randomPose, seeds, stretch } from "./support.js";

const { createBox, createCapsule, createCone, createCylinder, createHull, createShape, createSphere } = core;
const { distance, intersectingPairs, intersects, isClear, signedDistance } = core;
const sideOf = (pairs, side) => [...new Set(pairs.filter((_, i) => i % 2 === side))].sort((p, q) => p - q);

describe.each(BODIES.map((a, i) => [a.name, a, i]))("a %s", (_, a, i) => {
  test.each(BODIES.map((b, j) => [b.name, b, j]))("against a %s lies between its tessellations", (_, b, j) => {
    for (const { random, label } of seeds(25, 10 * i + j)) {
      const [poseA, poseB] = [randomPose(random), randomPose(random)];
      const [exact, inner, outer] = ["shape", "inner", "outer"].map((key) => [a[key], poseA, b[key], poseB]);
      const found = distance(...exact);
      const pairs = intersectingPairs(...exact);
      expect(found.distance, label).toBeLessThanOrEqual(distance(...inner).distance + 1e-9);
      expect(found.distance, label).toBeGreaterThanOrEqual(distance(...outer).distance - 1e-9);
      expect(intersects(...exact), label).toBe(found.distance === 0);
      expect(kit.distanceBetween(found.pointA, found.pointB), label).toBeCloseTo(found.distance, 9);
      expect(signedDistance(a.shape, poseA, found.pointA), label).toBeLessThan(1e-9);
      expect(signedDistance(b.shape, poseB, found.pointB), label).toBeLessThan(1e-9);
      expect(isClear(...exact, found.distance), label).toBe(found.distance > 0);
      expect(isClear(...exact, 0.7 * found.distance), label).toBe(found.distance > 0);
      expect(isClear(...exact, found.distance * (1 + 1e-12)), label).toBe(false);
      expect(isClear(...exact, found.distance + 0.1), label).toBe(false);

      const crossings = [
        [a.inner, b.outer],
        [a.outer, b.inner],
        [a.inner, b.inner],
      ].map(([p, q]) => intersectingPairs(p, poseA, q, poseB));
      if (crossings.every((list) => list.length > 0)) expect(pairs.length, label).toBeGreaterThan(0);
      if (crossings.every((list) => list.length === 0) && intersects(...inner)) expect(pairs.length, label).toBe(0);
      if (pairs.length > 0) expect(found.distance, label).toBe(0);
      [a, b].forEach(({ shape }, side) => {
        if (shape.kind !== "mesh") expect(sideOf(pairs, side), label).toEqual(pairs.length > 0 ? [0] : []);
        else if (a.inner === a.outer && b.inner === b.outer)
          expect(sideOf(pairs, side), label).toEqual(sideOf(crossings[0], side));
      });
    }
  });

  test("gets the same answers from batches as one by one", () => {
    const random = kit.createRandom(i + 1);
    const poses = Array.from({ length: 12 }, () => poseToMatrix(randomPose(random)));
    for (const { shape } of BODIES) {
      const batch = [a.shape, poses.flat(), shape, at(0.2)];
      const each = (query) => poses.map((pose) => Number(query(a.shape, pose, shape, at(0.2))));
      expect([...core.intersectsBatch(...batch, { stride: 16 })]).toEqual(each(intersects));
      expect([...core.distanceBatch(...batch, { stride: 16 })]).toEqual(each((...pair) => distance(...pair).distance));
      expect([...core.isClearBatch(...batch, 0.2, { stride: 16 })]).toEqual(each((...pair) => isClear(...pair, 0.2)));
    }
  });

  test("contains a small body of every kind, either way round, without pairs", () => {
    const inside = { position: [a.name === "mesh" ? 0.75 : 0.05, 0, 0], rotation: [1, 2, 3, 4], scale: 0.05 };
    for (const { shape, name } of BODIES) {
      for (const pair of [
        [a.shape, HOME, shape, inside],
        [shape, inside, a.shape, HOME],
      ]) {
        expect([intersects(...pair), distance(...pair).distance, intersectingPairs(...pair).length], name).toEqual([
          true,
          0,
          0,
        ]);
      }
    }
  });
});

test("a sphere is as far from a mesh as its centre is, less its radius", () => {
  const mesh = core.knotMesh(40, 6);
  const knot = createShape(mesh);
  const coordinate = fc.double({ min: -5, max: 5, noNaN: true });
  const radii = fc.double({ min: 1e-3, max: 2, noNaN: true });
  const property = fc.property(fc.tuple(coordinate, coordinate, coordinate), radii, (centre, radius) => {
    const expected = kit.containsPoint(mesh, centre) ? 0 : Math.max(0, kit.distanceToMesh(centre, mesh) - radius);
    expect(distance(createSphere(radius), at(...centre), knot, HOME).distance).toBeCloseTo(expected, 10);
  });
  fc.assert(property, { seed: 1, numRuns: 200 });
});

test("a sphere pairs with the triangles that reach its surface", () => {
  const mesh = core.torusMesh(1, 0.4, 20, 10);
  for (const { random, label } of seeds(20)) {
    const { position } = randomPose(random);
    const expected = kit.trianglesOf(mesh).flatMap((triangle, id) => {
      const furthest = Math.max(...triangle.map((corner) => kit.distanceBetween(corner, position)));
      return kit.pointTriangleDistance(position, triangle) <= 0.8 && furthest >= 0.8 ? [id] : [];
    });
    const pairs = intersectingPairs(createShape(mesh), HOME, createSphere(0.8), { position });
    expect([sideOf(pairs, 0), pairs.length], label).toEqual([expected, 2 * expected.length]);
  }
});

test("bodies that rest on a mesh touch it, and are apart when lifted by a hair", () => {
  const table = general(core.boxMesh([8, 8, 2], 8));
  for (const shape of [
    createSphere(1),
    createCapsule(0.5, 1),
    createCylinder(1, 2),
    createCone(1, 2),
    createBox([2, 2, 2]),
  ]) {
    expect(intersectingPairs(shape, at(0.25, 0.5, 2), table, HOME).length, shape.kind).toBeGreaterThan(0);
    expect(distance(shape, at(0.25, 0.5, 2), table, HOME).distance, shape.kind).toBe(0);
    expect(distance(table, HOME, shape, at(0.25, 0.5, 2 + 2 ** -30)).distance, shape.kind).toBeCloseTo(2 ** -30, 13);
  }
});

test("a cavity is empty, and an open surface has no inside", () => {
  const { positions, indices } = core.boxMesh([4, 4, 4]);
  const hollow = createShape(
    core.mergeMeshes([core.boxMesh([9, 9, 9]), { positions, indices: indices.slice().reverse() }]),
  );
  const crate = createShape({ positions, indices: indices.slice(6) });
  for (const shape of [hollow, crate])
    expect(distance(createCylinder(1.5, 1), HOME, shape, HOME).distance).toBeCloseTo(0.5, 12);
  expect(intersects(createSphere(0.5), at(3), hollow, HOME)).toBe(true);
});

test("surfaces meet as soon as a nested body reaches the wall", () => {
  const nests = [
    [createCylinder(1, 1), (s) => createCylinder(s, 4)],
    [createCylinder(3, 8), (s) => createSphere(5 * s)],
    [createCone(1, 1), (s) => createBox([2 * s, 3, 3])],
    [createCapsule(1, 2), (s) => createBox([3, 3, 4 * s])],
    [createBox([2, 4, 4]), (s) => createSphere(3 * s)],
    [createBox([1, 1, 1]), (s) => createBox([s, 2, 2])],
  ];
  for (const [inner, outerOf] of nests) {
    const turned = inner.kind === "cone" ? { rotation: [0, 0, 0.3, 1] } : HOME;
    const counts = [1 + 1e-7, 1, 1 - 1e-7].map((s) => intersectingPairs(inner, turned, outerOf(s), HOME).length);
    expect(counts, inner.kind).toEqual([0, 2, 2]);
  }
});

test("points, segments and polygons are hulls too", () => {
  const ring = general(core.boxMesh([2, 2, 2], 3));
  for (const points of [
    [0, 0, 0],
    [0, 0, 0, 1, 0, 0],
    [0, 0, 0, 1, 0, 0, 1, 1, 0],
  ]) {
    expect(distance(createHull(points), at(3), ring, HOME).distance).toBeCloseTo(2, 12);
    expect(intersects(ring, HOME, createHull(points), at(-0.5, -0.5))).toBe(true);
  }
});

test.each([1e-90, 1e-6, 1e6, 1e90])("answers scale with units of %d", (unit) => {
  const box = general(core.transformMesh(core.boxMesh([2, 2, 2], 4), stretch(unit)));
  expect(distance(createCone(unit, 2 * unit), at(0, 0, 5 * unit), box, HOME).distance / unit).toBeCloseTo(3, 10);
  for (const far of [1e7, 1e15, 1e25]) {
    expect(distance(box, HOME, createSphere(unit), at(far * unit)).distance / unit / (far - 2)).toBeCloseTo(1, 12);
    expect(intersects(box, HOME, createSphere(far * unit * 1e-15 + 9 * unit), HOME)).toBe(true);
  }
  expect(intersects(box, HOME, createSphere(1e100), at(5e99))).toBe(true);
  expect(distance(box, HOME, createSphere(1e100), at(1e110)).distance / (1e110 - 1e100)).toBeCloseTo(1, 12);
});

test.each([true, false])("flush and identical boxes, with convex: %s", (convex) => {
  const box = createShape(core.boxMesh([1, 1, 1]), { convex });
  expect(box.convex).toBe(convex);
  expect(distance(box, at(1), box, HOME).distance).toBe(0);
  expect(intersectingPairs(box, at(1), box, HOME).length).toBeGreaterThan(0);
  expect(intersects(box, at(1 + 1e-12), box, HOME)).toBe(false);
  expect(core.penetration(box, at(1), box, HOME)).toMatchObject({ status: "touching", depth: 0 });
  expect(core.penetration(box, HOME, box, HOME)).toMatchObject({ status: "proven", depth: expect.closeTo(1, 8) });
});

test("distance fills `out` on every path", () => {
  for (const a of BODIES) {
    for (const b of BODIES) {
      const out = { distance: -1, pointA: [0, 0, 0], pointB: [0, 0, 0] };
      expect(distance(a.shape, at(5), b.shape, HOME, out)).toBe(out);
      expect(out).toStrictEqual(distance(a.shape, at(5), b.shape, HOME));
    }
  }
});
