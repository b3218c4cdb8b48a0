import fc from "fast-check";
import { expect, test } from "vitest";
import { obj, parse, refusal } from "./files.js";

const twiceArea = (ring) =>
  ring.reduce((sum, [x, y], i) => sum + x * ring[(i + 1) % ring.length][1] - y * ring[(i + 1) % ring.length][0], 0);

/** Whole-number maps into 3D, so that corners in line stay exactly in line. */
const PLANES = [
  ([x, y]) => [x, y, 7],
  ([x, y]) => [1e6, x, y],
  ([x, y]) => [x, -3, y],
  ([x, y]) => [x + y, x - y, 3 * x + y],
];

function triangulate(ring, plane = PLANES[0]) {
  const { indices } = parse(obj(ring.map(plane), [ring.map((_, i) => i)]));
  const triangles = Array.from({ length: indices.length / 3 }, (_, t) => [...indices.subarray(3 * t, 3 * t + 3)]);
  expect(triangles.length).toBe(ring.length - 2);

  // Inner edges cancel in pairs; what is left must be the polygon's own edges, each in its direction.
  const edges = new Set(triangles.flatMap((corners) => corners.map((from, k) => `${from} ${corners[(k + 1) % 3]}`)));
  const boundary = [...edges].filter((edge) => !edges.has(edge.split(" ").reverse().join(" ")));
  expect(boundary.sort()).toEqual(ring.map((_, i) => `${i} ${(i + 1) % ring.length}`).sort());
  return triangles;
}

/** With the right boundary, triangles cover the polygon exactly if their unsigned areas add up to its area. */
function expectExactCover(ring, plane) {
  const areas = triangulate(ring, plane).map((corners) => Math.abs(twiceArea(corners.map((i) => ring[i]))));
  expect(areas.reduce((sum, area) => sum + area)).toBe(Math.abs(twiceArea(ring)));
}

function expectExactCoverFromEveryCorner(ring) {
  for (const order of [ring, ring.toReversed()]) {
    for (const plane of PLANES) {
      for (let i = 0; i < ring.length; i++) expectExactCover([...order.slice(i), ...order.slice(0, i)], plane);
    }
  }
}

const ringOf = (text) => text.split(" ").map((point) => point.split(",").map(Number));

test.each([
  ["a dart", "0,0 2,1 4,0 2,4"],
  ["a quad with a straight corner", "0,0 1,0 2,0 1,1"],
  ["a square with midpoints and a repeated corner", "0,0 1,0 2,0 2,0 2,1 2,2 1,2 0,2 0,1"],
  ["a square with a bridged hole", "0,0 3,0 6,0 6,6 0,6 0,0 2,2 2,4 4,4 4,2 2,2"],
  ["a square with a spike", "0,0 4,0 4,2 7,2 4,2 4,4 0,4"],
  ["a line", "0,0 1,0 2,0 3,0 1,0"],
])("%s is covered exactly", (_, text) => {
  expectExactCoverFromEveryCorner(ringOf(text));
});

test("skylines, full of corners in line, are covered exactly", () => {
  const heights = fc.array(fc.integer({ min: 1, max: 4 }), { minLength: 1, maxLength: 60, size: "max" });
  fc.assert(
    fc.property(heights, fc.nat(), fc.constantFrom(...PLANES), (columns, shift, plane) => {
      const roofs = columns.flatMap((height, x) => [x, x + 1].map((end) => [end, height]));
      const ring = [...roofs, [columns.length, 0], ...columns.map((_, x) => [x, 0]).reverse()];
      const first = shift % ring.length;
      expectExactCover([...ring.slice(first), ...ring.slice(0, first)], plane);
    }),
    { seed: 2, numRuns: 300 },
  );
});

test("even a polygon that crosses itself keeps its edges and gives n - 2 triangles", () => {
  const rings = fc.array(fc.tuple(fc.nat(5), fc.nat(5)), { minLength: 3, maxLength: 20 });
  fc.assert(
    fc.property(rings, (ring) => void triangulate(ring)),
    { seed: 3, numRuns: 300 },
  );
});

test("the size limit of a polygon is named", () => {
  expect(refusal(`v 0 0 0\nf${" 1".repeat(20_001)}\n`).message).toMatch(/20001 corners; the limit is 20000/);
});
