// Exact fits between sets of unit cubes, whose solids meet along edges and at corners in every possible way.
import { createHull, createShape, IDENTITY, penetration, transformMesh } from "@unclash/core";
import { dot, subtract } from "@unclash/math";
import { arbitrarySeed, composePoses, createRandom, randomPose } from "@unclash/testkit";
import fc from "fast-check";
import { expect, test } from "vitest";
import { moveAndSlide, sweep } from "../src/index.js";
import { at } from "./sweep-support.js";

const RUNS = { seed: 1, numRuns: 25 * Number(process.env.UNCLASH_TEST_EFFORT ?? 1) };
const CUBES = Array.from({ length: 8 }, (_, code) => [code & 1, (code >> 1) & 1, code >> 2]);
const plus = (p, q) => p.map((x, k) => x + q[k]);
const holds = (cubes, point) => cubes.some((cube) => cube.every((x, k) => x === Math.floor(point[k])));
const pick = (random, list) => list[Math.floor(random.between(0, list.length))];
const randomStep = (random) => [0, 1, 2].map(() => pick(random, [-0.5, 0, 0, 0.5]));
const randomFrame = (random) => pick(random, [IDENTITY, randomPose(random, 3), randomPose(random, 1e5)]);

/** A point of the unit square across an axis, from its lowest corner. */
const onSquare = (corner, axis, u, v, height = 0) => corner.map((x, k) => x + [height, u, v][(k + 3 - axis) % 3]);
const square = (corner, axis) => [0, 1, 3, 0, 3, 2].map((code) => onSquare(corner, axis, code & 1, code >> 1));

/** With `seams`, each cube keeps the faces that it shares with another. */
function meshOf(cubes, seams) {
  const points = cubes.flatMap((cube) =>
    [0, 1, 2].flatMap((axis) =>
      [-1, 1].flatMap((side) => {
        if (!seams && holds(cubes, onSquare(cube, axis, 0, 0, side))) return [];
        return side > 0 ? square(onSquare(cube, axis, 0, 0, 1), axis) : square(cube, axis).reverse();
      }),
    ),
  );
  return { positions: Float64Array.from(points.flat()) };
}

test("solids in an exact fit hit at once if a step makes them overlap, and otherwise miss", () => {
  const property = fc.property(arbitrarySeed, (seed) => {
    const random = createRandom(seed);
    const ofA = CUBES.filter(() => random.between(0, 1) < 0.5);
    const ofB = CUBES.filter((cube) => !ofA.includes(cube));
    fc.pre(ofA.length > 0 && ofB.length > 0);
    const [lean, frame] = [pick(random, [0, 0.25, 4]), randomFrame(random)];
    const shear = [1, 0, 0, 0, lean, 1, 0, 0, 0, -lean, 1, 0, 0, 0, 0, 1];
    const [a, b] = [ofA, ofB].map((cubes) =>
      createShape(transformMesh(meshOf(cubes, pick(random, [true, false])), shear)),
    );
    for (const step of [[0, 0, 0], ...Array.from({ length: 5 }, () => randomStep(random))]) {
      const overlap = ofA.some((p) => ofB.some((q) => p.every((x, k) => Math.abs(x + step[k] - q[k]) < 1)));
      const [x, y, z] = step;
      const to = composePoses(frame, at(x + lean * y, y - lean * z, z));
      const { time, contact } = sweep(a, frame, to, b, frame);
      expect(time, `${step}`).toBeCloseTo(overlap ? 0 : 1, 6);
      if (contact) expect(dot(contact.normal, subtract(to.position, frame.position)), `${step}`).toBeLessThan(-1e-3);
    }
  });
  fc.assert(property, RUNS);
});

test.each([0, 2 ** -18, 0.25])("a body that grips a cube, %d along it, meets the ceiling and slides under it", (y) => {
  const [a, b] = [
    [CUBES[0], [1, 1, 0], [2, 0, 0]],
    [CUBES[1], [2, 0, 1]],
  ].map((cubes) => createShape(meshOf(cubes, true)));
  const exactly = (point) => point.map((x) => expect.closeTo(x, 13));
  expect(sweep(a, at(0, y, 0), at(0, y, 1), b, IDENTITY)).toMatchObject({
    time: 0,
    contact: { normal: exactly([0, 0, -1]) },
  });
  expect(moveAndSlide(a, at(0, y, 0), [0, 0.5, 1], [{ shape: b, pose: IDENTITY }])).toMatchObject({
    status: "slid",
    pose: { position: exactly([0, y + 0.5, 0]) },
  });
});

test("a sheet slides along such solids, and enters neither them nor their seams", () => {
  const property = fc.property(arbitrarySeed, (seed) => {
    const random = createRandom(seed);
    const cubes = CUBES.filter(() => random.between(0, 1) < 0.55);
    const axis = pick(random, [0, 1, 2]);
    const corner = onSquare([0, 0, 0], axis, pick(random, [-1, 0, 1]), pick(random, [0, 1]), 1);
    const overlapsAfter = (step) =>
      [0.25, 0.75].some((u) =>
        [0.25, 0.75].some((v) => [-0.01, 0.01].every((h) => holds(cubes, plus(onSquare(corner, axis, u, v, h), step)))),
      );
    fc.pre(cubes.length > 0 && !overlapsAfter([0, 0, 0]));
    const solid = createShape(meshOf(cubes, pick(random, [true, false])));
    const [sheet, frame] = [createShape({ positions: square(corner, axis).flat() }), randomFrame(random)];
    for (let trial = 0; trial < 6; trial++) {
      const step = randomStep(random);
      const { time } = sweep(sheet, frame, composePoses(frame, at(...step)), solid, frame);
      expect(time, `${step}`).toBeCloseTo(overlapsAfter(step) ? 0 : 1, 6);
    }
  });
  fc.assert(property, RUNS);
});

test("a point does not slip into a solid through the corner that it shares with another", () => {
  const solid = createShape(meshOf([CUBES[0], CUBES[7]], false));
  const point = createHull([0, 0, 0]);
  expect(sweep(point, at(1, 1, 1), at(3, 3, 3), solid, IDENTITY).time).toBeCloseTo(0, 6);
});

test.each([1e-4, 0.1, 1, 1e4])("a point that is within rounding of a solid of scale %s can leave it", (scale) => {
  const solid = createShape(meshOf([CUBES[0], [3, 0, 0]], false));
  const point = createHull([0, 0, 0]);
  for (let sunk = 1e-15; sunk < 1e-10; sunk *= 1.2) {
    const [from, to] = [1 - sunk, 1.1].map((z) => at(0.3 * scale, 0.4 * scale, z * scale));
    const { depth } = penetration(point, from, solid, { scale }, { mode: "local" });
    expect(sweep(point, from, to, solid, { scale }).hit, `${sunk}`).toBe(depth > 0);
  }
});
