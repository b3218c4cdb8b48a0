import { IDENTITY } from "@unclash/math";
import { boxMesh, cylinderMesh, latheMesh, sphereMesh } from "@unclash/mesh";
import {
  applyPose,
  bruteDistance,
  containsPoint,
  createRandom,
  distanceToMesh,
  placeMesh,
  randomPose,
} from "@unclash/testkit";
import { describe, expect, test } from "vitest";
import {
  fitDop,
  fitVolume,
  measureVolume,
  transformVolume,
  VOLUME_KINDS,
  volumeDistance,
  volumeMesh,
  volumesIntersect,
} from "../src/index.js";

const triples = (flat) => Array.from({ length: flat.length / 3 }, (_, i) => Array.from(flat.slice(3 * i, 3 * i + 3)));
const gap = (volume, point) =>
  volumeDistance({ kind: "sphere", centre: point, radius: 0 }, IDENTITY, volume, IDENTITY).distance;

function cloud(random, count, [x, y, z]) {
  const pose = randomPose(random, 1);
  return Array.from({ length: count }, () =>
    applyPose(
      pose,
      random.point(1).map((part, k) => part * [x, y, z][k]),
    ),
  ).flat();
}

describe.each(VOLUME_KINDS)("%s", (kind) => {
  test.each([
    ["a block", 300, [1, 0.5, 0.2]],
    ["a plate", 40, [1, 1, 0]],
    ["a line", 9, [1, 0, 0]],
    ["one point", 3, [0, 0, 0]],
  ])("holds %s at any scale and place", (_, count, sides) => {
    for (const [scale, shift] of [
      [1, 0],
      [1e-60, 0],
      [1e60, 0],
      [1, 1e9],
    ]) {
      const points = cloud(createRandom(count), count, sides).map((x) => x * scale + shift);
      for (const options of [undefined, { tolerance: 0.02 * scale }]) {
        const volume = fitVolume(points, kind, options);
        expect(volume.kind).toBe(kind);
        expect(Math.max(...triples(points).map((point) => gap(volume, point)))).toBeLessThanOrEqual(
          1e-14 * (scale + shift),
        );
      }
    }
  });

  test("holds its points by its own triangles, also after a transform", () => {
    const random = createRandom(2);
    const points = cloud(random, 60, [1, 0.6, 0.3]);
    const pose = { ...randomPose(random, 3), scale: 2 };
    const mesh = volumeMesh(transformVolume(fitVolume(points, kind, { padding: 0.05 }), pose), 24);
    for (const point of triples(points)) {
      const moved = applyPose(
        { position: pose.position, rotation: pose.rotation },
        point.map((x) => 2 * x),
      );
      expect(containsPoint(mesh, moved)).toBe(true);
      expect(distanceToMesh(moved, mesh)).toBeGreaterThan(0.04);
    }
  });

  test.each(VOLUME_KINDS)("is as far from a %s as their triangles are", (other) => {
    const random = createRandom(3);
    const [a, b] = [kind, other].map((own) => fitVolume(cloud(random, 12, [0.5, 0.3, 0.2]), own));
    const [meshA, meshB] = [a, b].map((volume) => volumeMesh(volume, 12));
    const coarseness = [a, b].reduce((sum, volume) => sum + 0.07 * (volume.radius ?? 0), 1e-9);
    const pose = { ...randomPose(random, 1), position: [4, 0, 0] };
    const { distance, pointA, pointB } = volumeDistance(a, pose, b, IDENTITY);
    const expected = bruteDistance(placeMesh(meshA, pose), meshB);
    expect(distance).toBeLessThanOrEqual(expected + 1e-9);
    expect(distance).toBeGreaterThanOrEqual(expected - coarseness);
    const closer = (share) => ({ ...pose, position: pose.position.map((x, k) => x + share * (pointB[k] - pointA[k])) });
    expect([0.999, 1.001].map((share) => volumesIntersect(a, closer(share), b, IDENTITY))).toEqual([false, true]);
  });
});

test("a flat hull's volume is never below nothing", () => {
  for (let k = 1; k <= 30; k++) {
    const points = Array.from({ length: 9 }, (_, at) => Math.sin(k * (at + 1) ** 2));
    expect(measureVolume(fitVolume(points, "hull")).volume).toBeGreaterThanOrEqual(0);
  }
});

test.each([
  ["sphere", sphereMesh(1, 24), (4 / 3) * Math.PI],
  ["obb", boxMesh([1, 2, 3], 5), 6],
  ["obb", boxMesh([1, 1, 1]), 1],
  ["cylinder", cylinderMesh(0.2, 3, 64), Math.PI * 0.12],
  ["cylinder", cylinderMesh(1, 0.1, 64), Math.PI * 0.1],
  ["prism", cylinderMesh(1, 0.5, 6), 0.75 * Math.sqrt(3)],
  [
    "hull",
    latheMesh(
      [
        [0, 0],
        [1, 0],
        [0, 3],
      ],
      4,
    ),
    2,
  ],
])("a %s is tight around its own shape, however that is turned", (kind, mesh, expected) => {
  for (let seed = 1; seed <= 5; seed++) {
    const { positions } = placeMesh(mesh, randomPose(createRandom(seed), 5));
    expect(measureVolume(fitVolume(positions, kind)).volume / expected).toBeCloseTo(1, 2);
  }
});

test.each([6, 14, 18, 26] as const)("a %i-DOP's corners give back its supports", (k) => {
  const dop = fitDop(cloud(createRandom(k), 30, [1, 0.5, 0.5]), k);
  const again = fitDop(volumeMesh(dop).positions, k);
  expect(measureVolume(again).volume / measureVolume(dop).volume).toBeCloseTo(1, 4);
});

test.each([
  [() => fitVolume([], "sphere"), /points/],
  [() => fitVolume([0, 0, Number.NaN], "obb"), /points\[2\]/],
  [() => fitVolume([0, 0, 0], "ball"), /kind/],
  [() => fitVolume([0, 0, 0], "hull", { slack: 1 }), /slack/],
  [() => measureVolume({ kind: "sphere", centre: [0, 0, 0], radius: -1 }), /radius/],
  [() => volumesIntersect(null, IDENTITY, null, IDENTITY), /expected a volume/],
])("refuses bad input, case %#", (call, message) => {
  expect(call).toThrow(expect.objectContaining({ code: "invalid-argument", message: expect.stringMatching(message) }));
});
