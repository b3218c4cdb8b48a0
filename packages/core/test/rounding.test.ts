// Answers that rounding once spoiled, each with its right value.
import * as kit from "@unclash/testkit";
import { expect, test } from "vitest";
import {
  boxMesh,
  closestPoint,
  createPrism,
  createShape,
  createSphere,
  cylinderMesh,
  IDENTITY,
  penetration,
} from "../src/index.js";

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

test("ε follows the smaller body, also where the larger is curved", () => {
  const grain = createShape(boxMesh([1, 1, 1]), { convex: false });
  const { status, depth } = penetration(createSphere(100), { position: [0, 0, 100.5 - 1e-8] }, grain, IDENTITY);
  expect(status).toBe("proven");
  expect(depth).toBeCloseTo(1e-8, 9);
});

test("a move along a direction never goes against it, even for an overlap of a few ε", () => {
  const steps = [
    [0, 0, 1],
    [0, 1, 1],
    [0, 3, 1],
    [2, 3, 2],
    [1, 2, 0],
    [0, 0, 1],
  ];
  const origin = [37494296.18046489, 24606160.9592463, -17020294.524529077];
  const fan = createShape({ positions: steps.flatMap((corner) => corner.map((x, k) => origin[k] + 262144 * x)) });
  const can = createShape(
    kit.placeMesh(cylinderMesh(1, 3, 20), { ...kit.translation([0, 0, 0]), scale: 61788.667543091186 }),
  );
  const ofFan = {
    position: [-6154926.419289358, 44412323.90339835, 16494626.230060034],
    rotation: [0.006120538544400422, 0.00021020648284947319, 0.8433516260840085, -0.5373272090659654],
  };
  const ofCan = {
    position: [162723.67498520174, 9091.911308362614, 37152.95694143884],
    rotation: [0.04971490140909427, -0.3340520602633859, -0.9200194898393117, 0.19875056711235706],
  };
  const { translation } = penetration(fan, ofFan, can, ofCan, { direction: [1, 0, 0], gap: 0.5, budget: 300 });
  expect(translation[0]).toBeGreaterThan(0);
});
