import { buildTree } from "@unclash/bvh-build";
import { IDENTITY } from "@unclash/math";
import { blobMesh, boxMesh, cylinderMesh, knotMesh, latheMesh, sphereMesh, torusMesh } from "@unclash/mesh";
import {
  type ConvexBody,
  createConvexCapsule,
  createConvexCone,
  createConvexCylinder,
  createConvexSphere,
} from "@unclash/narrowphase";
import * as T from "@unclash/testkit";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { penetration } from "../src/index.js";
import { expectExact } from "./depth-checks.js";

const SIDES = 48;

function capsuleMesh(radius: number, height: number) {
  const angles = Array.from({ length: 13 }, (_, step) => (step * Math.PI) / 24);
  const cap = angles.map((angle) => [radius * Math.sin(angle), -height / 2 - radius * Math.cos(angle)]);
  return latheMesh([...cap, ...cap.toReversed().map(([r, z]) => [r, -z])], SIDES);
}

/** Each body with a mesh inside it, which holds the body once it is 2% larger. */
const makers: ((radius: number, height: number) => [ConvexBody, T.TestMesh])[] = [
  (radius) => [createConvexSphere(radius), sphereMesh(radius, SIDES)],
  (radius, height) => [createConvexCapsule(radius, height), capsuleMesh(radius, height)],
  (radius, height) => [createConvexCylinder(radius, height), cylinderMesh(radius, height, SIDES)],
  // biome-ignore format: an outline
  (radius, height) => [createConvexCone(radius, height), latheMesh([[0, -height / 2], [radius, -height / 2], [0, height / 2]], SIDES)],
];

test("a curved body's depth lies between those of meshes inside and around it, either way round", () => {
  const torus = torusMesh(1, 0.35, 24, 12);
  const openTorus = { positions: torus.positions, indices: torus.indices.slice(6) };
  const trees = [torus, openTorus, knotMesh(60, 8), blobMesh(2, 16)].map((mesh) => buildTree(mesh));
  const property = fc.property(T.arbitrarySeed, (seed) => {
    const random = T.createRandom(seed);
    const [body, mesh] = random.pick(makers)(random.between(0.1, 0.8), random.between(0.2, 2));
    const [inner, other] = [buildTree(mesh), random.pick(trees)];
    const poseB = T.randomPose(random, 3);
    const poseA = T.composePoses(poseB, T.randomPose(random));
    const least = penetration(inner, poseA, other, poseB).lower;
    const most = penetration(inner, { ...poseA, scale: 1.02 }, other, poseB).depth;
    for (const sign of [1, -1]) {
      const result = sign > 0 ? penetration(body, poseA, other, poseB) : penetration(other, poseB, body, poseA);
      expect(result.status).not.toBe("budget");
      expect(result.depth).toBeGreaterThanOrEqual(least);
      expect(result.lower).toBeLessThanOrEqual(most);
      const moved = T.movePose(poseA, result.translation.map((x) => sign * x) as T.Point);
      expect(penetration(inner, moved, other, poseB).depth).toBe(0);
    }
  });
  fc.assert(property, { seed: 1, numRuns: 40 });
});

describe.each([0, 1, 2])("closed forms under common motion %d", (seed) => {
  const motion = T.randomPose(T.createRandom(seed), 20);
  const depthOf = (body: ConvexBody, at: T.Point, mesh: T.TestMesh) =>
    penetration(body, T.composePoses(motion, T.translation(at)), buildTree(mesh), motion);
  // biome-ignore format: a square hole, 2 wide, in a plate 2 thick
  const plate = latheMesh([[Math.SQRT2, -1], [9, -1], [9, 1], [Math.SQRT2, 1]], 4);

  test("a ball in a slab, at its edge and at its corner", () => {
    const slab = boxMesh([8, 8, 4], 5);
    expectExact(depthOf(createConvexSphere(0.5), [0.3, 0.2, 0.25], slab), 2.25, 1e-9);
    expectExact(depthOf(createConvexSphere(1), [4.3, 0.2, 2.4], slab), 0.5, 1e-9);
    expectExact(depthOf(createConvexSphere(1), [4.1, 4.2, 2.2], slab), 0.7, 1e-9);
    expectExact(depthOf(createConvexCylinder(1, 2), [0.3, 0.2, 2.75], slab), 0.25, 1e-9);
    expectExact(depthOf(createConvexCone(1, 2), [0.3, 0.2, -2.75], slab), 0.25, 1e-9);
  });

  test("round bodies fit a square hole of their own width", () => {
    for (const body of [createConvexSphere(1), createConvexCapsule(1, 3), createConvexCylinder(1, 3)]) {
      expectExact(depthOf(body, [0, 0, 0.25], plate), 0, 1e-9);
      expectExact(depthOf(body, [0.03, 0.04, 0.25], plate), 0.05, 1e-9);
    }
  });

  test("and must leave it when they are a little too wide", () => {
    expectExact(depthOf(createConvexCylinder(1.005, 3), [0, 0, 0.25], plate), 2.25, 1e-9);
    expectExact(depthOf(createConvexSphere(1.25), [0, 0, 0.25], plate), 1.5, 1e-8);
  });
});

test("touching and apart are told apart, and two convex bodies are refused", () => {
  const slab = buildTree(boxMesh([8, 8, 2]));
  expect(penetration(createConvexSphere(1), { position: [0, 0, 2] }, slab, IDENTITY).status).toBe("touching");
  expect(penetration(createConvexSphere(1), { position: [0, 0, 2 + 1e-9] }, slab, IDENTITY).status).toBe("apart");
  expect(() => penetration(createConvexSphere(1), IDENTITY, createConvexSphere(1), IDENTITY)).toThrow(
    /convexPenetration/,
  );
});
