import { buildTree } from "@unclash/bvh-build";
import * as kit from "@unclash/testkit";
import fc from "fast-check";
import { expect, test } from "vitest";
import { distance, distanceBatch, intersects, intersectsBatch, isClear, isClearBatch } from "../src/index.js";
import { HOME, SOLIDS } from "./support.js";

const trees = SOLIDS.map((mesh) => buildTree(mesh));
const [a, b] = trees;

test("isClear agrees with distance to the last bit", () => {
  const agrees = (seed) => {
    const random = kit.createRandom(seed);
    const scale = random.pick([1, 1e-7, 1e9]);
    const poseA = { ...kit.randomPose(random, scale * random.pick([1, 2, 3, 100, 1e7, 1e12])), scale };
    const poseB = { ...kit.randomPose(random, scale), scale: scale * random.pick([1, 0.3, 8]) };
    const bodies = [random.pick(trees), poseA, random.pick(trees), poseB];
    const length = distance(...bodies).distance;
    for (const clearance of [0, length / 2, length, length * (1 + 2 ** -52), length * 1.01, scale, Infinity]) {
      expect(isClear(...bodies, clearance)).toBe(!intersects(...bodies) && length >= clearance);
    }
  };
  fc.assert(fc.property(kit.arbitrarySeed, agrees), { seed: 1, numRuns: 400 });
});

test.each([7, 16])("batches with stride %d give the answers of single calls", (stride) => {
  const random = kit.createRandom(stride);
  const poses = Array.from({ length: 100 }, () => kit.randomPose(random, 3));
  const singles = stride === 7 ? poses : poses.map((pose) => kit.matrixOf({ ...pose, scale: 0.7 }));
  const packed = Float64Array.from(
    singles.flatMap((pose) => (stride === 7 ? [...pose.position, ...pose.rotation] : pose)),
  );
  const poseB = { ...kit.randomPose(random), scale: 1.5 };
  const options = stride === 7 ? undefined : { stride };
  const each = (query) => singles.map((pose) => Number(query(a, pose, b, poseB, 0.3)));
  expect([...intersectsBatch(a, packed, b, poseB, options)]).toEqual(each(intersects));
  expect([...isClearBatch(a, packed, b, poseB, 0.3, options)]).toEqual(each(isClear));
  const out = new Float64Array(101).fill(-1);
  expect(distanceBatch(a, packed, b, poseB, options, out)).toBe(out);
  expect([...out]).toEqual([...singles.map((pose) => distance(a, pose, b, poseB).distance), -1]);
});

test("distance fills out", () => {
  const out = { distance: 0, pointA: [0, 0, 0], pointB: [0, 0, 0] };
  expect(distance(a, { position: [4, 1, 2] }, b, HOME, out)).toBe(out);
  expect(out).toEqual(distance(a, { position: [4, 1, 2] }, b, HOME));
  expect(() => distance(a, HOME, b, HOME, null)).toThrow(/out must be/);
});

test("bad batches and clearances are refused with the cause", () => {
  const good = [0, 0, 0, 0, 0, 0, 1];
  expect(intersectsBatch(a, [], b, HOME)).toEqual(new Uint8Array(0));
  expect(() => intersectsBatch(a, [...good, ...good, ...Array(7).fill(0)], b, HOME)).toThrow(/^pose 2 .*zero quat/);
  expect(() => intersectsBatch(a, good, b, HOME, { stride: 16 })).toThrow(/no multiple of 16/);
  expect(() => intersectsBatch(a, good, b, HOME, { stride: 3 })).toThrow(/7 or 16/);
  expect(() => intersectsBatch(a, [HOME], b, HOME)).toThrow(/flat array/);
  expect(() => intersectsBatch(a, good, b, HOME, new Uint8Array(1))).toThrow(/options of a batch must be/);
  expect(() => intersectsBatch(a, good, b, HOME, {}, new Uint8Array(0))).toThrow(/room for 1/);
  expect(() => distanceBatch(a, good, b, HOME, {}, new Uint8Array(1))).toThrow(/Float64Array/);
  for (const clearance of [-1, NaN, undefined, "1"]) {
    expect(() => isClear(a, HOME, b, HOME, clearance)).toThrow(/clearance/);
    expect(() => isClearBatch(a, good, b, HOME, clearance)).toThrow(/clearance/);
  }
});
