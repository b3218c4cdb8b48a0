// Brute force over point clouds and closed forms for curved bodies. Nothing here knows about hulls.
import { applyPose, createRandom, pointTriangleDistance, randomPose, slowTriangleDistance } from "@unclash/testkit";
import fc from "fast-check";
import { expect } from "vitest";

export const EFFORT = Number(process.env.UNCLASH_TEST_EFFORT ?? 1);
export const forSeeds = (runs, check) =>
  fc.assert(fc.property(fc.noBias(fc.nat()), check), { seed: 1, numRuns: runs * EFFORT, endOnFailure: true });
export const expectNear = (value, expected, tolerance) =>
  expect(Math.abs(value - expected)).toBeLessThanOrEqual(tolerance);

export const minus = (a, b) => a.map((x, k) => x - b[k]);
export const plus = (a, b) => a.map((x, k) => x + b[k]);
export const times = (a, s) => a.map((x) => x * s);
export const dot = (a, b) => a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
export const cross = (a, b) => [a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]];
export const norm = (a) => Math.hypot(...a);
export const unit = (a) => times(a, 1 / norm(a));
export const at = (position, rotation = [0, 0, 0, 1]) => ({ position, rotation });
export const placed = (cloud, pose) => cloud.map((p) => applyPose(pose, p));

const reach = (cloud, axis) => Math.max(...cloud.map((p) => dot(p, axis)));
const chords = (cloud) => cloud.flatMap((p, i) => cloud.slice(0, i).map((q) => minus(p, q)));

/** How far A must move along the unit vector `axis` to clear B. */
export const overlapAlong = (a, b, axis) => reach(b, axis) + reach(a, times(axis, -1));

/** The least overlap over all axes across two chords; not positive for bodies without depth. */
export function separatingAxisDepth(a, b) {
  const all = [...chords(a), ...chords(b), [1, 0, 0], [0, 1, 0], [0, 0, 1]];
  let least = Infinity;
  for (const [i, u] of all.entries()) {
    for (const v of all.slice(0, i)) {
      const axis = cross(u, v);
      if (norm(axis) === 0) continue;
      least = Math.min(least, overlapAlong(a, b, unit(axis)), overlapAlong(b, a, unit(axis)));
    }
  }
  return least;
}

function triangles(cloud) {
  if (cloud.length < 3) return [[cloud[0], cloud.at(-1), cloud[0]]];
  return cloud.flatMap((p, i) => cloud.slice(0, i).flatMap((q, j) => cloud.slice(0, j).map((r) => [p, q, r])));
}

/** For bodies that do not hold each other. */
export function cloudDistance(a, b) {
  const others = triangles(b);
  return Math.min(...triangles(a).flatMap((s) => others.map((t) => slowTriangleDistance(s, t))));
}

/** 0 inside. */
export function distanceToCloud(point, cloud) {
  if (separatingAxisDepth([point], cloud) > 1e-14) return 0;
  return Math.min(...triangles(cloud).map((t) => pointTriangleDistance(point, t)));
}

const SQUASHES = [
  [1, 1, 1],
  [1, 1, 1],
  [1, 1, 1],
  [1, 1, 0],
  [1, 0, 0],
  [1, 1, 1e-9],
  [1, 1e-7, 1e-7],
];
const QUARTER_TURNS = [
  [0, 0, 0, 1],
  [1, 0, 0, 0],
  [0.5, 0.5, 0.5, 0.5],
  [-0.5, 0.5, 0.5, 0.5],
];

/** Small clouds, often flat, thin or identical, on a grid or not, in poses that are often flush or nearly so. */
export function degenerateScene(seed) {
  const random = createRandom(seed);
  const pick = (list) => list[Math.floor(random.between(0, 1) * list.length)];
  const onGrid = random.between(0, 1) < 0.6;
  const coordinate = () => (onGrid ? pick([-1, 0, 1]) : 2 * random.between(0, 1) - 1);
  const cloud = () => {
    const squash = pick(SQUASHES);
    return Array.from({ length: pick([1, 3, 4, 5, 6, 6]) }, () => squash.map((s) => s * coordinate()));
  };
  const a = cloud();
  const b = random.between(0, 1) < 0.2 ? a : cloud();
  const jitter = pick([0, 0, 1e-15, 1e-12, 1e-8, 1]);
  const shake = (values) => values.map((x) => x + jitter * (random.between(0, 1) - 0.5));
  const rotation = shake(pick(QUARTER_TURNS));
  const position = shake(times([coordinate(), coordinate(), coordinate()], pick([0, 0.5, 1])));
  const poseA = at(position, times(rotation, 1 / norm(rotation)));
  // Turning the clouds themselves makes their flat faces only nearly flat.
  const turn = random.between(0, 1) < 0.3 ? at([0, 0, 0], randomPose(random, 1).rotation) : at([0, 0, 0]);
  return { a: placed(a, turn), b: placed(b, turn), poseA, random };
}
