import { buildTree } from "@unclash/bvh-build";
import { IDENTITY } from "@unclash/math";
import { boxMesh, knotMesh, torusMesh } from "@unclash/mesh";
import * as T from "@unclash/testkit";
import { memoryUsage } from "@unclash/wasm";
import { expect, test } from "vitest";
import { createSolver, penetration } from "../src/index.js";
import { exitsAlong } from "../src/internal.js";
import { solve } from "./depth-checks.js";

const [knot, torus] = [knotMesh(60, 8), torusMesh(1, 0.3, 24, 12)];
const [a, b] = [buildTree(knot), buildTree(torus)];
const poses = Array.from({ length: 8 }, (_, seed) => T.randomPose(T.createRandom(seed), 0.3));

test("equal inputs give equal answers, whatever was asked before", () => {
  const forward = poses.map((pose) => penetration(a, pose, b, IDENTITY));
  const backward = poses.toReversed().map((pose) => penetration(a, pose, b, IDENTITY));
  expect(backward.toReversed()).toEqual(forward);
  expect(forward.map(({ status }) => status)).toContain("proven");
});

test.each([0, 3, 30])("a budget of %d gives bounds that hold", (budget) => {
  const full = solve(knot, poses[0], torus, T.translation([0, 0, 0]), { gap: 1e-4 });
  const cut = solve(knot, poses[0], torus, T.translation([0, 0, 0]), { budget });
  expect(cut.status).toBe("budget");
  expect(cut.lower).toBeLessThanOrEqual(full.depth);
  expect(cut.depth).toBeGreaterThanOrEqual(full.lower);
});

test("a ray ends at its first exit, not its last", () => {
  const walls = [0, 3].map((x): T.Box => ({ min: [x, -9, -9], max: [x + 1, 9, 9] }));
  const exits = exitsAlong(
    buildTree(boxMesh([1, 1, 1])),
    { position: [0.25, 0, 0] },
    buildTree(T.boxesToMesh(walls)),
    IDENTITY,
    [5, 0, 0, -1, 0, 0, 1, 1, 0],
  );
  [1.25, 0.75, 1.25 * Math.SQRT2].forEach((exit, ray) => {
    expect(exits[ray]).toBeCloseTo(exit, 9);
  });
});

test("queries leave the memory as they found it", () => {
  const solveAll = () => poses.map((pose) => penetration(a, pose, b, IDENTITY));
  solveAll();
  const { usedBytes } = memoryUsage();
  solveAll();
  expect(memoryUsage().usedBytes).toBeLessThanOrEqual(usedBytes);
});

test.each([
  { gap: 0 },
  { gap: 1 },
  { gap: NaN },
  { gap: "0.1" },
  { budget: -1 },
  { timeLimit: NaN },
  { mode: "fast" },
  { gapp: 0.1 },
  { direction: [0, 0, 0] },
  { planeNormal: [1, 2] },
  { direction: [1, 0, 0], planeNormal: [0, 0, 1] },
  { previous: {} },
  { signal: AbortSignal.abort() },
  null,
  0.01,
])("options %j are refused", (options) => {
  expect(() => penetration(a, poses[0], b, IDENTITY, options as never)).toThrow(
    expect.objectContaining({ code: "invalid-argument" }),
  );
  expect(penetration(a, poses[0], b, IDENTITY).status).toBe("proven");
});

test("a solver on WebAssembly answers as the plain call does, until it is disposed", async () => {
  const solver = await createSolver({ backend: "wasm" });
  expect(await solver.penetration(a, poses[0], b, IDENTITY)).toEqual(penetration(a, poses[0], b, IDENTITY));
  solver.dispose();
  await expect(solver.penetration(a, poses[0], b, IDENTITY)).rejects.toMatchObject({ code: "disposed" });
  await expect(createSolver({ backend: "cuda" as never })).rejects.toMatchObject({ code: "invalid-argument" });
});
