import { boxMesh, createShape, cylinderMesh, type Mesh } from "@unclash/core";
import { cross, length, subtract } from "@unclash/math";
import { expect, test } from "vitest";
import { overlapOf } from "../src/scenes/depth/overlap.js";

function sharedArea(moving: Mesh, position: number[], fixed: Mesh): number {
  const [a, b] = [moving, fixed].map((mesh) => ({ mesh, shape: createShape(mesh) }));
  const numbers = overlapOf(a, { position }, b);
  let area = 0;
  for (let at = 0; at < numbers.length; at += 9) {
    const [p, q, r] = [0, 3, 6].map((corner) => numbers.subarray(at + corner, at + corner + 3));
    area += length(cross(subtract(q, p), subtract(r, p))) / 2;
  }
  return area;
}

test.each([1, 7])("two boxes of %i cells a side share a box", (cells) => {
  const box = boxMesh([2, 2, 2], cells);
  expect(sharedArea(box, [1.5, 1.1, 0.3], box)).toBeCloseTo(2 * (0.5 * 0.9 + 0.9 * 1.7 + 1.7 * 0.5), 5);
});

test("a pin of many sides cuts its outline into one large face", () => {
  const sides = 500;
  const [end, girth] = [(sides / 2) * Math.sin((2 * Math.PI) / sides), 2 * sides * Math.sin(Math.PI / sides)];
  expect(sharedArea(cylinderMesh(1, 2, sides), [0.3, 0.1, 5.5], boxMesh([10, 10, 10]))).toBeCloseTo(
    2 * end + 0.5 * girth,
    4,
  );
});

test("a body inside another is all overlap", () => {
  expect(sharedArea(boxMesh([1, 1, 1]), [1, 0, 0], boxMesh([10, 10, 10]))).toBeCloseTo(6, 5);
});
