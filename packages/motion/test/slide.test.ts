import {
  blobMesh,
  boxMesh,
  createBox,
  createCapsule,
  createCylinder,
  createHull,
  createShape,
  createSphere,
  distance,
  IDENTITY,
  penetration,
  torusMesh,
  transformMesh,
} from "@unclash/core";
import { dot, length, subtract } from "@unclash/math";
import {
  applyPose,
  boxesToMesh,
  composePoses,
  createRandom,
  matrixOf,
  randomPose,
  rotateVector,
  rotationAbout,
} from "@unclash/testkit";
import { describe, expect, test } from "vitest";
import { moveAndSlide } from "../src/index.js";
import { at, sheetMesh } from "./sweep-support.js";

const EFFORT = Number(process.env.UNCLASH_TEST_EFFORT ?? 1);
const still = (shape, pose = IDENTITY) => ({ shape, pose });
const slab = (min, max) => still(createShape(boxesToMesh([{ min, max }])));
const near = (point) => point.map((x) => expect.closeTo(x, 2));
const fineFloor = still(createShape(sheetMesh(20, 100)));

/** Each reaches 0.5 from its origin along every axis. */
const characters = {
  capsule: createCapsule(0.5, 0),
  box: createBox([1, 1, 1]),
  cylinder: createCylinder(0.5, 1),
  mesh: createShape(boxMesh([1, 1, 1], 3), { convex: false }),
};

describe.each(Object.entries(characters))("a %s", (_, body) => {
  test("walks over a fine floor under gravity, without snagging or sinking", () => {
    const frame = randomPose(createRandom(2), 5);
    // Float32 leaves the tilted floor slightly rough.
    const tilted = transformMesh(sheetMesh(20, 60), matrixOf(frame));
    const rough = still(createShape({ ...tilted, positions: Float32Array.from(tilted.positions) }));
    for (const [floor, place] of [
      [fineFloor, IDENTITY],
      [rough, frame],
    ]) {
      let pose = composePoses(place, at(-6, -3, 0.5));
      for (let frame = 0; frame < 60; frame++) {
        const result = moveAndSlide(body, pose, rotateVector(place.rotation, [0.2, 0.1, -0.05]), [floor]);
        expect(result.status).toBe("slid");
        pose = result.pose;
      }
      expect(pose.position).toEqual(near(applyPose(place, [6, 3, 0.5])));
      expect(distance(body, pose, floor.shape, IDENTITY).distance).toBeGreaterThan(0);
    }
  });

  test("crosses the seams between separate tiles, from exact touch", () => {
    const tiles = [0, 1, 2, 3].map((i) => slab([2 * i - 1, -2, -1], [2 * i + 1, 2, 0]));
    for (const fall of [0, -1])
      expect(moveAndSlide(body, at(0.5, 0, 0.5), [5, 0, fall], tiles).pose.position).toEqual(near([5.5, 0, 0.5]));
  });

  test("passes edges that it is exactly flush with, from a start apart, but no higher ones", () => {
    const tile = (x, top = 0) => slab([x, -2, -1], [x + 2, 2, top]);
    const walk = (obstacles) => moveAndSlide(body, at(-3, 0, 0.5), [9, 0, 0], obstacles);
    expect(walk([tile(0), tile(2)])).toMatchObject({ status: "moved", pose: at(6, 0, 0.5) });
    const step = [
      { min: [0, -2, -1], max: [4, 2, 0] },
      { min: [4, -2, -1], max: [5, 2, 3] },
    ];
    expect(walk([still(createShape(boxesToMesh(step)))])).toMatchObject({
      pose: { position: near([3.5, 0, 0.5]) },
      contacts: [{ normal: near([-1, 0, 0]) }],
    });
    expect(walk([tile(0, 1e-6)]).status).toBe("slid");
  });

  test("enters a channel of its own width", () => {
    const channel = [slab([0.5, 0, -9], [9, 9, 9]), slab([-9, 0, -9], [-0.5, 9, 9])];
    expect(moveAndSlide(body, at(0, -2, 0), [0, 5, 0], channel)).toMatchObject({ status: "moved", pose: at(0, 3, 0) });
  });

  test("slides along a wall into a corner, and rests there", () => {
    const obstacles = [fineFloor, slab([2, -9, -1], [2.001, 9, 3]), slab([-9, 4, -1], [9, 5, 3])];
    const along = moveAndSlide(body, at(0, 0, 1), [6, 2, -3], obstacles);
    expect(along.pose.position).toEqual(near([1.5, 2, 0.5]));
    expect(along.contacts.slice(0, 2)).toMatchObject([
      { obstacle: 0, normal: near([0, 0, 1]) },
      { obstacle: 1, normal: near([-1, 0, 0]) },
    ]);
    let { pose } = moveAndSlide(body, along.pose, [600, 900, -300], obstacles);
    expect(pose.position).toEqual(near([1.5, 3.5, 0.5]));
    for (let frame = 0; frame < 3; frame++) pose = moveAndSlide(body, pose, [1, 1, -1], obstacles).pose;
    expect(moveAndSlide(body, pose, [1, 1, -1], obstacles)).toMatchObject({ status: "slid", pose });
    expect(moveAndSlide(body, pose, [-1, -1, 1], obstacles).status).toBe("moved");
  });

  test.each([0.2, 1, 6])("follows a crease with sides of slope %d", (slope) => {
    const valley = still(createShape(sheetMesh(20, 20, (x) => slope * Math.abs(x))));
    const { status, pose } = moveAndSlide(body, at(0.3, -4, 8), [0, 8, -200], [valley]);
    expect(status).toBe("slid");
    expect(pose.position.slice(0, 2)).toEqual(near([0, 4]));
  });

  test("first comes out of a slight overlap with several obstacles", () => {
    const obstacles = [fineFloor, slab([2, -9, -1], [3, 9, 3])];
    const { pose } = moveAndSlide(body, at(1.52, 0, 0.47), [0, 2, 0], obstacles);
    expect(pose.position).toEqual(near([1.5, 2, 0.5]));
    for (const { shape } of obstacles) expect(distance(body, pose, shape, IDENTITY).distance).toBeGreaterThan(0);
  });

  test("slides in a channel of its own width, and is stuck in a narrower one", () => {
    const channel = (half) => [slab([half, -9, -9], [9, 9, 9]), slab([-9, -9, -9], [-half, 9, 9])];
    expect(moveAndSlide(body, IDENTITY, [0.3, 2, 1], channel(0.5)).pose.position).toEqual(near([0, 2, 1]));
    expect(moveAndSlide(body, IDENTITY, [0, 2, 0], channel(0.48))).toMatchObject({ status: "stuck", pose: IDENTITY });
  });
});

test("among random obstacles a body stays free, never turns back, and seldom runs out of slides", () => {
  const shapes = [
    createShape(torusMesh(1, 0.3, 16, 8)),
    createShape(blobMesh(2, 16)),
    createSphere(1),
    createCylinder(0.6, 2),
    createBox([2, 1, 3]),
  ];
  const counts = { moved: 0, slid: 0, budget: 0, stuck: 0 };
  for (let seed = 1; seed <= 12 * EFFORT; seed++) {
    const random = createRandom(seed);
    const body = random.pick([...Object.values(characters), shapes[0], createCapsule(0.3, 1)]);
    const obstacles = Array.from({ length: 6 }, () => still(random.pick(shapes), randomPose(random, 2)));
    let pose = { ...randomPose(random), position: random.direction().map((x) => 8 * x) };
    for (let frame = 0; frame < 20; frame++) {
      const move = random.point(0.5).map((x, k) => x - 0.3 * pose.position[k]);
      const result = moveAndSlide(body, pose, move, obstacles);
      const made = subtract(result.pose.position, pose.position);
      expect(dot(made, move)).toBeGreaterThan(-1e-3);
      expect(length(made)).toBeLessThan(length(move) + 1e-3);
      pose = result.pose;
      counts[result.status]++;
      for (const obstacle of obstacles) expect(penetration(body, pose, obstacle.shape, obstacle.pose).depth).toBe(0);
    }
  }
  expect(counts.stuck).toBe(0);
  expect(counts.budget).toBeLessThan(0.02 * counts.slid);
}, 600_000);

test("a point slides too, and a pose keeps its turn and scale", () => {
  expect(moveAndSlide(createHull([0, 0, 0]), at(0, 0, 1), [3, 0, -2], [fineFloor]).pose.position).toEqual(
    near([3, 0, 0]),
  );
  const pose = { ...at(0, 0, 3, rotationAbout([0, 0, 1], 1)), scale: 2 };
  const expected = { position: near([1, 0, 1]), rotation: near(pose.rotation), scale: expect.closeTo(2, 12) };
  expect(
    moveAndSlide(
      characters.box,
      matrixOf({ ...pose, scale: 1 }).map((x, k) => (k < 12 ? 2 * x : x)),
      [1, 0, -9],
      [fineFloor],
    ).pose,
  ).toEqual(expected);
});

test("a point does not fall through the seam between two obstacles", () => {
  const tiles = [slab([-2, -2, -1], [0, 2, 0]), slab([0, -2, -1], [2, 2, 0])];
  expect(moveAndSlide(createHull([0, 0, 0]), at(0, 0, 1), [0, 0, -5], tiles).pose.position).toEqual(near([0, 0, 0]));
});

test("a point inside overlapping solids comes out of them all, and not onto a buried face", () => {
  const boxes = [
    { min: [0, 0, 0], max: [4, 4, 4] },
    { min: [3, 1, 1], max: [5, 3, 3] },
  ];
  const solid = createShape(boxesToMesh(boxes));
  const point = createHull([0, 0, 0]);
  const { pose } = moveAndSlide(point, at(2.9, 2, 1.5), [0, 0, 0], [still(solid)]);
  expect(distance(point, pose, solid, IDENTITY).distance).toBeGreaterThan(0);
});

test("running out of slides is said", () => {
  const bowl = still(createShape(sheetMesh(20, 40, (x) => 0.05 * x * x)));
  expect(moveAndSlide(characters.capsule, at(0, 0, 0.6), [9, 0, -1], [bowl], { maxSlides: 2 }).status).toBe("budget");
});

test("bad input is refused by name", () => {
  const { box } = characters;
  expect(() => moveAndSlide(box, IDENTITY, [0, Number.NaN, 0], [])).toThrow(/the move\[1\] must be/);
  expect(() => moveAndSlide(box, IDENTITY, [0, 0, 0], fineFloor)).toThrow(/the obstacles must be/);
  expect(() => moveAndSlide(box, IDENTITY, [0, 0, 0], [box])).toThrow(/obstacles\[0\] must be/);
  expect(() => moveAndSlide(box, IDENTITY, [0, 0, 0], [], { skin: 0 })).toThrow(/skin must be/);
  expect(() => moveAndSlide(box, IDENTITY, [0, 0, 0], [], { slides: 1 })).toThrow(/not "slides"/);
});
