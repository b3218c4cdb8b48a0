import * as kit from "@unclash/testkit";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import * as core from "../src/index.js";
import { at, BODIES, general, HOME, randomPose, seeds } from "./support.js";

const { contacts } = core;
const turned = (position, axis, angle) => ({ position, rotation: kit.rotationAbout(axis, angle) });
const boxes = (...list) => core.createShape(kit.boxesToMesh(list.map(([min, max]) => ({ min, max }))));
const sheet = (cells) => {
  let mesh = { positions: [-2, -2, 0, 2, -2, 0, 2, 2, 0, -2, 2, 0], indices: [0, 1, 2, 0, 3, 2] };
  for (let k = 1; k < cells; k *= 2) mesh = core.subdivideMesh(mesh);
  return core.createShape(mesh);
};
const slab = (cells = 1) =>
  general(core.transformMesh(core.boxMesh([4, 4, 0.5], cells), kit.matrixOf(kit.translation([0, 0, -0.25]))));
const cube = (cells = 1) => general(core.boxMesh([1, 1, 1], cells));
const rounded = (values) => values.map((x) => Math.round(x * 1e7) / 1e7 + 0);
const places = (found, side = "pointA") => found.map((contact) => rounded(contact[side]).join()).sort();
const ids = (found) => found.map((contact) => contact.id).sort();
const expectAll = (found, count, normal, distance) => {
  expect(found).toHaveLength(count);
  for (const contact of found) {
    expect(rounded(contact.normal)).toEqual(normal);
    expect(contact.distance).toBeCloseTo(distance, 9);
  }
};
const UP = [0, 0, 1];

describe.each([0.001, 0, -0.001, -0.06])("at a gap of %f", (gap) => {
  const options = { margin: 0.01 };
  const above = turned([0.13, 0.07, 0.5 + gap], UP, 0.4);
  const corners = (pose) =>
    [-0.5, 0.5].flatMap((x) => [-0.5, 0.5].map((y) => rounded(kit.applyPose(pose, [x, y, -0.5])).join())).sort();

  test.each([
    [1, 1],
    [1, 30],
    [30, 1],
    [7, 24],
  ])("a box of %i cells on a slab of %i gives its corners", (own, other) => {
    for (const floor of [slab(other), sheet(other)]) {
      const found = contacts(cube(own), above, floor, HOME, options);
      expectAll(found, 4, UP, gap);
      expect(places(found)).toEqual(corners(above));
      const swapped = contacts(floor, HOME, cube(own), above, options);
      expectAll(swapped, 4, [0, 0, -1], gap);
      expect(places(swapped, "pointB")).toEqual(corners(above));
    }
  });

  test.each([1, 20])("equal boxes of %i cells stack, flush or shifted", (cells) => {
    const box = cube(cells);
    for (const shift of [0, 1e-4, 0.3]) {
      const found = contacts(box, at(shift, 0, 1 + gap), box, HOME, options);
      expectAll(found, 4, UP, gap);
      const expected = [shift - 0.5, 0.5].flatMap((x) => [-0.5, 0.5].map((y) => rounded([x, y, 0.5]).join()));
      expect(places(found, "pointB")).toEqual(expected.sort());
    }
    expectAll(contacts(box, turned([0, 0, 1 + gap], UP, Math.PI / 4), box, HOME, options), 8, UP, gap);
  });

  test.each([1, 20])("crossed bars of %i cells meet where their edges cross", (cells) => {
    const bar = general(core.boxMesh([4, 0.5, 0.4], cells));
    const found = contacts(bar, turned([0.1, 0.2, 0.4 + gap], UP, Math.PI / 2), bar, HOME, options);
    expectAll(found, 4, UP, gap);
    expect(places(found, "pointB")).toEqual(["-0.15,-0.25,0.2", "-0.15,0.25,0.2", "0.35,-0.25,0.2", "0.35,0.25,0.2"]);
  });

  test("the seam between two shells of a floor gives no sideways normal", () => {
    const floor = boxes(
      [
        [-2, -2, -1],
        [0, 2, 0],
      ],
      [
        [0, -2.5, -1],
        [2, 2.5, 0],
      ],
    );
    for (const x of [-0.505, -0.5, -0.4999, 0])
      expectAll(contacts(cube(), at(x, 0, 0.5 + gap), floor, HOME, options), 4, UP, gap);
  });

  test("a box in a corner is held by both the floor and the wall", () => {
    const room = boxes(
      [
        [-2, -2, -1],
        [2, 2, 0],
      ],
      [
        [-2, -2.5, -0.5],
        [0, 2.5, 3],
      ],
    );
    const found = contacts(cube(), at(0.5 + gap, 0, 0.5 + gap), room, HOME, options);
    const facing = (axis) => found.filter((contact) => contact.normal[axis] > 0.999);
    for (const axis of [0, 2]) {
      expect(facing(axis).length).toBeGreaterThanOrEqual(gap < 0 ? 2 : 4);
      for (const contact of facing(axis)) expect(contact.distance).toBeCloseTo(gap, 9);
    }
    for (const contact of found) expect(Math.min(...contact.normal)).toBeGreaterThan(-1e-9);
  });

  test("curved bodies rest on exact points, lines and rims", () => {
    const lying = (height) => turned([0.1, 0.2, height + gap], [1, 0, 0], Math.PI / 2);
    for (const floor of [slab(1), slab(16), sheet(8)]) {
      expectAll(contacts(core.createSphere(0.5), at(0, 0, 0.5 + gap), floor, HOME, options), 1, UP, gap);
      expectAll(contacts(core.createCapsule(0.3, 1), lying(0.3), floor, HOME, options), 2, UP, gap);
      expectAll(contacts(core.createCylinder(0.3, 1), lying(0.3), floor, HOME, options), 2, UP, gap);
      expectAll(contacts(core.createCylinder(0.3, 1), at(0, 0, 0.5 + gap), floor, HOME, options), 8, UP, gap);
      expectAll(contacts(floor, HOME, core.createCone(0.3, 1), at(0, 0, 0.5 + gap), options), 8, [0, 0, -1], gap);
    }
    const capsule = core.createCapsule(0.3, 1);
    expectAll(contacts(capsule, at(0.6 + gap, 0, 0.4), capsule, HOME, options), 2, [1, 0, 0], gap);
    const cylinder = core.createCylinder(0.5, 1);
    expectAll(contacts(cylinder, at(0, 0, 1 + gap), cylinder, HOME, options), 8, UP, gap);
    expectAll(contacts(core.createCapsule(0.3, 3), lying(0.8), cube(), HOME, options), 2, UP, gap);
  });
});

test("a box keeps its identities while it slides and sinks on a finely meshed slab", () => {
  const [box, floor] = [cube(5), slab(40)];
  const cornerOf = new Map();
  for (let step = 0; step < 60; step++) {
    const pose = turned([0.02 * step - 0.6, 0.01 * step, 0.5 + 0.002 * Math.sin(step)], [0.001, 0, 1], 0.03 * step);
    const found = contacts(box, pose, floor, HOME, { margin: 0.01 });
    expect(found).toHaveLength(4);
    for (const { id, pointA } of found) {
      const corner = rounded(kit.applyPose(kit.invertPose(pose), pointA)).join();
      expect(cornerOf.get(id) ?? corner).toBe(corner);
      cornerOf.set(id, corner);
    }
  }
  expect(cornerOf.size).toBe(4);
});

test("a pin that is too wide for its bore is pushed inward from all round, not pulled out", () => {
  const bore = core.createShape(
    core.latheMesh(
      [
        [1, -0.5],
        [2, -0.5],
        [2, 0.5],
        [1, 0.5],
        [1, -0.5],
      ],
      48,
    ),
  );
  const found = contacts(core.createShape(core.cylinderMesh(1.01, 3, 48)), turned([0, 0, 0], UP, 0.02), bore, HOME);
  expect(found.length).toBeGreaterThan(16);
  for (const { normal, distance } of found) {
    expect(Math.abs(normal[2])).toBeLessThan(1e-6);
    expect(distance).toBeGreaterThan(-0.013);
  }
  expect(contacts(core.createShape(core.cylinderMesh(1.01, 3, 48)), HOME, bore, HOME, { max: 5 })).toHaveLength(5);
});

test("each patch has its own depth, and gets a contact before another gets two", () => {
  const stool = boxes(
    [
      [-1, -0.1, 0.5],
      [1, 0.1, 0.7],
    ],
    [
      [-1.1, -0.2, -0.03],
      [-0.8, 0.2, 0.6],
    ],
    [
      [0.8, -0.2, 0.29],
      [1.1, 0.2, 0.6],
    ],
  );
  const stairs = boxes(
    [
      [-2, -1, -1],
      [2, 1, 0],
    ],
    [
      [0.7, -1.5, -0.5],
      [2.5, 1.5, 0.3],
    ],
  );
  const tall = { position: [0, 0, 0], scale: 1 };
  const depths = (found) => rounded(found.map((contact) => contact.distance));
  expect(new Set(depths(contacts(stool, tall, stairs, HOME)))).toEqual(new Set([-0.03, -0.01]));
  expect(depths(contacts(stool, tall, stairs, HOME, { max: 1 }))).toEqual([-0.03]);
});

test("a contained body gets the way out", () => {
  for (const inner of [cube(), core.createSphere(0.5), core.createHull([0, 0, -0.5])]) {
    const found = contacts(inner, at(0, 0, 1), general(core.boxMesh([9, 9, 4])), HOME);
    expectAll(found, inner.kind === "mesh" ? 4 : 1, UP, -1.5);
  }
});

test("bodies that touch tip to tip get a normal that parts them", () => {
  const tip = general(
    core.latheMesh(
      [
        [0, -1],
        [0.3, -1],
        [0, 0],
      ],
      5,
    ),
  );
  const [contact, ...more] = contacts(tip, turned([0, 0, 0], [1, 0, 0], Math.PI), tip, HOME);
  expect(more).toEqual([]);
  expect(contact.distance).toBe(0);
  expect(
    core.intersects(
      tip,
      turned(
        contact.normal.map((x) => 1e-3 * x),
        [1, 0, 0],
        Math.PI,
      ),
      tip,
      HOME,
    ),
  ).toBe(false);
});

test("bad options are refused by name", () => {
  const box = cube();
  for (const [options, cause] of [
    [{ margin: -1 }, /margin/],
    [{ margin: Number.NaN }, /margin/],
    [{ max: 0 }, /max/],
    [{ max: 1.5 }, /max/],
    [{ maximum: 4 }, /"maximum"/],
    [0.1, /options/],
  ]) {
    expect(() => contacts(box, HOME, box, HOME, options)).toThrow(cause);
  }
});

test("every pair of kinds keeps the contract", () => {
  for (const { random, label } of seeds(4, 61)) {
    for (const a of BODIES) {
      for (const b of BODIES) {
        const pair = [a.shape, randomPose(random), b.shape, randomPose(random, 0.5)];
        const margin = random.pick([0, 0.05, 1]);
        const where = `${label}, ${a.name} and ${b.name}`;
        const found = contacts(...pair, { margin });
        const gap = core.distance(...pair).distance;
        expect(found.length > 0, where).toBe(gap <= margin);
        expect(new Set(ids(found)).size, where).toBe(found.length);
        if (gap > 0 && gap <= margin) expect(found[0].distance, where).toBeCloseTo(gap, 8);
        if (gap === 0) expect(found[0].distance, where).toBeLessThan(0);
        if (gap === 0 && a.shape.convex && b.shape.convex) {
          expect(-found[0].distance / core.penetration(...pair, { gap: 1e-5 }).depth, where).toBeCloseTo(1, 2);
        }
        for (const [index, { pointA, pointB, normal, distance }] of found.entries()) {
          expect(Math.hypot(...normal), where).toBeCloseTo(1, 9);
          expect(distance, where).toBeGreaterThanOrEqual(found[Math.max(0, index - 1)].distance);
          expect(distance, where).toBeLessThanOrEqual(margin);
          for (let k = 0; k < 3; k++) expect(pointA[k] - pointB[k], where).toBeCloseTo(distance * normal[k], 9);
          const slack = 1e-7 + 0.05 * Math.max(0, -distance);
          for (const [shape, pose, point] of [
            [pair[0], pair[1], pointA],
            [pair[2], pair[3], pointB],
          ]) {
            const outside = core.signedDistance(shape, pose, point);
            expect(outside, where).toBeLessThan(slack);
            // The higher end of a tilted capsule has its point on the ball inside.
            if (shape.kind !== "capsule") expect(outside, where).toBeGreaterThan(-slack);
          }
        }
      }
    }
  }
});

describe("lumpy meshes", () => {
  const [meshA, meshB] = [core.blobMesh(2, 14), core.torusMesh(0.8, 0.3, 16, 9)];
  const [a, b] = [general(meshA), general(meshB)];
  /** A pose at which the bodies are `gap` apart, or have gone that far on from their first contact. */
  const approach = (random, gap) => {
    const pose = { position: random.direction().map((x) => 4 * x), rotation: kit.randomRotation(random) };
    const { pointA, pointB, distance } = core.distance(a, pose, b, HOME);
    return kit.movePose(
      pose,
      pointB.map((x, k) => ((x - pointA[k]) * (distance - gap)) / distance),
    );
  };

  test("the first contact is at the brute-force distance, or at the depth of a graze", () => {
    for (const { random, label } of seeds(12, 62)) {
      const pose = approach(random, 0.02);
      const [first] = contacts(a, pose, b, HOME, { margin: 0.1 });
      expect(first.distance, label).toBeCloseTo(kit.bruteDistance(kit.placeMesh(meshA, pose), meshB), 10);
    }
    for (const { random, label } of seeds(100, 63)) {
      const pose = approach(random, -random.pick([1e-6, 1e-3, 0.02]));
      const { depth } = core.penetration(a, pose, b, HOME);
      // Where two patches pull different ways, freeing both takes a little more than freeing either. A
      // face that is up to 30° off the best way out measures a little more.
      const share = -contacts(a, pose, b, HOME)[0].distance / depth;
      expect(share, label).toBeGreaterThan(0.8);
      expect(share, label).toBeLessThan(1 / Math.cos(Math.PI / 6));
    }
  });

  test("swapping, moving, rescaling and subdividing change nothing", () => {
    const finer = general(core.subdivideMesh(meshB));
    const property = fc.property(
      kit.arbitrarySeed,
      kit.arbitraryPose(100),
      fc.constantFrom(1e-6, 1, 1e6),
      (seed, common, scale) => {
        const random = kit.createRandom(seed);
        const pose = approach(random, random.pick([0.01, -0.003]));
        const distances = (found, unit = 1) => rounded(found.map((contact) => contact.distance / unit));
        const found = contacts(a, pose, b, HOME, { margin: 0.02 });
        expect(distances(contacts(b, HOME, a, pose, { margin: 0.02 }))).toEqual(distances(found));
        expect(distances(contacts(a, pose, finer, HOME, { margin: 0.02 }))[0]).toBe(distances(found)[0]);
        const scaled = ({ position, rotation }) => ({ position: position.map((x) => x * scale), rotation, scale });
        const moved = contacts(a, scaled(kit.composePoses(common, pose)), b, scaled(common), { margin: 0.02 * scale });
        expect(distances(moved, scale)).toEqual(distances(found));
        expect(ids(moved)).toEqual(ids(found));
      },
    );
    fc.assert(property, { seed: 6, numRuns: 60 });
  });
});

test("an edge that clips a body is not taken to have pierced it", () => {
  const trough = general(
    kit.boxesToMesh([
      { min: [-4, -0.6, -0.05], max: [4, 0.6, 0] },
      { min: [-4.1, 0.55, -0.1], max: [4.1, 0.62, 0.4] },
    ]),
  );
  const outline = [
    [0.2, -0.1],
    [0.5, -0.1],
    [0.5, 0.1],
    [0.2, 0.1],
    [0.2, -0.1],
  ];
  const bodies = [4, 6].map((sides) => general(core.latheMesh(outline, sides)));
  let overlaps = 0;
  for (const { random, label } of seeds(1500, 64)) {
    const [a, b] = [random.pick(bodies), random.pick([trough, ...bodies])];
    const start = { position: random.direction().map((x) => 6 * x), rotation: kit.randomRotation(random) };
    const { pointA, pointB, distance } = core.distance(a, start, b, HOME);
    const step = 1 + random.pick([0.002, 0.02, 0.1]) / distance;
    const pose = kit.movePose(
      start,
      pointB.map((x, k) => (x - pointA[k]) * step),
    );
    const { depth } = core.penetration(a, pose, b, HOME);
    if (depth === 0) continue;
    overlaps++;
    const deepest = -contacts(a, pose, b, HOME)[0].distance;
    expect(deepest, label).toBeLessThan(1.2 * depth);
    expect(deepest, label).toBeGreaterThan(0.5 * depth);
  }
  expect(overlaps).toBeGreaterThan(1000);
});

test("a flat box that only touches a convex solid has no depth", () => {
  const flat = core.createBox([3, 2, 0]);
  const solid = core.createBox([2, 3, 2]);
  for (const x of [0, 0.5]) {
    const found = contacts(solid, at(x, -2.5, 0.5), flat, HOME, { margin: 0.01 });
    expect(found[0].distance).toBeCloseTo(0, 9);
  }
  for (const lift of [0, 1e-11]) {
    expect(contacts(solid, at(0.5, -1, 1 - lift), flat, HOME)[0].distance).toBeCloseTo(0, 9);
  }
});

test.each([true, false])("twins that nearly coincide have their depth, with convex %s", (convex) => {
  const random = kit.createRandom(4);
  for (let trial = 0; trial < 60; trial++) {
    const points = Array.from({ length: 6 }, () => random.direction()).flat();
    const twin = core.createShape(core.createHull(points).toMesh(), convex ? {} : { convex });
    const pose = { rotation: kit.rotationAbout(random.direction(), 10 ** random.between(-13, -9)) };
    const { depth } = core.penetration(twin, pose, twin, HOME);
    expect(-contacts(twin, pose, twin, HOME)[0].distance / depth, `${trial}`).toBeGreaterThan(0.8);
  }
});

test("features are freed with their shape", () => {
  const floor = slab(20);
  const cycle = () => {
    const box = cube(20);
    contacts(box, at(0, 0, 0.499), floor, HOME, { margin: 0.01 });
    box.dispose();
    return core.memoryUsage();
  };
  expect(cycle()).toEqual(cycle());
});
