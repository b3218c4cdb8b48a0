import { IDENTITY } from "@unclash/math";
import { createRandom, randomPose } from "@unclash/testkit";
import { expect, test } from "vitest";
import {
  convexDistance,
  convexIntersects,
  convexPenetration,
  createConvexCache,
  createConvexHull,
  deepPenetration,
} from "../src/index.js";
import { expectNear, minus, placed, times, unit } from "./convex-oracle.js";

const dot = (p, q) => p[0] * q[0] + p[1] * q[1] + p[2] * q[2];
const top = (points, direction) => Math.max(...points.map((p) => dot(p, direction)));
/** By trying every vertex: how far A must move along a unit vector for a plane to part it from B. */
const overlap = (a, b, direction) => top(a, times(direction, -1)) + top(b, direction);

/** Round, long or nearly flat, and with enough vertices for a chart of directions. */
function cloud(random, run) {
  const sides = [1, [1, 0.1, 0.7][run % 3], [1, 0.5, 0.1, 1e-3, 1e-7][run % 5]];
  const count = [9, 20, 70, 300][run % 4];
  return Array.from({ length: count }, () => unit(random.point(1)).map((x, k) => x * sides[k]));
}

test("distances and depths of large hulls are those of a plane found by trying every vertex", () => {
  const random = createRandom(7);
  const seen = { apart: 0, overlapping: 0 };
  for (let run = 0; run < 30; run++) {
    const [pointsA, pointsB] = [cloud(random, run), cloud(random, 7 * run + 1)];
    const [a, b] = [createConvexHull(pointsA.flat()), createConvexHull(pointsB.flat())];
    for (let k = 0; k < 60; k++) {
      const pose = randomPose(random, 1);
      const world = placed(pointsA, pose);
      const { status, distance, pointA, pointB } = convexDistance(a, pose, b, IDENTITY);
      expect(status).toBe("complete");
      expect(convexIntersects(a, pose, b, IDENTITY)).toBe(distance === 0);
      if (distance > 0) {
        seen.apart++;
        expectNear(-overlap(world, pointsB, unit(minus(pointA, pointB))), distance, 1e-14 / Math.min(distance, 0.1));
        continue;
      }
      seen.overlapping++;
      const { depth, lower, translation } = convexPenetration(a, pose, b, IDENTITY);
      expectNear(lower, depth, 1e-13);
      expectNear(overlap(world, pointsB, unit(translation)), depth, 1e-13);
    }
  }
  expect(Math.min(seen.apart, seen.overlapping)).toBeGreaterThan(300);
});

test("warm DEEP stops only where no nearby direction is shorter", () => {
  const random = createRandom(8);
  const points = cloud(random, 15);
  const body = createConvexHull(points.flat());
  const cache = createConvexCache();
  for (let frame = 0; frame < 150; frame++) {
    const turn = frame / 40;
    const pose = { position: [1.6 * Math.cos(turn), 1.6 * Math.sin(turn), 0.2], rotation: [Math.sin(turn), 0.3, 0, 1] };
    const { status, depth, translation } = deepPenetration(body, pose, body, IDENTITY, { cache });
    expect(status).toBe("local");
    const world = placed(points, { ...pose, rotation: pose.rotation.map((x) => x / Math.hypot(...pose.rotation)) });
    expectNear(overlap(world, points, unit(translation)), depth, 1e-13);
    for (let k = 0; k < 12; k++) {
      const nearby = unit(minus(unit(translation), random.point(1e-7)));
      expect(overlap(world, points, nearby)).toBeGreaterThan(depth - 1e-13);
    }
  }
});
