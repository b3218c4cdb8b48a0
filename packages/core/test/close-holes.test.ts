import { boxMesh } from "@unclash/mesh";
import { trianglesOf } from "@unclash/testkit";
import { expect, test } from "vitest";
import { createShape, IDENTITY, intersects, loadShape, saveShape } from "../src/index.js";

const { positions, indices } = boxMesh([4, 4, 4]);
const holed = { positions, indices: indices.slice(3) };

test("a mesh with a hole holds what is inside it only with closeHoles", () => {
  const inner = createShape(boxMesh([1, 1, 1]));
  const closed = createShape(holed, { closeHoles: true });
  expect(intersects(inner, IDENTITY, createShape(holed), IDENTITY)).toBe(false);
  expect(intersects(inner, IDENTITY, closed, IDENTITY)).toBe(true);
  expect(closed.triangleCount).toBe(12);
  expect(trianglesOf(closed.toMesh()).slice(0, 11)).toEqual(trianglesOf(holed));
  expect(loadShape(saveShape(closed)).shells).toMatchObject([{ kind: "solid", volume: expect.closeTo(64, 12) }]);
});

test("options that a call does not know are refused", () => {
  expect(() => createShape(holed, { closeholes: true })).toThrow(/one of convex, closeHoles, not "closeholes"/);
  expect(() => createShape(holed, { closeHoles: 1 })).toThrow(/closeHoles must be true or false/);
  expect(() => loadShape(saveShape(createShape(holed)), { closeHoles: true })).toThrow(/not "closeHoles"/);
});
