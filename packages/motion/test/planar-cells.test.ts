import { arbitrarySeed, createRandom } from "@unclash/testkit";
import fc from "fast-check";
import { expect, test } from "vitest";
import { classifyPlanarCell, createPlanarSpace } from "../src/index.js";
import { nearEdges } from "../src/planar/clearance.js";
import { Span } from "../src/planar/span.js";
import { contactSurfaces, findGuard } from "../src/planner/star.js";
import { collides, randomBodies, rectangle, sampleCell } from "./planar-support.js";

const RUNS = { seed: 1, numRuns: 15 * Number(process.env.UNCLASH_TEST_EFFORT ?? 1) };
const cellAbout = (centre, half) => ({
  min: centre.map((x, k) => x - half[k]),
  max: centre.map((x, k) => x + half[k]),
});
const randomConfiguration = (random) => [...random.point(4).slice(0, 2), random.between(-7, 7)];

test("no sampled configuration is free in a blocked cell, or collides in a free one", () => {
  const counts = { blocked: 0, free: 0, mixed: 0 };
  const property = fc.property(arbitrarySeed, (seed) => {
    const random = createRandom(seed);
    const bodies = randomBodies(random, 3);
    const space = createPlanarSpace(bodies);
    for (let round = 0; round < 20; round++) {
      // The largest cell about a point that gets an answer is the one that tests the bound hardest.
      const centre = randomConfiguration(random);
      let half = centre.map(() => random.pick([0, 5, random.between(0, 5)]));
      for (let i = 0; i < 120 && classifyPlanarCell(space, cellAbout(centre, half)) === "mixed"; i++)
        half = half.map((x) => 0.93 * x);
      const cell = cellAbout(centre, half);
      const answer = classifyPlanarCell(space, cell);
      counts[answer]++;
      for (let i = 0; i < 16 && answer !== "mixed"; i++)
        expect(collides(bodies, sampleCell(random, cell))).toBe(answer === "blocked");
    }
  });
  fc.assert(property, RUNS);
  expect(Math.min(counts.blocked, counts.free)).toBeGreaterThan(50);
  expect(counts.mixed).toBeLessThan(0.02 * counts.blocked);
});

test("every free configuration of a cell sees its guard", () => {
  let crossed = 0;
  const property = fc.property(arbitrarySeed, (seed) => {
    const random = createRandom(seed);
    const bodies = randomBodies(random, 5);
    const space = createPlanarSpace(bodies);
    for (let round = 0; round < 150; round++) {
      const centre = randomConfiguration(random);
      const half = [random.between(0.05, 0.6), random.between(0.05, 0.6), random.between(0.02, 0.4)];
      const cell = cellAbout(centre, half);
      const span = new Span(cell.min, cell.max);
      const surfaces = contactSurfaces(nearEdges(space.edges, span, space.slack), span, space.slack);
      const guard = surfaces && findGuard(surfaces)?.map((share, k) => centre[k] + share * half[k]);
      if (!guard || classifyPlanarCell(space, cell) !== "mixed") continue;
      for (let ray = 0; ray < 4; ray++) {
        const from = sampleCell(random, cell);
        const states = [0, 0.05, 0.15, 0.3, 0.5, 0.75, 1].map((t) =>
          collides(
            bodies,
            from.map((x, k) => x + t * (guard[k] - x)),
          ),
        );
        // On the way to the guard, the robot may come free, but never collides again.
        expect(states).toEqual(states.toSorted().toReversed());
        if (states[0] && !states.at(-1)) crossed++;
      }
    }
  });
  fc.assert(property, RUNS);
  expect(crossed).toBeGreaterThan(25);
});

test("a cell is blocked or free just up to the known threshold", () => {
  const space = createPlanarSpace({ robot: [rectangle(-1, -1, 1, 1)], obstacles: [rectangle(0, -9, 9, 9)] });
  const between = (from, to, turn = 0) => classifyPlanarCell(space, { min: [from, -1, -turn], max: [to, 1, turn] });
  expect([between(-0.999, 3), between(-1, 3), between(-3, -1), between(-3, -1.001)]).toEqual([
    "blocked",
    "mixed",
    "mixed",
    "free",
  ]);
  expect([between(4, 5, 9), between(-9, -4.1, 9), between(-3, -1.1, 0.2)]).toEqual(["blocked", "free", "mixed"]);
});

test("a hole is empty, and a body within the other's material is not", () => {
  const frame = { outline: rectangle(-9, -9, 9, 9), holes: [rectangle(-3, -3, 3, 3)] };
  const dot = rectangle(-0.5, -0.5, 0.5, 0.5);
  for (const bodies of [
    { robot: [dot], obstacles: [frame] },
    { robot: [frame], obstacles: [dot] },
  ]) {
    const at = (x) => classifyPlanarCell(createPlanarSpace(bodies), cellAbout([x, 0, 0], [0.5, 0.5, 0.1]));
    expect([at(0), at(6), at(20)]).toEqual(["free", "blocked", "free"]);
  }
});

test("bad cells are refused", () => {
  const space = createPlanarSpace({ robot: [rectangle(0, 0, 1, 1)], obstacles: [] });
  expect(() => classifyPlanarCell(space, { min: [1, 0, 0], max: [0, 0, 0] })).toThrow(/must not exceed/);
  expect(() => classifyPlanarCell(space, { min: [0, 0, 0], max: [0, Number.NaN, 0] })).toThrow(
    /max\[1\] must be a finite/,
  );
  expect(() => classifyPlanarCell({}, {})).toThrow(/createPlanarSpace/);
  expect(() => createPlanarSpace(undefined)).toThrow(/robot is missing/);
});

test("a cell may be given by its centre, as in space", () => {
  const random = createRandom(3);
  const square = (half) => [
    [-half, -half],
    [half, -half],
    [half, half],
    [-half, half],
  ];
  const space = createPlanarSpace({ robot: [square(1)], obstacles: [square(1.5)] });
  const seen = new Set();
  for (let trial = 0; trial < 300; trial++) {
    const centre = randomConfiguration(random);
    const [x, y, angle] = [0, 1, 2].map(() => random.between(0, 0.2));
    const answer = classifyPlanarCell(space, { centre, halfSize: [x, y], angle });
    expect(answer).toBe(classifyPlanarCell(space, cellAbout(centre, [x, y, angle])));
    seen.add(answer);
  }
  expect(seen.size).toBe(3);
  const cell = { centre: [0, 0, 0], halfSize: [1, 1], angle: 1 };
  expect(() => classifyPlanarCell(space, { ...cell, halfSize: [1, -1] })).toThrow("halfSize must not be negative");
  expect(() => classifyPlanarCell(space, { ...cell, angle: undefined })).toThrow("the cell's angle is missing");
  expect(() => classifyPlanarCell(space, { ...cell, min: [0, 0, 0] })).toThrow('has no field "min"');
});
