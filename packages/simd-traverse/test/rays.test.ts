import { buildTree } from "@unclash/bvh-build";
import { boxMesh } from "@unclash/mesh";
import * as kit from "@unclash/testkit";
import { expect, test } from "vitest";
import { raycast } from "../src/index.js";
import { HOME, mapCoordinates, SOLIDS, scaled, seeds } from "./support.js";

const cube = buildTree(boxMesh([2, 2, 2], 4));
const trees = SOLIDS.map((mesh) => buildTree(mesh));
const step = (from, direction, amount) => from.map((x, axis) => x + amount * direction[axis]);
const dot = (a, b) => a[0] * b[0] + a[1] * b[1] + a[2] * b[2];

test("rays in general position match brute force, at any scale and for directions of any length", () => {
  let hits = 0;
  for (const { random, label } of seeds(400)) {
    const which = random.integer(0, SOLIDS.length - 1);
    const scale = random.pick([1, 0.3, 1e-9, 1e12]);
    const pose = { ...kit.randomPose(random, scale), scale };
    const mesh = kit.placeMesh(SOLIDS[which], pose);
    const origin = kit.applyPose(pose, random.point(2));
    const direction = step(kit.applyPose(pose, random.point(0.5)), origin, -1);
    const expected = kit.bruteRaycast(mesh, origin, direction);
    const stretched = step([0, 0, 0], direction, random.pick([1, 1e-290, 1e290]));
    const hit = raycast(trees[which], pose, origin, stretched);
    expect(hit?.triangle, label).toBe(expected?.triangle);
    if (hit === null) continue;
    hits++;
    expect(hit.distance / scale, label).toBeCloseTo(expected.distance / scale, 10);
    const reached = step(origin, direction, hit.distance / Math.hypot(...direction));
    expect(kit.distanceBetween(hit.point, reached) / scale, label).toBeLessThan(1e-12);
    expect(Math.hypot(...hit.normal), label).toBeCloseTo(1, 14);
    expect(kit.containsPoint(mesh, step(hit.point, hit.normal, 1e-6 * scale)), label).toBe(false);
    expect(raycast(trees[which], pose, origin, stretched, { maxDistance: hit.distance }), label).toEqual(hit);
    expect(raycast(trees[which], pose, origin, stretched, { maxDistance: hit.distance * (1 - 1e-15) })).toBeNull();
  }
  expect(hits).toBeGreaterThan(100);
});

test("on a grid, where rays meet corners, follow edges and lie in planes, the first contact is found", () => {
  let hits = 0;
  for (const { random, label } of seeds(1500)) {
    const corners = kit.randomGridTriangle(random, 3);
    const [origin, through] = kit.randomGridTriangle(random, 3);
    const direction = step(through, origin, -1);
    const [u, v] = [step(corners[1], corners[0], -1), step(corners[2], corners[0], -1)];
    if (dot(direction, direction) === 0 || dot(u, u) * dot(v, v) === dot(u, v) ** 2) continue;
    const reaches = (amount) => kit.exactTrianglesIntersect(corners, [origin, origin, step(origin, direction, amount)]);
    const tree = buildTree(kit.soupOf([corners]));
    const hit = raycast(tree, HOME, origin, direction);
    tree.dispose();
    expect(hit !== null, label).toBe(reaches(8));
    if (hit === null) continue;
    hits++;
    const amount = Math.round((2 ** 20 * hit.distance) / Math.hypot(...direction));
    expect(hit.distance === 0, label).toBe(reaches(0));
    expect(reaches((amount + 1) / 2 ** 20), label).toBe(true);
    if (amount > 0) expect(reaches((amount - 1) / 2 ** 20), label).toBe(false);
    expect(dot(hit.normal, direction), label).toBeLessThan(1e-14);
  }
  expect(hits).toBeGreaterThan(200);
});

test("no ray from inside leaks through a vertex or an edge", () => {
  for (const { random, label } of seeds(4)) {
    const pose = label === "seed 1" ? HOME : kit.randomPose(random);
    for (const [a, b] of kit.trianglesOf(kit.placeMesh(SOLIDS[0], pose))) {
      for (const target of [a, step(a, step(b, a, -1), 0.5)]) {
        const hit = raycast(trees[0], pose, pose.position, step(target, pose.position, -1));
        expect(kit.distanceBetween(hit.point, target), label).toBeLessThan(1e-12);
      }
    }
  }
});

test("a ray within rounding of a triangle's plane hits on the triangle or not at all", () => {
  let hits = 0;
  for (const { random, label } of seeds(300)) {
    const [a, b, c] = [random.point(1), random.point(1), random.point(1)];
    const inPlane = (u, v) => step(step(a, step(b, a, -1), u), step(c, a, -1), v);
    const origin = inPlane(-0.5, random.between(0, 1));
    const tree = buildTree(kit.soupOf([[a, b, c]]));
    const hit = raycast(tree, HOME, origin, step(inPlane(0.3, 0.3), origin, -1));
    tree.dispose();
    if (hit === null) continue;
    hits++;
    expect(kit.pointTriangleDistance(hit.point, [a, b, c]), label).toBeLessThan(1e-13);
  }
  expect(hits).toBeGreaterThan(10);
});

test.each([1e3, 1e9, 2 ** 60, 2 ** 300])("origins %d away", (far) => {
  const hit = raycast(cube, HOME, [0.3, 0.2, far], [0, 0, -1]);
  expect(hit).toMatchObject({ distance: far - 1, point: [0.3, 0.2, 1], normal: [0, 0, 1] });
  const oblique = raycast(cube, HOME, [3 * far, 0.25, 7 * far], [-3, 0, -7]);
  expect(kit.distanceBetween(oblique.point, [3 / 7, 0.25, 1])).toBeLessThan(1e-15);
  expect(raycast(cube, HOME, [1 + 2 ** -52, 0, far], [0, 0, -1])).toBeNull();
  expect(raycast(cube, HOME, [0, 0, far], [0, 0, 1])).toBeNull();
});

test("the smallest mesh from the furthest origin, and a mesh far from its own origin", () => {
  const speck = buildTree(scaled(boxMesh([2, 2, 2]), 1e-100));
  expect(raycast(speck, { scale: 1e-20 }, [0, 1e120, 0], [0, -1, 0]).distance / 1e120).toBeCloseTo(1, 14);
  const far = 2 ** 40;
  const distant = buildTree(mapCoordinates(boxMesh([2, 2, 2], 4), (x) => x + far));
  expect(raycast(distant, HOME, [0, 0, 0], [1, 1, 1]).point).toEqual([far - 1, far - 1, far - 1]);
});

test("origins on the surface, rays along a face, and the normal of an inside-out solid", () => {
  for (const direction of [
    [0, 0, 1],
    [0, 0, -1],
    [1, 2, 0],
  ]) {
    expect(raycast(cube, HOME, [0.1, 0.2, 1], direction, { maxDistance: 0 })).toMatchObject({
      distance: 0,
      normal: [0, 0, 1],
    });
  }
  expect(raycast(cube, HOME, [-3, 0.25, 1], [1, 0, 0])).toMatchObject({ distance: 2, normal: [-1, 0, 0] });
  const insideOut = buildTree(scaled(boxMesh([2, 2, 2]), -1));
  expect(raycast(insideOut, HOME, [0, 0, 0], [0, 5, 0])).toMatchObject({ distance: 1, normal: [0, 1, 0] });
});

test("a hit fills out, and bad arguments are refused", () => {
  const out = { distance: 0, point: [0, 0, 0], normal: [0, 0, 0], triangle: 0 };
  const ray = [
    [0.1, 0.2, 5],
    [0, 0, -1],
  ];
  expect(raycast(cube, HOME, ...ray, undefined, out)).toBe(out);
  expect(out).toEqual(raycast(cube, HOME, ...ray));
  for (const [message, ...rest] of [
    [/origin\[1\] .* not NaN/, [0, NaN, 0], ray[1]],
    [/origin must be/, { x: 0, y: 0, z: 0 }, ray[1]],
    [/direction is \[0, 0, 0\]/, ray[0], [0, 0, 0]],
    [/direction\[0\] .* not Infinity/, ray[0], [Infinity, 0, 0]],
    [/maxDistance must be/, ...ray, { maxDistance: -1 }],
    [/one of maxDistance, not "far"/, ...ray, { far: 1 }],
    [/options of a ray must be/, ...ray, 5],
    [/out must be/, ...ray, {}, {}],
  ]) {
    expect(() => raycast(cube, HOME, ...rest)).toThrow(message);
  }
});

test("a shallow ray that is aimed at an edge, and runs along it in one view, hits where it is aimed", () => {
  // biome-ignore format: a corner a line
  const positions = new Float64Array([
    -0.014895563945174217, -0.0279680322855711, 0.018763141706585884,
    -0.009848455898463726, -0.0546848326921463, 0.013410672545433044,
    -0.017972087487578392, 0.037513136863708496, 0.06588654965162277,
  ]);
  const origin = [0.014052099064583143, 0.007586257985303484, 0.04021754291469522];
  const direction = [-0.0001418273715620838, 0.000999589928915419, -0.000568931816167309];
  const hit = raycast(buildTree({ positions }), { rotation: [0, 0, 1, 0] }, origin, direction);
  expect(hit.distance).toBeCloseTo(Math.hypot(...direction), 12);
});
