import { IDENTITY } from "@unclash/math";
import { applyPose, createRandom, invertPose, randomPose } from "@unclash/testkit";
import { expect, test } from "vitest";
import {
  convexClosestPoint,
  convexDistance,
  convexIntersects,
  convexPenetration,
  convexRaycast,
  createConvexBox,
  createConvexCapsule,
  createConvexCone,
  createConvexCylinder,
  createConvexHull,
  createConvexSphere,
} from "../src/index.js";
import { at, dot, EFFORT, expectNear, minus, norm, plus, times, unit } from "./convex-oracle.js";

/** Each body, with how far it reaches along a unit vector of its own frame. */
const BODIES = [
  [createConvexSphere(0.7), () => 0.7],
  [createConvexCapsule(0.4, 1), ([, , z]) => 0.4 + 0.5 * Math.abs(z)],
  [createConvexCylinder(0.6, 1.4), ([x, y, z]) => 0.6 * Math.hypot(x, y) + 0.7 * Math.abs(z)],
  [createConvexCylinder(1, 0.01), ([x, y, z]) => Math.hypot(x, y) + 0.005 * Math.abs(z)],
  [createConvexCone(0.8, 1.2), ([x, y, z]) => Math.max(0.6 * z, 0.8 * Math.hypot(x, y) - 0.6 * z)],
  [createConvexBox([1, 2, 0.5]), ([x, y, z]) => 0.5 * Math.abs(x) + Math.abs(y) + 0.25 * Math.abs(z)],
  [createConvexHull([0, 0, 0, 1, 0, 0, 0, 1, 0]), ([x, y]) => Math.max(0, x, y)],
] as const;

function reachOf(reach, pose, axis) {
  return dot(pose.position, axis) + reach(applyPose(invertPose(at([0, 0, 0], pose.rotation)), axis));
}

const randomAxis = (random) =>
  unit([random.between(0, 1) - 0.5, random.between(0, 1) - 0.5, random.between(0, 1) - 0.5]);

test("every pair of kinds gives points on the bodies, and a translation that no other direction beats", () => {
  const random = createRandom(1);
  for (let run = 0; run < 1500 * EFFORT; run++) {
    const [[a, reachA], [b, reachB]] = [BODIES[run % 7], BODIES[Math.floor(run / 7) % 7]];
    const poseB = at([0, 0, 0], randomPose(random, 1).rotation);
    const position = times(randomAxis(random), 2.5 * random.between(0, 1));
    const poseA = at(position, run % 5 === 0 ? poseB.rotation : randomPose(random, 1).rotation);
    const overlap = (axis) => reachOf(reachB, poseB, axis) + reachOf(reachA, poseA, times(axis, -1));
    const near = convexDistance(a, poseA, b, poseB);
    expect(near.status, `run ${run}`).toBe("complete");
    expect(convexIntersects(a, poseA, b, poseB)).toBe(near.distance === 0);
    expect(convexClosestPoint(a, poseA, near.pointA).distance).toBeLessThan(1e-12);
    expect(convexClosestPoint(b, poseB, near.pointB).distance).toBeLessThan(1e-12);
    expectNear(norm(minus(near.pointA, near.pointB)), near.distance, 1e-12);
    if (near.distance > 0) {
      expectNear(-overlap(unit(minus(near.pointA, near.pointB))), near.distance, 1e-7);
      continue;
    }
    const { status, depth, lower, translation } = convexPenetration(a, poseA, b, poseB);
    if (status === "touching") continue;
    expectNear(overlap(unit(translation)), depth, 1e-13);
    expectNear(lower, depth, 1e-11);
    for (let k = 0; k < 40; k++) {
      const axis = unit(plus(unit(translation), times(randomAxis(random), 10 ** (1 - (k % 5)))));
      expect(overlap(axis)).toBeGreaterThan(lower - 1e-13);
    }
    const lifted = (extra) => at(plus(position, times(translation, 1 + extra / depth)), poseA.rotation);
    expect(["apart", "touching"]).toContain(convexPenetration(a, lifted(0), b, poseB).status);
    expectNear(convexDistance(a, lifted(1e-8), b, poseB).distance, 1e-8, 1e-10);
    expect(convexIntersects(a, lifted(-1e-9), b, poseB)).toBe(true);
  }
}, 600_000);

test.each([
  ["concentric spheres", createConvexSphere(1), createConvexSphere(2), [0, 0, 0], 3],
  ["coaxial capsules", createConvexCapsule(1, 4), createConvexCapsule(0.5, 4), [0, 0, 1], 1.5],
  ["coaxial cylinders", createConvexCylinder(1, 10), createConvexCylinder(2, 10), [0, 0, 1], 3],
  ["stacked cylinders", createConvexCylinder(1, 2), createConvexCylinder(2, 2), [0, 0, 1.75], 0.25],
  ["a ball in a cylinder", createConvexSphere(1), createConvexCylinder(2, 10), [0, 0, 0], 3],
  ["identical cones", createConvexCone(3, 4), createConvexCone(3, 4), [0, 0, 0], 4],
  ["slender cones", createConvexCone(5, 12), createConvexCone(5, 12), [0, 0, 0], 120 / 13],
  ["a ball in a box", createConvexSphere(1), createConvexBox([2, 4, 6]), [0, 0, 0], 2],
])("the bounds meet for %s", (_, a, b, position, expected) => {
  const { status, depth, lower } = convexPenetration(a, at(position), b, IDENTITY);
  expect(status).toBe("proven");
  expectNear(depth, expected, 1e-14);
  expectNear(lower, expected, 1e-14);
});

test("nearly coaxial cylinders get close bounds, and say so when the gap is not met", () => {
  const query = [
    createConvexCylinder(1, 10),
    at([0, 0, 0], [1e-9, 0, 0, 1]),
    createConvexCylinder(2, 10),
    IDENTITY,
  ] as const;
  const { status, depth, lower } = convexPenetration(...query);
  expect([status, lower <= 3, depth >= 3]).toEqual(["proven", true, true]);
  expectNear(lower, depth, 1e-4);
  expect(convexPenetration(...query, { gap: 1e-12 }).status).toBe("budget");
});

test("exactly touching curved bodies intersect", () => {
  const slab = createConvexBox([4, 4, 2]);
  const upsideDown = [1, 0, 0, 0];
  for (const body of [
    createConvexSphere(1),
    createConvexCapsule(0.5, 1),
    createConvexCylinder(1, 2),
    createConvexCone(1, 2),
  ]) {
    expect(convexPenetration(body, at([0.5, 0.25, 2], upsideDown), slab, IDENTITY).status).toBe("touching");
    expect(convexIntersects(body, at([0.5, 0.25, 2 + 1e-12], upsideDown), slab, IDENTITY)).toBe(false);
  }
  expect(
    convexPenetration(createConvexCylinder(2, 2), at([3, 4, 1]), createConvexCylinder(3, 2), IDENTITY).status,
  ).toBe("touching");
});

test("closest points and rays end on a supporting plane", () => {
  const random = createRandom(2);
  let hits = 0;
  for (let run = 0; run < 1400; run++) {
    const [body, reach] = BODIES[run % 7];
    const pose = randomPose(random, 0.2);
    const origin = times(randomAxis(random), 2 * random.between(0, 1));
    const { distance, point, normal } = convexClosestPoint(body, pose, origin);
    expectNear(dot(point, normal), reachOf(reach, pose, normal), 1e-13);
    expectNear(norm(minus(origin, plus(point, times(normal, distance)))), 0, 1e-13);
    expect(convexDistance(createConvexHull(point), IDENTITY, body, pose).distance).toBeLessThan(1e-10);
    const depth = convexPenetration(createConvexSphere(3), at(origin), body, pose).depth;
    expectNear(3 - depth, distance, 1e-10);

    const end = times(randomAxis(random), random.between(0, 1));
    const span = norm(minus(end, origin));
    const hit = convexRaycast(body, pose, origin, minus(end, origin), { maxDistance: span });
    expect(hit !== null).toBe(convexIntersects(createConvexHull([...origin, ...end]), IDENTITY, body, pose));
    if (hit === null) continue;
    expect(hit.distance === 0).toBe(distance <= 0);
    if (hit.distance === 0) continue;
    hits++;
    expectNear(convexClosestPoint(body, pose, hit.point).distance, 0, 1e-13);
    expectNear(dot(hit.point, hit.normal), reachOf(reach, pose, hit.normal), 1e-12);
    expect(dot(hit.normal, minus(end, origin))).toBeLessThan(0);
  }
  expect(hits).toBeGreaterThan(200);
});

test("rays take scaled poses, graze, and refuse a zero direction", () => {
  expect(convexRaycast(createConvexBox([2, 2, 2]), { scale: 3 }, [-9, 1, 3], [2, 0, 0])).toMatchObject({
    distance: 6,
    point: [-3, 1, 3],
  });
  expect(convexRaycast(createConvexBox([1, 1, 1]), IDENTITY, [-1e12, 0.1, 0], [1, 0, 0]).point).toEqual([-0.5, 0.1, 0]);
  expectNear(convexRaycast(createConvexSphere(1), IDENTITY, [-5, 1, 0], [1, 0, 0]).distance, 5, 1e-6);
  expect(() => convexRaycast(createConvexSphere(1), IDENTITY, [0, 0, 0], [0, 0, 0])).toThrow(/zero/);
});
