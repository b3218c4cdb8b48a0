import * as core from "@unclash/core";
import * as kit from "@unclash/testkit";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { minimise, product } from "../src/generalized/linear-program.js";
import { classifySpatialCell, generalizedPenetration } from "../src/index.js";

const STILL = { position: [0, 0, 0], rotation: [0, 0, 0, 1] };
const EFFORT = Number(process.env.UNCLASH_TEST_EFFORT ?? 1);
const boxes = (...list) => kit.boxesToMesh(list.map(([min, max]) => ({ min, max })));
const body = (mesh) => ({ mesh, shape: core.createShape(mesh) });
const cross = (a, b) => [a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]];
const step = (point, direction, amount) => point.map((x, k) => x + amount * direction[k]);
const verticesOf = (mesh) => kit.trianglesOf(mesh).flat();

const BAR = body(core.boxMesh([2, 0.2, 0.2]));
const SLOT = body(
  boxes(
    [
      [-2, 0.15, -2],
      [2, 2, 2],
    ],
    [
      [-2, -2, -2],
      [2, -0.15, 2],
    ],
  ),
);
const ASKEW = { position: [0, 0, 0], rotation: kit.rotationAbout([0, 0, 1], 0.1) };
const BODIES = [
  BAR,
  body(core.torusMesh(0.8, 0.25, 10, 5)),
  body(core.blobMesh(2, 8)),
  body(
    boxes(
      [
        [-1, -0.2, -0.2],
        [1, 0.2, 0.2],
      ],
      [
        [0.6, -1, -0.3],
        [1.1, 1, 0.3],
      ],
    ),
  ),
  body({ positions: [-1, -1, 0.3, 1, -1, 0, 1, 1, 0.4, -1, 1, -0.5], indices: [0, 1, 2, 0, 2, 3] }),
];

/** Integrates the stated velocity field by the midpoint rule. */
function travel(point, { pivot, linear, angular }) {
  const velocity = (p) => step(linear, cross(angular, step(p, pivot, -1)), 1);
  let [end, arc] = [point, 0];
  for (let k = 0; k < 400; k++) {
    const middle = velocity(step(end, velocity(end), 0.5 / 400));
    end = step(end, middle, 1 / 400);
    arc += Math.hypot(...middle) / 400;
  }
  return { end, arc };
}

function expectSound(result, a, poseA, b, poseB, label) {
  const { paper, lower, upper, translational } = result;
  const chain = [0, paper.lower, lower, upper, paper.upper, translational];
  expect(chain, label).toEqual(chain.toSorted((x, y) => x - y));
  const [placedA, placedB] = [kit.placeMesh(a.mesh, result.pose), kit.placeMesh(b.mesh, poseB)];
  expect(kit.deepestCrossing(placedA, placedB), label).toBeLessThan(1e-9);
  expect(core.penetration(a.shape, result.pose, b.shape, poseB).depth, label).toBe(0);
  for (const vertex of verticesOf(a.mesh).filter((_, k) => k % 7 === 0)) {
    const { end, arc } = travel(kit.applyPose(poseA, vertex), result.motion);
    expect(kit.distanceBetween(end, kit.applyPose(result.pose, vertex)), label).toBeLessThan(1e-4 * upper + 1e-12);
    expect(arc, label).toBeLessThanOrEqual(upper * (1 + 1e-5));
  }
}

/** A pose at which no vertex has moved further than `reach`, and one has moved nearly that far. */
function poseWithin(reach, mesh, pose, random) {
  const [axis, heading, share] = [random.direction(), random.direction(), random.between(0, 1)];
  const at = (amount) => ({
    position: step(pose.position, heading, amount * (1 - share)),
    rotation: kit.composePoses({ ...STILL, rotation: kit.rotationAbout(axis, amount * share) }, pose).rotation,
  });
  const moved = (to) =>
    Math.max(...verticesOf(mesh).map((v) => kit.distanceBetween(kit.applyPose(to, v), kit.applyPose(pose, v))));
  let amount = 3 * reach;
  while (moved(at(amount)) > reach) amount *= 0.9;
  return at(amount);
}

describe("generalizedPenetration", () => {
  test("free bodies stay where they are", () => {
    const apart = generalizedPenetration(BAR.shape, STILL, SLOT.shape, STILL);
    expect(apart).toMatchObject({ status: "apart", lower: 0, upper: 0, pose: STILL });
    expect(generalizedPenetration(BAR.shape, { position: [0, 0.05, 0] }, SLOT.shape, STILL).status).toBe("touching");
  });

  test("between convex bodies it is the translational depth", () => {
    const result = generalizedPenetration(
      core.createSphere(1),
      { position: [0, 0, 1.25] },
      core.createBox([4, 4, 1]),
      STILL,
    );
    expect(result.status).toBe("proven");
    expect(result.lower).toBeCloseTo(0.25, 9);
    expect(result.upper).toBeCloseTo(0.25, 9);
    expect(result.pose.position[2]).toBeCloseTo(1.5, 9);
  });

  test("a ball gains nothing by turning, even in a hollow", () => {
    const result = generalizedPenetration(core.createSphere(0.7), STILL, BODIES[1].shape, STILL);
    expect(result.status).toBe("proven");
    expect(result.paper.lower).toBeLessThan(0.6 * result.lower);
  });

  test("a bar jammed askew in a slot turns free", () => {
    const result = generalizedPenetration(BAR.shape, ASKEW, SLOT.shape, STILL);
    expectSound(result, BAR, ASKEW, SLOT, STILL);
    // Each end is this far into its wall.
    const sunk = Math.sin(0.1) + 0.1 * Math.cos(0.1) - 0.15;
    expect(result.translational).toBeGreaterThan(1.5);
    expect(result.paper.lower).toBeCloseTo(sunk, 6);
    expect(result.paper.upper).toBeLessThan(1.03 * sunk);
  });

  test("a curved body turns free too, and its arcs are bounded", () => {
    const pose = { position: [0, 0, 0], rotation: kit.rotationAbout([0.1, 1, 0], Math.PI / 2) };
    for (const rod of [core.createCapsule(0.1, 2), core.createCylinder(0.1, 2), core.createCone(0.14, 4)]) {
      const result = generalizedPenetration(rod, pose, SLOT.shape, STILL);
      expect(result.upper, rod.kind).toBeLessThan(0.2 * result.translational);
      expect(core.penetration(rod, result.pose, SLOT.shape, STILL).depth, rod.kind).toBe(0);
      const random = kit.createRandom(1);
      for (let trial = 0; trial < 50; trial++) {
        const { point } = core.closestPoint(rod, pose, step([0, 0, 0], random.direction(), 5));
        expect(travel(point, result.motion).arc, rod.kind).toBeLessThanOrEqual(result.upper * (1 + 1e-5));
      }
    }
  });

  test("contacts free a cross between four posts, where no convex region holds it", () => {
    const plus = body(
      boxes(
        [
          [-1, -0.1, -0.5],
          [1, 0.1, 0.5],
        ],
        [
          [-0.1, -1, -0.5],
          [0.1, 1, 0.5],
        ],
      ),
    );
    const post = (x, y) => [
      [x - 0.85, y - 0.85, -2],
      [x + 0.85, y + 0.85, 2],
    ];
    const posts = body(boxes(post(1, 1), post(1, -1), post(-1, 1), post(-1, -1)));
    const result = generalizedPenetration(plus.shape, ASKEW, posts.shape, STILL);
    expectSound(result, plus, ASKEW, posts, STILL);
    expect(result.paper.upper).toBeGreaterThan(1);
    expect(result.upper).toBeLessThan(0.052);
  });

  test("a body deep inside a wall has a lower bound, though no pieces meet", () => {
    const ring = core.createShape(core.torusMesh(10, 3));
    const result = generalizedPenetration(BODIES[2].shape, { position: [10, 0, 0], scale: 0.1 }, ring, STILL);
    expect(result.lower).toBeGreaterThan(2.9);
    expect(result.lower).toBeGreaterThan(result.paper.lower);
  });

  test("the pose is free, the motion leads to it, and no sampled motion below the lower bound frees A", () => {
    const property = fc.property(kit.arbitrarySeed, (seed) => {
      const random = kit.createRandom(seed);
      const [a, b] = [random.pick(BODIES), random.pick([...BODIES, SLOT])];
      const poseB = kit.randomPose(random, 5);
      const poseA = kit.composePoses(poseB, kit.randomPose(random, 0.6));
      const result = generalizedPenetration(a.shape, poseA, b.shape, poseB, { budget: 20_000 });
      expectSound(result, a, poseA, b, poseB);
      if (result.upper === 0) return;
      expect(result.lower).toBeGreaterThan(0);
      for (let trial = 0; trial < 12; trial++) {
        const near = poseWithin(0.999 * result.lower, a.mesh, poseA, random);
        expect(core.intersects(a.shape, near, b.shape, poseB)).toBe(true);
      }
      if (a === BODIES[4] || b === BODIES[4]) return;
      expect(result.lower).toBeGreaterThanOrEqual(0.97 * core.interference(a.shape, poseA, b.shape, poseB).lower);
    });
    fc.assert(property, { seed: 8, numRuns: 25 * EFFORT });
  });

  test.each([1e-6, 1e4])("the bounds follow a scale of %d and a far origin, and repeat", (scale) => {
    const plain = generalizedPenetration(BAR.shape, ASKEW, SLOT.shape, STILL);
    const motion = { position: [3000 * scale, 0, -500 * scale], rotation: kit.rotationAbout([1, 2, 3], 1) };
    const poses = [ASKEW, STILL].map((pose) => ({ ...kit.composePoses(motion, pose), scale }));
    const result = generalizedPenetration(BAR.shape, poses[0], SLOT.shape, poses[1]);
    expect(result.lower / scale).toBeCloseTo(plain.lower, 4);
    expect(result.upper / scale).toBeCloseTo(plain.upper, 3);
    expect(core.penetration(BAR.shape, result.pose, SLOT.shape, poses[1]).depth).toBe(0);
    expect(generalizedPenetration(BAR.shape, poses[0], SLOT.shape, poses[1])).toEqual(result);
  });

  test("without a budget the bounds still hold", () => {
    expectSound(generalizedPenetration(BAR.shape, ASKEW, SLOT.shape, STILL, { budget: 0 }), BAR, ASKEW, SLOT, STILL);
  });

  test("bad input is refused", () => {
    expect(() => generalizedPenetration(BAR.shape, STILL, SLOT.shape, STILL, { gap: 2 })).toThrow(/gap/);
    expect(() => generalizedPenetration(BAR.shape, STILL, SLOT.shape, STILL, { mode: "local" })).toThrow(/mode/);
    expect(() => generalizedPenetration(BAR.mesh, STILL, SLOT.shape, STILL)).toThrow(/expected a shape/);
  });
});

describe("classifySpatialCell", () => {
  const cellAt = (centre, half, angle) => ({ centre, halfSize: [half, half, half], angle });

  test("a jam that turning undoes is not called blocked, however deep it is for translations", () => {
    const classify = (half, angle) => classifySpatialCell(BAR.shape, cellAt(ASKEW, half, angle), SLOT.shape, STILL);
    expect(classify(0.005, 0.03)).toBe("blocked");
    expect(classify(0, 0.06)).toBe("mixed");
    expect(classify(0.5, 0)).toBe("blocked");
    expect(classifySpatialCell(BAR.shape, cellAt(STILL, 0.005, 0.03), SLOT.shape, STILL)).toBe("free");
    expect(classifySpatialCell(BAR.shape, cellAt(STILL, 0, 0.06), SLOT.shape, STILL)).toBe("mixed");
  });

  test("no sampled pose is free in a blocked cell, or collides in a free one", () => {
    const shapes = [
      ...BODIES.map(({ shape }) => shape),
      core.createCapsule(0.3, 1),
      core.createCone(0.5, 1),
      core.createSphere(0.6),
    ];
    const seen = { blocked: 0, free: 0, mixed: 0 };
    const property = fc.property(kit.arbitrarySeed, (seed) => {
      const random = kit.createRandom(seed);
      const [a, b, poseB] = [random.pick(shapes), random.pick(shapes), kit.randomPose(random, 0.1)];
      const centre = { ...kit.randomPose(random, 1), scale: random.pick([1, 0.5, 2]) };
      const shape = [0, 0, 0, 0].map(() => random.pick([0, random.between(0, 1), random.between(0, 1)]));
      // The largest cell that is still told is the one most likely to be told wrongly.
      for (let size = 1; size > 0.01; size *= 0.75) {
        const cell = { centre, halfSize: shape.slice(0, 3).map((x) => x * size), angle: shape[3] * size };
        const kind = classifySpatialCell(a, cell, b, poseB);
        seen[kind]++;
        if (kind === "mixed") continue;
        for (let trial = 0; trial < 40; trial++) {
          const turn = { ...STILL, rotation: kit.rotationAbout(random.direction(), cell.angle) };
          const position = centre.position.map((x, k) => x + random.pick([-1, 1]) * cell.halfSize[k]);
          const pose = { ...centre, position, rotation: kit.composePoses(turn, centre).rotation };
          expect(core.intersects(a, pose, b, poseB)).toBe(kind === "blocked");
        }
        return;
      }
    });
    fc.assert(property, { seed: 9, numRuns: 150 * EFFORT });
    expect(Math.min(seen.blocked, seen.free)).toBeGreaterThan(25);
  });

  test("a bad cell is refused", () => {
    const classify = (cell) => () => classifySpatialCell(BAR.shape, cell, SLOT.shape, STILL);
    expect(classify(cellAt(STILL, -1, 0))).toThrow(/halfSize/);
    expect(classify(cellAt(STILL, 1, Number.NaN))).toThrow(/angle/);
    expect(classify({ ...cellAt(STILL, 1, 0), center: STILL })).toThrow(/center/);
    expect(classify({ halfSize: [1, 1, 1], angle: 0 })).toThrow(/pose/);
  });
});

test("the simplex method finds the best corner that enumeration finds", () => {
  for (let seed = 1; seed <= 50; seed++) {
    const random = kit.createRandom(seed);
    const draw = (from) => [random.between(from, 1), random.between(0.1, 1)];
    const constraints = Array.from({ length: 8 }, () => ({ row: draw(-1), bound: random.between(0, 1) }));
    const costs = draw(0.1);
    const all = [...constraints, { row: [1, 0], bound: 0 }, { row: [0, 1], bound: 0 }];
    const broken = (x) => all.find(({ row, bound }) => !(product(row, x) >= bound - 1e-10));
    const meet = ({ row: [a, b], bound: e }, { row: [c, d], bound: f }) =>
      [e * d - b * f, a * f - e * c].map((x) => x / (a * d - b * c));
    const corners = all.flatMap((first) => all.map((second) => meet(first, second))).filter((x) => !broken(x));
    expect(product(costs, minimise(costs, [0, 0], broken))).toBeCloseTo(
      Math.min(...corners.map((x) => product(costs, x))),
      8,
    );
  }
});

describe("a solid with a stray open surface", () => {
  const flake = { positions: [0, 0, 1.1, 0.1, 0, 1.1, 0, 0.1, 1.1], indices: [0, 1, 2] };
  const ball = core.sphereMesh(1, 16);

  test("keeps the lower bound of its inside", () => {
    const flaky = core.createShape(core.mergeMeshes([flake, ball]));
    const { lower, upper } = generalizedPenetration(flaky, STILL, flaky, STILL, { budget: 5000 });
    expect(lower).toBeGreaterThan(1.9);
    expect(lower).toBeLessThanOrEqual(upper);
    const cell = { centre: STILL, halfSize: [0.5, 0.5, 0.5], angle: 0.2 };
    expect(classifySpatialCell(flaky, cell, flaky, STILL)).toBe("blocked");
  });

  test("keeps its cavity", () => {
    const cavity = core.boxMesh([1, 1, 1]);
    const hollow = core.createShape(
      core.mergeMeshes([flake, ball, { ...cavity, indices: cavity.indices.toReversed() }]),
    );
    const { lower, upper } = generalizedPenetration(core.createSphere(0.3), { position: [0.25, 0, 0] }, hollow, STILL);
    expect(lower).toBeCloseTo(0.05, 2);
    expect(upper).toBeCloseTo(0.05, 2);
    const cell = { centre: { position: [0.25, 0, 0] }, halfSize: [0.1, 0, 0], angle: 0 };
    expect(classifySpatialCell(core.createSphere(0.3), cell, hollow, STILL)).toBe("mixed");
  });
});
