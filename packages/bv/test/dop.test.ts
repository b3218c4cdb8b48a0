import { IDENTITY } from "@unclash/math";
import * as kit from "@unclash/testkit";
import { heap, memoryUsage } from "@unclash/wasm";
import { describe, expect, test } from "vitest";
import { kernel } from "../src/generated/volumes.js";
import { dopsMayIntersect, fitDop } from "../src/index.js";

const FACES = ["+00", "0+0", "00+"];
const CORNERS = ["+++", "++-", "+-+", "+--"];
const EDGES = ["++0", "+-0", "+0+", "+0-", "0++", "0+-"];
const AXES = { 6: FACES, 14: [...FACES, ...CORNERS], 18: [...FACES, ...EDGES], 26: [...FACES, ...CORNERS, ...EDGES] };
const KS = [6, 14, 18, 26];

function directionsOf(k) {
  return AXES[k].flatMap((signs) => {
    const axis = [...signs].map((sign) => "-0+".indexOf(sign) - 1);
    return [1, -1].map((sign) => axis.map((x) => (sign * x) / Math.hypot(...axis)));
  });
}

const dot = (a, b) => a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
const minus = (a, b) => a.map((x, axis) => x - b[axis]);
const cloud = (random, size, shift = 0) =>
  Array.from({ length: random.integer(1, 8) }, () => random.point(size).map((x) => x + shift * size));
const refusal = (message) => expect.objectContaining({ name: "UnclashError", message: expect.stringMatching(message) });

describe.each(KS)("k = %i", (k) => {
  const directions = directionsOf(k);

  test("a blend reproduces its direction with no negative weight, ties and signed zeros included", () => {
    const random = kit.createRandom(k);
    const values = [0, 1e-30, 0.1, 0.2, 0.3, 0.5, 1, 1 + 2 ** -23, 2].flatMap((x) => [x, -x]);
    const ties = values.flatMap((x) => values.flatMap((y) => values.map((z) => [x, y, z])));
    for (const direction of [...ties, ...Array.from({ length: 3000 }, random.direction)]) {
      const at = kernel().blendDirection(k, ...direction) / 4;
      const terms = [0, 4, 8].map((row) => ({
        weight: heap.f32[at + row],
        along: directions[heap.u32[at + 12 + row]],
      }));
      const blend = [0, 1, 2].map((axis) => terms.reduce((sum, { weight, along }) => sum + weight * along[axis], 0));
      const faithful = kit.distanceBetween(blend, direction) <= 3e-7 * Math.hypot(...direction);
      if (!faithful || !terms.every(({ weight }) => weight >= 0)) expect.fail(JSON.stringify({ direction, terms }));
    }
  });

  test("a fit holds its points tightly, at any scale and far from the origin", () => {
    const random = kit.createRandom(k);
    for (let run = 0; run < 300; run++) {
      const size = 10 ** random.between(-100, 100);
      const points = cloud(random, size, random.pick([0, 1e9]));
      const { centre, supports } = fitDop(points.flat(), k);
      const spare = directions.map((d, i) => supports[i] - Math.max(...points.map((p) => dot(minus(p, centre), d))));
      expect(Math.min(...spare)).toBeGreaterThanOrEqual(0);
      expect(Math.max(...spare)).toBeLessThan(2e-6 * size);
    }
    expect(memoryUsage().usedBytes).toBe(0);
  });

  test("DOPs that share a point overlap", () => {
    const random = kit.createRandom(k);
    for (let run = 0; run < 2000; run++) {
      const size = 10 ** random.between(-100, 100);
      const [a, b] = [0, 1].map(() => cloud(random, size * random.pick([1, 1e-9]), random.pick([0, 1e9])));
      const [poseA, turnB] = [0, 1].map(() => ({ ...kit.randomPose(random, 0), scale: random.pick([1, 0.3, 1e6]) }));
      if (run % 2) turnB.rotation = poseA.rotation;
      const poseB = kit.movePose(turnB, minus(kit.applyPose(poseA, a[0]), kit.applyPose(turnB, b[0])));
      expect(dopsMayIntersect(fitDop(a.flat(), k), poseA, fitDop(b.flat(), random.pick(KS)), poseB), `run ${run}`).toBe(
        true,
      );
    }
  });

  test("a small gap along any of its directions is seen, in any frame", () => {
    const random = kit.createRandom(k);
    for (const direction of directions) {
      const [a, b, frame] = [cloud(random, 1), cloud(random, 1), kit.randomPose(random, 100)];
      const reach = Math.max(...a.map((p) => dot(p, direction))) - Math.min(...b.map((p) => dot(p, direction)));
      const beyond = kit.composePoses(frame, kit.translation(direction.map((x) => x * (reach + 1e-4))));
      expect(dopsMayIntersect(fitDop(a.flat(), k), frame, fitDop(b.flat(), k), beyond)).toBe(false);
    }
  });
});

test("the directions of both DOPs are tried", () => {
  const cube = fitDop([-1, -1, -1, 1, 1, 1], 6);
  const tilted = (x) => ({ position: [x, 0, 0], rotation: kit.rotationAbout([0, 0, 1], Math.PI / 4) });
  for (const [x, expected] of [
    [2.414, true],
    [2.415, false],
  ]) {
    expect([
      dopsMayIntersect(cube, IDENTITY, cube, tilted(x)),
      dopsMayIntersect(cube, tilted(x), cube, IDENTITY),
    ]).toEqual([expected, expected]);
  }
});

test("bad input is refused", () => {
  const dop = fitDop([0, 0, 0], 6);
  expect(() => fitDop([0, 0, 0], 8)).toThrow(refusal(/6, 14, 18 or 26, not 8/));
  for (const points of [[], [1, 2], undefined]) expect(() => fitDop(points, 6)).toThrow(refusal(/x y z/));
  expect(() => fitDop([0, NaN, 0], 6)).toThrow(refusal(/points\[1\] must be a finite number, not NaN/));
  expect(() => dopsMayIntersect(dop, IDENTITY, null, IDENTITY)).toThrow(refusal(/expected a DOP/));
  expect(() => dopsMayIntersect(dop, IDENTITY, { ...dop, k: 26 }, IDENTITY)).toThrow(
    refusal(/supports must be 26 numbers/),
  );
  expect(() => dopsMayIntersect({ ...dop, centre: [0, 0, NaN] }, IDENTITY, dop, IDENTITY)).toThrow(
    refusal(/centre\[2\]/),
  );
  expect(() => dopsMayIntersect(dop, { rotation: [0, 0, 0, 0] }, dop, IDENTITY)).toThrow(refusal(/zero quaternion/));
  expect(dopsMayIntersect(dop, IDENTITY, dop, IDENTITY)).toBe(true);
});
