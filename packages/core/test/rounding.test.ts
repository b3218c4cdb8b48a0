// Answers that rounding once spoiled, each with its right value.
import * as kit from "@unclash/testkit";
import { expect, test } from "vitest";
import { closestPoint, createPrism, IDENTITY } from "../src/index.js";

test("the closest point of a polytope is its corner, not the foot of a plane that is nearly as good", () => {
  const random = kit.createRandom(1);
  const outline = [0, 1, 2, 3, 4, 5, 6, 7].map((i) => [Math.cos((i * Math.PI) / 4), Math.sin((i * Math.PI) / 4)]);
  const prism = createPrism(outline, 1);
  for (let i = 0; i < 200; i++) {
    // In line with the corner and the middle, so that the first direction tried is almost the answer.
    const point = [2, 0, 1].map((x) => x + random.between(-2e-8, 2e-8));
    expect(kit.distanceBetween(closestPoint(prism, IDENTITY, point).point, [1, 0, 0.5])).toBeLessThan(1e-14);
  }
});
