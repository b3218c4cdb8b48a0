import {
  blobMesh,
  boxMesh,
  createBox,
  createCapsule,
  createCone,
  createCylinder,
  createHull,
  createShape,
  createSphere,
  cupMesh,
  distance,
  IDENTITY,
  intersects,
  sphereMesh,
  torusMesh,
  transformMesh,
} from "@unclash/core";
import { dot, length, subtract } from "@unclash/math";
import { createRandom, matrixOf, randomRotation, rotationAbout } from "@unclash/testkit";
import { describe, expect, test } from "vitest";
import { interpolatePose, sweep } from "../src/index.js";
import { at, motion, sheetMesh } from "./sweep-support.js";

const EFFORT = Number(process.env.UNCLASH_TEST_EFFORT ?? 1);
const cube = createShape(boxMesh([1, 1, 1], 2), { convex: false });
const shapes = [
  cube,
  createShape(torusMesh(0.8, 0.2, 16, 8)),
  createShape(blobMesh(3, 16)),
  createShape(cupMesh(12)),
  createShape(sphereMesh(0.6, 12)),
  createShape(sheetMesh(2, 5, (x, y) => 0.3 * x * y)),
  createShape(transformMesh(boxMesh([2, 0.01, 0.3], 2), matrixOf(at(1, 0.5, 0)))),
  createSphere(0.5),
  createBox([1.5, 0.4, 0]),
  createBox([1, 0.5, 0.7]),
  createCapsule(0.2, 1.5),
  createCylinder(0.5, 0.8),
  createCone(0.6, 1.2),
  createHull([0, 0, 1, 0.3, 0, -1]),
  createHull([0.3, 0.2, 0]),
];

/** The first time within `near` of contact, by plain conservative advancement. `speed` bounds that of any point. */
function slowImpact(a, poseA, b, poseB, speed, near) {
  for (let time = 0; time <= 1; ) {
    const gap = distance(a, poseA(time), b, poseB(time)).distance;
    if (gap <= near) return time;
    time += gap / speed;
  }
  return Infinity;
}

describe("against plain conservative advancement", () => {
  for (let seed = 1; seed <= 12 * EFFORT; seed++) {
    test(`seed ${seed}`, () => {
      const random = createRandom(seed);
      let hits = 0;
      for (let round = 0; round < 25; round++) {
        const [a, b] = [random.pick(shapes), random.pick(shapes)];
        const unit = random.pick([1, 1, 1e-6, 1e5]);
        const far = random.pick([0, 0, 1e6]);
        const place = (position, scale) => ({
          position: position.map((x) => unit * (x + far)),
          rotation: randomRotation(random),
          scale: unit * scale,
        });
        const turn = () => random.pick([0, random.between(0, 3), 3.14]);
        const start = random.direction().map((x) => 3 * x);
        const travel = random.point(1).map((x, k) => unit * (x - 2 * start[k]));
        const drift = random.point(random.pick([0, unit]));
        const [turnA, turnB] = [turn(), turn()];
        const poseA = motion(place(start, random.pick([1, 0.4])), travel, random.direction(), turnA);
        const poseB = motion(place([0, 0, 0], random.pick([1, 1.5])), drift, random.direction(), turnB);
        const tolerance = 1e-5 * unit;
        const { hit, time, contact } = sweep(a, poseA(0), poseA(1), b, poseB(0), { tolerance, toB: poseB(1) });

        const speed = length(subtract(travel, drift)) + 4 * unit * (turnA + turnB);
        const first = slowImpact(a, poseA, b, poseB, speed, 1e-7 * unit);
        expect(hit).toBe(first <= 1);
        expect(time).toBeLessThanOrEqual(Math.min(first, 1));
        if (!hit) continue;
        hits++;
        expect(distance(a, poseA(time), b, poseB(time)).distance).toBeLessThanOrEqual(tolerance);
        expect(length(subtract(contact.pointA, contact.pointB))).toBeLessThanOrEqual(tolerance);
        expect(length(contact.normal)).toBeCloseTo(1, 9);
        if (time === 0) continue;
        expect(
          distance(a, poseA(time), shapes.at(-1), at(...subtract(contact.pointA, [0.3, 0.2, 0]))).distance,
        ).toBeLessThan(0.01 * tolerance);
        expect(dot(subtract(contact.pointA, contact.pointB), contact.normal)).toBeGreaterThan(0);
      }
      expect(hits).toBeGreaterThan(2);
    });
  }
});

describe("known answers", () => {
  const sheet = createShape(sheetMesh(2, 4));

  test("a head-on hit has its time, points and normal", () => {
    const { time, contact } = sweep(createSphere(0.5), at(0.1, 0.2, 3), at(0.1, 0.2, -1), cube, IDENTITY);
    expect(time).toBeCloseTo(0.5, 6);
    expect(contact.normal[2]).toBeCloseTo(1, 12);
    for (const [k, x] of [0.1, 0.2, 0.5].entries()) expect(contact.pointB[k]).toBeCloseTo(x, 9);
  });

  test.each([1e2, 1e5, 1e8])("a sheet that flies %d does not pass through another", (reach) => {
    for (const rotation of [IDENTITY.rotation, rotationAbout([0, 0, 1], 3)]) {
      const { hit, time } = sweep(sheet, at(0, 0, reach), at(0, 0, -reach, rotation), sheet, IDENTITY, {
        tolerance: 1e-4,
      });
      expect(hit).toBe(true);
      expect(reach * (1 - 2 * time)).toBeGreaterThan(0);
      expect(reach * (1 - 2 * time)).toBeLessThanOrEqual(1e-4);
    }
  });

  test("a point that is aimed at a vertex of a sheet hits it", () => {
    expect(sweep(createHull([0, 0, 0]), at(0, 0, 1), at(0, 0, -1), sheet, IDENTITY).time).toBeCloseTo(0.5, 5);
  });

  test("a blade takes the shorter arc", () => {
    const blade = createShape(transformMesh(boxMesh([2, 0, 0.1].map((x) => x || 1e-9)), matrixOf(at(1, 0, 0))));
    const post = createCapsule(1e-9, 1);
    const turned = (angle) => at(0, 0, 0, rotationAbout([0, 0, 1], angle));
    expect(sweep(blade, IDENTITY, turned(3.14), post, at(0, 1.5, 0), { tolerance: 1e-7 }).time).toBeCloseTo(
      Math.PI / 6.28,
      6,
    );
    expect(sweep(blade, IDENTITY, turned(3.143), post, at(0, 1.5, 0)).hit).toBe(false);
    expect(sweep(blade, IDENTITY, turned(3.143), post, at(0, -1.5, 0)).hit).toBe(true);
  });

  test("a long pass a hair above a floor misses, with a spin too", () => {
    const floor = createShape(sheetMesh(2000, 20));
    for (const gap of [1.01e-6, 1e-8]) {
      const to = at(900, 700, 0.5 + gap, rotationAbout([0, 0, 1], 3));
      expect(sweep(cube, at(-900, -800, 0.5 + gap), to, floor, IDENTITY, { tolerance: 1e-6 })).toEqual({
        hit: false,
        time: 1,
        contact: null,
      });
    }
  });

  test("an edge that rolls over another a hair away misses", () => {
    const rod = createCapsule(0.1, 4);
    const lying = rotationAbout([0, 1, 0], Math.PI / 2);
    const poseA = motion(at(0, 0, 0, lying), [0, 0, 0], [0, 1, 0], 1);
    const bar = createShape(transformMesh(boxMesh([4, 0.2, 0.2]), matrixOf(at(0, 0, 0.2 + 2e-6))));
    const across = at(0, 0, 0, rotationAbout([1, 0, 0], Math.PI / 2));
    expect(sweep(bar, IDENTITY, at(0, 0, 0, rotationAbout([0, 1, 0], 1)), rod, across).hit).toBe(false);
    expect(sweep(rod, poseA(0), poseA(1), rod, { ...across, position: [0, 0, -0.22] }).hit).toBe(true);
  });

  test("starting in overlap hits at 0, also inside the other body", () => {
    const small = { ...at(0, 0, 0), scale: 0.1 };
    for (const from of [at(0.5, 0, 0), IDENTITY, small]) {
      expect(sweep(cube, from, { ...from, position: [5, 0, 0] }, cube, IDENTITY)).toMatchObject({ hit: true, time: 0 });
    }
    expect(sweep(cube, at(0.9, 0, 0), at(5, 0, 0), cube, IDENTITY).contact.normal[0]).toBeCloseTo(1, 9);
  });

  test("matrices give the same motion as their parts", () => {
    const poseA = motion(at(3, 0.2, 0, rotationAbout([1, 2, 3], 2)), [-5, 0, 0], [3, -1, 1], 2.5);
    const { time } = sweep(cube, poseA(0), poseA(1), shapes[1], IDENTITY);
    expect(sweep(cube, matrixOf(poseA(0)), matrixOf(poseA(1)), shapes[1], IDENTITY).time).toBeCloseTo(time, 6);
    const found = matrixOf(interpolatePose(matrixOf(poseA(0)), poseA(1), 0.3));
    for (const [k, x] of matrixOf(poseA(0.3)).entries()) expect(found[k]).toBeCloseTo(x, 12);
    expect(intersects(cube, interpolatePose(poseA(0), poseA(1), time), shapes[1], IDENTITY)).toBe(false);
  });
});

test("bad input is refused by name", () => {
  const run =
    (options, to = at(1, 0, 0)) =>
    () =>
      sweep(cube, at(3, 0, 0), to, cube, IDENTITY, options);
  expect(run({ tolerance: -1 })).toThrow(/tolerance must be/);
  expect(run({ tolerance: Number.NaN })).toThrow(/tolerance must be/);
  expect(run({ tolerence: 1 })).toThrow(/not "tolerence"/);
  expect(run(null)).toThrow(/options of sweep must be/);
  expect(run({ toB: at(Number.NaN, 0, 0) })).toThrow(/position/);
  expect(run({}, { scale: 2 })).toThrow(/keeps its scale/);
  expect(run({}, at(-1e30, 0, 0))).toThrow(/lost to rounding/);
  expect(sweep(cube, at(0, 1e30, 0), at(1e30, 0, 0), cube, IDENTITY).hit).toBe(false);
  expect(() => sweep({}, IDENTITY, IDENTITY, cube, IDENTITY)).toThrow(/expected a shape/);
});
