import { buildTree } from "@unclash/bvh-build";
import { torusMesh } from "@unclash/mesh";
import { bruteDistance, placeMesh } from "@unclash/testkit";
import { afterEach, expect, test, vi } from "vitest";
import type { Context } from "../src/benchmark.js";
import { normalised } from "../src/meshes.js";
import { compareInProcess } from "../src/peers/compare.js";
import { meshScene } from "../src/peers/scenes.js";
import { unclashMeshes } from "../src/peers/unclash.js";
import { meshClearance, posesAt } from "../src/poses.js";
import { verdict } from "../src/simdop/variants.js";
import { timeSideBySide } from "../src/timing.js";

afterEach(() => vi.restoreAllMocks());

const ring = normalised(torusMesh(3, 1, 6, 3));

test("a time is the best pass's for one call, without the warm-up", () => {
  let clock = 0;
  vi.spyOn(process, "cpuUsage").mockImplementation(() => ({ user: clock, system: 0 }));
  const costs = [1000, 5000, 3000, 4000];
  const works = [() => (clock += 7), () => (clock += costs.shift() ?? 0)];
  expect(timeSideBySide(works, { passes: 3, passMilliseconds: 1 })).toEqual([7, 3000]);
});

test.each([0, 0.001, 0.1])("poses at %d are that far apart", (distance) => {
  for (const pose of posesAt(distance, 4, meshClearance(buildTree(ring)))) {
    expect(bruteDistance(placeMesh(ring, pose), ring)).toBeCloseTo(distance, 7);
  }
});

test("bodies that never meet are refused", () => {
  expect(() => posesAt(0, 2, () => true)).toThrow(/too sparse/);
});

test("a peer's wrong answers are counted", () => {
  const context = { time: (works) => works.map(() => 1) } as Context;
  const body = { queries: { intersects: () => () => 0 }, dispose() {} };
  const peer = { name: "always no", builder: () => () => body };
  const comparisons = compareInProcess(context, meshScene({ name: "ring", mesh: ring }, true), unclashMeshes, peer);
  expect(comparisons.map(({ disagreements }) => disagreements)).toEqual([0, 4, 4, 0, 0]);
});

test("the verdict on the paper follows the measurement", () => {
  expect(verdict(2, 4)).toContain("does not hold");
  expect(verdict(6, 12)).toContain("only if");
  expect(verdict(10, 12)).toContain("holds with 128-bit vectors:");
});
