import * as kit from "@unclash/testkit";
import { expect, test } from "vitest";
import * as core from "../src/index.js";
import { at, general, HOME, seeds } from "./support.js";

const soup = (...triangles) => general({ positions: triangles.flat(2) });
// biome-ignore format: a corner is a row of three
const [P, Q, R, S] = [[0, 0, 0], [2, 0, 0], [0.5, 1.5, 0], [1, 0.7, 1.2]];
// biome-ignore format: an outline is a row of corners
const DISH = [[0, 0], [1, 0], [1.2, 0.4], [1.19, 0.4], [0.99, 0.01], [0, 0.01]];

const SHAPES = {
  "a doubled sheet": soup([P, Q, R], [P, R, Q], [S, [0, 2, 1], [2, 2, 2]], [S, [2, 2, 2], [0, 2, 1]]),
  "a folded sheet": soup([P, Q, R], [Q, P, S], [P, R, S]),
  "a thin dish": general(core.latheMesh(DISH, 7)),
  "a cube": general(core.boxMesh([1, 1, 1])),
  "a capsule": core.createCapsule(0.2, 1),
  "a cylinder": core.createCylinder(0.5, 1),
  "a cone": core.createCone(0.5, 1),
};

/** A comes from afar until it touches B, and goes on by `sunk`. */
function graze(random, a, b, sunk) {
  const start = { position: random.direction().map((x) => 8 * x), rotation: kit.randomRotation(random) };
  const { distance, pointA, pointB } = core.distance(a, start, b, HOME);
  const move = pointB.map((x, k) => (x - pointA[k]) * (1 + sunk / distance));
  return [a, kit.movePose(start, move), b, HOME];
}

function furthestOff([a, poseA, b, poseB], found) {
  const heights = ({ pointA, pointB }) => [
    core.signedDistance(a, poseA, pointA),
    core.signedDistance(b, poseB, pointB),
  ];
  return Math.max(...found.flatMap(heights));
}

test.each(Object.keys(SHAPES).slice(0, 3))("what grazes %s has no contact far deeper than the overlap", (name) => {
  for (const { random, label } of seeds(700, 71)) {
    const sunk = random.pick([0, 3e-10, 2e-9, 1e-5, 0.003, 0.03]);
    const pair = graze(random, random.pick(Object.values(SHAPES)), SHAPES[name], sunk);
    const found = core.contacts(...pair, { margin: random.pick([0.05, 0.3]) });
    const { depth } = core.penetration(...pair, { gap: 0.1 });
    expect(-found[0].distance, label).toBeLessThan(1.7 * depth + 1e-9);
    expect(furthestOff(pair, found), label).toBeLessThan(2 * depth + 1e-8);
  }
});

test("a rim that overhangs a very long edge has its points on itself", () => {
  const bar = general(core.boxMesh([1e6, 4, 4]));
  const pair = [core.createCylinder(0.5, 1), at(123_456.7, 2.1, 2.501), bar, HOME];
  const found = core.contacts(...pair, { margin: 0.01 });
  const onEdge = found.filter(({ pointB }) => pointB[1] === 2);
  expect(onEdge).toHaveLength(2);
  for (const { pointA } of onEdge) expect(Math.abs(pointA[0] - 123_456.7)).toBeCloseTo(Math.sqrt(0.24), 8);
});

test("a point that has barely sunk behind a concave edge is the point of its contact", () => {
  // biome-ignore format: an outline is a row of corners
  const ring = general(core.latheMesh([[1, 0], [2, 0], [2, 1], [1, 1], [1, 0]], 4));
  const where = [1 + 1e-8, 0, 0.5];
  const [{ pointA, distance }] = core.contacts(core.createHull([0, 0, 0]), at(...where), ring, HOME);
  expect(distance).toBeCloseTo(-1e-8, 12);
  expect(kit.distanceBetween(pointA, where)).toBeLessThan(3e-14);
});

test("bodies that are apart by a few roundings have no depth", () => {
  let apart = 0;
  for (const { random, label } of seeds(300, 72)) {
    const pair = graze(random, SHAPES["a folded sheet"], SHAPES["a doubled sheet"], -random.between(0, 3e-10));
    if (core.intersects(...pair)) continue;
    apart++;
    expect(core.contacts(...pair, { margin: 1e-6 })[0].distance, label).toBeGreaterThanOrEqual(0);
  }
  expect(apart).toBeGreaterThan(250);
});

test("a capsule in the edge of a ring has a depth, though its end is within the margin of a face inside", () => {
  const ring = general(core.torusMesh(3, 1, 3, 3));
  const capsule = core.createCapsule(1, 2);
  for (const { random, label } of seeds(100, 73)) {
    const pose = kit.movePose(at(-2, 1, -1), random.point(0.1));
    expect(core.contacts(ring, HOME, capsule, pose, { margin: 3.8 })[0].distance, label).toBeLessThan(-0.4);
  }
});

test("two foils that lie in each other have their depth, though one corner meets several faces of a region", () => {
  // biome-ignore format: a corner a line
  const foil = core.createHull([
    -113.08745031191829, 103.00623288134895, -0.0000419592214955906,
    -89.81878375563235, -189.6515114147879, 0.000007989276890854723,
    -107.6776635275932, 133.66401461927927, 0.0000071483365839652365,
    -84.91771108962571, -116.06577553719164, -0.0000296908198350932,
    119.23345661642571, -191.37765877450073, -0.00008194973731694248,
    176.69074375410278, -182.0313218545562, 0.00007568450438135556,
    161.53024394947366, -201.91430504956836, 0.00002374478523337861,
    -35.857227484851514, 49.63304262740802, 0.000032071757628862165,
    79.67869234016437, 139.34495193688088, -0.00001607313845737735,
  ]);
  const [x, y, z, w] = [-0.043693846493768076, 0.5101633728278326, -0.21735873550245344, 0.8310110474020687];
  const pair = [
    foil,
    { position: [-283.51591533823733, -141.00624791614854, 143.66747184196572], rotation: [x, y, z, w] },
    foil,
    { position: [-283.51591507237504, -141.00624717342293, 143.66747166904287], rotation: [z, -w, -x, y] },
  ];
  const [first] = core.contacts(...pair, { margin: 4.476932903619764 });
  expect(-first.distance / core.penetration(...pair).depth).toBeCloseTo(1, 3);
});

test("a tiny cylinder that is far above the diagonal of a face has its points on itself", () => {
  const cylinder = core.createCylinder(1e-5, 2e-5);
  for (const { random, label } of seeds(50, 74)) {
    const pose = kit.movePose({ position: [0, 0, 8.5], rotation: kit.randomRotation(random) }, random.point(1e-5));
    const pair = [cylinder, pose, SHAPES["a cube"], HOME];
    expect(furthestOff(pair, core.contacts(...pair, { margin: 9 })), label).toBeLessThan(1e-12);
  }
});

test("a point that is a few roundings from a wire has its normal along the gap", () => {
  const pair = [core.createHull([0, 0, 0]), at(1e6 + 0.9, 8e-9, 0), core.createBox([2, 0, 0]), at(1e6, 0, 0)];
  const [{ normal, distance }] = core.contacts(...pair, { margin: 1e-6 });
  expect(distance).toBeCloseTo(8e-9, 12);
  expect(normal[1]).toBeCloseTo(1, 3);
});
