import { createRandom, randomPose } from "@unclash/testkit";
import { expect, test } from "vitest";
import { IDENTITY, poseToMatrix, poseToParts } from "../src/index.js";

test("the parts of a matrix are those that it was made from, with w >= 0", () => {
  for (let seed = 1; seed <= 200; seed++) {
    const { position, rotation } = randomPose(createRandom(seed), 5);
    const parts = poseToParts(poseToMatrix({ position, rotation, scale: 3 }));
    const factor = Math.sign(rotation[3]) / Math.hypot(...rotation);
    expect(parts, `seed ${seed}`).toEqual({
      position,
      rotation: rotation.map((part) => expect.closeTo(factor * part, 14)),
      scale: expect.closeTo(3, 14),
    });
  }
});

test("no turn and half turns come out exactly", () => {
  expect(poseToParts(IDENTITY)).toEqual({ ...IDENTITY, scale: 1 });
  for (let axis = 0; axis < 3; axis++) {
    const rotation = [0, 0, 0, 0].with(axis, 1);
    expect(poseToParts({ rotation }).rotation).toEqual(rotation);
  }
});
