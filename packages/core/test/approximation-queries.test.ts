import { readFileSync } from "node:fs";
import { boxMesh, mergeMeshes, torusMesh } from "@unclash/mesh";
import { applyPose, createRandom, placeMesh, randomPose } from "@unclash/testkit";
import { describe, expect, test } from "vitest";
import {
  approximate,
  contactBounds,
  contacts,
  createBox,
  createCylinder,
  createShape,
  createSphere,
  createWitnessCache,
  distance,
  distanceBounds,
  IDENTITY,
  intersectionBounds,
  intersects,
  loadApproximation,
  loadShape,
  saveApproximation,
  saveShape,
  toColliders,
} from "../src/index.js";

const link = torusMesh(1, 0.3, 12, 6);
const ring = createShape(link);
const chain = createShape(
  mergeMeshes([link, placeMesh(link, { position: [1.1, 0, 0], rotation: [Math.SQRT1_2, 0, 0, Math.SQRT1_2] })]),
);
const sides = (shape) => ({
  outer: approximate(shape, { maxNodes: 12 }),
  inner: approximate(shape, { maxNodes: 12, side: "inner" }),
});
const [rings, chains] = [sides(ring), sides(chain)];

describe.each([
  ["outer", "outer"],
  ["outer", "inner"],
  ["inner", "outer"],
  ["inner", "inner"],
])("%s against %s", (first, second) => {
  const [a, b] = [rings[first], chains[second]];
  const random = createRandom(1);
  const cases = Array.from({ length: 60 }, () => {
    const [poseA, poseB] = [
      { ...randomPose(random, 2.5), scale: random.pick([1, 0.3]) },
      { ...randomPose(random, 1), scale: random.pick([1, 1.5]) },
    ];
    return {
      args: [a, poseA, b, poseB],
      truth: distance(ring, poseA, chain, poseB).distance,
      errors: a.error * poseA.scale + b.error * poseB.scale,
    };
  });

  test("distanceBounds holds the distance, at any level and with any cache", () => {
    const cache = createWitnessCache();
    for (const { args, truth, errors } of cases) {
      for (const options of [
        {},
        { cache },
        { cache },
        { maxLevel: 0, cache },
        { maxLevel: 1 },
        { timeLimit: 0 },
        { exact: true },
      ]) {
        const { status, lower, upper } = distanceBounds(...args, options);
        expect(lower).toBeLessThanOrEqual(truth);
        expect(upper).toBeGreaterThanOrEqual(truth);
        if (status === "complete") expect(upper - lower).toBeLessThanOrEqual(options.exact ? 0 : errors + 1e-9);
        else expect(options.maxLevel ?? options.timeLimit).toBeDefined();
      }
    }
    expect(distanceBounds(...cases[0].args, { maxLevel: 0 }).status).toBe("budget");
  });

  test("intersectionBounds is never wrong, and with exact never unsure", () => {
    const verdicts = new Set();
    for (const { args, truth, errors } of cases) {
      const expected = intersects(ring, args[1], chain, args[3]) ? "intersecting" : "apart";
      const { verdict, lower, upper } = intersectionBounds(...args);
      expect(truth > errors + 1e-9 ? [expected] : [expected, "unknown"]).toContain(verdict);
      expect([lower <= truth, upper >= truth]).toEqual([true, true]);
      expect(intersectionBounds(...args, { exact: true }).verdict).toBe(expected);
      verdicts.add(verdict);
    }
    expect(verdicts.size).toBe(first === "inner" && second === "inner" ? 3 : 2);
  });

  test("contactBounds misses nothing that the errors cannot hide", () => {
    for (const { args, truth, errors } of cases.slice(0, 12)) {
      const found = contactBounds(...args, { margin: 0.2 });
      expect([found.lower <= truth, found.upper >= truth]).toEqual([true, true]);
      if (truth <= 0.2 - (first === "outer" && second === "outer" ? 0 : errors))
        expect(found.contacts.length).toBeGreaterThan(0);
      for (const contact of found.contacts) expect(contact.upper).toBeGreaterThanOrEqual(truth - 1e-9);
      const exact = contactBounds(...args, { margin: 0.2, exact: true }).contacts;
      expect(exact).toMatchObject(contacts(ring, args[1], chain, args[3], { margin: 0.2 }));
    }
  });
});

test("a box on a slab has four contacts, which keep their identities as it slides", () => {
  const [box, slab] = [
    [1, 1, 1],
    [8, 8, 1],
  ].map((size) => approximate(createShape(boxMesh(size, 4))));
  const [before, after] = [0, 0.05].map(
    (x) => contactBounds(box, { position: [x, 0, 1.01] }, slab, IDENTITY, { margin: 0.02 }).contacts,
  );
  expect(before.map((contact) => contact.distance)).toEqual(Array(4).fill(expect.closeTo(0.01, 8)));
  expect(new Set(after.map((contact) => contact.id))).toEqual(new Set(before.map((contact) => contact.id)));
  expect(new Set(before.map((contact) => contact.id)).size).toBe(4);
  expect(contactBounds(box, { position: [0, 0, 0.9] }, slab, IDENTITY, { max: 2 }).contacts).toHaveLength(2);
});

test("a cylinder's collider lies along its own y", () => {
  const [{ type, position, rotation, halfHeight }] = toColliders(approximate(createCylinder(1, 6))).colliders;
  expect(type).toBe("cylinder");
  expect(applyPose({ position, rotation }, [0, halfHeight, 0]).map(Math.abs)).toEqual(
    [0, 0, 3].map((x) => expect.closeTo(x, 2)),
  );
});

describe("saving", () => {
  test.each(["outer", "inner"])("keeps an %s approximation whole", (side) => {
    const loaded = loadApproximation(saveApproximation(chains[side]), chain);
    expect([loaded.side, loaded.error, loaded.status]).toEqual([side, chains[side].error, "complete"]);
    expect(loaded.volumes().map(({ faces }) => faces)).toEqual(chains[side].volumes().map(({ faces }) => faces));
    expect(toColliders(loaded)).toEqual(toColliders(chains[side]));
    const query = (own) => intersectionBounds(rings.outer, { position: [0, 0, 1] }, own, IDENTITY, { exact: true });
    expect(query(loaded)).toEqual(query(chains[side]));
  });

  test("opens the committed samples", () => {
    const { saved, colliders } = JSON.parse(readFileSync(new URL("saved-approximation.json", import.meta.url), "utf8"));
    const loaded = loadApproximation(Buffer.from(saved, "base64"));
    expect(toColliders(loaded)).toEqual(colliders);
    expect(
      [
        [0, 0, 0],
        [5, 0, 0],
        [2.5, 0, 0],
      ].map((point) => loaded.contains(point)),
    ).toEqual([true, true, false]);
  });

  test.each(["outer", "inner"])("opens the committed %s sample of a box, a ball and a rod", (side) => {
    const samples = JSON.parse(readFileSync(new URL("saved-round-approximations.json", import.meta.url), "utf8"));
    const { saved, colliders } = samples[side];
    const loaded = loadApproximation(Buffer.from(saved, "base64"));
    expect(loaded.side).toBe(side);
    expect(toColliders(loaded)).toEqual(colliders);
    expect(colliders.colliders.map(({ type }) => type).sort()).toEqual(["box", "cylinder", "sphere"]);
    expect(loaded.contains([0, 6, 1.4])).toBe(true);
    expect(loaded.contains([0.9, 0, 0])).toBe(true);
    expect(loaded.contains([5, -1.44, 1.08])).toBe(true);
    expect(loaded.contains([5, 1.44, 1.08])).toBe(false);
  });

  test("tells shapes apart that have the same counts and bounds", () => {
    const pair = (x) =>
      createShape(
        mergeMeshes([
          boxMesh([4, 4, 1]),
          placeMesh(boxMesh([1, 1, 3]), { position: [x, 0, 0], rotation: [0, 0, 0, 1] }),
        ]),
      );
    const bytes = saveApproximation(approximate(pair(1), { maxNodes: 1 }));
    expect(loadApproximation(bytes, loadShape(saveShape(pair(1)))).nodeCount).toBe(1);
    expect(() => loadApproximation(bytes, pair(-1))).toThrow(/another shape/);
    const can = saveApproximation(approximate(createCylinder(1, 2), { maxNodes: 1, kinds: ["aabb"] }));
    expect(loadApproximation(can, createCylinder(1, 2)).nodeCount).toBe(1);
    expect(() => loadApproximation(can, createSphere(1))).toThrow(/another shape/);
  });

  test("refuses damage, other content and another shape", () => {
    const bytes = saveApproximation(rings.outer);
    expect(() => loadApproximation(bytes.slice(0, -32))).toThrow(/truncated/);
    expect(() => loadApproximation(bytes.with(99, bytes[99] ^ 1))).toThrow(/checksum/);
    expect(() => loadApproximation(saveShape(ring))).toThrow(/kind/);
    expect(() => loadApproximation(bytes, chain)).toThrow(/another shape/);
    expect(() => distanceBounds(loadApproximation(bytes), IDENTITY, rings.outer, IDENTITY, { exact: true })).toThrow(
      /needs the shape/,
    );
  });
});

test("queries refuse shapes, bad options and what is disposed", () => {
  const rough = approximate(createBox([1, 1, 1]));
  const ask =
    (options, a = rough) =>
    () =>
      distanceBounds(a, IDENTITY, rough, IDENTITY, options);
  expect(ask({}, ring)).toThrow(/expected an approximation/);
  expect(ask({ depth: 1 })).toThrow(/depth/);
  expect(ask({ maxLevel: -1 })).toThrow(/maxLevel/);
  expect(ask({ cache: {} })).toThrow(/WitnessCache/);
  expect(ask({ exact: true, timeLimit: 1 })).toThrow(/exact/);
  rough.dispose();
  expect(ask({})).toThrow(/disposed/);
});
