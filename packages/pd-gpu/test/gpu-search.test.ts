// The wide search and batches, through the solver.

import { buildTree } from "@unclash/bvh-build";
import { IDENTITY, length, type Pose, scale } from "@unclash/math";
import { blobMesh, boxMesh, cupMesh, sphereMesh, spoonMesh, torusMesh } from "@unclash/mesh";
import { describe, expect, test } from "vitest";
import * as core from "../../core/src/index.js";
import { openGpu } from "../src/gpu/device.js";
import { describeScene } from "../src/gpu/scene.js";
import { GpuRayShooter } from "../src/gpu/shooter.js";
import { createSolver, type Penetration, penetration } from "../src/index.js";
import { exitsAlong, type TreeQuery } from "../src/internal.js";
import { Solver } from "../src/solver.js";
import { gpuOrWarning } from "./gpu-support.js";

const gpu = await gpuOrWarning();
const onGpu = (maxBufferBytes?: number) => createSolver({ backend: "webgpu", device: gpu?.device, maxBufferBytes });

const rotation = [0.3, -0.5, 0.2, 0.8];
const ring = buildTree(torusMesh(1, 0.3, 8, 4));
const cube = buildTree(boxMesh([1, 1, 1]));
const against = (a: TreeQuery["a"], poseA: Pose, b: TreeQuery["b"]) => ({ a, poseA, b, poseB: IDENTITY });
const cubes = against(cube, { position: [0.25, 0.1, 0] }, cube);
const QUERIES = [
  against(ring, { position: [0.6, 0.1, 0.05], rotation }, ring),
  { a: ring, poseA: { position: [0.9, 0, 0.1] }, b: cube, poseB: { rotation } },
  against(cube, { position: [9, 0, 0] }, ring),
  against(buildTree(blobMesh(1, 6)), { position: [0.9, 0.2, 0], rotation }, buildTree(sphereMesh(1, 16))),
  against(buildTree(spoonMesh(8)), { position: [30, 2, 20] }, buildTree(cupMesh(8))),
  cubes,
];
const EXACT = QUERIES.map(({ a, poseA, b, poseB }) => penetration(a, poseA, b, poseB));

function expectBounds(result: Penetration, exact: { depth: number; lower: number }) {
  expect(result.lower).toBeLessThanOrEqual(exact.depth + 1e-9);
  expect(result.depth).toBeGreaterThanOrEqual(exact.lower - 1e-9);
}

describe.skipIf(!gpu)("the shader alone", () => {
  test("its best ray is a true exit, within 5% of the proven depth", async () => {
    const { proposals, counts } = await Solver.propose(await onGpu(), QUERIES);
    expect(counts.raysGivenUp).toBe(0);
    for (const [index, { a, poseA, b, poseB }] of QUERIES.entries()) {
      const { depth, translation } = proposals[index] ?? expect.unreachable();
      expect(depth).toBeLessThanOrEqual(1.05 * EXACT[index].depth);
      expect(depth).toBeGreaterThanOrEqual(0.999 * EXACT[index].lower);
      if (depth === 0) continue;
      const [exit] = exitsAlong(a, poseA, b, poseB, scale(translation, 1 / length(translation)));
      expect(exit / depth).toBeCloseTo(1, 3);
    }
  });

  test("queries share dispatches, and small buffers cost passes and no candidate", async () => {
    const roomy = await onGpu();
    const one = await Solver.propose(roomy, [cubes]);
    const four = await Solver.propose(roomy, [cubes, cubes, cubes, cubes]);
    expect(four.counts.dispatches).toBeLessThan(2 * one.counts.dispatches);

    const tight = await Solver.propose(await onGpu(40_000), [cubes]);
    expect(tight.counts.peakBytes).toBeLessThanOrEqual(40_000);
    expect(tight.counts.rays).toBe(one.counts.rays);
    expect(tight.counts.dispatches).toBeGreaterThan(one.counts.dispatches);
    expect(tight.proposals[0]?.depth).toBeCloseTo(0.75, 2);
    await expect(Solver.propose(await onGpu(1000), [cubes])).rejects.toMatchObject({ code: "too-large" });
  });

  test("pieces take a ray out in fewer steps than triangles do", async () => {
    const shooter = await GpuRayShooter.open({ device: gpu?.device, allowSoftware: true }, { stepsPerRay: 150 });
    const fine = buildTree(boxMesh([1, 1, 1], 12));
    const query = against(fine, { position: [0.2, 0.1, 0], rotation }, buildTree(boxMesh([1, 1, 1], 12)));
    const givenUp = async (usesPieces: boolean) =>
      (await shooter.search([describeScene(query, Infinity, usesPieces)])).counts.raysGivenUp;
    expect(await givenUp(true)).toBeLessThan(await givenUp(false));
    shooter.dispose();
  });
});

describe.skipIf(!gpu)("the solver on WebGPU", () => {
  test("a batch is proven, in order", async () => {
    const results = await (await onGpu()).penetrationBatch(QUERIES);
    expect(results.map(({ status }) => status)).toEqual(EXACT.map(({ status }) => status));
    expect(results.map(({ backend }) => backend)).toEqual(QUERIES.map(() => "webgpu"));
    for (const [index, result] of results.entries()) expectBounds(result, EXACT[index]);
  });

  test("an abort between dispatches, or no time at all, leaves bounds that hold", async () => {
    const solver = await onGpu();
    const controller = new AbortController();
    const seen: number[] = [];
    const onProgress = (_: unknown, index: number) => seen.push(index) === 4 && controller.abort();
    const aborted = await solver.penetrationBatch(QUERIES.slice(0, 2), { signal: controller.signal, onProgress });
    expect(seen).toEqual([0, 1, 0, 1]);
    const hurried = await solver.penetrationBatch(QUERIES.slice(0, 2), { timeLimit: 0 });
    for (const [index, result] of [...aborted, ...hurried].entries()) {
      expect(result.status).toBe("budget");
      expectBounds(result, EXACT[index % 2]);
    }
  });

  test('a lost device is an error, or WebAssembly under "auto"', async () => {
    const { device, close } = await openGpu({ allowSoftware: true });
    Object.defineProperty(device, "adapterInfo", { value: { vendor: "acme" } });
    const [strict, auto] = [await createSolver({ backend: "webgpu", device }), await createSolver({ device })];
    expect(auto.backend).toBe("webgpu");
    close();
    await expect(strict.penetrationBatch([cubes])).rejects.toMatchObject({ code: "gpu-failure" });
    for (const results of await Promise.all([auto.penetrationBatch([cubes]), auto.penetrationBatch([cubes])])) {
      expect(results).toMatchObject([{ status: "proven", backend: "wasm" }]);
    }
  });
});

describe("batches on WebAssembly", async () => {
  const solver = await core.createSolver({ backend: "wasm" });
  const [ball, torus] = [core.createSphere(0.5), core.createShape(torusMesh(1, 0.3, 8, 4))];
  const at = (a: core.Shape, x: number, b: core.Shape) => ({ a, poseA: { position: [x, 0.1, 0] }, b, poseB: IDENTITY });

  test("convex pairs, curved bodies and meshes give what single calls give", async () => {
    const queries = [at(ball, 0.3, ball), at(torus, 0.4, torus), at(ball, 1, torus), at(ball, 5, ball)];
    const singles = queries.map(({ a, poseA, b, poseB }) => core.penetration(a, poseA, b, poseB));
    expect(await solver.penetrationBatch(queries)).toEqual(singles);
    expect(await solver.penetrationBatch([])).toEqual([]);
  });

  test("bad input names the query", async () => {
    const refusal = (bad: unknown) => solver.penetrationBatch([at(ball, 0, ball), at(torus, 0, torus), bad as never]);
    await expect(refusal(at(torus, Number.NaN, torus))).rejects.toThrow(/^query 2: /);
    await expect(refusal({ ...at(ball, 0, ball), b: 7 })).rejects.toThrow(/^query 2: /);
    await expect(refusal(null)).rejects.toThrow(/^query 2 must be/);
    await expect(solver.penetrationBatch({} as never)).rejects.toThrow(/array/);
    await expect(createSolver({ maxBufferBytes: -1 })).rejects.toThrow(/maxBufferBytes/);
  });
});
