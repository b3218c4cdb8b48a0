import { boxMesh, createShape, IDENTITY, mergeMeshes, penetration } from "@unclash/core";
import { expect, test } from "vitest";

const cube = createShape(boxMesh([0.25, 0.25, 0.25]));
const SHEET = { positions: [-0.5, -0.5, 0, 0.5, -0.5, 0, 0.5, 0.5, 0, -0.5, 0.5, 0], indices: [0, 1, 2, 0, 2, 3] };

test.each([
  ["solid", boxMesh([1, 1, 1]), 0.625],
  ["surface", SHEET, 0.125],
])("touching a %s that is buried in a larger solid does not free a body", (_, buried, height) => {
  const host = createShape(mergeMeshes([boxMesh([4, 4, 4]), buried]));
  // Each of the cube's corners in turn is the one that touches.
  for (let signs = 0; signs < 8; signs++) {
    const position = [0.625, 0.625, height].map((size, axis) => ((signs >> axis) & 1 ? size : -size));
    expect(penetration(cube, { position }, host, IDENTITY).depth).toBeCloseTo(1.5, 9);
    expect(penetration(host, IDENTITY, cube, { position }).depth).toBeCloseTo(1.5, 9);
  }
});
