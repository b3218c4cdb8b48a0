import { buildTree } from "@unclash/bvh-build";
import { boxMesh } from "@unclash/mesh";
import * as kit from "@unclash/testkit";
import { expect, test } from "vitest";
import { closestPoint, containsPoint, signedDistance } from "../src/index.js";
import { HOME, SOLIDS, scaled, seeds } from "./support.js";

const trees = SOLIDS.map((mesh) => buildTree(mesh));

test("points in general position match brute force, at any scale", () => {
  const outcomes = new Set();
  for (const { random, label } of seeds(200)) {
    const which = random.integer(0, SOLIDS.length - 1);
    const scale = random.pick([1, 2.54, 1e-9, 1e12]);
    const pose = { ...kit.randomPose(random, scale), scale };
    const mesh = kit.placeMesh(SOLIDS[which], pose);
    const point = kit.applyPose(pose, random.point(random.pick([0.3, 1, 30])));
    const found = closestPoint(trees[which], pose, point);
    const inside = kit.containsPoint(mesh, point);
    outcomes.add(inside);
    expect(found.distance / scale, label).toBeCloseTo(kit.distanceToMesh(point, mesh) / scale, 11);
    expect(kit.distanceBetween(point, found.point) / scale, label).toBeCloseTo(found.distance / scale, 11);
    expect(kit.pointTriangleDistance(found.point, kit.trianglesOf(mesh)[found.triangle]) / scale).toBeLessThan(1e-12);
    expect(containsPoint(trees[which], pose, point), label).toBe(inside);
    expect(signedDistance(trees[which], pose, point), label).toBe(inside ? -found.distance : found.distance);
  }
  expect(outcomes.size).toBe(2);
});

test("points on, and a hair off, the faces, edges and corners of unions of boxes", () => {
  for (const { random, label } of seeds(30)) {
    const boxes = kit.randomBoxes(random, 2);
    const tree = buildTree(kit.boxesToMesh(boxes));
    for (let trial = 0; trial < 60; trial++) {
      const point = [0, 1, 2].map(() => random.integer(0, 8) / 2 + random.pick([0, 0, 2 ** -50, -(2 ** -50)]));
      const inside = boxes.some(({ min, max }) => point.every((x, axis) => min[axis] <= x && x <= max[axis]));
      expect([containsPoint(tree, HOME, point), signedDistance(tree, HOME, point) <= 0], label).toEqual([
        inside,
        inside,
      ]);
    }
    tree.dispose();
  }
});

test("an open surface holds only its own points, at a distance of exactly 0", () => {
  const sheet = buildTree(
    kit.soupOf([
      [
        [7, 0, 0],
        [0, 7, 0],
        [0, 0, 7],
      ],
    ]),
  );
  const answers = (point) => [containsPoint(sheet, HOME, point), Math.sign(signedDistance(sheet, HOME, point))];
  expect(answers([1, 2, 4])).toEqual([true, 0]);
  expect(answers([1, 2, 4 - 2 ** -51])).toEqual([false, 1]);
  expect(closestPoint(sheet, HOME, [1, 2, 4]).distance).toBe(0);
});

test.each([
  [1, 1e5],
  [1, 1e12],
  [1, 1e119],
  [1e-100, 1e119],
])("a body of size %d from %d away", (size, far) => {
  const cube = buildTree(scaled(boxMesh([2, 2, 2]), size));
  for (const [point, expected] of [
    [
      [0.25 * size, 0.5 * size, far],
      [0.25, 0.5, 1],
    ],
    [
      [far / 3, (-2 * far) / 3, (2 * far) / 3],
      [1, -1, 1],
    ],
  ]) {
    const found = closestPoint(cube, HOME, point);
    expect(
      kit.distanceBetween(
        found.point.map((x) => x / size),
        expected,
      ),
    ).toBeLessThan(1e-14);
    expect(found.distance / kit.distanceBetween(point, found.point)).toBeCloseTo(1, 14);
    expect(signedDistance(cube, HOME, point)).toBe(found.distance);
  }
});

test("closestPoint fills out, and bad points are refused", () => {
  const out = { distance: 0, point: [0, 0, 0], triangle: 0 };
  expect(closestPoint(trees[0], HOME, [1, 2, 3], out)).toBe(out);
  expect(out).toEqual(closestPoint(trees[0], HOME, [1, 2, 3]));
  for (const query of [closestPoint, containsPoint, signedDistance]) {
    for (const point of [undefined, "abc", [1, 2], [0, 0, NaN], [1e200, 0, 0], ["1", 0, 0]]) {
      expect(() => query(trees[0], HOME, point)).toThrow(expect.objectContaining({ code: "invalid-argument" }));
    }
  }
});
