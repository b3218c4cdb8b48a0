import { buildTree } from "@unclash/bvh-build";
import { IDENTITY } from "@unclash/math";
import { torusMesh } from "@unclash/mesh";
import { expect, test } from "vitest";
import { approximateTree, distanceBounds, loadApproximation, saveApproximation } from "../src/index.js";

test("a tree's approximation bounds the true distance, and does the same once saved and loaded", () => {
  const ring = approximateTree(buildTree(torusMesh(1, 0.25, 8, 4)), { maxNodes: 3 });
  const copy = loadApproximation(saveApproximation(ring));
  const above = { position: [0, 0, 2] };
  const bounds = distanceBounds(ring, above, ring, IDENTITY);
  expect(bounds.lower).toBeLessThanOrEqual(1.5);
  expect(bounds.upper).toBeGreaterThanOrEqual(1.5);
  expect(distanceBounds(copy, above, copy, IDENTITY)).toEqual(bounds);
});
