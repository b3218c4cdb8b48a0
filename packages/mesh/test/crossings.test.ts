// Closed bodies that share edges and pass through each other, with nothing in their order or winding to tell them apart.
import fc from "fast-check";
import { expect, test } from "vitest";
import { convexHull, type Mesh, mergeMeshes } from "../src/index.js";
import { SignSearch } from "../src/sign-search.js";
import { box, flipped, kindsOf, mapped, prepared, randomFrom, shuffled, turned, windingAt } from "./support.js";

const SEEDS = [1, 2, 3, 4, 5, 6, 7, 8];

/** Compares with the bodies as they were made, wound outward, at points between their vertices. */
function expectUnion(bodies: Mesh, spoilt: Mesh, random: () => number) {
  const mesh = prepared(shuffled(spoilt, random));
  expect(kindsOf(mesh)).not.toContain("surface");
  const original = { ...mesh, ...bodies, sides: new Int8Array(mesh.sides.length).fill(1) };
  const points = Array.from({ length: 40 }, () => {
    const picks = [0, 1, 2, 3].map(() => 3 * Math.floor((random() * bodies.positions.length) / 3));
    return [0, 1, 2].map((k) => picks.reduce((sum, at) => sum + bodies.positions[at + k] / 4, 0.02 * random()));
  });
  const inside = (of: typeof mesh) => points.map((point) => Math.sign(windingAt(of, point)));
  expect(inside(mesh)).toEqual(inside(original));
}

function hullsOfSharedPoints(random: () => number) {
  const points = Array.from({ length: 9 }, () => [random(), random(), random()]);
  return [0, 1, 2, 3].map((i) => convexHull(points.filter((_, j) => (i + j) % 9 < 4 || random() < 0.4).flat()));
}

test.each(SEEDS)("hulls with shared faces unite, whichever triangles are flipped, seed %i", (seed) => {
  const random = randomFrom(seed);
  const bodies = mergeMeshes(hullsOfSharedPoints(random));
  const spoilt = flipped(bodies, () => random() < 0.5);
  expectUnion(bodies, spoilt, random);
});

test.each(SEEDS)("hulls with shared faces unite, though one is inside out, seed %i", (seed) => {
  const random = randomFrom(seed);
  const [first, ...others] = hullsOfSharedPoints(random);
  expectUnion(mergeMeshes([first, ...others]), mergeMeshes([flipped(first), ...others]), random);
});

test.each(SEEDS)("boxes with shared corners unite, also when turned and rounded, seed %i", (seed) => {
  const random = randomFrom(seed);
  const boxes = Array.from({ length: 8 }, () => {
    const min = [0, 0, 0].map(() => Math.floor(random() * 2));
    return box(
      min,
      min.map((value) => value + 1 + Math.floor(random() * (3 - value))),
      2,
    );
  });
  const bodies = seed % 2 === 0 ? mergeMeshes(boxes) : mapped(turned(mergeMeshes(boxes)), Math.fround);
  const spoilt = flipped(bodies, () => random() < 0.15);
  expectUnion(bodies, spoilt, random);
});

test("the search for signs agrees with trying them all", () => {
  const weights = fc.array(fc.integer({ min: -2, max: 2 }), { minLength: 8, maxLength: 8 });
  const rules = fc.array(fc.record({ weights, least: fc.integer({ min: -4, max: 1 }) }), {
    minLength: 4,
    maxLength: 9,
  });
  const all = Array.from({ length: 256 }, (_, code) => Array.from({ length: 8 }, (_, i) => ((code >> i) & 1) * 2 - 1));
  const property = fc.property(rules, (list) => {
    const keeps = (signs: number[]) =>
      list.every((rule) => rule.weights.reduce((sum, weight, i) => sum + weight * signs[i], 0) >= rule.least);
    const search = new SignSearch(all[0], 8, Infinity);
    for (const rule of list)
      search.require(new Map([...rule.weights.entries()].filter(([, w]) => w !== 0)), rule.least);
    const solutions = all.filter(keeps);
    expect(search.solve()).toBe(solutions.length > 0);
    for (let wanted = 0; wanted < 8 && solutions.length > 0; wanted++) {
      const exists = solutions.some((signs) => signs[wanted] > 0);
      expect([search.solve(wanted), search.best[wanted] > 0, keeps(search.best)]).toEqual([exists, exists, true]);
    }
  });
  fc.assert(property, { seed: 1, numRuns: 200 });
});
