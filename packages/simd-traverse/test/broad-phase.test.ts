import { createRandom } from "@unclash/testkit";
import { expect, test } from "vitest";
import { createBroadPhase } from "../src/index.js";

function brutePairs(boxes, margin, keeps = () => true) {
  const gap = (i, j, k) => Math.max(boxes[i][k] - boxes[j][k + 3], boxes[j][k] - boxes[i][k + 3]);
  const pairs = [];
  for (let i = 0; i < boxes.length; i++) {
    for (let j = i + 1; j < boxes.length; j++) {
      if (keeps(i, j) && [0, 1, 2].every((k) => gap(i, j, k) <= margin)) pairs.push(i, j);
    }
  }
  return pairs;
}

const pairsOf = (phase, boxes, ...rest) => [...phase.pairs(Float64Array.from(boxes.flat()), ...rest)];

test.each([1, 2, 3, 4, 5, 6])("one broad phase matches brute force as its boxes change, seed %i", (seed) => {
  const random = createRandom(seed);
  // Whole numbers make exact touching common.
  const randomBox = () => {
    const min = [0, 1, 2].map(() => random.integer(0, 30));
    return [...min, ...min.map((low) => low + random.pick([0, 1, 1, 2, 3, 25]))];
  };
  const phase = createBroadPhase();
  let boxes = [];
  for (const count of [0, 1, 2, 3, 150, 150, 150, 150, 40]) {
    const share = random.pick([0.05, 1]);
    boxes = Array.from({ length: count }, (_, i) =>
      boxes[i] && random.between(0, 1) > share ? boxes[i] : randomBox(),
    );
    const margin = random.integer(0, 2);
    const keeps = random.pick([undefined, (i, j) => (i + 2 * j) % 3 > 0]);
    expect(pairsOf(phase, boxes, margin, keeps)).toEqual(brutePairs(boxes, margin, keeps));
  }
});

test.each([
  ["equal", () => [0, 0, 0, 1, 1, 1]],
  ["exponentially spaced", (i) => [3 ** i, 0, 0, 3 ** (i + 1), 1, 1]],
  ["nested", (i) => [-(3 ** i), -1, -1, 3 ** i, 1, 1]],
  ["unbounded", (i) => [i % 9 ? i : -Infinity, 0, 0, i % 7 ? i + 1 : Infinity, 1, 1]],
])("%s boxes lose no pair", (_, boxAt) => {
  const boxes = Array.from({ length: 300 }, (_, i) => boxAt(i));
  expect(pairsOf(createBroadPhase(), boxes).join()).toBe(brutePairs(boxes, 0).join());
});

test("bad boxes and margins are refused", () => {
  const phase = createBroadPhase();
  expect(() => phase.pairs([0, 0, 0, 1, 1, 1])).toThrow(/Float64Array/);
  expect(() => pairsOf(phase, [[0, 0, Number.NaN, 1, 1, 1]])).toThrow(/box 0 has a NaN/);
  expect(() => pairsOf(phase, [], -1)).toThrow(/margin must be a number, 0 or more/);
});
