import * as kit from "@unclash/testkit";
import { describe, expect, test } from "vitest";
import * as core from "../src/index.js";
import { at, general, HOME } from "./support.js";

const options = { margin: 0.01 };
const [X, Y, Z] = [
  [1, 0, 0],
  [0, 1, 0],
  [0, 0, 1],
];
const turned = (position, axis, angle) => ({ position, rotation: kit.rotationAbout(axis, angle) });
const moved = (mesh, pose) => core.transformMesh(mesh, kit.matrixOf(pose));
const cubeMesh = (cells = 1) => core.boxMesh([1, 1, 1], cells);
const slabMesh = (cells = 1) => moved(core.boxMesh([4, 4, 1], cells), kit.translation([0, 0, -0.5]));

/** Expects `count` contacts at `gap` for each normal, and no others. */
function expectPatches(found, ...patches) {
  for (const [normal, count, gap] of patches) {
    const patch = found.filter((contact) => contact.normal.every((x, k) => Math.abs(x - normal[k]) < 2e-3));
    expect(patch, `along ${normal}`).toHaveLength(count);
    for (const contact of patch) expect(contact.distance).toBeCloseTo(gap, 6);
  }
  expect(found).toHaveLength(patches.reduce((sum, [, count]) => sum + count, 0));
}

describe.each(["solid", "open"])("in the corner of a room that is %s", (kind) => {
  // The room is where x, y and z are all from 0 to 4.
  const room = (cells) => {
    const inner = moved(core.boxMesh([4, 4, 4], cells), kit.translation([2, 2, 2]));
    const indices = [...inner.indices].reverse();
    if (kind === "open") {
      const isCeiling = (corner) => inner.positions[3 * indices[corner] + 2] === 4;
      const isWall = (_, corner) => ![0, 1, 2].every((k) => isCeiling(corner - (corner % 3) + k));
      return core.createShape({ positions: inner.positions, indices: indices.filter(isWall) });
    }
    const outer = moved(core.boxMesh([6, 6, 6]), kit.translation([2, 2, 2]));
    return core.createShape(core.mergeMeshes([outer, { positions: inner.positions, indices }]));
  };

  test.each([
    [-0.001, -0.001],
    [-0.002, -0.001],
    [0.001, -0.002],
    [0, -0.001],
  ])("a wall at %f and a floor at %f each hold a whole side", (wall, floor) => {
    for (const cells of [1, 5]) {
      const [box, walls] = [general(cubeMesh(cells)), room(cells)];
      const pose = at(0.5 + wall, 2.1, 0.5 + floor);
      expectPatches(core.contacts(box, pose, walls, HOME, options), [X, 4, wall], [Z, 4, floor]);
      expectPatches(core.contacts(walls, HOME, box, pose, options), [[-1, 0, 0], 4, wall], [[0, 0, -1], 4, floor]);
      const inCorner = core.contacts(box, at(0.5 + wall, 0.499, 0.5 + floor), walls, HOME, options);
      expectPatches(inCorner, [X, 4, wall], [Y, 4, -0.001], [Z, 4, floor]);
      const upright = core.contacts(core.createCylinder(0.5, 1), pose, walls, HOME, options);
      expectPatches(upright, [X, 2, wall], [Z, 8, floor]);
    }
  });
});

test("float32 rounding of turned meshes adds no contact to a box's corners", () => {
  const random = kit.createRandom(5);
  for (let trial = 0; trial < 12; trial++) {
    const frame = { position: [0, 0, 0], rotation: kit.randomRotation(random) };
    const [box, slab] = [cubeMesh(4), slabMesh(4)].map((mesh) => {
      const { positions, indices } = moved(mesh, frame);
      return general({ positions: Float32Array.from(positions), indices });
    });
    const back = kit.invertPose(frame);
    for (const gap of [0.001, 0, -0.001]) {
      const pair = [box, kit.composePoses(turned([0.1, 0.2, 0.5 + gap], Z, 0.3), back), slab, back];
      const found = core.contacts(...pair, options);
      expectPatches(found, [Z, 4, gap]);
      if (gap > 0) expect(found[0].distance).toBeCloseTo(core.distance(...pair).distance, 9);
    }
  }
});

test("float32 rounding takes no corner from a flush patch that ends at a rim", () => {
  const random = kit.createRandom(6);
  for (let trial = 0; trial < 40; trial++) {
    const frame = { position: [0, 0, 0], rotation: kit.randomRotation(random) };
    const { positions, indices } = moved(cubeMesh(2), frame);
    const box = general({ positions: Float32Array.from(positions), indices });
    const back = kit.invertPose(frame);
    for (const y of [0, 0.2]) {
      const found = core.contacts(box, kit.composePoses(turned([0.3, y, 1], Z, 0), back), box, back, options);
      expect(found[0].distance).toBeCloseTo(0, 6);
      for (const corner of [-0.2, 0.5].flatMap((x) => [y - 0.5, 0.5].map((side) => [x, side, 0.5]))) {
        const holds = ({ pointB, normal }) => normal[2] > 0.9 && kit.distanceBetween(pointB, corner) < 1e-4;
        expect(found.some(holds), `${trial} ${corner}`).toBe(true);
      }
    }
  }
});

test("a curved body that is apart from an open valley has its points on itself", () => {
  const valley = core.createShape({
    positions: [0, -2, 0, 0, 2, 0, 2, 0, 0, 0, 0, 2],
    indices: [0, 2, 1, 0, 1, 3],
  });
  const random = kit.createRandom(2);
  for (const body of [core.createCapsule(0.2, 1), core.createCylinder(0.3, 1)]) {
    for (let trial = 0; trial < 200; trial++) {
      const pose = kit.randomPose(random, 1.5);
      if (core.intersects(body, pose, valley, HOME)) continue;
      for (const { pointA } of core.contacts(body, pose, valley, HOME, { margin: 1 })) {
        expect(core.signedDistance(body, pose, pointA)).toBeLessThan(1e-6);
      }
    }
  }
});

test("a sunk cone lies on its tip and its rim", () => {
  const lean = Math.atan(0.2);
  const pose = turned([0, 0, 0.1 * Math.cos(lean) - 0.001], X, Math.PI / 2 + lean);
  expectPatches(core.contacts(core.createCone(0.2, 1), pose, general(slabMesh()), HOME), [Z, 2, -0.001]);
});

test.each([0.001, -0.001])("a patch on a cap ends at its rim, at a gap of %f", (gap) => {
  const cylinder = core.createCylinder(0.5, 1);
  const lying = core.contacts(
    core.createCapsule(0.2, 3),
    turned([0.3, 0, 0.7 + gap], X, Math.PI / 2),
    cylinder,
    HOME,
    options,
  );
  expectPatches(lying, [Z, 2, gap]);
  for (const { pointB } of lying) expect(Math.abs(pointB[1])).toBeCloseTo(0.4, 6);
  const shifted = core.contacts(cylinder, at(0.96, 0, 1 + gap), cylinder, HOME, options);
  expectPatches(shifted, [Z, 4, gap]);
  expect(Math.max(...shifted.map(({ pointB }) => pointB[1]))).toBeCloseTo(0.14, 6);
});

test("a slightly tilted box over a square hole is not pushed sideways", () => {
  const outline = [
    [0.3, -0.5],
    [1, -0.5],
    [1, 0],
    [0.3, 0],
  ].map(([r, z]) => [r * Math.SQRT2, z]);
  const frame = general(moved(core.latheMesh(outline, 4), turned([0, 0, 0], Z, Math.PI / 4)));
  const found = core.contacts(general(cubeMesh()), turned([0.05, 0, 0.4999], [7, -2, -3], 0.0016), frame, HOME);
  expect(found.length).toBeGreaterThan(1);
  for (const { normal, distance } of found) {
    expect(normal[2]).toBeGreaterThan(0.999);
    expect(distance).toBeGreaterThan(-0.002);
  }
});

test("a sheet whose corner clips the edge of a foil by a few roundings has its contact along the freeing move", () => {
  // biome-ignore format: a corner a line
  const sheet = core.createHull([
    -13979.918170727537, -18059.21597386393, 0,
    -7268.845869764802, 5340.025883159939, 0,
    -2905.648346994312, 11570.35352627882, 0,
    9138.886689663394, 10285.024959081175, 0,
    15260.282431367135, 2766.851773292142, 0,
  ]);
  const low = [200708314.99814564, 502067075.6755679, 330176217.66159666];
  const high = [200737045.205903, 502067886.89815134, 330176217.6617011];
  const { positions, indices } = cubeMesh();
  const foil = core.createShape({ positions: positions.map((x, k) => (x < 0 ? low : high)[k % 3]), indices });
  const pair = [
    sheet,
    {
      position: [-15719.474163363753, -11882.689380294534, 7157.52788122094],
      rotation: [-0.15269113103793697, 0.28813892976416705, 0.28614152954493377, 0.9009907883693383],
    },
    foil,
    { position: [-200722680.10202432, -502067481.28685963, -330176217.66164887] },
  ];
  const { depth, translation } = core.penetration(...pair);
  const [{ distance, normal }] = core.contacts(...pair, { margin: 17925.965886270722 });
  expect(depth).toBeCloseTo(2.18e-4, 6);
  expect(-distance).toBeCloseTo(depth, 6);
  expect(
    kit.distanceBetween(
      normal,
      translation.map((x) => x / depth),
    ),
  ).toBeLessThan(1e-3);
});

test("a cone that grazes the edges of a cross gets no contact deeper than the overlap", () => {
  const cross = core.createShape(core.mergeMeshes([core.boxMesh([2, 0.5, 0.5]), core.boxMesh([0.4, 2, 0.4])]));
  const cone = core.createCone(0.5, 1);
  const random = kit.createRandom(1);
  for (let trial = 0; trial < 300; trial++) {
    const rotation = kit.randomRotation(random);
    const afar = random.direction().map((x) => 5 * x);
    const { distance, pointA, pointB } = core.distance(cone, { position: afar, rotation }, cross, HOME);
    const sunk = afar.map((x, k) => x + (pointB[k] - pointA[k]) * (1 + 1e-4 / distance));
    const pair = [cone, { position: sunk, rotation }, cross, HOME];
    const share = -core.contacts(...pair)[0].distance / core.penetration(...pair).depth;
    expect(share, `trial ${trial}`).toBeLessThan(1.2);
  }
});

test("a sheet that only touches the rim of an open surface has no depth, though its corners are behind it", () => {
  // biome-ignore format: a corner a line
  const sheet = core.createHull([
    -0.0001652652810405366, 0.00010899200567878435, 0,
    0.00006320899897048254, 0.0002143839300775503, 0,
    0.0001449889479352505, 0.00018971062133372356, 0,
    0.00023431974077036245, 0.00009671609882067511, 0,
    0.0000822158285680151, -0.00014118917472603502, 0,
    -0.00014637761679899176, -0.00018834895698037734, 0,
  ]);
  const corner = [0.34128027504341985, -0.3830065073288111, -0.21177096771880333];
  const steps = [0, 0, 0, 3, 4, 4, 2, 0, 0, 0, 0, 2, 3, 1, 2, 3, 0, 0];
  const surface = core.createShape({ positions: steps.map((step, k) => corner[k % 3] + step * 2 ** -13) });
  const pair = [
    sheet,
    {
      position: [0.0003995266922048699, -0.0007218301806097356, -0.00045297269870092616],
      rotation: [-0.9610160163671132, 0.2475253174275194, -0.11962687818108199, -0.029476151969662478],
    },
    surface,
    { position: [-corner[0], corner[1], corner[2]], rotation: [1, 0, 0, 0] },
  ];
  expect(core.distance(...pair).distance).toBeLessThan(1e-15);
  expect(core.contacts(...pair)[0].distance).toBeCloseTo(0, 12);
});

test("a sheet that touches or grazes a solid gets no contact from the corners that have gone round it", () => {
  const sheet = core.createBox([1, 0.5, 0]);
  const solid = core.createShape(core.torusMesh(1, 0.4, 5, 4));
  const random = kit.createRandom(2);
  for (let trial = 0; trial < 300; trial++) {
    const rotation = kit.randomRotation(random);
    const afar = random.direction().map((x) => 5 * x);
    const { distance, pointA, pointB } = core.distance(sheet, { position: afar, rotation }, solid, HOME);
    const sunk = random.pick([0, 1e-6]);
    const position = afar.map((x, k) => x + (pointB[k] - pointA[k]) * (1 + sunk / distance));
    const [first] = core.contacts(sheet, { position, rotation }, solid, HOME, { margin: 1e-3 });
    expect(-first.distance, `trial ${trial}`).toBeLessThan(4 * sunk + 1e-9);
  }
});
