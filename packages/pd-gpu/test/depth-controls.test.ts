import { buildTree } from "@unclash/bvh-build";
import { IDENTITY } from "@unclash/math";
import { blobMesh, boxMesh, cylinderMesh, knotMesh, latheMesh } from "@unclash/mesh";
import * as T from "@unclash/testkit";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { createSolver, type Penetration, type PenetrationBounds, penetration } from "../src/index.js";
import { exitsAlong } from "../src/internal.js";
import { expectBounds, solve } from "./depth-checks.js";

const ORIGIN = T.translation([0, 0, 0]);
const [knot, blob] = [knotMesh(80, 8), blobMesh(5, 16)];

describe("confined moves", () => {
  /** The exact depth when A may not move along the `fixed` axes: stretch whatever overlaps along them without end. */
  function confinedDepth(a: T.Box[], b: T.Box[], fixed: number[], forwardOnly: boolean) {
    const blocked = a
      .flatMap((p) =>
        b.map((q) => ({ min: q.min.map((x, k) => x - p.max[k]), max: q.max.map((x, k) => x - p.min[k]) })),
      )
      .filter(({ min, max }) => fixed.every((k) => min[k] < 0 && max[k] > 0));
    const stops = (k: number) =>
      fixed.includes(k) ? [0] : [0, ...blocked.flatMap(({ min, max }) => [min[k], max[k]])];
    const moves = stops(0).flatMap((x) => stops(1).map((y) => [x, y, 0]));
    const free = moves.filter((t) => !blocked.some(({ min, max }) => t.every((x, k) => min[k] < x && x < max[k])));
    return Math.min(...free.filter(([x]) => !forwardOnly || x >= 0).map((t) => Math.hypot(...t)));
  }

  test("along a direction and within a plane, on unions of flush boxes", () => {
    const property = fc.property(T.arbitrarySeed, (seed) => {
      const random = T.createRandom(seed);
      const [a, b] = [T.randomBoxes(random, random.integer(1, 3), 3), T.randomBoxes(random, random.integer(1, 6), 6)];
      const motion = random.pick([ORIGIN, T.randomPose(random)]);
      const [direction, planeNormal] = [
        T.rotateVector(motion.rotation, [3, 0, 0]),
        T.rotateVector(motion.rotation, [0, 0, -2]),
      ];
      const dot = (u: number[], v: number[]) => u.reduce((sum, x, k) => sum + x * v[k], 0);
      for (const [first, second] of [
        [a, b],
        [b, a],
      ]) {
        const along = solve(T.boxesToMesh(first), motion, T.boxesToMesh(second), motion, { direction });
        expectBounds(along, confinedDepth(first, second, [1, 2], true), 2e-9);
        expect(dot(along.translation, direction)).toBeCloseTo(3 * along.depth, 10);
        const within = solve(T.boxesToMesh(first), motion, T.boxesToMesh(second), motion, { planeNormal });
        expectBounds(within, confinedDepth(first, second, [2], false), 2e-9);
        expect(dot(within.translation, planeNormal)).toBeCloseTo(0, 10);
      }
    });
    fc.assert(property, { seed: 1, numRuns: 80 });
  });

  test.each([1, 2, 3, 4, 5, 6])("along a direction agrees with that ray's first exit, seed %d", (seed) => {
    const random = T.createRandom(seed);
    const [pose, direction] = [T.randomPose(random, 0.5), random.direction()];
    const [exit] = exitsAlong(buildTree(knot), pose, buildTree(blob), IDENTITY, direction);
    expectBounds(solve(knot, pose, blob, ORIGIN, { direction }), exit, 1e-8);
  });
});

test("a tracked drag frees A at every step, and never beats the proven bound", () => {
  const [a, b] = [buildTree(knot), buildTree(blob)];
  let previous: Penetration | undefined;
  const statuses = new Set<string>();
  for (let step = 0; step < 60; step++) {
    const pose = { position: [6 - step / 10, 0.3, 0.2] as T.Point, rotation: T.rotationAbout([1, 2, 3], step / 50) };
    const local = penetration(a, pose, b, IDENTITY, { mode: "local", previous });
    const global = penetration(a, pose, b, IDENTITY, { previous });
    expect(penetration(a, T.movePose(pose, local.translation), b, IDENTITY).depth).toBe(0);
    expect(local.depth).toBeGreaterThanOrEqual(global.lower);
    expect(global.depth).toBeLessThanOrEqual(local.depth);
    statuses.add(`${local.status} ${global.status}`);
    previous = local;
  }
  expect([...statuses]).toEqual(["apart apart", "local proven"]);
});

test("tracking stays with the minimum that it started in", () => {
  const wall = T.boxesToMesh([{ min: [-1, -9, -9], max: [1, 9, 9] }]);
  const cube = T.boxesToMesh([{ min: [0, 0, 0], max: [1, 1, 1] }]);
  const previous = { translation: [-1.9, 0.1, 0] };
  expect(solve(cube, ORIGIN, wall, ORIGIN, { mode: "local", previous }).translation).toEqual([-2, 0, 0]);
  expect(solve(cube, ORIGIN, wall, ORIGIN, { previous }).translation).toEqual([1, 0, 0]);
});

test("tracking keeps a snug peg in its bore, and a box on its side of a thin wall", () => {
  // biome-ignore format: an outline
  const plate = latheMesh([[1, -1], [6, -1], [6, 1], [1, 1]], 64);
  let previous: Penetration | undefined;
  for (const [x, y] of [
    [0, 0],
    [0.004, 0],
    [0.01, 0],
    [0.01, 1e-6],
    [0.01, 0.002],
  ]) {
    previous = solve(cylinderMesh(1, 4, 64), T.translation([x, y, 0.25]), plate, ORIGIN, { mode: "local", previous });
    expect(previous.depth).toBeCloseTo(Math.hypot(x, y), 9);
  }
  const wall = T.boxesToMesh([{ min: [0, -9, -9], max: [0.01, 9, 9] }]);
  const { translation } = solve(boxMesh([0.2, 0.2, 0.2]), T.translation([-0.08, 0, 0]), wall, ORIGIN, {
    mode: "local",
  });
  expect(translation[0]).toBeCloseTo(-0.02, 12);
});

describe("stopping early", () => {
  // Two open surfaces deep in each other keep the proof busy for as long as it is allowed.
  const fine = blobMesh(5, 64);
  const open = buildTree({ positions: fine.positions, indices: fine.indices.slice(3) });
  const pose = { position: [0.3, 0.2, 0.1] as T.Point, rotation: T.rotationAbout([1, 0, 0], 1) };
  const expectSound = (result: Penetration) => {
    expect(result.status).toBe("budget");
    expect(result.lower).toBeLessThan(result.depth);
    expect(penetration(open, T.movePose(pose, result.translation), open, IDENTITY, { budget: 0 }).depth).toBe(0);
  };

  test.each([0, 20])("at a time limit of %d ms leaves a move that frees A", (timeLimit) =>
    expectSound(penetration(open, pose, open, IDENTITY, { timeLimit })),
  );

  test("progress only tightens the bounds, and aborting resolves with the last", async () => {
    const solver = await createSolver({ backend: "wasm" });
    const controller = new AbortController();
    const seen: PenetrationBounds[] = [];
    const onProgress = (bounds: PenetrationBounds) => {
      // Other queries may run between slices.
      penetration(buildTree(knot), IDENTITY, buildTree(blob), IDENTITY, { budget: 50 });
      if (seen.push(bounds) === 4) controller.abort();
    };
    const result = await solver.penetration(open, pose, open, IDENTITY, { signal: controller.signal, onProgress });
    expectSound(result);
    expect(seen).toHaveLength(4);
    expect(result).toMatchObject(seen[3]);
    expect(seen.map(({ lower }) => lower)).toEqual(seen.map(({ lower }) => lower).sort((x, y) => x - y));
    expectSound(await solver.penetration(open, pose, open, IDENTITY, { signal: controller.signal }));
  });

  test("searches that run side by side in slices answer as each does alone", async () => {
    const solver = await createSolver({ backend: "wasm" });
    const budgets = [12_000, 9_000];
    const together = await Promise.all(
      budgets.map((budget) => solver.penetration(open, pose, open, IDENTITY, { budget })),
    );
    expect(together).toEqual(budgets.map((budget) => penetration(open, pose, open, IDENTITY, { budget })));
  });
});
