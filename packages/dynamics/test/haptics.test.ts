import {
  boxMesh,
  createBox,
  createHull,
  createShape,
  createSphere,
  cupMesh,
  distance,
  IDENTITY,
  mergeMeshes,
  sphereMesh,
  torusMesh,
  transformMesh,
} from "@unclash/core";
import { add, cross, dot, length, poseToMatrix, scale, subtract, transformPoint } from "@unclash/math";
import { createRandom } from "@unclash/testkit";
import { describe, expect, test } from "vitest";
import { createHapticRenderer, hapticProbeMesh, windingTubeMesh, windingTubePose } from "../src/index.js";

/** An open square, at z = 0 unless it is given heights. */
function sheetMesh(side, cells = 1, height = (_x, _y) => 0) {
  const positions = [];
  const corner = (i, j) => {
    const [x, y] = [side * (i / cells - 0.5), side * (j / cells - 0.5)];
    return [x, y, height(x, y)];
  };
  for (let i = 0; i < cells; i++) {
    for (let j = 0; j < cells; j++) {
      positions.push(...corner(i, j), ...corner(i + 1, j), ...corner(i + 1, j + 1));
      positions.push(...corner(i, j), ...corner(i + 1, j + 1), ...corner(i, j + 1));
    }
  }
  return { positions: Float64Array.from(positions) };
}

const moved = (mesh, pose) => transformMesh(mesh, poseToMatrix(pose));

const OPTIONS = { stiffness: 100, angularStiffness: 150, contactStiffness: 400, margin: 0.02, maxForce: 40 };
/** The coupling and the contacts in series. */
const SERIES = 80;
const cube = createBox([1, 1, 1]);
const sheet = createShape(sheetMesh(40));
/** Flat but for 1e-9, which keeps its triangles from merging into one piece. */
const tiles = createShape(sheetMesh(6, 20, (x, y) => 1e-9 * Math.sin(37 * x + 91 * y * y)));
const slab = createShape(moved(boxMesh([40, 40, 1]), { position: [0, 0, -0.5] }));
const at = (x, y, z, rotation = [0, 0, 0, 1]) => ({ position: [x, y, z], rotation });
const aboutY = (angle) => [0, Math.sin(angle / 2), 0, Math.cos(angle / 2)];

function hold(renderer, pose, ticks = 200) {
  for (let tick = 1; tick < ticks; tick++) renderer.tick(pose);
  return renderer.tick(pose);
}

function expectStill(tick, { force, torque, pose }) {
  expect(tick).toMatchObject({ force, torque, pose });
}

function expectNear(actual, expected, slack) {
  expect(length(subtract(actual, expected)), `${actual} against ${expected}`).toBeLessThan(slack);
}

describe("closed forms", () => {
  test.each([
    ["a slab", slab],
    ["a sheet", sheet],
    ["tiles", tiles],
  ])("a box pressed on %s feels two springs in series", (_, floor) => {
    const renderer = createHapticRenderer(cube, floor, OPTIONS);
    expect(renderer.tick(at(0.1, 0.2, 0.53))).toEqual({
      force: [0, 0, 0],
      torque: [0, 0, 0],
      pose: { ...at(0.1, 0.2, 0.53), scale: 1 },
      clusters: [],
    });
    for (const press of [0.01, 0.05, 0.2, 0.45]) {
      const { force, torque, pose, clusters } = hold(renderer, at(0.1, 0.2, 0.52 - press), 20);
      const gap = 0.02 - (SERIES * press) / 400;
      expectNear(force, [0, 0, SERIES * press], 1e-3);
      expectNear(torque, [0, 0, 0], 1e-3);
      expectNear(pose.position, [0.1, 0.2, 0.5 + gap], 1e-5);
      expectNear(clusters.map((cluster) => cluster.force).reduce(add), force, 1e-2);
      for (const cluster of clusters) expect(cluster.distance).toBeCloseTo(gap, 4);
      const measures = clusters.flatMap(({ contacts }) => contacts.map(({ measure }) => measure));
      expect(measures).toContain(gap > 0 ? "gjk" : "deep");
    }
    expectNear(hold(renderer, at(0.1, 0.2, -30)).force, [0, 0, 40], 0.02);
  });

  test("the corners of a box are four clusters that share the load and keep their ids", () => {
    const renderer = createHapticRenderer(cube, slab, OPTIONS);
    renderer.tick(at(0, 0, 1));
    const idsOf = ({ clusters }, x) => clusters.map(({ id, point }) => [id, point[0] > x, point[1] > 0].join()).sort();
    const first = hold(renderer, at(0, 0, 0.32));
    expect(first.clusters).toHaveLength(4);
    for (const { point, force } of first.clusters) {
      expectNear(point.map(Math.abs), [0.5, 0.5, 0.02], 1e-4);
      expectNear(force, [0, 0, 4], 1e-3);
    }
    for (let x = 0; x < 1; x += 0.01) expect(idsOf(renderer.tick(at(x, 0, 0.32)), x)).toEqual(idsOf(first, 0));
    const wide = createHapticRenderer(cube, slab, { ...OPTIONS, clusterRadius: 2 });
    wide.tick(at(0, 0, 1));
    const { clusters } = hold(wide, at(0, 0, 0.32));
    expect(clusters).toHaveLength(1);
    expectNear(clusters[0].point, [0, 0, -0.02], 1e-4);
  });

  test("a box held beside its face tips on its near edge, and the torque is the offset times the force", () => {
    const tool = createShape(moved(boxMesh([1, 1, 1]), { position: [2, 0, 0] }));
    const renderer = createHapticRenderer(tool, sheet, OPTIONS);
    renderer.tick(at(0, 0, 1));
    const press = 0.005;
    const { force, torque } = hold(renderer, at(0, 0, 0.52 - press), 600);
    // The hand's turn gives way too: 1.5² / 150 for each unit of force, beside 1 / 100.
    const expected = (0.8 * press) / (1 / 100 + 1.5 ** 2 / 150);
    expectNear(force, [0, 0, expected], 0.003 * expected);
    expectNear(torque, [0, -1.5 * expected, 0], 0.005 * expected);
  });

  test("a box pressed flat resists a tilt with the angular spring", () => {
    const renderer = createHapticRenderer(cube, tiles, OPTIONS);
    renderer.tick(at(0, 0, 1));
    const { force, torque } = hold(renderer, at(0, 0, 0.22, aboutY(0.02)));
    expectNear(force, [0, 0, SERIES * 0.3], 0.02);
    expectNear(torque, [0, -0.8 * 150 * 0.02, 0], 0.005);
  });

  test("a box in a corner feels both walls", () => {
    const wall = moved(sheetMesh(40), at(0, 0, 0, aboutY(Math.PI / 2)));
    const renderer = createHapticRenderer(cube, createShape(mergeMeshes([sheetMesh(40), wall])), OPTIONS);
    renderer.tick(at(2, 0, 2));
    expectNear(hold(renderer, at(0.42, 1, 0.32)).force, [8, 0, 16], 0.01);
  });
});

describe("seams", () => {
  test.each([
    ["a box", cube, [0, 0, 0, 1], 0.5],
    ["a ring", createShape(torusMesh(0.6, 0.2, 12, 8)), [0, 0, 0, 1], 0.2],
    ["a ball", createShape(sphereMesh(0.5, 8)), [0, 0, 0, 1], 0.5],
  ])("%s feels no seam between the pieces of a plane", (_, tool, rotation, height) => {
    const renderers = [sheet, tiles].map((floor) => createHapticRenderer(tool, floor, OPTIONS));
    for (const renderer of renderers) {
      renderer.tick(at(-0.6, -0.3, 1, rotation));
      hold(renderer, at(-0.6, -0.3, height - 0.2, rotation));
    }
    let worst = 0;
    for (let x = -0.6; x < 0.6; x += 0.004) {
      const [whole, tiled] = renderers.map((renderer) => renderer.tick(at(x, x / 2, height - 0.2, rotation)));
      expectNear(whole.force, [0, 0, SERIES * 0.22], 0.01);
      worst = Math.max(worst, length(subtract(whole.force, tiled.force)), length(tiled.torque));
    }
    expect(worst).toBeLessThan(0.002 * SERIES * 0.22);
  });
});

test("the force turns gradually as a sharp tool is dragged over a ridge", () => {
  const roof = createShape(sheetMesh(8, 2, (x) => -0.3 * Math.abs(x)));
  const renderer = createHapticRenderer(createHull([0, 0, 0, 0.1, 0, 1, -0.1, 0.1, 1, -0.1, -0.1, 1]), roof, OPTIONS);
  renderer.tick(at(-0.3, 0, 1));
  const first = hold(renderer, at(-0.3, 0, -0.3));
  let [last, jump] = [first, 0];
  for (let x = -0.3; x < 0.3; x += 0.001) {
    const now = renderer.tick(at(x, 0, -0.3));
    jump = Math.max(jump, length(subtract(now.force, last.force)));
    last = now;
  }
  expect(first.force[0] / first.force[2]).toBeCloseTo(-0.3, 3);
  expect(last.force[0] / last.force[2]).toBeCloseTo(0.3, 3);
  // A tool that snapped across would change the force by about 13.
  expect(jump).toBeLessThan(0.5);
});

describe("no pop-through", () => {
  const needle = createBox([0.001, 0.001, 1]);
  const foil = createShape(boxMesh([40, 40, 1e-6]));

  test.each([
    ["a needle and a sheet", needle, sheet],
    ["a flat tool and foil", createShape(sheetMesh(1)), foil],
    ["a ring and a sheet", createShape(torusMesh(0.6, 0.2, 12, 8)), sheet],
  ])("%s, however the device jumps", (_, tool, wall) => {
    const random = createRandom(5);
    const renderer = createHapticRenderer(tool, wall);
    const { maxForce, contactStiffness, margin } = renderer.options;
    const corners = tool.toMesh().positions;
    renderer.tick(at(0, 0, 3));
    for (let jump = 0; jump < 60; jump++) {
      const depth = 10 ** random.between(-1, 9);
      const rotation = Array.from({ length: 4 }, () => random.between(-1, 1));
      const device = at(random.between(-3, 3), random.between(-3, 3), jump % 5 === 4 ? 3 : -depth, rotation);
      for (let tick = 0; tick < 4; tick++) {
        const { force, pose } = renderer.tick(device);
        expect(length(force)).toBeLessThanOrEqual(maxForce * 1.000001);
        let lowest = Infinity;
        for (let k = 0; k < corners.length; k += 3) {
          lowest = Math.min(lowest, transformPoint(pose, corners.slice(k, k + 3))[2]);
        }
        expect(lowest).toBeGreaterThan((-Math.sqrt(3) * maxForce) / contactStiffness);
      }
    }
    expect(hold(renderer, at(0, 0, -1e6), 50).force[2]).toBeGreaterThan(0.99 * maxForce);
    expect(hold(renderer, at(0, 0, 0.5 + 2 * margin), 100).force).toEqual([0, 0, 0]);
  });

  test("a tool stays in a closed room, and reset lets it out", () => {
    const hollow = boxMesh([4, 4, 4], 3);
    // One triangle fewer makes the box a surface. The hole is smaller than the tool.
    const room = createShape({ positions: hollow.positions, indices: hollow.indices.slice(3) });
    const renderer = createHapticRenderer(createBox([1.5, 1.5, 1.5]), room);
    const random = createRandom(8);
    renderer.tick(IDENTITY);
    for (let jump = 0; jump < 100; jump++) {
      const [x, y, z, ...rotation] = Array.from({ length: 7 }, () => random.between(-100, 100));
      const { pose } = hold(renderer, at(x, y, z, rotation), 3);
      expect(Math.max(...pose.position.map(Math.abs))).toBeLessThan(1.4);
    }
    renderer.reset();
    expect(renderer.tick(at(9, 0, 0)).pose).toEqual({ ...at(9, 0, 0), scale: 1 });
  });

  test("in open space the tool keeps up with any jump", () => {
    const renderer = createHapticRenderer(cube, sheet);
    for (const device of [
      at(0, 0, 2),
      at(1e4, 0, 5, aboutY(3)),
      at(-3, 1, 1, aboutY(1)),
      at(-3, 1, 1.02, aboutY(1.01)),
    ]) {
      const { force, torque } = renderer.tick(device);
      expect([...force, ...torque]).toEqual([0, 0, 0, 0, 0, 0]);
    }
  });

  test.each([0.5, 0.3, -0.2])("a tool that starts at height %d, in touch or in overlap, is pushed out", (z) => {
    expectNear(
      hold(createHapticRenderer(cube, slab, { ...OPTIONS, maxForce: 100 }), at(0, 0, z)).force,
      [0, 0, SERIES * (0.52 - z)],
      0.01,
    );
  });
});

describe("stability", () => {
  const probe = createShape(hapticProbeMesh(12));
  const tube = createShape(windingTubeMesh(80, 20));
  const inTube = (along, x, y, rotation) => ({ position: transformPoint(windingTubePose(along), [x, y, 0]), rotation });

  test.each([1, 2, 3, 4, 5, 6, 7, 8])("a probe held against the tube comes to rest in balance, seed %d", (seed) => {
    const random = createRandom(seed);
    const [along, angle] = [random.between(0.1, 0.9), random.between(0, 7)];
    const rotation = windingTubePose(along).rotation.map((part) => part + random.between(-0.1, 0.1));
    const renderer = createHapticRenderer(probe, tube);
    renderer.tick(inTube(along, 0, 0, rotation));
    const device = inTube(along, 0.012 * Math.cos(angle), 0.012 * Math.sin(angle), rotation);
    const rest = hold(renderer, device, 300);
    expect(length(rest.force)).toBeGreaterThan(0.1);
    for (let tick = 0; tick < 10; tick++) expectStill(renderer.tick(device), rest);

    const contacts = rest.clusters.flatMap((cluster) => cluster.contacts);
    const moments = contacts.map(({ point, force }) => cross(subtract(point, rest.pose.position), force));
    expectNear(contacts.map(({ force }) => force).reduce(add), rest.force, 0.002 * length(rest.force));
    expectNear(moments.reduce(add), rest.torque, 0.03 * 0.015 * length(rest.force));
  });

  test("a near contact's distance is the shapes' distance", () => {
    const renderer = createHapticRenderer(probe, tube, { margin: 0.001 });
    let count = 0;
    for (let x = 0; x < 0.013; x += 5e-5) {
      const { pose, clusters } = renderer.tick(inTube(0.3, x, 0, [0, 0, 0, 1]));
      const least = Math.min(...clusters.map((cluster) => cluster.distance));
      const truth = distance(probe, pose, tube, IDENTITY).distance;
      if (truth > 0.001) expect(clusters).toEqual([]);
      else if (truth > 0.0005) count += Math.abs(least - truth) < 5e-5 ? 1 : -1000;
    }
    expect(count).toBeGreaterThan(10);
  });

  function workOnLoop(renderer, poseAt, ticks) {
    let last = hold(renderer, poseAt(0));
    let [gained, exchanged] = [0, 0];
    for (let tick = 1; tick <= ticks; tick++) {
      const [from, to] = [tick - 1, tick].map((step) => poseAt((2 * Math.PI * step) / ticks));
      const now = renderer.tick(to);
      const [p, q] = [to.rotation, from.rotation];
      const turn = scale(subtract(subtract(scale(p, q[3]), scale(q, p[3])), cross(p, q)), 2);
      const move = subtract(to.position, from.position);
      const work = (dot(add(last.force, now.force), move) + dot(add(last.torque, now.torque), turn)) / 2;
      gained += work;
      exchanged += Math.abs(work);
      last = now;
    }
    return { gained, exchanged };
  }

  test.each([1, -1])("a closed path gives the hand no energy, in direction %d", (sense) => {
    const bowl = createShape(sheetMesh(6, 12, (x, y) => 0.2 * Math.sin(2 * x) * Math.cos(y)));
    const overBumps = (t) =>
      at(Math.sin(sense * t), 0.3 * Math.sin(2 * t), 0.8 + 0.35 * Math.cos(t), aboutY(0.3 * Math.sin(t)));
    const roundTube = (t) =>
      inTube(0.5 + 0.03 * Math.sin(sense * t), 0.007 - 0.005 * Math.cos(t), 0.003 * Math.sin(t), aboutY(0.3));
    for (const [renderer, path] of [
      [createHapticRenderer(cube, bowl, OPTIONS), overBumps],
      [createHapticRenderer(probe, tube), roundTube],
    ]) {
      const { gained, exchanged } = workOnLoop(renderer, path, 1000);
      expect(exchanged).toBeGreaterThan(0);
      expect(gained).toBeLessThan(1e-3 * exchanged);
    }
  });

  test("equal paths give equal ticks, after a reset too, and other units give the same forces", () => {
    const run = (renderer, size = 1) =>
      Array.from({ length: 200 }, (_, tick) => {
        const { position, rotation } = inTube(0.2 + tick / 1e4, 0.00006 * tick, 0, [0, 0, 0, 1]);
        return renderer.tick({ position: scale(position, size), rotation });
      });
    const renderer = createHapticRenderer(probe, tube);
    const first = run(renderer);
    expect(first.at(-1).clusters.length).toBeGreaterThan(0);
    renderer.reset();
    expect(run(renderer)).toEqual(first);
    expect(run(createHapticRenderer(probe, tube))).toEqual(first);
    const [largeProbe, largeTube] = [probe, tube].map((shape) => createShape(moved(shape.toMesh(), { scale: 1024 })));
    const large = run(createHapticRenderer(largeProbe, largeTube, { stiffness: 1000 / 1024 }), 1024);
    for (const [tick, { force }] of large.entries()) expectNear(force, first[tick].force, 1e-6);
  });

  test("a segment, which has no face, lies down on a plane", () => {
    const renderer = createHapticRenderer(createHull([-0.5, 0, 0, 0.5, 0, 0]), slab, OPTIONS);
    renderer.tick(at(0, 0, 1));
    const rest = hold(renderer, at(0, 0, -0.28, aboutY(0.02)));
    expectNear(rest.force, [0, 0, SERIES * 0.3], 0.02);
    expectStill(renderer.tick(at(0, 0, -0.28, aboutY(0.02))), rest);
  });

  test("a cup set down on its rim does not buzz", () => {
    const cup = createShape(cupMesh());
    const size = length(subtract(cup.bounds.max, cup.bounds.min));
    const renderer = createHapticRenderer(cup, createShape(sheetMesh(10 * size)));
    renderer.tick(at(0, 0, 2 * size, aboutY(3.1)));
    const device = at(0, 0, cup.bounds.max[2] - 0.05 * size, aboutY(3.1));
    const rest = hold(renderer, device, 100);
    expect(rest.force[2]).toBeGreaterThan(0);
    expectStill(renderer.tick(device), rest);
  });
});

test("bad input is refused with its cause, and leaves the renderer as it was", () => {
  expect(() => createHapticRenderer(cube, slab, { stifness: 1 })).toThrow(/stifness/);
  expect(() => createHapticRenderer(cube, slab, { maxForce: Number.NaN })).toThrow(/maxForce/);
  expect(() => createHapticRenderer(cube, slab, { margin: 1e-9 })).toThrow(/margin/);
  expect(() => createHapticRenderer(createSphere(1), slab)).toThrow(/curved/);
  expect(() => createHapticRenderer(cube, sheetMesh(1))).toThrow(/expected a shape/);
  expect(() => windingTubeMesh(2)).toThrow(/rings/);
  const renderer = createHapticRenderer(cube, slab);
  const rest = hold(renderer, at(0, 0, 0.4));
  expect(() => renderer.tick(at(0, Number.NaN, 0))).toThrow(/position/);
  expect(() => renderer.tick({ scale: 2 })).toThrow(/scale/);
  expectStill(renderer.tick(at(0, 0, 0.4)), rest);
  renderer.dispose();
  expect(() => renderer.tick(IDENTITY)).toThrow(/disposed/);
  expect(cube.disposed).toBe(false);
});
