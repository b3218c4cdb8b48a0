import { createRandom, matrixOf, randomPose } from "@unclash/testkit";
import { expect, test } from "vitest";
import {
  createBox,
  createCapsule,
  createScene,
  createShape,
  createSphere,
  distance,
  intersects,
  torusMesh,
  transformMesh,
} from "../src/index.js";

const cube = createBox([1, 1, 1]);
const offCentre = transformMesh(torusMesh(0.6, 0.2, 8, 6), [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 2, 0, 1, 1]);
const shapes = [cube, createSphere(0.7), createCapsule(0.2, 2), createShape(offCentre)];

test.each([1, 2, 3, 4])("a changing scene agrees with testing every pair, seed %i", (seed) => {
  const random = createRandom(seed);
  const scene = createScene();
  const bodies = new Map();
  const newPose = () =>
    random.pick([matrixOf, (pose) => pose])({ ...randomPose(random, 3), scale: random.pick([1, 0.1, 3]) });
  scene.ignore("fixed", "fixed");
  for (let round = 0; round < 6; round++) {
    for (let k = 0; k < 14; k++) {
      const body = { shape: random.pick(shapes), pose: newPose(), group: random.pick([undefined, "fixed", "arm"]) };
      bodies.set(scene.add(body.shape, body.pose, { group: body.group }), body);
    }
    for (const [id, body] of bodies) {
      const fate = random.integer(0, 3);
      if (fate === 0) {
        scene.remove(id);
        bodies.delete(id);
      } else if (fate === 1) {
        body.pose = newPose();
        scene.move(id, body.pose);
      }
    }
    const colliding = [];
    const near = [];
    for (const [a, first] of bodies) {
      for (const [b, second] of bodies) {
        if (a >= b || (first.group === "fixed" && second.group === "fixed")) continue;
        const query = [first.shape, first.pose, second.shape, second.pose];
        if (intersects(...query)) colliding.push(a, b);
        if (distance(...query).distance <= 0.5) near.push({ a, b, ...distance(...query) });
      }
    }
    expect(scene.size).toBe(bodies.size);
    expect([...scene.collidingPairs()]).toEqual(colliding);
    expect(scene.nearPairs(0.5)).toEqual(near);
  }
});

test("touching counts, and so does a gap of exactly the margin", () => {
  const scene = createScene();
  for (const x of [0, 1, 2.5]) scene.add(cube, { position: [1e6 + x, 0, 0] });
  expect([...scene.collidingPairs()]).toEqual([0, 1]);
  expect(scene.nearPairs(0.5).flatMap(({ a, b }) => [a, b])).toEqual([0, 1, 1, 2]);
});

test("a margin as small as the least distance still holds its pair", () => {
  const scene = createScene();
  const [floor, above] = [0, Number.MIN_VALUE].map((z) =>
    createShape({ positions: [0, 0, z, 1, 0, 1, 0, 1, 1].map((v, i) => (i > 2 && z === 0 ? -v : v)) }),
  );
  for (const shape of [floor, above]) scene.add(shape);
  const margin = distance(floor, { position: [0, 0, 0] }, above, { position: [0, 0, 0] }).distance;
  expect(margin).toBe(Number.MIN_VALUE);
  expect(scene.nearPairs(margin)).toHaveLength(1);
});

test("bodies and groups ignore each other until told otherwise", () => {
  const scene = createScene();
  const [a, b, c] = ["x", "y", "y"].map((group) => scene.add(cube, undefined, { group }));
  scene.ignore("y", a);
  expect([...scene.candidatePairs()]).toEqual([b, c]);
  scene.ignore(c, b);
  scene.unignore(a, "y");
  expect([...scene.candidatePairs()]).toEqual([a, b, a, c]);
  scene.remove(b);
  expect([scene.has(b), scene.add(cube), ...scene.candidatePairs()]).toEqual([false, 3, a, c, a, 3, c, 3]);
});

test("poses are copied, and a refused call changes nothing", () => {
  const scene = createScene();
  const position = [0.5, 0, 0];
  const ids = [scene.add(cube), scene.add(cube, { position })];
  position[0] = 9;
  scene.poseOf(1).position[0] = 9;
  expect(() => scene.move(1, { position: [Number.NaN, 0, 0] })).toThrow(/not a finite number/);
  expect(() => scene.add(cube, [1, 2])).toThrow(/16 numbers/);
  expect(() => scene.add(cube, undefined, { grup: "x" })).toThrow(/grup/);
  expect(() => scene.add({})).toThrow(/expected a shape/);
  expect(() => scene.remove(7)).toThrow(/no body with the id 7/);
  expect(() => scene.nearPairs()).toThrow(/margin/);
  expect([...scene.collidingPairs()]).toEqual(ids);
  expect(scene.shapeOf(1)).toBe(cube);
});

test("100,000 bodies of very mixed sizes give the pairs that they must", () => {
  const scene = createScene();
  const count = 100_000;
  // A row of specks, under bars that each cover ten or a thousand of them and the bars below.
  for (let i = 0; i < count; i++) scene.add(cube, { position: [i, 0, 0], scale: 1e-3 });
  for (const span of [10, 1000]) {
    for (let i = 0; i < count; i += span) scene.add(cube, { position: [i + (span - 1) / 2, 0, 0], scale: span - 0.5 });
  }
  expect(scene.candidatePairs().length / 2).toBe(2 * count + count / 10);
});
