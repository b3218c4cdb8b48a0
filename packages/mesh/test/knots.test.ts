// Boxes on a grid that overlap and share edges, each with a minority of its area flipped, in a shuffled order.
import { expect, test } from "vitest";
import { type Mesh, mergeMeshes, prepareMesh } from "../src/index.js";
import { box, flipped, kindsOf, randomFrom, shuffled, windingAt } from "./support.js";

const CENTRES = [...Array(27).keys()].map((i) => [i % 3, Math.floor(i / 3) % 3, Math.floor(i / 9)].map((v) => v + 0.5));

/** Flips triangles at random, but less than half of the area. Four triangles lie across each axis in turn. */
function spoiltBox(min: number[], max: number[], random: () => number): Mesh {
  const areaOf = (t: number) => 1 / (max[t >> 2] - min[t >> 2]);
  for (;;) {
    const flips = Array.from({ length: 12 }, () => random() < 0.4);
    const lead = flips.reduce((sum, flip, t) => sum + (flip ? -areaOf(t) : areaOf(t)), 0);
    if (lead > 1e-9) return flipped(box(min, max), (t) => flips[t]);
  }
}

function drawBoxes(seed: number) {
  const random = randomFrom(seed);
  const spans = Array.from({ length: 2 + Math.floor(random() * 9) }, () => {
    const min = [0, 0, 0].map(() => Math.floor(random() * 2));
    return [min, min.map((value) => value + 1 + Math.floor(random() * (3 - value)))];
  });
  return { spans, mesh: shuffled(mergeMeshes(spans.map(([min, max]) => spoiltBox(min, max, random))), random) };
}

// In these, flipped triangles gather in one shell, or a line meets nothing but slivers behind flush walls.
const HARD_SEEDS = [54, 88, 195, 357, 378, 518, 759, 780, 939, 1019, 1074, 1314];

test.each(HARD_SEEDS)("the union has no cavity and loses nothing, seed %i", (seed) => {
  const { spans, mesh } = drawBoxes(seed);
  const prepared = prepareMesh(mesh);
  const isInBox = (point: number[]) => spans.some(([min, max]) => point.every((v, k) => min[k] < v && v < max[k]));
  expect(kindsOf(prepared)).not.toContain("cavity");
  expect(CENTRES.map((point) => windingAt(prepared, point) > 0)).toEqual(CENTRES.map(isInBox));
});

test.each([1, 2, 3, 4, 5, 6])("a real cavity in such boxes is kept, either way out, seed %i", (seed) => {
  const { spans, mesh } = drawBoxes(seed);
  const [min] = spans[0];
  const hollow = mergeMeshes([
    mesh,
    flipped(
      box(
        min.map((v) => v + 0.25),
        min.map((v) => v + 0.75),
      ),
    ),
  ]);
  for (const { shells } of [hollow, flipped(hollow)].map(prepareMesh)) expect(shells.at(-1)?.kind).toBe("cavity");
});
