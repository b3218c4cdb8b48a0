import * as kit from "@unclash/testkit";
import fc from "fast-check";
import { expect, test } from "vitest";
import { IDENTITY, poseToMatrix, transformPoint } from "../src/index.js";
import { PLACEMENT_LENGTH, writePackedPlacement, writePlacement } from "../src/internal.js";

const check = (...parts) => fc.assert(fc.property(...parts), { seed: 1, numRuns: 500 });
const largestDifference = (a, b) => Math.max(...Array.from(a, (x, k) => Math.abs(x - b[k])));
const scales = fc.constantFrom(1, 1e-19, 0.001, 0.7, 1.00001, 25.4, 1e19);

function placementOf(pose) {
  const out = new Float64Array(PLACEMENT_LENGTH + 2).fill(7);
  writePlacement(out, 1, pose);
  expect([out[0], out.at(-1)]).toEqual([7, 7]);
  return [...out.subarray(1, -1)];
}

function skewOf(p) {
  const dot = (i, j) => p[i] * p[j] + p[i + 1] * p[j + 1] + p[i + 2] * p[j + 2];
  return Math.max(...[0, 3, 6].flatMap((i) => [0, 3, 6].map((j) => Math.abs(dot(i, j) - Number(i === j)))));
}

test("parts that are left out change nothing", () => {
  const identity = [1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0, 1];
  for (const pose of [IDENTITY, { ...IDENTITY }, { position: [0, 0, 0] }, { rotation: [0, 0, 0, 5] }, { scale: 1 }]) {
    expect(placementOf(pose)).toEqual(identity);
  }
  expect(transformPoint({ position: new Float32Array([1, 2, 3]), scale: 2 }, [1, 1, 1])).toEqual([3, 4, 5]);
  expect(transformPoint({ rotation: [0, 0, 1, 1] }, [1, 0, 0])).toEqual([0, 1, 0]);
});

test("parts and matrices move a point as the oracle does", () => {
  check(kit.arbitraryPose(10), scales, kit.arbitraryVector(), (rigid, scale, point) => {
    const pose = { ...rigid, scale };
    for (const form of [pose, kit.matrixOf(pose), Float64Array.from(kit.matrixOf(pose)), poseToMatrix(pose)]) {
      expect(largestDifference(transformPoint(form, point), kit.applyPose(pose, point))).toBeLessThan(
        1e-14 * (1 + scale),
      );
    }
  });
});

test("a quaternion may have any length and either sign", () => {
  check(kit.arbitraryRotation, fc.constantFrom(-1, 3, 1e-60, 1e-290, 1e60, -1.7e308), (rotation, factor) => {
    const scaled = placementOf({ rotation: rotation.map((part) => part * factor) });
    expect(largestDifference(scaled, placementOf({ rotation }))).toBeLessThan(2e-15);
  });
});

test("a float32 matrix becomes a true rotation, and keeps its scale", () => {
  check(kit.arbitraryPose(10), scales, (rigid, scale) => {
    const placement = placementOf(Float32Array.from(kit.matrixOf({ ...rigid, scale })));
    expect(skewOf(placement)).toBeLessThan(3e-15);
    expect(largestDifference(placement.slice(0, 12), placementOf(rigid))).toBeLessThan(1e-6);
    expect(Math.abs(placement[12] / scale - 1)).toBeLessThanOrEqual(scale === 1 ? 0 : 2e-7);
  });
});

test("a rigid float32 matrix has scale 1 even when all its columns round alike", () => {
  for (let degrees = 0; degrees < 360; degrees++) {
    const rotation = kit.rotationAbout([1, 1, 1], (degrees * Math.PI) / 180);
    expect(placementOf(Float32Array.from(kit.matrixOf({ position: [0, 0, 0], rotation })))[12], `${degrees}`).toBe(1);
  }
});

test("quarter turns are exact in every form, and a slight turn is kept", () => {
  for (const angle of [1, 2, 3, 4].map((quarters) => (quarters * Math.PI) / 2)) {
    const pose = { position: [0, 0, 0], rotation: kit.rotationAbout([0, 0, 1], angle) };
    for (const form of [pose, kit.matrixOf(pose), { rotation: Float32Array.from(pose.rotation) }]) {
      expect(placementOf(form).every(Number.isInteger), `${angle}`).toBe(true);
    }
  }
  expect(placementOf({ rotation: kit.rotationAbout([0, 0, 1], 1e-14) })[1]).toBeCloseTo(1e-14, 20);
});

test("a slight scale in a float64 matrix is honoured", () => {
  check(kit.arbitraryPose(), (rigid) => {
    expect(placementOf(kit.matrixOf({ ...rigid, scale: 1 + 1e-7 }))[12]).toBeCloseTo(1 + 1e-7, 14);
  });
});

test("packed poses are read at their index", () => {
  check(kit.arbitraryPose(), kit.arbitraryPose(), (first, second) => {
    const out = new Float64Array(PLACEMENT_LENGTH);
    writePackedPlacement(
      out,
      0,
      [first, second].flatMap((pose) => [...pose.position, ...pose.rotation]),
      7,
      1,
    );
    expect([...out]).toEqual(placementOf(second));
    writePackedPlacement(out, 0, [first, second].flatMap(kit.matrixOf), 16, 1);
    expect([...out]).toEqual(placementOf(kit.matrixOf(second)));
  });
});

const matrixWith = (changes) => Object.assign(poseToMatrix(IDENTITY), changes);

test.each([
  [{ position: [0, NaN, 0] }, /position\[1\] is NaN/],
  [{ position: [0, 0, "1"] }, /position\[2\] is "1"/],
  [{ position: [1n, 0, 0] }, /position\[0\] is 1n/],
  [{ position: [1e200, 0, 0] }, /out of range/],
  [{ position: [0, 0] }, /\[x, y, z\], not a list of 2/],
  [{ position: { x: 0, y: 0, z: 0 } }, /\[x, y, z\], not an object/],
  [{ position: { x: 0, y: 0, z: 0, length: () => 0 } }, /\[x, y, z\], not an object$/],
  [{ position: null }, /not null/],
  [{ rotation: [0, 0, 0, 0] }, /zero quaternion/],
  [{ rotation: [0, 0, Infinity, 1] }, /rotation\[2\] is Infinity/],
  [{ rotation: [0, 0, null, 1] }, /rotation\[2\] is null/],
  [{ rotation: [0, 0, 1] }, /\[x, y, z, w\]/],
  [{ scale: 0 }, /scale must be/],
  [{ scale: NaN }, /not NaN/],
  [{ scale: -1 }, /mirrored copy/],
  [{ scale: [1, 2, 3] }, /stretched/],
  [{ position: [0, 0, 0], quaternion: [0, 0, 0, 1] }, /no "quaternion"/],
  [{ translation: [0, 0, 0], rotation: [0, 0, 0, 1] }, /no "translation"/],
  [{ elements: matrixWith({}) }, /no "elements"/],
  [{}, /with neither/],
  [Promise.resolve(IDENTITY), /await/],
  [undefined, /not undefined/],
  [null, /not null/],
  ["identity", /not "identity"/],
  [[1, 2, 3], /16 numbers, not 3/],
  [new Float32Array(12), /16 numbers, not 12/],
  [matrixWith({ 5: NaN }), /matrix\[5\] is NaN/],
  [matrixWith({ 4: 0.001 }), /shear/],
  [matrixWith({ 0: 1.001 }), /non-uniform/],
  [matrixWith({ 10: 0 }), /non-uniform/],
  [matrixWith({ 0: -1 }), /is a mirror/],
  [matrixWith({ 0: -2, 5: -2, 10: -2 }), /is a mirror/],
  [matrixWith({ 0: 0, 5: 0, 10: 0 }), /scale must be/],
  [matrixWith({ 3: 5 }), /column-major/],
  [matrixWith({ 7: 1e-7 }), /column-major/],
  [matrixWith({ 15: 2 }), /0 0 0 1/],
])("refuses %o", (pose, message) => {
  const refusal = { name: "UnclashError", code: "invalid-pose", message: expect.stringMatching(message) };
  expect(() => poseToMatrix(pose)).toThrow(expect.objectContaining(refusal));
});
