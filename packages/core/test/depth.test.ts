import * as T from "@unclash/testkit";
import { expect, test } from "vitest";
import * as core from "../src/index.js";
import { at, BODIES, general, HOME, randomPose, seeds } from "./support.js";

const { createSolver, createSphere, intersects, penetration } = core;

test.each(BODIES.map((body, i) => [body.name, body, i]))(
  "the move frees a %s from every kind",
  (_, { shape: a }, i) => {
    for (const [j, { shape: b, name }] of BODIES.entries()) {
      for (const { random, label } of seeds(1, 10 * i + j)) {
        const pose = { ...randomPose(random, 0.6), scale: 1 };
        const result = penetration(a, pose, b, HOME);
        const moved = (share) => ({
          ...pose,
          position: pose.position.map((x, k) => x + share * result.translation[k]),
        });
        expect(Object.keys(result).sort()).toEqual(["backend", "depth", "lower", "status", "translation"]);
        expect(result.status, `${name}, ${label}`).toBe(intersects(a, pose, b, HOME) ? "proven" : "apart");
        if (result.status === "apart") continue;
        expect(core.distance(a, moved(1), b, HOME).distance, `${name}, ${label}`).toBeLessThan(1e-4);
        expect(penetration(a, moved(1 + 1e-9), b, HOME).depth, `${name}, ${label}`).toBe(0);
        expect(intersects(a, moved(0.98), b, HOME), `${name}, ${label}`).toBe(true);
      }
    }
  },
);

test("closed forms, from the function and from a solver", async () => {
  const solver = await createSolver({ backend: "wasm" });
  const slab = core.boxMesh([9, 9, 2]);
  for (const floor of [core.createBox([9, 9, 2]), core.createShape(slab), general(slab)]) {
    for (const shape of [createSphere(1), core.createCylinder(2, 2), core.createBox([3, 3, 2])]) {
      const expected = { status: "proven", depth: expect.closeTo(0.25, 7), backend: "wasm" };
      expect(penetration(shape, at(0, 0, 1.75), floor, HOME)).toMatchObject(expected);
      expect(await solver.penetration(floor, HOME, shape, at(0, 0, 1.75))).toMatchObject(expected);
    }
  }
  solver.dispose();
  await expect(solver.penetration(createSphere(1), HOME, createSphere(1), HOME)).rejects.toMatchObject({
    code: "disposed",
  });
});

test("convex pairs check their options too", () => {
  expect(() => penetration(createSphere(1), HOME, createSphere(1), HOME, { gap: 1 })).toThrow(/gap/);
});

test("a polytope that is moved into contact with a mesh is touching exactly when it intersects", async () => {
  const [box, ring] = [core.createBox([1, 1, 1]), core.createShape(core.torusMesh(2, 0.5))];
  const poses = Array.from({ length: 30 }, (_, seed) => {
    const away = T.movePose(T.randomPose(T.createRandom(seed)), [0, 0, 4]);
    const { pointA, pointB } = core.distance(box, away, ring, core.IDENTITY);
    return T.movePose(away, [pointB[0] - pointA[0], pointB[1] - pointA[1], pointB[2] - pointA[2]]);
  });
  const expected = poses.map((pose) => (core.intersects(box, pose, ring, core.IDENTITY) ? "touching" : "apart"));
  expect(poses.map((pose) => core.penetration(box, pose, ring, core.IDENTITY).status)).toEqual(expected);
  const solver = await core.createSolver({ backend: "wasm" });
  const batch = await solver.penetrationBatch(poses.map((poseA) => ({ a: box, poseA, b: ring, poseB: core.IDENTITY })));
  expect(batch.map(({ status }) => status)).toEqual(expected);
});

test("preparing pieces reports them, and changes no answer", () => {
  const [cold, prepared] = [core.createShape(core.cupMesh(12)), core.createShape(core.cupMesh(12))];
  const { pieceCount } = core.prepareDepth(prepared);
  expect(pieceCount).toBeGreaterThan(1);
  expect(pieceCount).toBeLessThan(prepared.triangleCount / 2);
  const at = { position: [5, 3, 8] };
  expect(core.penetration(prepared, at, prepared, core.IDENTITY)).toEqual(
    core.penetration(cold, at, cold, core.IDENTITY),
  );
  for (const convex of [core.createShape(core.sphereMesh(1)), core.createSphere(1)])
    expect(core.prepareDepth(convex).pieceCount).toBe(1);
});
