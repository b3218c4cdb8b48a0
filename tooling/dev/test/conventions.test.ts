import { expect, test } from "vitest";
import * as core from "../../../packages/core/src/index.js";
import * as dynamics from "../../../packages/dynamics/src/index.js";
import { loadMesh } from "../../../packages/io/src/index.js";
import * as motion from "../../../packages/motion/src/index.js";
import * as convex from "../../../packages/narrowphase/src/index.js";
import { createTraversal } from "../../../packages/simd-traverse/src/index.js";

const HOME = core.IDENTITY;
const mesh = core.boxMesh([1, 1, 1]);
const shape = core.createShape(mesh);
const pair = [shape, HOME, shape, HOME] as const;
const rough = core.approximate(shape, { maxNodes: 1 });
const body = convex.createConvexBox([1, 1, 1]);
const solver = await core.createSolver({ backend: "wasm" });

test.each([
  [core.createShape, mesh],
  [core.loadShape, core.saveShape(shape)],
  [core.createSolver],
  [core.penetration, ...pair],
  [solver.penetration.bind(solver), ...pair],
  [solver.penetrationBatch.bind(solver), []],
  [core.contacts, ...pair],
  [core.interference, ...pair],
  [core.raycast, shape, HOME, [0, 0, 0], [1, 0, 0]],
  [core.intersectsBatch, shape, [], shape, HOME],
  [core.approximate, shape],
  [core.distanceBounds, rough, HOME, rough, HOME],
  [core.intersectionBounds, rough, HOME, rough, HOME],
  [core.contactBounds, rough, HOME, rough, HOME],
  [core.checkAssembly, []],
  [loadMesh, new Uint8Array(84)],
  [motion.sweep, shape, HOME, HOME, shape, HOME],
  [motion.moveAndSlide, shape, HOME, [1, 0, 0], []],
  [motion.generalizedPenetration, ...pair],
  [motion.plan, {}],
  [dynamics.createRigidWorld],
  [dynamics.createHapticRenderer, shape, shape],
  [dynamics.createPoolMatch, { version: 1 }],
  [convex.convexIntersects, body, HOME, body, HOME],
  [convex.convexDistance, body, HOME, body, HOME],
  [convex.convexPenetration, body, HOME, body, HOME],
  [convex.deepPenetration, body, HOME, body, HOME],
  [convex.convexRaycast, body, HOME, [0, 0, 0], [1, 0, 0]],
  [createTraversal],
])("%o refuses an unknown option in the common words", async (call, ...leading) => {
  await expect(async () => call(...leading, { misspelt: 1 })).rejects.toMatchObject({
    name: "UnclashError",
    code: "invalid-argument",
    message: expect.stringMatching(/^an option of .+ must be one of .+, not "misspelt"$/),
  });
});

test("whatever has dispose also has disposed, and may be disposed twice", async () => {
  const owners = [
    core.createSphere(1),
    core.approximate(shape, { maxNodes: 1 }),
    await core.createSolver({ backend: "wasm" }),
    dynamics.createHapticRenderer(shape, shape),
    convex.createConvexSphere(1),
  ];
  for (const owner of owners) {
    expect(owner.disposed).toBe(false);
    owner.dispose();
    owner.dispose();
    expect(owner.disposed).toBe(true);
  }
});

test("the only class among the entries' values is the error", () => {
  const values = Object.entries({ ...core, ...dynamics, ...motion, ...convex });
  const classes = values.filter(([, value]) => typeof value === "function" && String(value).startsWith("class"));
  expect(classes.map(([name]) => name)).toEqual(["UnclashError"]);
});
