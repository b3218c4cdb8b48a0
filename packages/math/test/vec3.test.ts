import { expect, test } from "vitest";
import { add, cross, dot, length, scale, subtract } from "../src/index.js";

test("vector arithmetic", () => {
  const [a, b] = [[1, 2, 3], new Float32Array([4, 6, 9])];
  expect([add(a, b), subtract(b, a), scale(a, 2), cross(a, b)]).toEqual([
    [5, 8, 12],
    [3, 4, 6],
    [2, 4, 6],
    [0, 3, -2],
  ]);
  expect(dot(a, b)).toBe(43);
  expect(length([3e200, 0, 4e200]) / 5e200).toBeCloseTo(1, 15);
});
