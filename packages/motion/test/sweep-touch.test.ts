import {
  boxMesh,
  createBox,
  createCapsule,
  createCone,
  createCylinder,
  createHull,
  createShape,
  createSphere,
  cylinderMesh,
  distance,
  IDENTITY,
  latheMesh,
  mergeMeshes,
  transformMesh,
} from "@unclash/core";
import {
  boxesToMesh,
  composePoses,
  createRandom,
  distanceBetween,
  matrixOf,
  randomPose,
  rotationAbout,
} from "@unclash/testkit";
import { describe, expect, test } from "vitest";
import { sweep } from "../src/index.js";
import { at, sheetMesh } from "./sweep-support.js";

const moved = (mesh, x, y, z) => transformMesh(mesh, matrixOf(at(x, y, z)));
const random = createRandom(5);
const frames = { upright: IDENTITY, tilted: randomPose(random, 3), remote: randomPose(random, 1e6) };

/** Each reaches 0.5 below its origin. */
const bodies = {
  mesh: createShape(boxMesh([1, 1, 1], 3), { convex: false }),
  "convex mesh": createShape(cylinderMesh(0.5, 1, 16)),
  box: createBox([1, 1, 1]),
  sphere: createSphere(0.5),
  capsule: createCapsule(0.25, 0.5),
  cylinder: createCylinder(0.5, 1),
  cone: createCone(0.5, 1),
  "open bowl": createShape(sheetMesh(1, 4, (x, y) => x * x + y * y - 0.5)),
};
/** Each has its top at z = 0. */
const floors = {
  solid: createShape(moved(boxMesh([12, 12, 1], 12), 0, 0, -0.5), { convex: false }),
  "convex solid": createShape(moved(boxMesh([12, 12, 1]), 0, 0, -0.5)),
  sheet: createShape(sheetMesh(12, 24)),
  tiles: createShape(
    boxesToMesh([-6, -2, 2].flatMap((x) => [-6, 0].map((y) => ({ min: [x, y, -1], max: [x + 4, y + 6, 0] })))),
  ),
};

describe.each(Object.entries(frames))("in the %s frame", (_, frame) => {
  const run = (a, from, to, b, toB = IDENTITY) =>
    sweep(a, composePoses(frame, from), composePoses(frame, to), b, frame, { toB: composePoses(frame, toB) });

  for (const [floorName, floor] of Object.entries(floors)) {
    test.each(Object.entries(bodies))(
      `a %s that rests on a ${floorName} floor hits only when it moves inward`,
      (_, body) => {
        const from = at(-3, 0, 0.5);
        const spun = rotationAbout([0, 0, 1], 3);
        for (const to of [from, at(4, 0, 0.5), at(3, 2.3, 0.5), at(3, 1, 0.5, spun), at(-3, 0, 2), at(4, 1, 0.5001)]) {
          expect(run(body, from, to, floor).hit, JSON.stringify(to)).toBe(false);
        }
        expect(run(body, from, from, floor, at(1, 1, 0, spun)).hit).toBe(false);
        for (const to of [at(-3, 0, -9), at(4, 1, 0.4), at(4, 1, 0.49999), at(-3, 0, 0.499999)]) {
          const { time, contact } = run(body, from, to, floor);
          expect(time, JSON.stringify(to)).toBe(0);
          expect(distanceBetween(contact.pointA, contact.pointB)).toBeLessThan(2e-6);
        }
      },
    );
  }

  test.each(Object.entries(bodies))("a %s slides along the floor until it meets a wall", (name, body) => {
    const room = createShape(
      boxesToMesh([
        { min: [-6, -6, -1], max: [6, 6, 0] },
        { min: [3, -5, -0.5], max: [3.001, 5, 2] },
      ]),
    );
    const { time, contact } = run(body, at(-3, 0, 0.5), at(5, 0, 0.5), room);
    const reach = name === "capsule" ? 0.25 : 0.5;
    expect(8 * time).toBeLessThan(6 - reach);
    expect(8 * time).toBeGreaterThan(6 - reach - 1e-5);
    const back = composePoses({ ...frame, position: [0, 0, 0] }, at(-1, 0, 0)).position;
    for (const k of [0, 1, 2]) expect(contact.normal[k]).toBeCloseTo(back[k], 5);
  });

  test("a flush twin does not sink in, though no triangles would cross", () => {
    for (const twin of [bodies.mesh, bodies.box, bodies.cylinder]) {
      expect(run(twin, at(0, 0, 1), at(0, 0, -3), twin)).toMatchObject({ hit: true, time: 0 });
      expect(run(twin, at(0, 0, 1), at(3, 0, 1), twin).hit).toBe(false);
    }
  });

  test("a sheet does not slip into a solid along the lines of its mesh", () => {
    const upright = rotationAbout([1, 0, 0], Math.PI / 2);
    const blade = createShape(sheetMesh(1, 1));
    expect(run(blade, at(0.5, 0, 0.5, upright), at(0.5, 0, -3, upright), floors.solid).time).toBe(0);
  });

  test("a sheet that lies on a solid does not sink in, whatever other shells the floor has", () => {
    const slab = moved(boxMesh([12, 12, 9]), 0, 0, -4.5);
    const mat = createShape(sheetMesh(1, 1));
    for (const extra of [moved(boxMesh([1, 1, 1]), 9, 0, 0), moved(sheetMesh(1), 0, 0, 5), sheetMesh(3)]) {
      const floor = createShape(mergeMeshes([slab, extra]));
      expect(run(mat, IDENTITY, at(0, 0, -4), floor)).toMatchObject({ hit: true, time: 0 });
      expect(run(floor, IDENTITY, at(0, 0, 4), mat)).toMatchObject({ hit: true, time: 0 });
      expect(run(mat, IDENTITY, at(3, 1, 0), floor).hit).toBe(false);
      expect(run(mat, IDENTITY, at(0, 0, 1), floor).hit).toBe(false);
    }
  });

  test("a sheet that lies on a sheet slides, and leaves to either side", () => {
    for (const to of [at(2, 1, 0), at(0, 0, 1), at(0, 0, -1)]) {
      expect(run(createShape(sheetMesh(1, 2)), IDENTITY, to, floors.sheet).hit).toBe(false);
    }
  });

  test("a peg slides in a hole of its own size, down to the bottom", () => {
    const profile = [
      [0, -1],
      [1, -1],
      [1, 3],
      [0.5, 3],
      [0.5, 0],
      [0, 0],
    ];
    const socket = createShape(latheMesh(profile, 16));
    const peg = createShape(
      latheMesh(
        [
          [0, 0],
          [0.5, 0],
          [0.5, 1],
          [0, 1],
        ],
        16,
      ),
    );
    expect(run(peg, at(0, 0, 1), at(0, 0, 9), socket).hit).toBe(false);
    expect(run(peg, at(0, 0, 1), at(0, 0, -1), socket).time).toBeCloseTo(0.5, 5);
    expect(run(peg, at(0, 0, 1), at(0.1, 0, 1), socket)).toMatchObject({ hit: true, time: 0 });
    expect(run(peg, at(0, 0, 1), at(0, 0, 1, rotationAbout([0, 0, 1], 0.2)), socket)).toMatchObject({
      hit: true,
      time: 0,
    });
  });

  test("round bodies roll", () => {
    const lying = at(0, 0, 0, rotationAbout([1, 0, 0], Math.PI / 2));
    const rolled = composePoses(at(1.5, 0, 0.5, rotationAbout([0, 1, 0], 3)), lying);
    for (const body of [bodies.sphere, bodies.cylinder]) {
      expect(run(body, { ...lying, position: [0, 0, 0.5] }, rolled, floors.sheet).hit).toBe(false);
    }
  });

  test("a lid swings open on its hinge, until it lands on its other side", () => {
    const lid = createShape(moved(boxMesh([1, 1, 1], 2), 0.5, 0, 0.5));
    const swung = (angle) => at(0, 0, 0, rotationAbout([0, 1, 0], -angle));
    expect(run(lid, IDENTITY, swung(1.5), floors.solid).hit).toBe(false);
    expect(run(lid, IDENTITY, swung(-0.1), floors.solid).time).toBe(0);
    expect(3 * run(lid, IDENTITY, swung(3), floors.solid).time).toBeCloseTo(Math.PI / 2, 4);
  });

  test("a socket turns about its ball, and slides and turns on its axle", () => {
    const ring = createShape(
      latheMesh(
        [
          [1, -0.2],
          [2, -0.2],
          [2, 0.2],
          [1, 0.2],
          [1, -0.2],
        ],
        32,
      ),
    );
    const bore = Math.cos(Math.PI / 32);
    expect(run(ring, IDENTITY, at(0, 0, 0, rotationAbout([1, 2, 3], 3)), createSphere(bore)).hit).toBe(false);
    expect(run(ring, at(0, 0, -1), at(0, 0, 1, rotationAbout([0, 0, 1], 3)), createCylinder(bore, 4)).hit).toBe(false);
    expect(run(ring, IDENTITY, at(0, 0, 0, rotationAbout([1, 0, 0], 0.1)), createCylinder(bore, 4)).time).toBe(0);
  });

  test("a corner that leaves another does not hit until an edge swings back", () => {
    // The apex of one leaves the apex of the other along x, in the plane in which their edges later cross.
    const a = createHull([0, 0, 0, -2, 1, 1, 0, 0.5, 2, 0, 1.5, 2]);
    const b = createHull([0, 0, 0, 3, 3, 0, 1, 0, -2, 0, 1, -2]);
    const to = at(2, 0, 0, rotationAbout([1, 0, 0], -Math.PI / 2));
    expect(run(a, IDENTITY, to, b).time).toBeCloseTo(0.5, 4);
  });

  test("a plank tips over an edge", () => {
    const plank = createShape(moved(boxMesh([2, 1, 0.1]), 0, 0, 0.05));
    const tipped = at(6, 0, 0, rotationAbout([0, 1, 0], 1));
    expect(run(plank, at(6, 0, 0), tipped, floors["convex solid"]).hit).toBe(false);
  });

  test("bodies that are carried along together do not hit", () => {
    const rider = createShape(moved(boxMesh([1, 1, 1], 2), 2, 1, 0.5));
    const to = at(5, -2, 3, rotationAbout([1, 2, 0.5], 2.8));
    expect(run(rider, IDENTITY, to, floors.solid, to).hit).toBe(false);
  });
});

test("after a hit, a body can slide on or leave, but not go further in", () => {
  const { time } = sweep(bodies.mesh, at(0, 0, 2), at(0, 0, -2), floors.solid, IDENTITY);
  const z = 2 - 4 * time;
  expect(distance(bodies.mesh, at(0, 0, z), floors.solid, IDENTITY).distance).toBeGreaterThan(0);
  expect(sweep(bodies.mesh, at(0, 0, z), at(4, 3, z), floors.solid, IDENTITY).hit).toBe(false);
  expect(sweep(bodies.mesh, at(0, 0, z), at(0, 0, 0), floors.solid, IDENTITY).time).toBeLessThan(1e-5);
});

test.each(Object.entries(frames))(
  "a fine box on a fine floor finds the slightest bump, in the %s frame",
  (_, frame) => {
    const box = createShape(boxMesh([1, 1, 1], 10), { convex: false });
    const floorWith = (bump) => createShape(sheetMesh(12, 60, (x, y) => (Math.hypot(x - 3, y) < 0.01 ? bump : 0)));
    for (const turn of [0, Math.PI / 2]) {
      const [from, to] = [at(-4, 0, 0.5), at(4, 0, 0.5, rotationAbout([0, 0, 1], turn))].map((pose) =>
        composePoses(frame, pose),
      );
      expect(sweep(box, from, to, floorWith(-1e-6), frame).hit).toBe(false);
      const { time } = sweep(box, from, to, floorWith(1e-6), frame, { tolerance: 1e-7 });
      expect(-4 + 8 * time).toBeGreaterThan(2.05);
      expect(-4 + 8 * time).toBeLessThan(2.5);
      expect(sweep(floorWith(1e-6), frame, frame, box, from, { toB: to, tolerance: 1e-7 }).time).toBeCloseTo(time, 2);
    }
  },
);

test("solids that are joined only along edges slide past each other", () => {
  const shapeOf = (boxes) =>
    createShape(boxesToMesh(boxes.map((box) => ({ min: box.slice(0, 3), max: box.slice(3) }))));
  const a = shapeOf([
    [2, 1, 2, 3, 3, 3],
    [1, 0, 2, 2, 1, 3],
    [1, 0, 1, 2, 3, 2],
  ]);
  const b = shapeOf([
    [3, 1, 1, 4, 2, 3],
    [0, 0, 3, 3, 4, 4],
    [2, 0, 2, 4, 1, 3],
    [0, 1, 3, 2, 2, 4],
  ]);
  expect(sweep(a, IDENTITY, at(-3, 3, 0), b, IDENTITY).hit).toBe(false);
  expect(sweep(a, IDENTITY, at(0, 0, 1), b, IDENTITY).time).toBe(0);
});
