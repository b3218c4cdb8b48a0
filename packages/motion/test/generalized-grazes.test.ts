import { createBox, createShape, IDENTITY, memoryUsage, torusMesh } from "@unclash/core";
import * as kit from "@unclash/testkit";
import { expect, test } from "vitest";
import { generalizedPenetration } from "../src/index.js";

test("a proven graze of a few ε has its bounds within the gap", () => {
  const random = kit.createRandom(1);
  const floor = createShape(kit.boxesToMesh([{ min: [-4, -4, -1], max: [4, 4, 0] }]), { convex: false });
  const die = createBox([1, 1, 1]);
  for (let i = 0; i < 40; i++) {
    const rotation = kit.randomRotation(random);
    const heights = kit.boxCorners({ min: [-0.5, -0.5, -0.5], max: [0.5, 0.5, 0.5] });
    const lowest = Math.min(...heights.map((corner) => kit.rotateVector(rotation, corner)[2]));
    const depth = random.between(5e-10, 3e-9);
    const pose = { position: [0, 0, -lowest - depth], rotation };
    const { status, lower, upper } = generalizedPenetration(die, pose, floor, IDENTITY);
    expect(status).toBe("proven");
    expect(lower).toBeGreaterThanOrEqual(0.99 * upper);
    expect(Math.abs(upper - depth)).toBeLessThan(1e-10);
  }
});

test("what a query keeps for a shape is freed with the shape", () => {
  const usedAfterQuery = () => {
    const ring = createShape(torusMesh(2, 0.5, 8, 4));
    generalizedPenetration(ring, { position: [0.4, 0, 0.1] }, ring, IDENTITY, { budget: 300 });
    ring.dispose();
    return memoryUsage().usedBytes;
  };
  const first = usedAfterQuery();
  expect(usedAfterQuery()).toBeLessThanOrEqual(first);
});
