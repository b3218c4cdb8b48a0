import * as kit from "@unclash/testkit";
import { describe, expect, test } from "vitest";
import { triangleDistance, trianglesIntersect } from "../src/index.js";
import { families } from "./families.js";

const RUNS = 1000 * Number(process.env.UNCLASH_TEST_EFFORT ?? 1);
const ROUNDING = 1e-13;

function* pairsOf(family, count) {
  const random = kit.createRandom(1);
  const shuffled = (t) => random.pick([t, t.toReversed()]).map((_, k, all) => all[(k + shift) % 3]);
  let shift = 0;
  for (let run = 0; run < count; run++, shift++) yield family(random).map(shuffled);
}

describe.each(Object.entries(families))("%s", (_, family) => {
  test("intersection is exact, either way round", () => {
    const seen = new Set();
    for (const [a, b] of pairsOf(family, RUNS)) {
      const expected = kit.exactTrianglesIntersect(a, b);
      const found = [trianglesIntersect(a.flat(), b.flat()), trianglesIntersect(b.flat(), a.flat())];
      if (found.includes(!expected)) expect.fail(`${JSON.stringify([a, b])} should give ${expected}`);
      seen.add(expected);
    }
    expect(seen.size).toBe(2);
  });

  test("the points are on the triangles, and no others are nearer", () => {
    for (const [a, b] of pairsOf(family, RUNS)) {
      const { distance, pointA, pointB } = triangleDistance(a.flat(), b.flat());
      const expected = kit.slowTriangleDistance(a, b);
      const errors = {
        tooLong: distance - expected,
        offA: kit.pointTriangleDistance(pointA, a),
        offB: kit.pointTriangleDistance(pointB, b),
        span: Math.abs(kit.distanceBetween(pointA, pointB) - distance),
      };
      if (!Object.values(errors).every((error) => error < ROUNDING)) expect.fail(JSON.stringify({ errors, a, b }));
    }
  });

  test("a power of two changes nothing but the scale", () => {
    for (const pair of pairsOf(family, 20)) {
      const [a, b] = pair.map((triangle) => triangle.flat());
      for (const factor of [2 ** -900, 2 ** -301, 2 ** 333, 2 ** 990]) {
        const scaled = [a, b].map((triangle) => triangle.map((x) => x * factor));
        expect(trianglesIntersect(...scaled)).toBe(trianglesIntersect(a, b));
        expect(triangleDistance(...scaled).distance / factor).toBeCloseTo(triangleDistance(a, b).distance, 15);
      }
    }
  });
});

const FLOOR = [0, 0, 0, 4, 0, 0, 0, 4, 0];
const spike = (height) => [1, 1, height, 1, 2, 3, 2, 1, 3];

test("touching gives one shared point, and the least gap is seen", () => {
  expect(triangleDistance(FLOOR, spike(0))).toEqual({ distance: 0, pointA: [1, 1, 0], pointB: [1, 1, 0] });
  expect(triangleDistance(FLOOR, spike(2))).toEqual({ distance: 2, pointA: [1, 1, 0], pointB: [1, 1, 2] });
  expect(trianglesIntersect(FLOOR, spike(1e-149))).toBe(false);
  expect(trianglesIntersect(new Float32Array(9), new Float64Array(9))).toBe(true);
});

test("subnormal triangles", () => {
  const least = (triangle) => triangle.map((x) => x * Number.MIN_VALUE);
  expect(trianglesIntersect(least(FLOOR), least(spike(0)))).toBe(true);
  expect(triangleDistance(least(FLOOR), least(spike(1))).distance).toBe(Number.MIN_VALUE);
});

test.each([
  [undefined, /triangle B must be 9 numbers, not undefined/],
  [
    [
      [0, 0, 0],
      [1, 0, 0],
      [0, 1, 0],
    ],
    /not a list of 3/,
  ],
  [spike(NaN), /triangle B\[2\] must be a finite number, not NaN/],
  [spike(-Infinity), /not -Infinity/],
  [spike("1"), /not "1"/],
])("refuses %j", (triangle, message) => {
  for (const query of [trianglesIntersect, triangleDistance]) {
    const refusal = { code: "invalid-argument", message: expect.stringMatching(message) };
    expect(() => query(FLOOR, triangle)).toThrow(expect.objectContaining(refusal));
  }
});
