import { expect, test } from "vitest";
import {
  boxMesh,
  convexPieces,
  createBox,
  createHull,
  createShape,
  createSphere,
  IDENTITY,
  signedDistance,
  torusMesh,
} from "../src/index.js";

test("a convex shape is one piece", () => {
  for (const shape of [createBox([1, 2, 3]), createShape(boxMesh([1, 2, 3], 4))]) {
    expect(convexPieces(shape).map((points) => points.length)).toEqual([24]);
  }
  expect([...convexPieces(createHull([1, 2, 3]))[0]]).toEqual([1, 2, 3]);
});

test("the pieces of a ring lie in it, and cover its vertices", () => {
  const mesh = torusMesh(2, 0.5, 10, 6);
  const ring = createShape(mesh);
  const pieces = convexPieces(ring);
  for (const points of pieces) {
    const middle = [0, 1, 2].map((k) =>
      points.reduce((sum, x, i) => (i % 3 === k ? sum + (3 * x) / points.length : sum), 0),
    );
    expect(signedDistance(ring, IDENTITY, middle)).toBeLessThan(1e-9);
  }
  const hulls = pieces.map((points) => createHull(points));
  for (let at = 0; at < mesh.positions.length; at += 3) {
    const vertex = mesh.positions.slice(at, at + 3);
    expect(Math.min(...hulls.map((hull) => signedDistance(hull, IDENTITY, vertex)))).toBeLessThan(1e-9);
  }
});

test("a curved primitive is refused", () => {
  expect(() => convexPieces(createSphere(1))).toThrow(/curved/);
});
