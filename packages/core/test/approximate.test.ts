import { boxMesh, cupMesh, knotMesh, mergeMeshes, spacecraftMesh, sphereMesh, torusMesh } from "@unclash/mesh";
import {
  containsPoint as bruteContains,
  createRandom,
  distanceToMesh,
  placeMesh,
  randomPose,
  trianglesOf,
} from "@unclash/testkit";
import { describe, expect, test } from "vitest";
import {
  approximate,
  createCapsule,
  createCone,
  createCylinder,
  createHull,
  createShape,
  createSphere,
  IDENTITY,
  signedDistance,
  volumeMesh,
} from "../src/index.js";

const mix = (p, q, share) => p.map((x, k) => x + share * (q[k] - x));
const inTriangle = (random, [a, b, c]) => mix(a, mix(b, c, random.between(0, 1)), Math.sqrt(random.between(0, 1)));
const diagonal = ({ bounds: { min, max } }) => Math.hypot(...max.map((x, k) => x - min[k]));
const inBounds = (random, { bounds: { min, max } }) => min.map((x, k) => random.between(x, max[k]));
const moved = ({ positions, indices }, scale, shift = 0) => ({
  positions: positions.map((x) => x * scale + shift),
  indices,
});
const turned = (mesh, seed, reach = 0) => placeMesh(mesh, randomPose(createRandom(seed), reach));

/** The corners, faces and insides of the volumes, by their triangles alone. */
function samplesOf(random, volumes, count) {
  return volumes.flatMap(({ volume }) => {
    const triangles = trianglesOf(volumeMesh(volume, 16));
    const onFace = () => inTriangle(random, random.pick(triangles));
    const draw = [() => random.pick(triangles)[0], onFace, () => mix(onFace(), onFace(), random.between(0, 1))];
    return Array.from({ length: Math.ceil(count / volumes.length) }, (_, k) => draw[k % 3]());
  });
}

const bubble = sphereMesh(0.8, 8);
bubble.indices.reverse();
const openBall = sphereMesh(1, 10);
const SOLIDS = {
  torus: turned(torusMesh(1, 0.3, 12, 6), 1),
  cup: cupMesh(8),
  cavity: mergeMeshes([boxMesh([2, 2, 2]), bubble]),
  "crossing shells": mergeMeshes([boxMesh([3, 0.5, 0.5]), turned(boxMesh([0.4, 3, 0.6]), 2)]),
  "repeated shells": mergeMeshes([3, 4, 5].map((seed) => turned(torusMesh(1, 0.3, 8, 4), seed, 3))),
  tiny: moved(torusMesh(1, 0.3, 8, 4), 1e-30),
  "far away": moved(torusMesh(1, 0.3, 8, 4), 1, 1e9),
};
const SURFACES = {
  bowl: { positions: openBall.positions, indices: openBall.indices.slice(0, 150) },
  "flat sheet": {
    positions: Float64Array.of(0, 0, 0, 4, 0, 0, 0, 1, 0, 1, 4, 0, 1, 0, 0),
    indices: Uint32Array.of(0, 1, 2, 2, 3, 4),
  },
};

/** An L in one shell, whose two arms are boxes. */
function bracketMesh() {
  const outline = [1, 1, 1, 3, 0, 3, 0, 0, 4, 0, 4, 1];
  const ring = (z) => outline.flatMap((x, at) => (at % 2 ? [x, z] : [x]));
  const walls = [0, 1, 2, 3, 4, 5].flatMap((k) => [k, (k + 1) % 6, ((k + 1) % 6) + 6, k, ((k + 1) % 6) + 6, k + 6]);
  const caps = [1, 2, 3, 4].flatMap((k) => [0, k + 1, k, 6, k + 6, k + 7]);
  return { positions: Float64Array.of(...ring(0), ...ring(1)), indices: Uint32Array.of(...walls, ...caps) };
}

describe("an outer approximation", () => {
  test.each(Object.entries({ ...SOLIDS, ...SURFACES }))("covers %s and stays within its error", (name, mesh) => {
    const random = createRandom(1);
    const shape = createShape(mesh);
    const rough = approximate(shape, { maxNodes: 9 });
    const isInside = (point) => name in SOLIDS && bruteContains(mesh, point);
    const excessAt = (point) => (isInside(point) ? 0 : distanceToMesh(point, mesh));
    expect(rough.nodeCount).toBeLessThanOrEqual(9);

    const leaves = rough.volumes();
    const worst = Math.max(...samplesOf(random, leaves, 360).map(excessAt));
    expect(worst).toBeLessThanOrEqual(rough.error);
    expect(rough.error).toBeLessThanOrEqual(1.6 * worst + 0.01 * diagonal(shape));
    for (const placed of rough.volumes(1)) {
      expect(Math.max(...samplesOf(random, [placed], 30).map(excessAt))).toBeLessThanOrEqual(
        rough.nodes[placed.node].excess,
      );
    }

    const onFaces = trianglesOf(mesh).flatMap((triangle) => [...triangle, inTriangle(random, triangle)]);
    const interior = Array.from({ length: 200 }, () => inBounds(random, shape)).filter(isInside);
    expect([...onFaces, ...interior].filter((point) => !rough.contains(point))).toEqual([]);
    expect(new Set(leaves.flatMap(({ faces }) => [...faces])).size).toBe(shape.triangleCount);
  });

  test.each([["sphere"], ["aabb"], ["dop"], ["cylinder"], ["prism"]])("of %s alone holds its error densely", (kind) => {
    const shape = createShape(knotMesh(32, 6));
    const rough = approximate(shape, { maxNodes: 12, kinds: [kind] });
    expect(new Set(rough.nodes.map(({ volume }) => volume.kind))).toEqual(new Set([kind]));
    const excesses = samplesOf(createRandom(1), rough.volumes(), 10_000).map((point) =>
      signedDistance(shape, IDENTITY, point),
    );
    expect(Math.max(...excesses)).toBeLessThanOrEqual(rough.error);
    expect(Math.max(...excesses)).toBeGreaterThan(0.8 * rough.error);
  });

  test("reaches an error that is asked for, or says that the nodes ran out", () => {
    const shape = createShape(torusMesh(1, 0.3, 24, 8));
    const [coarse, fine] = [0.25, 0.12].map((error) => approximate(shape, { error }));
    expect([coarse.status, fine.status]).toEqual(["complete", "complete"]);
    expect(coarse.error).toBeLessThanOrEqual(0.25);
    expect(fine.error).toBeLessThanOrEqual(0.12);
    expect(coarse.nodeCount).toBeLessThan(fine.nodeCount);
    expect(approximate(shape, { error: 0.04, maxNodes: 3 })).toMatchObject({ status: "budget", nodeCount: 3 });
  });

  test.each([1, 2, 3])("of flat faces reaches a very small error with a leaf for each arm, turn %i", (seed) => {
    const mesh = turned(bracketMesh(), seed);
    const rough = approximate(createShape(mesh), { error: 2e-4, maxNodes: 31 });
    expect([rough.status, rough.volumes().length]).toEqual(["complete", 2]);
    const outside = samplesOf(createRandom(1), rough.volumes(), 300).filter((point) => !bruteContains(mesh, point));
    expect(Math.max(...outside.map((point) => distanceToMesh(point, mesh)))).toBeLessThanOrEqual(rough.error);
  });

  test.each([0.002, 0.02])("does not overlook a dent of %f in a flat face", (depth) => {
    const mesh = boxMesh([2, 2, 2], 4);
    const at = mesh.positions.findIndex(
      (x, k, all) => k % 3 === 0 && x === 0.5 && all[k + 1] === 0 && all[k + 2] === 1,
    );
    mesh.positions[at + 2] -= depth;
    const { error } = approximate(createShape(turned(mesh, 1)), { error: 0.003, maxNodes: 1 });
    expect(error).toBeGreaterThan(0.99 * depth);
    expect(error).toBeLessThan(Math.max(0.003, 1.2 * depth));
  });

  test("of a box is that box", () => {
    const rough = approximate(createShape(turned(boxMesh([1, 2, 3], 3), 1)));
    expect(rough.nodes.map(({ volume }) => volume.kind)).toEqual(["obb"]);
    expect(rough.error).toBeLessThan(1e-8);
  });

  test("finds a spacecraft's struts and wings, the same each time", () => {
    const shape = createShape(turned(spacecraftMesh(44), 1));
    const rough = approximate(shape, { maxNodes: 31 });
    expect(rough.error / diagonal(shape)).toBeLessThan(0.02);
    expect(new Set(rough.volumes().map(({ volume }) => volume.kind)).size).toBeGreaterThanOrEqual(3);
    const torus = createShape(SOLIDS.torus);
    expect(approximate(torus, { maxNodes: 3 }).nodes).toEqual(approximate(torus, { maxNodes: 3 }).nodes);
  });

  test("stores a repeated part once, with each copy's own faces", () => {
    const random = createRandom(1);
    const whole = trianglesOf(mergeMeshes([1, 2, 3, 4, 5, 6].map((seed) => turned(torusMesh(1, 0.3, 9, 4), seed, 9))));
    const triangles = whole
      .map((own) => [random.between(0, 1), own])
      .sort((a, b) => a[0] - b[0])
      .map(([, own]) => own);
    const rough = approximate(createShape({ positions: Float32Array.from(triangles.flat(2)) }), { maxNodes: 15 });
    const leaves = rough.volumes();
    expect(leaves.length).toBe(6 * rough.nodes.filter(({ children }) => children.length === 0).length);
    for (const { volume, faces } of leaves) {
      const mesh = volumeMesh(volume, 12);
      expect(distanceToMesh(triangles[faces[0]][0], mesh)).toBeLessThan(0.8);
    }
    expect(triangles.flat().filter((point) => !rough.contains(point.map(Math.fround)))).toEqual([]);
  });
});

test.each(Object.entries(SOLIDS))("an inner approximation lies in %s and reaches all of it", (name, mesh) => {
  const random = createRandom(1);
  const shape = createShape(mesh);
  const rough = approximate(shape, { maxNodes: name === "cup" || name === "cavity" ? 24 : 12, side: "inner" });
  const leaves = rough.volumes();
  expect(samplesOf(random, leaves, 200).filter((point) => !bruteContains(mesh, point))).toEqual([]);
  const bodies = leaves.map(({ volume }) => createHull(volumeMesh(volume, 48).positions));
  const interior = Array.from({ length: 200 }, () => inBounds(random, shape)).filter((point) =>
    bruteContains(mesh, point),
  );
  const gapAt = (point) => Math.min(...bodies.map((body) => signedDistance(body, IDENTITY, point)));
  expect(Math.max(...[...trianglesOf(mesh).flat(), ...interior].map(gapAt))).toBeLessThanOrEqual(
    rough.error + 1e-3 * diagonal(shape),
  );
  expect(rough.error).toBeLessThan(0.25 * diagonal(shape));
});

test("an inner approximation of few nodes is fair however a ring is turned", () => {
  for (let seed = 1; seed <= 6; seed++) {
    const shape = createShape(turned(torusMesh(1, 0.25, 12, 5), seed));
    expect(approximate(shape, { side: "inner", maxNodes: 9 }).error).toBeLessThan(0.16 * diagonal(shape));
  }
});

test("an inner approximation is cut along the faces of a shell that lies within another", () => {
  const shape = createShape(mergeMeshes([boxMesh([3, 3, 3]), boxMesh([1, 1, 1])]));
  expect(approximate(shape, { side: "inner", error: 0.05, maxNodes: 63 }).status).toBe("complete");
});

test.each([
  ["sphere", () => createSphere(2)],
  ["capsule", () => createCapsule(1, 3)],
  ["cone", () => createCone(1, 2)],
])("a %s is bounded on both sides", (_, make) => {
  const [random, shape] = [createRandom(1), make()];
  const [outer, inner] = ["outer", "inner"].map((side) => approximate(shape, { side, maxNodes: 3 }));
  const distances = (rough) =>
    samplesOf(random, rough.volumes(), 300).map((point) => signedDistance(shape, IDENTITY, point));
  expect(Math.max(...distances(outer))).toBeLessThanOrEqual(outer.error);
  expect(Math.max(...distances(inner))).toBeLessThanOrEqual(0);
  for (let k = 0; k < 100; k++) {
    const direction = random.direction();
    let [low, high] = [0, 9];
    for (let step = 0; step < 40; step++) {
      const middle = (low + high) / 2;
      if (signedDistance(shape, IDENTITY, mix([0, 0, 0], direction, middle)) < 0) low = middle;
      else high = middle;
    }
    expect(outer.contains(mix([0, 0, 0], direction, low))).toBe(true);
  }
});

test("an error too small for a curved primitive gives one volume and says so", () => {
  const rough = approximate(createCylinder(1, 2), { error: 1e-9 });
  expect([rough.status, rough.nodes.map(({ volume }) => volume.kind)]).toEqual(["budget", ["cylinder"]]);
  expect(rough.error).toBeLessThan(0.003);
});

test.each([
  [{ maxNodes: 0 }, /maxNodes/],
  [{ maxNodes: 1e6 }, /maxNodes/],
  [{ error: Number.NaN }, /error/],
  [{ side: "both" }, /side/],
  [{ kinds: [] }, /kinds/],
  [{ kinds: ["ball"] }, /ball/],
  [{ nodes: 3 }, /nodes/],
  [{ side: "inner" }, /needs a solid/],
])("approximate refuses %j", (options, message) => {
  expect(() => approximate(createShape(SURFACES.bowl), options)).toThrow(message);
});
