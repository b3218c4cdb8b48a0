import { buildTree } from "@unclash/bvh-build";
import { boxMesh, mergeMeshes, sphereMesh, subdivideMesh } from "@unclash/mesh";
import * as kit from "@unclash/testkit";
import { expect, test } from "vitest";
import { intersects } from "../src/index.js";
import { ask, HOME, SOLIDS, scaled, seeds } from "./support.js";

const cube = (low, high) => kit.boxesToMesh([{ min: [low, low, low], max: [high, high, high] }]);
const inward = (mesh) => ({ positions: mesh.positions, indices: mesh.indices.toReversed() });

/** A short line along x, so that a ray from any of its vertices has exactly the y and z of its position. */
const SPECK = buildTree({ positions: [0, 0, 0, 2 ** -30, 0, 0, 2 ** -31, 0, 0] });

function expectInside(mesh, points, isInside, label = "") {
  const tree = buildTree(mesh);
  const wrong = points.filter((position) => {
    const answers = [intersects(SPECK, { position }, tree, HOME), intersects(tree, HOME, SPECK, { position })];
    return answers.includes(!isInside(position));
  });
  expect(wrong, label).toEqual([]);
}

const grid = (values) => values.flatMap((x) => values.flatMap((y) => values.map((z) => [x, y, z])));
const steps = (from, to, step) => Array.from({ length: (to - from) / step + 1 }, (_, k) => from + k * step);

test("a contained body intersects with no pairs, at a point of both", () => {
  for (const scene of [
    { a: cube(1, 2), b: cube(0, 9) },
    { a: cube(0, 9), b: cube(1, 2) },
  ]) {
    const found = ask(scene);
    expect(found).toMatchObject({ hit: true, pairs: [], distance: 0, pointB: found.pointA });
    expect(found.pointA.every((x) => x >= 1 && x <= 2)).toBe(true);
  }
});

test("an open shell holds nothing, but can be held", () => {
  const open = (mesh) => ({ positions: mesh.positions, indices: mesh.indices.slice(3) });
  expect(ask({ a: cube(2, 3), b: open(cube(0, 9)) })).toMatchObject({ hit: false, distance: 2 });
  expect(ask({ a: open(cube(2, 3)), b: cube(0, 9) }).hit).toBe(true);
});

test("a cavity is empty, an island in it is solid, and a shell wound alike is no cavity", () => {
  const nested = mergeMeshes([cube(-6, 6), inward(cube(-4, 4)), cube(-2, 2)]);
  const level = (point) => Math.max(...point.map(Math.abs));
  const points = grid(steps(-7, 7, 1));
  for (const mesh of [nested, inward(nested)]) expectInside(mesh, points, (point) => ![3, 7].includes(level(point)));
  expectInside(mergeMeshes([cube(-6, 6), cube(-4, 4)]), points, (point) => level(point) < 7);
  expect(ask({ a: cube(2.5, 3), b: nested })).toMatchObject({ hit: false, distance: Math.sqrt(0.75) });
});

test("a body in a cavity is free until it also wraps the wall", () => {
  const hollow = mergeMeshes([cube(-6, 6), inward(cube(-4, 4))]);
  expect(ask({ a: cube(-3, 3), b: hollow })).toMatchObject({ hit: false, distance: 1 });
  expect(ask({ a: cube(-5, 5), b: hollow })).toMatchObject({ hit: true, pairs: [] });
});

test("any one shell of either body may be the one inside", () => {
  for (let inner = 0; inner < 4; inner++) {
    const shells = [0, 1, 2, 3].map((k) => (k === inner ? cube(1, 2) : cube(20 * k + 20, 20 * k + 21)));
    expect(ask({ a: mergeMeshes(shells), b: cube(0, 9) }).hit).toBe(true);
    expect(ask({ a: cube(0, 9), b: mergeMeshes(shells.toSpliced(inner, 1)) }).hit).toBe(false);
  }
});

test("shells that share vertices, edges and faces, inside and outside another body", () => {
  for (const { random, label } of seeds(40)) {
    const a = kit.boxesToMesh(kit.randomBoxes(random, 5, 2));
    expect(ask({ a, b: cube(-1, 3) }).hit, label).toBe(true);
    expect(ask({ a, b: mergeMeshes([cube(-2, 4), inward(cube(-1, 3))]) }).hit, label).toBe(false);
  }
});

test("rays through the vertices, edges and faces of unions of boxes", () => {
  const points = grid(steps(-0.5, 4.5, 0.5));
  for (const { random, label } of seeds(40)) {
    const boxes = kit.randomBoxes(random, random.integer(1, 6));
    const holds = (point) => boxes.some(({ min, max }) => point.every((x, k) => min[k] <= x && x <= max[k]));
    expectInside(random.pick([(mesh) => mesh, subdivideMesh])(kit.boxesToMesh(boxes)), points, holds, label);
  }
});

test("rays through the vertices and edges of an octahedron", () => {
  const faces = grid([-4, 4]).map(([x, y, z]) => [
    [x, 0, 0],
    [0, y, 0],
    [0, 0, z],
  ]);
  const holds = ([x, y, z]) => Math.abs(x) + Math.abs(y) + Math.abs(z) <= 4;
  expectInside(subdivideMesh(kit.soupOf(faces)), grid(steps(-5, 5, 0.5)), holds);
});

test("rays through every vertex of curved solids agree with solid angles", () => {
  const random = kit.createRandom(1);
  for (const mesh of [...SOLIDS, mergeMeshes([boxMesh([3, 3, 3], 2), inward(sphereMesh(1, 8))])]) {
    const points = kit.trianglesOf(mesh).map(([[, y, z]]) => [random.between(-1.5, 1.5), y, z]);
    const clear = points.filter((point) => kit.distanceToMesh(point, mesh) > 1e-6);
    expectInside(mesh, clear, (point) => kit.containsPoint(mesh, point));
  }
});

test("a small body anywhere about a turned, hollow one", () => {
  const hollow = mergeMeshes([sphereMesh(1, 8), inward(sphereMesh(0.5, 6))]);
  const a = scaled(SOLIDS[5], 0.1);
  for (const { random, label } of seeds(40)) {
    const [poseA, poseB] = [kit.randomPose(random, 0.6), kit.randomPose(random, 0.1)];
    const expected = kit.bruteIntersects(kit.placeMesh(a, poseA), kit.placeMesh(hollow, poseB));
    expect(ask({ a, poseA, b: hollow, poseB }).hit, label).toBe(expected);
  }
});
