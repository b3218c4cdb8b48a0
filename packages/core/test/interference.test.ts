import * as kit from "@unclash/testkit";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import * as core from "../src/index.js";
import { boxDepthField, climb } from "./interference-oracle.js";
import { at, BODIES, general, HOME, randomPose, seeds } from "./support.js";

const { interference } = core;
const STILL = { position: [0, 0, 0], rotation: [0, 0, 0, 1] };
const boxes = (...list) => general(kit.boxesToMesh(list.map(([min, max]) => ({ min, max }))));
const tube = (inner, outer, height, segments) =>
  core.latheMesh(
    [
      [inner, -height / 2],
      [outer, -height / 2],
      [outer, height / 2],
      [inner, height / 2],
    ],
    segments,
  );

function expectProven(result, truth, gap = 0.2, slack = 1e-9 * truth) {
  expect(result.status).toBe("proven");
  expect(result.lower).toBeLessThanOrEqual(truth + slack);
  expect(result.upper).toBeGreaterThanOrEqual(truth - slack);
  expect(result.lower).toBeGreaterThanOrEqual((1 - gap) * result.upper);
}

describe("known answers", () => {
  const block = general(core.boxMesh([2, 2, 2]));

  test("bodies that do not overlap", () => {
    expect(interference(block, at(3), block, HOME)).toMatchObject({ status: "apart", lower: 0, upper: 0 });
    const touching = interference(block, at(2, 0.5), block, HOME);
    expect(touching).toMatchObject({ status: "touching", lower: 0, upper: 0 });
    expect(touching.point[0]).toBeCloseTo(1, 12);
  });

  test.each([0.3, 1e-4, 1e-8])(
    "flush faces that overlap by %d take little work, however they are meshed",
    (overlap) => {
      const [a, b] = [general(core.boxMesh([2, 2, 2], 37)), general(core.boxMesh([2, 3, 3], 50))];
      expectProven(interference(a, at(2 - overlap, 0.1), b, HOME, { budget: 5000 }), overlap, 0.2, 1e-15);
    },
  );

  test("a box in the corner of a bracket, pressed into the floor and the wall", () => {
    const bracket = boxes(
      [
        [-3, -3, -2],
        [3, 3, -1],
      ],
      [
        [-2, -3, -2],
        [-1, 3, 3],
      ],
    );
    const result = interference(block, at(-1e-6, 0, -1e-6), bracket, HOME, { gap: 0.01, budget: 5000 });
    expectProven(result, Math.SQRT2 * 1e-6, 0.01, 1e-12);
  });

  test("faces that float32 has roughened are within a tolerance", () => {
    const matrix = kit.matrixOf({ position: [40, -70, 20], rotation: [0.5, 0.1, 0.7, 0.5] });
    const rounded = (x, cells) => {
      const shifted = core.transformMesh(
        core.boxMesh([2, 2, 2], cells),
        kit.matrixOf({ ...STILL, position: [x, 0, 0] }),
      );
      const { positions, indices } = core.transformMesh(shifted, matrix);
      return general({ positions: Float32Array.from(positions), indices });
    };
    const result = interference(rounded(0, 20), HOME, rounded(2, 27), HOME, { tolerance: 3e-5, budget: 20_000 });
    expect(result.status).toBe("within");
    expect(result.upper).toBeLessThanOrEqual(3e-5);
  });

  test("a pin that is too wide for its bore", () => {
    const bore = core.createShape(tube(1, 2, 4, 48));
    const flat = Math.cos(Math.PI / 48);
    const pin = core.createShape(core.cylinderMesh(1.005, 6, 48));
    // The pin's edges lie in the bore's grooves.
    expectProven(interference(pin, HOME, bore, HOME, { budget: 20_000 }), 0.005);
    expectProven(interference(core.createCylinder(1.005, 6), HOME, bore, HOME, { gap: 0.01 }), 1.005 - flat, 0.01);
    expect(core.penetration(pin, HOME, bore, HOME, { gap: 0.5 }).depth).toBeGreaterThan(2);
  });

  test("containment, identical bodies and a cavity", () => {
    const small = core.createSphere(0.25);
    expectProven(interference(small, at(0.5), block, HOME, { gap: 0.001 }), 0.75, 0.001);
    expectProven(interference(block, HOME, block, HOME), 2);
    const inside = core.boxMesh([1, 1, 1]);
    const hollow = general(
      core.mergeMeshes([core.boxMesh([4, 4, 4]), { ...inside, indices: inside.indices.reverse() }]),
    );
    expect(interference(small, HOME, hollow, HOME).status).toBe("apart");
    expectProven(interference(small, at(0.3), hollow, HOME, { gap: 0.01 }), 0.05, 0.01);
  });

  test("buried faces are not boundary", () => {
    const speck = core.createSphere(0.01);
    const flush = boxes(
      [
        [-2, -1, -1],
        [0, 1, 1],
      ],
      [
        [0, -1.5, -1.5],
        [2, 1.5, 1.5],
      ],
    );
    const united = boxes(
      [
        [-2, -1, -1],
        [0.1, 1, 1],
      ],
      [
        [-0.1, -1, -1],
        [2, 1, 1],
      ],
    );
    expectProven(interference(speck, HOME, flush, HOME, { gap: 0.001 }), 1.01, 0.001);
    expectProven(interference(speck, HOME, united, HOME, { gap: 0.001 }), 1.01, 0.001);
  });

  test("two curved primitives", () => {
    expectProven(interference(core.createSphere(1), at(2.5), core.createSphere(2), HOME, { gap: 0.01 }), 0.5, 0.01);
    const across = { position: [1.999, 0, 0], rotation: [1, 0, 0, 1] };
    const rod = core.createCylinder(1, 10);
    expectProven(interference(rod, across, rod, HOME), 0.001);
  });

  test("cylinders deep in each other, whose caps trim a cell again and again", () => {
    const can = core.createCylinder(0.7, 1.2);
    for (const { random, label } of seeds(150, 33)) {
      const result = interference(can, randomPose(random, 0.4), can, randomPose(random, 0.4), {
        gap: 0.05,
        budget: 10_000,
      });
      expect(result.status, label).not.toBe("budget");
    }
  });

  test("for an open surface it is the depth", () => {
    const sheet = core.createShape({ positions: [-5, -5, 0, 5, -5, 0, 0, 5, 0] });
    const result = interference(sheet, at(0, 0, 0.7), block, HOME);
    expectProven(result, 0.3);
    expect(result.point[2]).toBeCloseTo(0.7, 12);
    expect(interference(sheet, at(0, 0, 0.7), block, HOME, { tolerance: 0.29 }).status).toBe("proven");
    expect(interference(sheet, at(0, 0, 0.7), block, HOME, { tolerance: 0.31 }).status).toBe("within");
  });
});

test("unions of boxes agree with an oracle, flush or turned", () => {
  for (const { random, label } of seeds(60, 31)) {
    const turned = random.integer(0, 2) === 0;
    const [listA, listB] = [0, 1].map(() =>
      kit.randomBoxes(random, random.integer(1, 4), 4, random.pick([0, 0, 0.01])),
    );
    const shift = () => random.integer(-2, 2) + random.pick([0, 0, 1e-5, 0.3]);
    const relative = {
      position: [shift(), shift(), shift()],
      rotation: turned ? kit.randomPose(random).rotation : STILL.rotation,
    };
    const poseB = random.pick([STILL, kit.randomPose(random)]);
    const poseA = kit.composePoses(poseB, relative);
    const [a, b] = [listA, listB].map((list) => general(kit.boxesToMesh(list)));
    const gap = random.pick([0.2, 0.02]);
    const result = interference(a, poseA, b, poseB, { gap, budget: 200_000 });
    const [inA, inB] = [boxDepthField(listA, poseA), boxDepthField(listB, poseB)];
    const sum = (point) => inA(point) + inB(point);
    const middles = listA.map(({ min, max }) =>
      kit.applyPose(
        poseA,
        min.map((x, k) => (x + max[k]) / 2),
      ),
    );
    expect(result.status, label).not.toBe("budget");
    expect(climb(sum, [result.point, ...middles], random, 1), label).toBeLessThanOrEqual(result.upper + 1e-9);
    if (result.status !== "proven") continue;
    expect(Math.min(inA(result.point), inB(result.point)), label).toBeGreaterThan(-1e-9);
    expect(sum(result.point), label).toBeGreaterThanOrEqual(result.lower - 1e-9);
  }
});

test("every kind of shape meets every other, and stays below the depth", () => {
  for (const { random, label } of seeds(60, 32)) {
    const [a, b] = [random.pick(BODIES).shape, random.pick(BODIES).shape];
    const [poseA, poseB] = [randomPose(random, 0.7), randomPose(random, 0.7)];
    const result = interference(a, poseA, b, poseB, { gap: 0.05 });
    if (!core.intersects(a, poseA, b, poseB)) continue;
    const sum = (point) => -core.signedDistance(a, poseA, point) - core.signedDistance(b, poseB, point);
    expect(result.status, label).toBe("proven");
    expect(sum(result.point), label).toBeGreaterThanOrEqual(result.lower - 1e-9);
    expect(climb(sum, [result.point, poseA.position], random, 0.5), label).toBeLessThanOrEqual(result.upper + 1e-9);
    expect(result.lower, label).toBeLessThanOrEqual(core.penetration(a, poseA, b, poseB, { gap: 0.5 }).depth + 1e-9);
  }
});

test("swapping, moving, rescaling or retessellating the bodies keeps the bounds overlapping", () => {
  const [knot, blob] = [core.knotMesh(48, 6), core.blobMesh(3, 10)];
  const [a, b, finer] = [knot, blob, core.subdivideMesh(knot)].map((mesh) => core.createShape(mesh));
  const scales = fc.constantFrom(1, 1e-6, 1e5);
  const property = fc.property(kit.arbitrarySeed, kit.arbitraryPose(), scales, (seed, motion, scale) => {
    const pose = kit.randomPose(kit.createRandom(seed), 1.5);
    const plain = interference(a, pose, b, STILL, { gap: 0.05 });
    const place = (own) => {
      const { position, rotation } = kit.composePoses(motion, own);
      return { position: position.map((x) => x * scale), rotation, scale };
    };
    const other = interference(b, place(STILL), finer, place(pose), { gap: 0.05 });
    expect(other.status).toBe(plain.status);
    expect(other.lower / scale).toBeLessThanOrEqual(plain.upper + 1e-9);
    expect(plain.lower).toBeLessThanOrEqual(other.upper / scale + 1e-9);
  });
  fc.assert(property, { seed: 1, numRuns: 20 });
});

test("a small budget gives true bounds and says so, and answers repeat", () => {
  const [pin, bore] = [core.createShape(core.cylinderMesh(1.005, 6, 48)), core.createShape(tube(1, 2, 4, 48))];
  const before = interference(pin, HOME, bore, HOME);
  for (const budget of [0, 30]) {
    const result = interference(pin, HOME, bore, HOME, { budget });
    expect(result.status).toBe("budget");
    expect(result.lower).toBeLessThanOrEqual(0.005);
    expect(result.upper).toBeGreaterThanOrEqual(0.005);
  }
  expect(interference(pin, HOME, bore, HOME, { tolerance: 0.006 }).status).toBe("within");
  expect(interference(pin, HOME, bore, HOME, { tolerance: 0.0049 }).lower).toBeGreaterThan(0.0049);
  const used = core.memoryUsage().usedBytes;
  expect(interference(pin, HOME, bore, HOME)).toEqual(before);
  expect(core.memoryUsage().usedBytes).toBeLessThanOrEqual(used);
});

test("bad options are refused by name", () => {
  const ball = core.createSphere(1);
  for (const [options, cause] of [
    [{ gap: 1 }, /gap/],
    [{ tolerance: -1 }, /tolerance/],
    [{ tolerance: Number.NaN }, /tolerance/],
    [{ budget: "a lot" }, /budget/],
    [{ timeLimit: 5 }, /timeLimit/],
    [null, /options/],
  ]) {
    expect(() => interference(ball, HOME, ball, HOME, options)).toThrow(cause);
  }
});

test("a cell that grows too complex to cut does not stall the search", () => {
  const rounded = ({ positions, indices }) => general({ positions: Float32Array.from(positions), indices });
  const turned = (c, s, z) => [c, s, 0, 0, -s, c, 0, 0, 0, 0, 1, 0, 551, 467, z, 1];
  const ball = [rounded(core.sphereMesh(2, 16)), turned(0.4793166838463995, -0.8776420207501979, 2.063142191159952)];
  const ring = [
    rounded(core.torusMesh(1.5, 0.5, 24, 8)),
    turned(0.9940338004797531, 0.10907246904594432, 0.3170966454564435),
  ];
  const result = interference(...ball, ...ring, { tolerance: 5e-5, budget: 20_000 });
  const reached = -core.signedDistance(...ball, result.point) - core.signedDistance(...ring, result.point);
  expectProven(result, reached);
});

test.each([1e10, 1e20, 1e50, 1e100])("a unit box is half as deep as a box of side %d around it", (side) => {
  const kinds = [(size) => general(core.boxMesh([size, size, size])), (size) => core.createBox([size, size, size])];
  for (const [small, large] of kinds.flatMap((first) => kinds.map((second) => [first(1), second(side)]))) {
    for (const result of [interference(small, STILL, large, STILL), interference(large, STILL, small, STILL)]) {
      expectProven(result, side / 2 + 0.5);
    }
  }
});

test("ribs that fill their grooves but for float32's rounding are within a fine tolerance, on a small budget", () => {
  const ribs = [0, 1, 2, 3, 4].map((i) => [4 + 0.6 * (i % 2), i / 2]);
  const [screw, nut] = [
    [[0, 0], ...ribs, [0, 2]],
    [[8, 0], [8, 2], ...ribs.toReversed(), [8, 0]],
  ].map((outline) => {
    const { positions, indices } = core.latheMesh(outline, 32);
    return general({ positions: Float32Array.from(positions), indices });
  });
  const { status, lower } = interference(screw, STILL, nut, STILL, { tolerance: 1e-5, budget: 1e5 });
  expect([status, lower > 0]).toEqual(["within", true]);
});
