import * as core from "@unclash/core";
import { contacts, distance, intersectingParts, intersects, penetration, worldMesh } from "@unclash/three";
import fc from "fast-check";
import {
  BoxGeometry,
  ConeGeometry,
  Group,
  InstancedMesh,
  Matrix4,
  Mesh,
  PlaneGeometry,
  Points,
  SphereGeometry,
  TorusGeometry,
  Vector3,
} from "three";
import { expect, test } from "vitest";
import { bakeBoth, box, group, refusal } from "./support.js";

const GEOMETRIES = [new BoxGeometry(1, 0.6, 0.8), new TorusGeometry(0.6, 0.2, 6, 10), new ConeGeometry(0.5, 1, 7)];

const between = (min, max) => fc.noBias(fc.integer({ min: 1000 * min, max: 1000 * max })).map((n) => n / 1000);
const triple = (item) => fc.tuple(item, item, item);
const factor = fc.tuple(between(0.6, 1.6), fc.boolean()).map(([size, mirror]) => (mirror ? -size : size));
const placement = fc.record({
  position: triple(between(-0.9, 0.9)),
  rotation: triple(between(-3, 3)),
  scale: fc.oneof(
    triple(factor),
    factor.map((size) => [size, size, size]),
  ),
});
const place = (object, { position, rotation, scale }) => {
  object.position.set(...position);
  object.rotation.set(...rotation);
  object.scale.set(...scale);
  return object;
};
// A turned child of a stretched parent is sheared.
const anyGroup = fc
  .tuple(placement, fc.array(fc.tuple(fc.nat(2), placement), { minLength: 1, maxLength: 3 }))
  .map(([own, children]) => place(group(...children.map(([kind, at]) => place(new Mesh(GEOMETRIES[kind]), at))), own));

test("groups under any scale, shear and mirror answer as their baked triangles do", () => {
  const seen = { apart: 0, proven: 0 };
  const agrees = (a, b) => {
    const [near, overlap, touches] = [distance(a, b), penetration(a, b), contacts(a, b, { margin: 0.3 })];
    const baked = bakeBoth(a, b);
    expect(intersects(a, b)).toBe(core.intersects(...baked));
    expect(near.distance).toBeCloseTo(core.distance(...baked).distance, 9);
    expect(near.pointA.distanceTo(near.pointB)).toBeCloseTo(near.distance, 9);
    expect(distance(near.partA.object, near.partB.object).distance).toBeCloseTo(near.distance, 9);

    const whole = core.penetration(...baked);
    expect(overlap.status).toBe(whole.status);
    expect(overlap.lower).toBeLessThanOrEqual(whole.depth + 1e-9);
    expect(whole.lower).toBeLessThanOrEqual(overlap.depth + 1e-9);
    const freed = core.penetration(baked[0], { position: overlap.translation.toArray() }, baked[2], core.IDENTITY);
    expect(freed.depth).toBeLessThan(1e-8);
    seen[overlap.status]++;

    expect(touches.length > 0).toBe(near.distance <= 0.3);
    if (near.distance > 0 && touches.length > 0) expect(touches[0].distance).toBeCloseTo(near.distance, 8);
    for (const { pointA, pointB, normal, distance: gap } of touches) {
      expect(pointB.clone().addScaledVector(normal, gap).distanceTo(pointA)).toBeLessThan(1e-8);
    }
  };
  fc.assert(fc.property(anyGroup, anyGroup, agrees), { seed: 1, numRuns: 60 });
  expect(Math.min(seen.apart, seen.proven)).toBeGreaterThan(10);
});

test("the depth of a group is that of the whole, not of its deepest part", () => {
  const jaws = group(box([1, 4, 4], [-0.875, 0, 0], "left"), box([1, 4, 4], [0.875, 0, 0], "right"));
  const cube = box([1, 1, 1], [0, 0.5, 0]);
  expect(penetration(cube, jaws.children[0]).depth).toBeCloseTo(0.125, 9);
  const { status, depth, parts } = penetration(cube, jaws);
  expect([status, parts.map(({ partB }) => partB.object.name).sort()]).toEqual(["proven", ["left", "right"]]);
  expect(depth).toBeCloseTo(1.875, 9);
});

test("a part that is not touched still blocks the way out", () => {
  const slot = group(box([1, 9, 9], [-0.875, 0, 0]), box([0.5, 9, 9], [0.8125, 0, 0]));
  const { translation, parts } = penetration(box([1, 1, 1]), slot);
  expect(parts).toHaveLength(1);
  expect(translation.distanceTo(new Vector3(1.5625, 0, 0))).toBeLessThan(1e-9);
});

test("among 10,000 instances it names the ones involved, and unites only the near ones", () => {
  const floor = new InstancedMesh(new BoxGeometry(1, 1, 1), undefined, 10_000);
  for (let at = 0; at < floor.count; at++)
    floor.setMatrixAt(at, new Matrix4().setPosition(at % 100, 0, Math.floor(at / 100)));
  const before = core.memoryUsage().usedBytes;
  const cube = box([0.5, 0.5, 0.5], [20.5, 0.625, 30]);
  const ids = (pairs) => [...new Set(pairs.map(({ partB }) => partB.instanceId))].sort();
  expect(ids(intersectingParts(cube, floor))).toEqual([3020, 3021]);
  expect(ids(contacts(cube, floor))).toEqual([3020, 3021]);
  expect(ids(contacts(cube, floor, { max: 2 }))).toEqual([3020, 3021]);
  expect(penetration(cube, floor).translation.distanceTo(new Vector3(0, 0.125, 0))).toBeLessThan(1e-9);
  expect(core.memoryUsage().usedBytes - before).toBeLessThan(1e6);

  cube.position.set(7, 2, 99);
  expect(distance(floor, cube)).toMatchObject({ distance: 1.25, partA: { object: floor, instanceId: 9907 } });
  floor.setMatrixAt(9907, new Matrix4().makeScale(0, 0, 0));
  expect(distance(floor, cube).distance).toBeCloseTo(Math.hypot(1.25, 0.25), 12);
  floor.count = 0;
  expect([intersects(floor, cube), penetration(floor, cube).status]).toEqual([false, "apart"]);
  expect(() => distance(floor, cube)).toThrow(refusal("invalid-mesh", /draws no triangle/));
});

test("a solid that a loader split by material is one solid, and its meshes are named", () => {
  const halves = [0, 18].map((start) => {
    const half = box([4, 4, 4], [0, 0, 0], `from ${start}`);
    half.geometry.setDrawRange(start, 18);
    return half;
  });
  const crate = group(...halves);
  crate.scale.z = -1;
  const cube = box([1, 1, 1], [1, 0, 0]);
  expect([intersects(cube, halves[0]), intersects(cube, crate)]).toEqual([false, true]);
  expect(penetration(cube, crate).depth).toBeCloseTo(1.5, 9);
  cube.position.set(0, -2.25, 0);
  expect(intersectingParts(cube, crate).map(({ partB }) => partB.object.name)).toEqual(["from 18"]);
  cube.position.set(5, 0, 0);
  expect(distance(cube, crate).partB.object.name).toBe("from 0");
});

test("one mesh never hollows another, and a sheet on a face leaves a solid solid", () => {
  const inverted = new Mesh(new SphereGeometry(1, 8, 6).scale(-1, 1, 1));
  const sheet = new Mesh(new PlaneGeometry(4, 4));
  sheet.position.z = 2;
  const whole = group(box([4, 4, 4]), inverted, sheet);
  expect(penetration(box([0.25, 0.25, 0.25]), whole).depth).toBeCloseTo(2.125, 9);
  expect(penetration(box([0.25, 0.25, 2], [0, 0, 1.5]), whole).depth).toBeCloseTo(1.5, 9);
  expect(core.containsPoint(core.createShape(worldMesh(whole)), core.IDENTITY, [0, 0, 0])).toBe(true);
});

test("six walls that were placed one by one make a room, not a solid", () => {
  const wall = new PlaneGeometry(2, 2);
  const room = new Group();
  for (const normal of [
    [1, 0, 0],
    [0, 1, 0],
    [0, 0, 1],
    [-1, 0, 0],
    [0, -1, 0],
    [0, 0, -1],
  ]) {
    const mesh = new Mesh(wall);
    mesh.quaternion.setFromUnitVectors(new Vector3(0, 0, 1), new Vector3(...normal));
    mesh.position.set(...normal);
    room.add(mesh);
  }
  const cube = box([1.875, 1.875, 1.875]);
  expect(intersects(cube, room)).toBe(false);
  cube.position.set(0.25, 0.25, 0.25);
  expect(penetration(cube, room).depth).toBeCloseTo(0.1875 * Math.sqrt(3), 9);
  // Between them, these two cross every wall.
  const corners = group(box([1, 1, 1], [0.625, 0.625, 0.625]), box([1, 1, 1], [-1.375, -1.375, -1.375]));
  expect(penetration(corners, room).depth).toBeCloseTo(0.125 * Math.sqrt(3), 9);
});

test("stale matrices are updated, a flattened mesh counts, and an object is no part of its own scene", () => {
  const cube = box([1, 1, 1]);
  const holder = group(cube);
  const wall = box([1, 1, 1], [3, 0, 0]);
  const scene = group(holder, wall);
  expect(distance(cube, scene)).toMatchObject({ distance: 2, partB: { object: wall } });
  holder.matrixAutoUpdate = cube.matrixAutoUpdate = false;
  holder.matrix.setPosition(1, 0, 0);
  expect(distance(cube, wall).distance).toBe(1);
  wall.scale.x = 0;
  expect(distance(scene, cube).distance).toBe(1.5);
});

test("options take vectors and earlier results", () => {
  const [cube, ring] = [box([1, 1, 1], [2.25, 0, 0.75]), new Mesh(new TorusGeometry(2, 0.5, 8, 16))];
  const down = penetration(cube, ring, { direction: new Vector3(0, 0, -1) });
  expect(down.depth).toBeCloseTo(1.75, 6);
  expect(penetration(cube, ring, { planeNormal: new Vector3(0, 0, 1) }).translation.z).toBeCloseTo(0, 12);
  expect(
    penetration(cube, ring, { mode: "local", previous: penetration(cube, ring), timeLimit: 5000 }).depth,
  ).toBeCloseTo(0.25, 6);
});

test("bad arguments are refused by name, even for objects that are far apart", () => {
  const [a, b] = [box([1, 1, 1], [0, 0, 0], "crate"), box([1, 1, 1], [9, 0, 0])];
  expect(() => intersects(a, b.geometry)).toThrow(refusal("invalid-argument", /^b must be an Object3D/));
  expect(() => intersects(a, a)).toThrow(refusal("invalid-argument", /both Mesh "crate"/));
  expect(() => intersects(a, new Points(b.geometry))).toThrow(refusal("invalid-mesh", /holds no mesh/));
  expect(() => penetration(a, b, { gapp: 1 })).toThrow(refusal("invalid-argument", /gapp/));
  expect(() => contacts(a, b, { margin: -1 })).toThrow(refusal("invalid-argument", /margin/));
  a.position.x = Number.NaN;
  expect(() => intersects(a, b)).toThrow(refusal("invalid-pose", /Mesh "crate": its world matrix/));
});
