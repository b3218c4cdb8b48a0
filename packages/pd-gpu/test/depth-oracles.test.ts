import { buildTree } from "@unclash/bvh-build";
import { IDENTITY } from "@unclash/math";
import { blobMesh, knotMesh, subdivideMesh, torusMesh, transformMesh } from "@unclash/mesh";
import { intersects } from "@unclash/simd-traverse";
import * as T from "@unclash/testkit";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { penetration } from "../src/index.js";
import { expectBounds, solve } from "./depth-checks.js";

const forSeeds = (numRuns: number, body: (random: T.Random) => void) =>
  fc.assert(
    fc.property(T.arbitrarySeed, (seed) => body(T.createRandom(seed))),
    { seed: 1, numRuns },
  );

/** Whole coordinates make flush faces and exact fits common, and the offsets add paper-thin overlaps. */
function gridScene(random: T.Random, jitter = 0) {
  const a = T.randomBoxes(random, random.integer(1, 5), random.integer(2, 5), jitter);
  const b = T.randomBoxes(random, random.integer(1, 8), random.integer(3, 7), jitter);
  const offset = () => random.integer(-1, 2) + random.pick([0, 0, 0, 0, 0, 0.5, 1 / 64, 2 ** -20]);
  const position: T.Point = [offset(), offset(), offset()];
  const { depth } = T.boxUnionDepth(a, b, position);
  return { meshA: T.boxesToMesh(a), meshB: T.boxesToMesh(b), at: T.translation(position), depth };
}

describe("unions of boxes on a grid, against the exact depth", () => {
  test("as they are, either way round", () =>
    forSeeds(200, (random) => {
      const { meshA, meshB, at, depth } = gridScene(random);
      expectBounds(solve(meshA, at, meshB, T.translation([0, 0, 0])), depth, 2e-9);
      expectBounds(solve(meshB, T.translation([0, 0, 0]), meshA, at), depth, 2e-9);
    }));

  test.each([
    { reach: 3, tolerance: 2e-9 },
    { reach: 1e7, tolerance: 1e-7 },
  ])("both moved by up to $reach, with A meshed in a frame of its own", ({ reach, tolerance }) =>
    forSeeds(150, (random) => {
      const { meshA, meshB, at, depth } = gridScene(random, random.pick([0, 0.3]));
      const common = T.randomPose(random, reach);
      const own = T.randomPose(random, 2);
      const poseA = T.composePoses(common, T.composePoses(at, T.invertPose(own)));
      expectBounds(solve(T.placeMesh(meshA, own), poseA, meshB, common), depth, tolerance);
    }),
  );

  test("subdivided", () =>
    forSeeds(80, (random) => {
      const { meshA, meshB, at, depth } = gridScene(random);
      const common = T.randomPose(random);
      const fineB = subdivideMesh(random.pick([meshB, subdivideMesh(meshB)]));
      expectBounds(solve(subdivideMesh(meshA), T.composePoses(common, at), fineB, common), depth, 2e-9);
    }));

  test.each([1e-90, 1e-6, 1e6, 1e90])("at scale %d", (scale) =>
    forSeeds(30, (random) => {
      const { meshA, meshB, at, depth } = gridScene(random);
      const matrix = [scale, 0, 0, 0, 0, scale, 0, 0, 0, 0, scale, 0, 0, 0, 0, 1];
      const poseA = T.translation(at.position.map((x) => x * scale) as T.Point);
      const result = solve(transformMesh(meshA, matrix), poseA, transformMesh(meshB, matrix), T.translation([0, 0, 0]));
      expectBounds(result, depth * scale, 2e-9 * scale);
    }),
  );

  test("scaled by their poses", () =>
    forSeeds(50, (random) => {
      const { meshA, meshB, at, depth } = gridScene(random);
      const common = { ...T.randomPose(random), scale: random.between(0.1, 10) };
      const shrunk = { ...T.translation([0, 0, 0]), scale: random.between(0.1, 10) };
      const poseA = T.composePoses(common, T.composePoses(at, T.invertPose(shrunk)));
      expectBounds(solve(T.placeMesh(meshA, shrunk), poseA, meshB, common), depth * common.scale, 2e-8);
    }));
});

test.each(Array.from({ length: 25 }, (_, seed) => seed))(
  "turned unions of boxes agree with Manifold, seed %d",
  async (seed) => {
    const random = T.createRandom(seed);
    const [a, b] = [T.randomBoxes(random, 3, 4, 0.2), T.randomBoxes(random, 4, 5, 0.2)];
    const poseB = T.randomPose(random);
    const aboutMiddle = T.composePoses(T.randomPose(random), T.translation([-2, -2, -2]));
    const poseA = T.composePoses(poseB, T.movePose(aboutMiddle, [2.5, 2.5, 2.5]));
    const { depth } = await T.convexUnionDepth(T.boxesToPieces(a, poseA), T.boxesToPieces(b, poseB));
    expectBounds(solve(T.boxesToMesh(a), poseA, T.boxesToMesh(b), poseB, { gap: 1e-4 }), depth, 1e-6);
  },
);

describe("curved meshes", () => {
  const meshes = [torusMesh(1, 0.3, 16, 8), knotMesh(40, 6), blobMesh(3, 8)];

  test("the move frees A and no sampled shorter move does, by brute force", () =>
    forSeeds(10, (random) => {
      const [meshA, meshB] = [random.pick(meshes), random.pick(meshes)];
      const poseA = T.randomPose(random, 0.5);
      const { translation, lower, depth, status } = solve(meshA, poseA, meshB, T.translation([0, 0, 0]));
      const movedBy = (move: T.Point) => T.placeMesh(meshA, T.movePose(poseA, move));
      expect(T.deepestCrossing(movedBy(translation), meshB)).toBeLessThan(1e-9);
      if (status === "apart") return;
      expect(status).toBe("proven");
      for (let sample = 0; sample < 6; sample++) {
        const aside = random.direction().map((x, k) => translation[k] / depth + x * 0.2 * sample);
        const shorter = aside.map((x) => (x * lower) / Math.hypot(...aside)) as T.Point;
        expect(T.bruteIntersects(movedBy(shorter), meshB)).toBe(true);
      }
    }));

  test("swapping and subdividing keep the bounds in agreement", () =>
    forSeeds(15, (random) => {
      const [meshA, meshB] = [random.pick(meshes), random.pick(meshes)];
      const [poseA, poseB] = [T.randomPose(random, 0.5), T.randomPose(random, 0.2)];
      const results = [
        solve(meshA, poseA, meshB, poseB, { gap: 1e-3 }),
        solve(meshB, poseB, meshA, poseA, { gap: 1e-3 }),
        solve(subdivideMesh(meshA), poseA, subdivideMesh(meshB), poseB, { gap: 1e-3 }),
      ];
      expect(results.map(({ status }) => status)).not.toContain("budget");
      expect(Math.max(...results.map(({ lower }) => lower))).toBeLessThanOrEqual(
        Math.min(...results.map(({ depth }) => depth)),
      );
    }));
});

test("open surfaces that the slightest move parts do not overlap", () => {
  let touching = 0;
  forSeeds(1500, (random) => {
    const [a, b] = [0, 1].map(() => {
      const faces = T.trianglesOf(T.boxesToMesh(T.randomBoxes(random, 1, 3)));
      return buildTree(T.soupOf(faces.filter((_, index) => index === 0 || (index > 1 && random.between(0, 1) < 0.6))));
    });
    const at = T.translation([0, 1, 2].map(() => random.integer(-4, 4) / 2) as T.Point);
    const nudges = Array.from({ length: 20 }, () => T.movePose(at, random.point(1e-7)));
    if (intersects(a, at, b, IDENTITY) && nudges.some((nudged) => !intersects(a, nudged, b, IDENTITY))) {
      touching++;
      expect(penetration(a, at, b, IDENTITY, { budget: 0 }).status).toBe("touching");
    }
    a.dispose();
    b.dispose();
  });
  expect(touching).toBeGreaterThan(100);
});
