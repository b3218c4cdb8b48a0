import { boxesToMesh } from "@unclash/testkit";
import { expect, test } from "vitest";
import { createHull, createShape, IDENTITY, penetration } from "../src/index.js";

const box = (min, side) => ({ min, max: min.map((x) => x + side) });
const cubes = Array.from({ length: 8 }, (_, code) => box([code & 1, (code >> 1) & 1, code >> 2], 1));
const overlapping = [box([0, 0, 0], 4), box([3, 1, 1], 2)];

test.each([
  ["near a buried face", overlapping, [2.9, 2, 1.5], Math.hypot(1.1, 0.5)],
  ["on a buried face", overlapping, [3, 2, 1.5], Math.hypot(1, 0.5)],
  ["on a buried corner", overlapping, [3, 1, 1], 1],
  ["in a seam", cubes, [1, 0.5, 0.75], 0.5],
  ["where eight cubes meet", cubes, [1, 1, 1], 1],
  ["in the notch of seven cubes", cubes.slice(1), [1, 1, 1], 0],
  ["on an outer corner", cubes, [2, 2, 2], 0],
  ["where seams come out", cubes, [1, 1, 2], 0],
])("a point %s has its depth to the outside", (_, boxes, position, expected) => {
  const solid = createShape(boxesToMesh(boxes));
  const { depth, lower } = penetration(createHull([0, 0, 0]), { position }, solid, IDENTITY, { budget: 5000 });
  expect(lower).toBeLessThanOrEqual(expected + 1e-9);
  expect(depth).toBeGreaterThanOrEqual(expected - 1e-9);
  expect(depth === 0).toBe(expected === 0);
});
