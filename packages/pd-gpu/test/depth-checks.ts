import { buildTree } from "@unclash/bvh-build";
import { movePose, type TestMesh, type TestPose } from "@unclash/testkit";
import { expect } from "vitest";
import { type PenetrationOptions, penetration } from "../src/index.js";

/** Solves a scene, and checks all that must hold whatever the true depth is. */
export function solve(
  meshA: TestMesh,
  poseA: TestPose,
  meshB: TestMesh,
  poseB: TestPose,
  options?: PenetrationOptions,
) {
  const a = buildTree(meshA);
  const b = buildTree(meshB);
  const result = penetration(a, poseA, b, poseB, options);
  expect(Math.abs(Math.hypot(...result.translation) - result.depth)).toBeLessThanOrEqual(1e-14 * result.depth);
  expect(result.lower).toBeLessThanOrEqual(result.depth);
  if (result.status === "proven")
    expect(result.lower).toBeGreaterThanOrEqual((1 - (options?.gap ?? 0.01)) * result.depth);
  expect(penetration(a, movePose(poseA, result.translation), b, poseB).depth, "the depth after the move").toBe(0);
  a.dispose();
  b.dispose();
  return result;
}

/** The result is proven, and its bounds hold the true depth. */
export function expectBounds(result: ReturnType<typeof solve>, depth: number, tolerance: number) {
  expect(depth > tolerance ? ["proven"] : ["apart", "touching"]).toContain(result.status);
  expect(result.depth).toBeGreaterThanOrEqual(depth - tolerance);
  expect(result.lower).toBeLessThanOrEqual(depth + tolerance);
}

export function expectExact(result: ReturnType<typeof solve>, depth: number, tolerance = 1e-11) {
  expectBounds(result, depth, tolerance);
  expect(result.depth).toBeLessThanOrEqual(depth + tolerance);
}
