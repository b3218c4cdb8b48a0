import * as T from "@unclash/testkit";
import fc from "fast-check";
import { expect, test } from "vitest";
import * as U from "../src/index.js";

test("two balls, along a direction and within a plane, by closed forms", () => {
  const motion = T.randomPose(T.createRandom(1), 1000);
  const at = T.composePoses(motion, T.translation([0.5, 0, 1.2]));
  const depthOf = (options: U.PenetrationOptions) =>
    U.penetration(U.createSphere(1.5), at, U.createSphere(0.5), motion, options);
  const turned = (v: T.Point) => T.rotateVector(motion.rotation, v);
  for (const [options, depth] of [
    [{ direction: turned([-1, 0, 0]) }, 2.1],
    [{ planeNormal: turned([0, 0, 1]) }, 1.1],
  ] as const) {
    expect(depthOf(options).status).toBe("proven");
    expect(depthOf(options).depth).toBeCloseTo(depth, 8);
    expect(depthOf(options).lower).toBeLessThan(depth + 1e-12);
  }
  const centred = U.penetration(U.createSphere(1), U.IDENTITY, U.createCylinder(1, 9), U.IDENTITY, {
    planeNormal: [0, 0, 1],
  });
  expect(centred).toMatchObject({ status: "proven", depth: expect.closeTo(2, 9) });
});

test.each([1e-9, 1e-6, 1e-3])("balls that are %d deep slide apart sideways", (overlap) => {
  const ball = U.createSphere(1);
  for (const options of [{ direction: [1, 0, 0] }, { planeNormal: [0, 0, 1] }]) {
    const { status, depth } = U.penetration(ball, { position: [0, 0, 2 - overlap] }, ball, U.IDENTITY, options);
    expect(status).toBe("proven");
    expect(depth / Math.sqrt(overlap * (4 - overlap))).toBeCloseTo(1, 4);
  }
});

test("polytopes agree with the general search", () => {
  const property = fc.property(T.arbitrarySeed, (seed) => {
    const random = T.createRandom(seed);
    const cloud = () => U.createHull(Array.from({ length: 8 }, () => random.point(1)).flat());
    const [a, b] = [cloud(), random.pick([cloud(), U.createBox([3, 2, 0.01])])];
    const [meshA, meshB] = [a, b].map((shape) => U.createShape(shape.toMesh(), { convex: false }));
    const pose = T.randomPose(random, 0.5);
    for (const options of [{ direction: random.direction() }, { planeNormal: random.direction() }]) {
      const convex = U.penetration(a, pose, b, U.IDENTITY, options);
      const general = U.penetration(meshA, pose, meshB, U.IDENTITY, { ...options, gap: 1e-7 });
      expect(convex.status).toBe(general.status);
      expect(convex.lower).toBeLessThanOrEqual(general.depth + 1e-11);
      expect(convex.depth).toBeCloseTo(general.depth, 5);
      expect(U.penetration(a, T.movePose(pose, convex.translation), b, U.IDENTITY).depth).toBe(0);
    }
  });
  fc.assert(property, { seed: 1, numRuns: 60 });
});

test("a segment that enters a solid exactly at an edge overlaps it", () => {
  const ring = U.createShape(
    U.mergeMeshes([U.boxMesh([2, 2, 2]), U.transformMesh(U.boxMesh([1, 1, 1]), T.matrixOf(T.translation([9, 0, 0])))]),
  );
  expect(U.penetration(U.createHull([0, 0, 0.75, 0, 0, 5]), U.IDENTITY, ring, U.IDENTITY).depth).toBeCloseTo(0.25, 12);
});

test("a confined move frees a plate whose vertices are far from its origin", () => {
  const min = [-60807.843362867476, -113904.25556737841, 32370.47781596917];
  const max = [-60794.861058635455, -113895.6006978904, 32370.47782798019];
  const plate = U.createShape(T.boxesToMesh([{ min, max }]));
  const drum = U.createCylinder(2.163717372003161, 2 * 2.6584652773045643);
  const poseA = {
    position: [5.588329270317743, -2.0757794635344595, -2.936077119942947],
    rotation: [0.34375165510213496, -0.7840309101068972, 0.29360921248056326, 0.4253515745333937],
  };
  const poseB = {
    position: [-113899.9281326344, -32370.477821974688, -60801.35221075146],
    rotation: [-0.5, 0.5, 0.5, 0.5],
  };
  const shortest = U.penetration(drum, poseA, plate, poseB);
  const random = T.createRandom(1);
  const directions = Array.from({ length: 300 }, () => random.direction());
  const planeNormal = [0.5859110631039286, -0.5076446840120045, 0.6316685055682104];
  for (const options of [{ planeNormal }, ...directions.map((direction) => ({ direction }))]) {
    const { translation } = U.penetration(drum, poseA, plate, poseB, options);
    expect(U.penetration(drum, T.movePose(poseA, translation), plate, poseB).depth).toBe(0);
  }
  expect(shortest.depth / 5.1e-9).toBeCloseTo(1, 1);
  expect(U.penetration(drum, poseA, plate, poseB, { planeNormal }).depth / 7.9e-9).toBeCloseTo(1, 1);
});
