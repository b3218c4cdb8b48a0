import * as kit from "@unclash/testkit";
import { describe, expect, test } from "vitest";
import { dyopChecked, dyopEstimate } from "../src/index.js";
import { cross, dot, EFFORT, forSeeds, minus, norm, plus, times } from "./convex-oracle.js";
import { families } from "./families.js";

const ROUNDING = 1e-13;
const GRID = 2 ** 200;

/** The least overlap across any two of the six edges. In BigInt, since float64 tilts a sliver's normal too much. */
function depthOf(...pair) {
  if (!kit.exactTrianglesIntersect(...pair)) return 0;
  const [a, b] = pair.map((triangle) => triangle.map((corner) => corner.map((x) => BigInt(Math.round(x * GRID)))));
  const edges = [a, b].flatMap((triangle) => triangle.map((corner, k) => minus(corner, triangle[(k + 1) % 3])));
  const offsets = a.flatMap((from) => b.map((to) => minus(to, from)));
  const axes = edges.flatMap((u, i) => edges.slice(0, i).map((v) => cross(u, v))).filter((axis) => axis.some(Boolean));
  const overlaps = axes.map((axis) => {
    const heights = offsets.map((offset) => Number(dot(offset, axis)));
    return Math.min(Math.max(...heights), -Math.min(...heights)) / norm(axis.map(Number)) / GRID;
  });
  return axes.length > 0 ? Math.min(...overlaps) : 0;
}

/** What any answer promises. Each figure is 0 or less, but for rounding. */
function faultsOf(found, a, b) {
  const moved = a.map((corner) => plus(corner, found.translation));
  return {
    tooNear: kit.slowTriangleDistance(a, b) - found.distance,
    tooShallow: depthOf(a, b) - found.depth,
    offA: kit.pointTriangleDistance(found.pointA, a),
    offB: kit.pointTriangleDistance(found.pointB, b),
    moveLength: Math.abs(norm(found.translation) - found.depth),
    stillCrossing: depthOf(moved, b),
    wrongKind: kit.exactTrianglesIntersect(a, b) ? found.distance : found.depth,
  };
}

function expectRounding(faults, a, b) {
  if (!Object.values(faults).every((fault) => fault < ROUNDING)) expect.fail(JSON.stringify({ faults, a, b }));
}

describe.each(Object.entries(families))("%s", (_, family) => {
  const forPairs = (runs, check) => forSeeds(runs, (seed) => void check(...family(kit.createRandom(seed))));

  test("the estimate is never too small, and its move frees A", () => {
    forPairs(60, (a, b) => {
      const found = dyopEstimate(a.flat(), b.flat());
      const span = kit.exactTrianglesIntersect(a, b) ? 0 : kit.distanceBetween(found.pointA, found.pointB);
      expectRounding({ ...faultsOf(found, a, b), span: Math.abs(span - found.distance) }, a, b);
    });
  });

  test("the checked form is exact, and confirms only triangles that are apart", () => {
    forPairs(60, (a, b) => {
      const found = dyopChecked(a.flat(), b.flat());
      const tooFar = found.distance - kit.slowTriangleDistance(a, b);
      const span = Math.abs(kit.distanceBetween(found.pointA, found.pointB) - found.distance);
      expectRounding({ ...faultsOf(found, a, b), tooFar, tooDeep: found.depth - depthOf(a, b), span }, a, b);
      if (kit.exactTrianglesIntersect(a, b)) expect(found).toMatchObject({ status: "fallback", distance: 0 });
    });
  });

  test("a power of two changes nothing but the scale", () => {
    forPairs(5, (...pair) => {
      for (const query of [dyopEstimate, dyopChecked]) {
        const expected = query(...pair.map((triangle) => triangle.flat()));
        for (const factor of [2 ** -900, 2 ** -301, 2 ** 333, 2 ** 990]) {
          const found = query(...pair.map((triangle) => times(triangle.flat(), factor)));
          expect(found.status).toBe(expected.status);
          expect(found.distance / factor).toBeCloseTo(expected.distance, 14);
          expect(found.depth / factor).toBeCloseTo(expected.depth, 14);
        }
      }
    });
  });
});

test("the estimate follows the steps in the README", () => {
  const random = kit.createRandom(1);
  for (let run = 0; run < 300 * EFFORT; run++) {
    const [a, b] = families["general position"](random);
    if (kit.exactTrianglesIntersect(a, b)) continue;
    const pivot = [0, 1, 2].map((k) => {
      const sides = [a, b].flatMap((t) => [Math.min, Math.max].map((end) => end(...t.map((corner) => corner[k]))));
      sides.sort((x, y) => x - y);
      return (sides[1] + sides[2]) / 2;
    });
    const nearestFirst = (t) => t.toSorted((p, q) => kit.distanceBetween(p, pivot) - kit.distanceBetween(q, pivot));
    const [[p, q], [r, s]] = [a, b].map(nearestFirst);
    const expected = Math.min(kit.pointTriangleDistance(p, [r, s, s]), kit.pointTriangleDistance(r, [p, q, q]));
    expect(dyopEstimate(a.flat(), b.flat()).distance).toBeCloseTo(expected, 13);
  }
});

const FLOOR = [0, 0, 0, 4, 0, 0, 0, 4, 0];
const arrow = (gap) => [1, -gap, 0, 0, -3, 0, 2, -3, 0];
const spike = (height) => [1, 1, height, 1, 2, 3, 2, 1, 3];

test("a vertex that faces an edge is found and confirmed", () => {
  const points = { pointA: [1, 0, 0], pointB: [1, -0.5, 0], contact: [1, -0.25, 0] };
  const expected = { distance: 0.5, ...points, depth: 0, translation: [0, 0, 0] };
  expect(dyopEstimate(FLOOR, arrow(0.5))).toEqual({ status: "heuristic", ...expected });
  expect(dyopChecked(FLOOR, arrow(0.5))).toEqual({ status: "confirmed", ...expected });
});

test("a right guess is confirmed in any pose, however narrow the gap", () => {
  const corners = (triangle) => [0, 3, 6].map((at) => triangle.slice(at, at + 3));
  forSeeds(100, (seed) => {
    const random = kit.createRandom(seed);
    const [pose, gap] = [kit.randomPose(random), 10 ** random.between(-6, -1)];
    const [a, b] = [FLOOR, arrow(gap)].map((triangle) => corners(triangle).flatMap((p) => kit.applyPose(pose, p)));
    const right = dyopEstimate(a, b).distance < gap + ROUNDING;
    expect(dyopChecked(a, b).status).toBe(right ? "confirmed" : "fallback");
  });
});

test.each([
  ["a vertex over a face", FLOOR, spike(0.01), Math.hypot(1, 0.01)],
  ["two edges that pass", [-1, 0, 0, 1, 0, 0, 0, 0, -2], [0, -1, 0.01, 0, 1, 0.01, 0, 0, 2], Math.hypot(1, 0.01)],
])("%s defeats the estimate, but not the checked form", (_, a, b, estimate) => {
  expect(dyopEstimate(a, b).distance).toBeCloseTo(estimate, 14);
  expect(dyopChecked(a, b)).toMatchObject({ status: "fallback", distance: expect.closeTo(0.01, 14) });
});

test("depth: in the plane for the estimate, and by the shortest way for the checked form", () => {
  const move = (...xyz) => xyz.map((x) => expect.closeTo(x, 14));
  expect(dyopEstimate(arrow(-0.25), FLOOR)).toMatchObject({ distance: 0, depth: 0.25, translation: move(0, -0.25, 0) });
  expect(dyopChecked(arrow(-0.25), FLOOR)).toMatchObject({ distance: 0, depth: 0 });
  expect(dyopChecked(spike(-0.25), FLOOR)).toMatchObject({ depth: 0.25, translation: move(0, 0, 0.25) });
});

test.each([
  [undefined, /triangle B must be 9 numbers, not undefined/],
  [spike(NaN), /triangle B\[2\] must be a finite number, not NaN/],
  [spike(1e301), /must be within 1e\+300 of zero/],
])("refuses %j", (triangle, message) => {
  const refusal = expect.objectContaining({ code: "invalid-argument", message: expect.stringMatching(message) });
  for (const query of [dyopEstimate, dyopChecked]) expect(() => query(FLOOR, triangle)).toThrow(refusal);
});
