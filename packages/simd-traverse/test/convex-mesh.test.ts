import { buildTree } from "@unclash/bvh-build";
import { blobMesh, torusMesh } from "@unclash/mesh";
import {
  convexDistance,
  createConvexBox,
  createConvexCapsule,
  createConvexCone,
  createConvexCylinder,
  createConvexHull,
  createConvexSphere,
} from "@unclash/narrowphase";
import * as kit from "@unclash/testkit";
import { expect, test } from "vitest";
import { kernel } from "../src/generated/convex-mesh.js";
import { bodyTreeQueries } from "../src/internal.js";
import { HOME, seeds } from "./support.js";

const BODIES = [
  createConvexSphere(0.5),
  createConvexCapsule(0.2, 1),
  createConvexCylinder(0.4, 1),
  createConvexCone(0.5, 1),
  createConvexBox([1, 0.5, 0.7]),
  createConvexHull(blobMesh(2, 8).positions),
];
const poseAround = (random) => ({
  position: random.point(3),
  rotation: [...random.direction(), random.between(-1, 1)],
});

test.each(BODIES)("a $kind is as far from a mesh as from the nearest of its triangles", (body) => {
  const mesh = torusMesh(2, 0.1, 16, 6);
  const tree = buildTree(mesh);
  const faces = kit.trianglesOf(mesh).map((triangle) => createConvexHull(triangle.flat()));
  for (const { random, label } of seeds(20)) {
    const pose = poseAround(random);
    const expected = Math.min(...faces.map((face) => convexDistance(body, pose, face, HOME).distance));
    expect(bodyTreeQueries.distance(body, pose, tree, HOME).distance, label).toBeCloseTo(expected, 9);
    expect(bodyTreeQueries.distance(tree, HOME, body, pose).distance, label).toBeCloseTo(expected, 9);
  }
});

test("a distance looks at few of 80,000 triangles", () => {
  const tree = buildTree(torusMesh(2, 0.5, 400, 100));
  for (const body of BODIES) {
    const visits = [...seeds(30)].flatMap(({ random }) =>
      bodyTreeQueries.distance(body, poseAround(random), tree, HOME).distance > 0 ? [kernel().nearestVisits()] : [],
    );
    expect(visits.reduce((sum, count) => sum + count) / visits.length, body.kind).toBeLessThan(250);
  }
});
