import { expect, test } from "vitest";
import * as kit from "../src/index.js";

const cube = (low, high) => ({ min: [low, low, low], max: [high, high, high] });
const HOME = kit.translation([0, 0, 0]);

test("poses compose, invert and turn into matrices", () => {
  const quarter = kit.rotateVector(kit.rotationAbout([0, 0, 2], Math.PI / 2), [1, 0, 0]);
  expect(kit.distanceBetween(quarter, [0, 1, 0])).toBeLessThan(1e-15);
  const random = kit.createRandom(1);
  const [first, second, point] = [{ ...kit.randomPose(random), scale: 3 }, kit.randomPose(random), random.point(1)];
  const both = kit.composePoses(first, second);
  const moved = kit.applyPose(first, kit.applyPose(second, point));
  expect(kit.distanceBetween(kit.applyPose(kit.invertPose(both), moved), point)).toBeLessThan(1e-14);
  const m = kit.matrixOf(both);
  const byMatrix = [0, 1, 2].map((k) => m[k] * point[0] + m[4 + k] * point[1] + m[8 + k] * point[2] + m[12 + k]);
  expect(kit.distanceBetween(byMatrix, moved)).toBeLessThan(1e-14);
});

test("the exact triangle test sees the least gap there is", () => {
  const point = (...p) => [p, p, p];
  const floor = kit.trianglesOf(kit.boxesToMesh([cube(0, 4)]))[8];
  expect(kit.exactTrianglesIntersect(floor, point(1, 2, 0))).toBe(true);
  expect(kit.exactTrianglesIntersect(floor, point(1, 2, Number.MIN_VALUE))).toBe(false);
  expect(kit.exactTrianglesIntersect(floor, point(2, 1, 0))).toBe(false);
  expect(kit.exactTrianglesIntersect(point(1, 2, 3), point(1, 2, 3))).toBe(true);
  expect(kit.exactTrianglesIntersect(point(1, 2, 3), point(2, 3, 4))).toBe(false);
});

test("mesh oracles on boxes", () => {
  const mesh = (...boxes) => kit.boxesToMesh(boxes);
  expect(kit.windingNumber(mesh(cube(0, 2), cube(1, 3)), [1.5, 1.2, 1.1])).toBeCloseTo(2, 12);
  expect(kit.containsPoint(mesh(cube(0, 2)), [3, 1, 1])).toBe(false);
  expect(kit.bruteDistance(mesh(cube(0, 1)), mesh(cube(2, 3)))).toBeCloseTo(Math.sqrt(3), 14);
  expect(kit.bruteIntersects(mesh(cube(0, 3)), mesh(cube(1, 2)))).toBe(true);
  expect(kit.deepestCrossing(mesh(cube(0, 1)), mesh(cube(1, 2)))).toBe(0);
  const peg = { min: [1, 6, 7.75], max: [2, 7, 12] };
  expect(kit.deepestCrossing(mesh(cube(0, 8)), mesh(peg))).toBeCloseTo(0.25, 14);
});

test("a box's depth finds an exact fit between two walls", () => {
  const walls = [-1, 1].map((x) => ({ min: [x, -9, -9], max: [x + 1, 9, 9] }));
  expect(kit.boxUnionDepth([cube(0, 1)], walls, [0.25, 0, 0])).toEqual({ depth: 0.25, translation: [-0.25, 0, 0] });
  expect(kit.boxUnionDepth([cube(0, 1)], walls).depth).toBe(0);
});

test("the two depth oracles agree, in any frame", async () => {
  let overlapping = 0;
  for (let seed = 1; seed <= 40; seed++) {
    const random = kit.createRandom(seed);
    const [a, b] = [kit.randomBoxes(random, 3, 4, 0.2), kit.randomBoxes(random, 4, 5, 0.2)];
    const frame = seed % 2 ? kit.randomPose(random) : HOME;
    const expected = kit.boxUnionDepth(a, b);
    const found = await kit.convexUnionDepth(kit.boxesToPieces(a, frame), kit.boxesToPieces(b, frame));
    expect(found.depth, `seed ${seed}`).toBeCloseTo(expected.depth, 7);
    overlapping += Number(expected.depth > 0);
  }
  expect(overlapping).toBeGreaterThan(20);
});

test("a rotated union is free after its move, and not before", async () => {
  for (let seed = 1; seed <= 20; seed++) {
    const random = kit.createRandom(seed);
    const [a, b] = [
      [...kit.randomBoxes(random, 2), cube(-1, 1)],
      [...kit.randomBoxes(random, 2), cube(-1, 1)],
    ];
    const pose = kit.randomPose(random, 0.5);
    const { translation } = await kit.convexUnionDepth(kit.boxesToPieces(a, pose), kit.boxesToPieces(b, HOME));
    const crossingAt = (share) => {
      const moved = kit.movePose(
        pose,
        translation.map((x) => share * x),
      );
      return kit.deepestCrossing(kit.placeMesh(kit.boxesToMesh(a), moved), kit.boxesToMesh(b));
    };
    expect(crossingAt(1), `seed ${seed}`).toBeLessThan(1e-7);
    expect(crossingAt(0.99), `seed ${seed}`).toBeGreaterThan(1e-5);
  }
});
