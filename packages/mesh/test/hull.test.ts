import fc from "fast-check";
import { describe, expect, test } from "vitest";
import {
  blobMesh,
  boxMesh,
  convexHull,
  cupMesh,
  cylinderMesh,
  isConvex,
  mergeMeshes,
  prepareMesh,
  sphereMesh,
  torusMesh,
  transformMesh,
} from "../src/index.js";

const TURN = [2 / 3, 2 / 3, -1 / 3, 0, -1 / 3, 2 / 3, 2 / 3, 0, 2 / 3, -1 / 3, 2 / 3, 0, 0.1, 0.2, 0.3, 1];

const triples = (flat) => Array.from({ length: flat.length / 3 }, (_, i) => [...flat.slice(3 * i, 3 * i + 3)]);
const minus = (a, b) => a.map((x, k) => x - b[k]);
const cross = (a, b) => [a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]];
const dot = (a, b) => a[0] * b[0] + a[1] * b[1] + a[2] * b[2];

/** In whole numbers: every point is behind every triangle, and the triangles close up. */
function expectExactHull(points) {
  const hull = convexHull(points);
  const exact = (flat) => triples(flat).map((p) => p.map((x) => BigInt(x * 2 ** 200)));
  const [cloud, corners] = [exact(points), exact(hull.positions)];
  const given = new Set(cloud.map(String));
  expect(corners.every((p) => given.has(String(p)))).toBe(true);
  expect(new Set(corners.map(String)).size).toBe(corners.length);
  const sides = [];
  for (const [a, b, c] of triples(hull.indices)) {
    const normal = cross(minus(corners[b], corners[a]), minus(corners[c], corners[a]));
    expect(dot(normal, normal) > 0n).toBe(true);
    expect(cloud.every((p) => dot(normal, minus(p, corners[a])) <= 0n)).toBe(true);
    sides.push([a, b], [b, c], [c, a]);
  }
  if (hull.dimension === 3) {
    expect(sides.map(String).sort()).toEqual(sides.map(([a, b]) => `${b},${a}`).sort());
    expect(hull.indices.length / 3).toBe(2 * corners.length - 4);
  }
  return hull;
}

describe("convexHull", () => {
  const grid = fc.array(fc.tuple(fc.nat(3), fc.nat(3), fc.nat(2)), { minLength: 1, maxLength: 40 });

  test("holds grid points, as they are, flattened, and turned so that they are nearly coplanar", () => {
    const property = fc.property(grid, fc.boolean(), fc.boolean(), (cloud, flat, turned) => {
      const positions = Float64Array.from(cloud.flatMap(([x, y, z]) => [x, y, flat ? x + y : z]));
      const mesh = { positions, indices: Uint32Array.of(0, 0, 0) };
      const hull = expectExactHull(turned ? transformMesh(mesh, TURN).positions : positions);
      if (turned) return;
      for (const direction of [
        [1, 2, 3],
        [-3, 1, 0],
        [0, -1, 1],
        [2, -5, -1],
        [-1, -1, 0],
      ]) {
        const reach = (flat) => Math.max(...triples(flat).map((p) => dot(p, direction) + 0));
        expect(reach(hull.positions)).toBe(reach(positions));
      }
    });
    fc.assert(property, { seed: 1, numRuns: 300 });
  });

  test.each([1e-100, 1, 1e100])("keeps only the corners of a gridded box of size %s", (size) => {
    const { positions, faces } = convexHull(boxMesh([size, size, size], 4).positions);
    expect(positions.length).toBe(24);
    expect(faces.map((face) => face.length)).toEqual([4, 4, 4, 4, 4, 4]);
  });

  test("takes points, segments and polygons", () => {
    expect(convexHull([0, 0, 0, 0, 0, 0])).toMatchObject({ dimension: 0, faces: [] });
    expect([...convexHull([1, 1, 1, 0, 0, 0, 3, 3, 3]).positions]).toEqual([0, 0, 0, 3, 3, 3]);
    const square = convexHull([0, 0, 5, 2, 0, 5, 1, 0, 5, 1, 1, 5, 2, 2, 5, 0, 2, 5]);
    expect([square.dimension, square.positions.length, square.indices.length]).toEqual([2, 12, 12]);
  });

  test("names bad input", () => {
    expect(() => convexHull([])).toThrow(/one or more points/);
    expect(() => convexHull([0, 0, 0, 1, Number.NaN, 0])).toThrow(/y coordinate of point 1/);
  });
});

describe("isConvex", () => {
  const convex = (mesh) => isConvex(prepareMesh(mesh));

  test("accepts convex solids, also turned, far away and inside out", () => {
    const far = TURN.with(12, 1e3);
    for (const mesh of [boxMesh([1, 2, 3]), boxMesh([1, 2, 3], 20), sphereMesh(1, 40), cylinderMesh(1, 2, 300)]) {
      expect([mesh, transformMesh(mesh, TURN), transformMesh(mesh, far)].map(convex)).toEqual([true, true, true]);
      expect(convex({ ...mesh, indices: mesh.indices.toReversed() })).toBe(true);
    }
    expect(convex(convexHull(Float32Array.from(blobMesh(3).positions)))).toBe(true);
  });

  test("rejects hollows, holes, open meshes and two bodies", () => {
    const cube = boxMesh([1, 1, 1]);
    const two = mergeMeshes([cube, transformMesh(cube, TURN)]);
    for (const mesh of [blobMesh(1), cupMesh(), torusMesh(2, 1), two, { ...cube, indices: cube.indices.slice(3) }]) {
      expect(convex(mesh)).toBe(false);
    }
  });

  test("rejects a dish too gentle to show at any one edge", () => {
    const mesh = boxMesh([2, 2, 2], 60);
    const p = mesh.positions;
    for (let i = 0; i < p.length; i += 3) if (p[i + 2] === 1) p[i + 2] -= 2e-10 * (1 - p[i] ** 2);
    expect(convex(mesh)).toBe(false);
  });

  test("rejects a star that is convex at every edge", () => {
    const ring = [0, 1, 2, 3, 4].flatMap((k) => [Math.cos(0.8 * Math.PI * k), Math.sin(0.8 * Math.PI * k), 0]);
    const indices = [0, 1, 2, 3, 4].flatMap((k) => [k, (k + 1) % 5, 5, (k + 1) % 5, k, 6]);
    expect(convex({ positions: [...ring, 0, 0, 1, 0, 0, -1], indices })).toBe(false);
  });
});
