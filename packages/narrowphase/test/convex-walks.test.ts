import { IDENTITY } from "@unclash/math";
import { createRandom, randomPose } from "@unclash/testkit";
import { expect, test } from "vitest";
import {
  convexClosestPoint,
  convexDistance,
  convexPenetration,
  createConvexBox,
  createConvexCache,
  createConvexHull,
  createConvexSphere,
  createFeatureTracker,
  deepPenetration,
} from "../src/index.js";
import {
  at,
  cloudDistance,
  degenerateScene,
  expectNear,
  forSeeds,
  minus,
  norm,
  overlapAlong,
  placed,
  plus,
  separatingAxisDepth,
  times,
  unit,
} from "./convex-oracle.js";

const GUESSES = ["centroids", "features", "samples"] as const;

/** Points spread over an ellipsoid by the golden angle. */
function egg(count) {
  return Array.from({ length: count }, (_, k) => {
    const z = (2 * k + 1) / count - 1;
    const r = Math.sqrt(1 - z * z);
    return [r * Math.cos(2.39996 * k), 0.8 * r * Math.sin(2.39996 * k), 0.6 * z];
  });
}

const orbit = (t, radius) =>
  at([radius * Math.cos(t), radius * Math.sin(t), 0.1], [Math.sin(t / 2), 0.2, 0, Math.cos(t / 2)]);

test("Lin-Canny agrees with brute force on degenerate clouds, and seldom needs GJK", () => {
  let updates = 0;
  let fallbacks = 0;
  forSeeds(400, (seed) => {
    const { a, b, poseA, random } = degenerateScene(seed);
    const [first, second] = [createConvexHull(a.flat()), createConvexHull(b.flat())];
    const tracker = createFeatureTracker(first, second);
    for (const pose of [poseA, randomPose(random, 1), poseA]) {
      const world = placed(a, pose);
      const expected = separatingAxisDepth(world, b) > 1e-14 ? 0 : cloudDistance(world, b);
      const { status, distance, pointA, pointB, fallback } = tracker.update(pose, IDENTITY);
      expectNear(distance, expected, 1e-12);
      expect(status).toBe(distance === 0 ? "intersecting" : "apart");
      expectNear(norm(minus(pointA, pointB)), distance, 1e-13);
      expect(convexClosestPoint(first, pose, pointA).distance).toBeLessThan(1e-12);
      expect(convexClosestPoint(second, IDENTITY, pointB).distance).toBeLessThan(1e-12);
      updates++;
      if (fallback) fallbacks++;
    }
  });
  expect(fallbacks / updates).toBeLessThan(0.05);
}, 600_000);

test("Lin-Canny follows a motion in a few steps, in and out of overlap", () => {
  const body = createConvexHull(egg(500).flat());
  const tracker = createFeatureTracker(body, body);
  let steps = 0;
  const statuses = new Set();
  for (let frame = 0; frame < 1000; frame++) {
    const pose = orbit(frame / 200, 1.75);
    const found = tracker.update(pose, IDENTITY);
    expect(found.fallback).toBe(false);
    expectNear(found.distance, convexDistance(body, pose, body, IDENTITY).distance, 1e-13);
    steps += found.steps;
    statuses.add(found.status);
  }
  expect(statuses.size).toBe(2);
  expect(steps).toBeLessThan(2000);
});

test.each([1e-100, 1, 1e100])("Lin-Canny names a whole face, and finds a body inside another, at size %s", (s) => {
  const tracker = createFeatureTracker(
    createConvexHull(times([0, 0, 0, 0.1, 0, 0.3, 0, 0.1, 0.3], s)),
    createConvexBox([2 * s, 2 * s, 2 * s]),
  );
  expect(tracker.features()).toBeNull();
  expectNear(tracker.update(at([0, 0, 3 * s]), IDENTITY).distance / s, 2, 1e-14);
  expect(tracker.features().map(({ kind, vertices }) => [kind, vertices.length])).toEqual([
    ["vertex", 1],
    ["face", 4],
  ]);
  expect(tracker.update(IDENTITY, IDENTITY)).toMatchObject({ status: "intersecting", distance: 0, fallback: false });
});

test("DEEP frees A by a local minimum, from every kind of guess", () => {
  forSeeds(500, (seed) => {
    const { a, b, poseA, random } = degenerateScene(seed);
    const [first, second] = [createConvexHull(a.flat()), createConvexHull(b.flat())];
    if (first.toMesh().indices.length + second.toMesh().indices.length === 0) return;
    const world = placed(a, poseA);
    const least = convexPenetration(first, poseA, second, IDENTITY);
    for (const guess of GUESSES) {
      const { status, depth, translation } = deepPenetration(first, poseA, second, IDENTITY, { guess });
      expect(status === "apart").toBe(least.status === "apart");
      expect(depth).toBeGreaterThan(least.depth - 1e-13);
      if (status !== "local") continue;
      expectNear(overlapAlong(world, b, unit(translation)), depth, 1e-13);
      for (let k = 0; k < 20; k++) {
        const nearby = unit(plus(unit(translation), random.point(1e-5)));
        expect(overlapAlong(world, b, nearby)).toBeGreaterThan(depth - 1e-9);
      }
    }
  });
}, 600_000);

test("DEEP finds the true depth of most shallow overlaps", () => {
  const random = createRandom(3);
  const body = createConvexHull(egg(60).flat());
  const exact = [0, 0, 0];
  for (let run = 0; run < 100; run++) {
    const { position, rotation } = randomPose(random, 0.5);
    const { translation, depth } = convexPenetration(body, at(position, rotation), body, IDENTITY);
    const pose = at(plus(position, times(translation, 1 - 0.02 / depth)), rotation);
    for (const [k, guess] of GUESSES.entries()) {
      if (Math.abs(deepPenetration(body, pose, body, IDENTITY, { guess }).depth - 0.02) < 1e-12) exact[k]++;
    }
  }
  expect(Math.min(...exact)).toBeGreaterThan(90);
});

test("warm DEEP looks at about as many hubs at 4,000 vertices as at 60", () => {
  const [few, many] = [60, 4000].map((count) => {
    const body = createConvexHull(egg(count).flat());
    const cache = createConvexCache();
    let steps = 0;
    for (let frame = 0; frame < 500; frame++) {
      const found = deepPenetration(body, orbit(frame / 500, 1.3), body, IDENTITY, { cache });
      expect(found.status).toBe("local");
      steps += found.steps;
    }
    return steps;
  });
  expect(many).toBeLessThan(1.5 * few);
});

test("the walks refuse curved and disposed bodies", () => {
  const cube = createConvexBox([1, 1, 1]);
  expect(() => createFeatureTracker(createConvexSphere(1), cube)).toThrow(/curved/);
  expect(() => deepPenetration(cube, IDENTITY, createConvexSphere(1), IDENTITY)).toThrow(/curved/);
  expect(() => deepPenetration(cube, IDENTITY, cube, IDENTITY, { guess: "best" as never })).toThrow(/guess/);
  const tracker = createFeatureTracker(cube, cube);
  tracker.update(IDENTITY, IDENTITY);
  cube.dispose();
  expect(() => tracker.update(IDENTITY, IDENTITY)).toThrow(/disposed/);
});
