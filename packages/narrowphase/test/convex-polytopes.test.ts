import { IDENTITY } from "@unclash/math";
import { boxMesh, sphereMesh } from "@unclash/mesh";
import { applyPose, composePoses, createRandom, randomPose } from "@unclash/testkit";
import { expect, test } from "vitest";
import {
  convexDistance,
  convexIntersects,
  convexPenetration,
  createConvexBox,
  createConvexCache,
  createConvexHull,
  createConvexPrism,
  createConvexSphere,
} from "../src/index.js";
import {
  at,
  cloudDistance,
  degenerateScene,
  distanceToCloud,
  expectNear,
  forSeeds,
  minus,
  norm,
  overlapAlong,
  placed,
  separatingAxisDepth,
  times,
  unit,
} from "./convex-oracle.js";

test("agrees with brute force on flat, thin, identical and flush clouds, cold and with a stale cache", () => {
  const stale = createConvexCache();
  forSeeds(600, (seed) => {
    const { a, b, poseA } = degenerateScene(seed);
    const world = placed(a, poseA);
    const depth = separatingAxisDepth(world, b);
    const apart = depth > 1e-14 ? 0 : cloudDistance(world, b);
    for (const cache of [undefined, stale]) {
      const query = [createConvexHull(a.flat()), poseA, createConvexHull(b.flat()), IDENTITY, { cache }] as const;
      const near = convexDistance(...query);
      expect(near.status).toBe("complete");
      expectNear(near.distance, apart, 1e-13);
      expectNear(norm(minus(near.pointA, near.pointB)), near.distance, 1e-13);
      expect(distanceToCloud(near.pointA, world) + distanceToCloud(near.pointB, b)).toBeLessThan(1e-12);
      if (!cache) expect(convexIntersects(...query)).toBe(near.distance === 0);
      if (apart === 0 || apart > 1e-13) expect(convexIntersects(...query)).toBe(apart === 0);

      const deep = convexPenetration(...query);
      if (deep.status === "proven") {
        // The oracle's axes across nearly parallel chords are rough, so it can only be too high.
        expect(deep.depth).toBeLessThan(depth + 1e-13);
        expectNear(deep.lower, deep.depth, 1e-13);
        expectNear(overlapAlong(world, b, unit(deep.translation)), norm(deep.translation), 1e-13);
      } else {
        expect(depth).toBeLessThan(4e-10);
        if (apart === 0 || apart > 1e-13) expect(deep.status).toBe(apart === 0 ? "touching" : "apart");
      }
    }
  });
}, 600_000);

test("answers alike when the pair is swapped, moved or rescaled", () => {
  forSeeds(200, (seed) => {
    const { a, b, poseA, random } = degenerateScene(seed);
    const measure = (...query) => convexDistance(...query).distance - convexPenetration(...query).depth;
    const [first, second] = [createConvexHull(a.flat()), createConvexHull(b.flat())];
    const expected = measure(first, poseA, second, IDENTITY);
    const move = randomPose(random, 10);
    expectNear(measure(second, move, first, composePoses(move, poseA)), expected, 1e-9);
    for (const s of [1e-100, 1e100]) {
      const pose = at(times(poseA.position, s), poseA.rotation);
      const rescaled = measure(
        createConvexHull(times(a.flat(), s / 4)),
        { ...pose, scale: 4 },
        createConvexHull(times(b.flat(), s)),
        IDENTITY,
      );
      expectNear(rescaled / s, expected, 1e-9);
    }
  });
}, 600_000);

test("climbs past the nearly coplanar vertices of a turned gridded box", () => {
  const grid = boxMesh([2, 2, 2], 9).positions;
  forSeeds(15, (seed) => {
    const random = createRandom(seed);
    const turn = at([0, 0, 0], randomPose(random, 1).rotation);
    const points = [];
    for (let i = 0; i < grid.length; i += 3) points.push(...applyPose(turn, [grid[i], grid[i + 1], grid[i + 2]]));
    const body = createConvexHull(points);
    for (let k = 0; k < 60; k++) {
      const shift = [0, 1, 2].map(() => Math.round(10 * random.between(0, 1) - 5) / 2);
      const query = [body, at(applyPose(turn, shift)), body, IDENTITY] as const;
      expectNear(convexDistance(...query).distance, norm(shift.map((x) => Math.max(0, Math.abs(x) - 2))), 1e-13);
      expectNear(convexPenetration(...query).depth, Math.max(0, 2 - Math.max(...shift.map(Math.abs))), 1e-13);
    }
  });
}, 600_000);

test("the bounds meet for concentric hulls with many vertices", () => {
  const ball = createConvexHull(sphereMesh(1, 48).positions);
  const { status, depth, lower } = convexPenetration(ball, at([0, 0, 0], [1, 2, 3, 4]), ball, IDENTITY);
  expect(status).toBe("proven");
  expectNear(lower, depth, 1e-13);
  expectNear(depth, 1.995, 0.005);
});

test.each([0, 2 ** 30])("tells touching from a hair's gap at %s from the origin", (far) => {
  const cube = createConvexBox([1, 1, 1]);
  const spike = createConvexHull([0, 0, 0, 1, 0, 3, -1, 1, 3, -1, -1, 3].map((x) => x + far));
  const base = at([far, far, far]);
  const hair = Math.max(1e-13, far * Number.EPSILON);
  for (const [body, offset, height] of [
    [cube, far, 1],
    [spike, 0, 0.5],
  ] as const) {
    const lifted = (gap) => [body, at([offset + 0.25, offset, offset + height + gap]), cube, base] as const;
    const { distance, pointA, pointB } = convexDistance(...lifted(0));
    expect([convexIntersects(...lifted(0)), distance, pointA]).toEqual([true, 0, pointB]);
    expectNear(pointA[2], far + 0.5, 1e-15);
    expect(convexPenetration(...lifted(0)).status).toBe("touching");
    expect(convexPenetration(...lifted(-1e-11)).status).toBe("touching");
    expect(convexIntersects(...lifted(hair))).toBe(false);
    expectNear(convexPenetration(...lifted(-(2 ** -16))).translation[2], 2 ** -16, 1e-14);
  }
});

test("a prism extrudes its outline, and gives its triangles back", () => {
  const wedge = createConvexPrism(
    [
      [0, 0],
      [2, 0],
      [0, 2],
    ],
    4,
  );
  expect(wedge.toMesh().indices.length).toBe(24);
  expectNear(convexDistance(wedge, IDENTITY, createConvexHull([2, 2, 3]), IDENTITY).distance, Math.sqrt(3), 1e-15);
});

test("bad input is refused by name", () => {
  const gone = createConvexSphere(1);
  gone.dispose();
  expect(() => convexIntersects(gone, IDENTITY, createConvexSphere(1), IDENTITY)).toThrow(/disposed/);
  expect(() => convexIntersects({} as never, IDENTITY, createConvexSphere(1), IDENTITY)).toThrow(
    /expected a convex body/,
  );
  expect(() =>
    convexDistance(createConvexSphere(1), IDENTITY, createConvexSphere(1), IDENTITY, { cache: {} as never }),
  ).toThrow(/ConvexCache/);
  expect(() => createConvexSphere(-1)).toThrow(/radius/);
  expect(() => createConvexSphere(1).toMesh()).toThrow(/curved/);
  expect(() => createConvexBox([1, Number.NaN, 1])).toThrow(/size\[1\]/);
  expect(() =>
    createConvexPrism(
      [
        [0, 0],
        [4, 0],
        [1, 1],
        [0, 4],
      ],
      1,
    ),
  ).toThrow(/convex/);
});
