import { composePoses, createRandom, invertPose, randomPose, rotateVector, translation } from "@unclash/testkit";
import { describe, expect, test, vi } from "vitest";
import {
  checkAssembly,
  createShape,
  cylinderMesh,
  IDENTITY,
  interference,
  penetration,
  transformMesh,
  UnclashError,
} from "../src/index.js";
import { cube, listing, part, posed, tube } from "./assembly-support.js";

vi.mock("../src/interference/interference.js", { spy: true });

const AXES = [0, 1, 2];

test.each([1, 2, 3, 4, 5, 6])("stretched and mirrored boxes give what their intervals imply, seed %i", async (seed) => {
  const random = createRandom(seed);
  const world = randomPose(random, random.pick([1, 1e5]));
  // Whole sizes and half steps make flush faces and repeats common.
  const boxes = Array.from({ length: 16 }, (_, i) => ({
    id: `box ${String(i).padStart(2, "0")}`,
    centre: AXES.map(() => random.integer(0, 8) / 2),
    size: AXES.map(() => random.pick([1, 1, -1, 2, -3])),
  }));
  const parts = boxes.map(({ id, centre, size }) => part(id, centre, { size, world }));
  const result = await checkAssembly(parts, { clearance: 0.6 });
  const found = new Map(result.clashes.map((clash) => [`${clash.idA}/${clash.idB}`, clash]));
  const gapsOf = (a, b, move = [0, 0, 0]) =>
    AXES.map((k) => Math.abs(a.centre[k] + move[k] - b.centre[k]) - (Math.abs(a.size[k]) + Math.abs(b.size[k])) / 2);

  let count = 0;
  for (const [i, a] of boxes.entries()) {
    for (const b of boxes.slice(i + 1)) {
      const distance = Math.hypot(...gapsOf(a, b).map((gap) => Math.max(gap, 0)));
      if (distance > 0.6) continue;
      count++;
      const depth = Math.max(0, -Math.max(...gapsOf(a, b)));
      const clash = found.get(`${a.id}/${b.id}`);
      const kind = depth > 0 ? "overlap" : distance > 0 ? "near" : "touch";
      expect(clash).toMatchObject({
        kind,
        distance: expect.closeTo(distance, 8),
        depth: expect.closeTo(depth, 8),
        flags: [],
      });
      expect(clash.interference).toBeLessThanOrEqual(clash.lower);
      const back = invertPose(world);
      expect(Math.max(...gapsOf(a, b, rotateVector(back.rotation, clash.translation)))).toBeGreaterThan(-1e-8);
      const point = { centre: composePoses(back, translation(clash.point)).position, size: [0, 0, 0] };
      expect(Math.max(...gapsOf(point, a), ...gapsOf(point, b))).toBeLessThan(distance / 2 + 1e-8);
    }
  }
  expect([result.complete, found.size]).toEqual([true, count]);
  const thicknesses = result.clashes.map((clash) => clash.interference);
  expect(thicknesses).toEqual([...thicknesses].sort((x, y) => y - x));
});

test.each([
  ["sheared", [1, 0, 0, 0, 0.7, 1, 0, 0, 0, -0.4, 2, 0, 0.9, 0.1, 0, 1]],
  ["sheared and mirrored", [0, 1, 0.2, 0, 1, 0.5, 0, 0, 0, 0, 1, 0, 0.9, 0.1, 0, 1]],
  ["stretched by a hair", [1 + 3e-6, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0.9, 0, 0, 1]],
  ["flattened", [0, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0.4, 0, 0, 1]],
  ["uniformly scaled", [0, 2, 0, 0, -2, 0, 0, 0, 0, 0, 2, 0, 0.9, 0, 0, 1]],
])("a %s node is checked as its matrix places it", async (_, matrix) => {
  const { clashes } = await checkAssembly([{ id: "a", name: "a", mesh: cube, matrix }, part("b", [0, 0, 0])]);
  const baked = penetration(createShape(transformMesh(cube, matrix)), IDENTITY, createShape(cube), IDENTITY);
  expect(clashes).toMatchObject([{ kind: "overlap", depth: expect.closeTo(baked.depth, 10) }]);
});

describe("pins that are too wide for their bores", () => {
  const [pin, bush] = [cylinderMesh(1.01, 4, 12), tube(1, 3, 2)];
  const random = createRandom(7);
  const places = Array.from({ length: 6 }, (_, i) => ({ ...randomPose(random), position: [20 * i, 3, 0] }));
  // Half of the pins sort before their bushes, and half after.
  const parts = places.flatMap((pose, i) => [
    posed(`${i} ${i % 2 ? "a" : "z"} pin`, pin, pose),
    posed(`${i} bush`, bush, pose),
  ]);

  test("are solved once, share a group, rank below a thicker overlap, and each comes free", async () => {
    const steps = [];
    const corner = [part("x", [0, 50, 0]), part("y", [0.9, 50, 0])];
    const { clashes } = await checkAssembly([...parts, ...corner], { onProgress: ({ done }) => steps.push(done) });
    expect(steps).toEqual([0, 6, 7]);
    expect(clashes.map((clash) => clash.group)).toEqual([0, 1, 1, 1, 1, 1, 1]);
    const thickness = 0.01 * Math.cos(Math.PI / 12);
    for (const clash of clashes.slice(1)) {
      expect(clash.interference).toBeGreaterThan(0.8 * thickness);
      expect(clash.interference).toBeLessThan(0.01 + 1e-9);
      expect(clash).toMatchObject({ status: "proven", depth: expect.closeTo(3, 6) });
      const [a, b] = [clash.idA, clash.idB].map((id) => parts.find((one) => one.id === id));
      const moved = a.matrix.map((entry, at) => entry + (clash.translation[at - 12] ?? 0));
      expect(penetration(createShape(a.mesh), moved, createShape(b.mesh), b.matrix).depth).toBe(0);
    }
  });

  test("are touches within a wide tolerance, and are flagged without a budget", async () => {
    const two = parts.slice(0, 2);
    expect((await checkAssembly(two, { tolerance: 0.02 })).clashes[0].kind).toBe("touch");
    const starved = await checkAssembly(two, { budget: 0 });
    expect(starved).toMatchObject({
      complete: true,
      clashes: [{ kind: "overlap", status: "budget", flags: ["budget"] }],
    });
  });

  test("share a group when their places are baked into their vertices", async () => {
    const baked = parts.map(({ id, mesh, matrix }) => part(id, [0, 0, 0], { mesh: transformMesh(mesh, matrix) }));
    expect((await checkAssembly(baked.slice(0, 4))).clashes.map((clash) => clash.group)).toEqual([0, 0]);
  });
});

test("pairs that differ by more than rounding do not share an answer", async () => {
  const parts = [0, 1].flatMap((i) => [part(`a${i}`, [0, 5 * i, 0]), part(`b${i}`, [0.5 + 1e-9 * i, 5 * i, 0])]);
  const [first, second] = (await checkAssembly(parts)).clashes.sort((x, y) => y.depth - x.depth);
  expect((first.depth - second.depth) * 1e9).toBeCloseTo(1, 4);
});

test("the tolerance works both ways, and by default follows the smaller part", async () => {
  const kindAt = async (gap, options) =>
    (await checkAssembly([part("a", [0, 0, 0]), part("b", [50.5 + gap, 0, 0], { size: [100, 100, 100] })], options))
      .clashes[0]?.kind;
  const kinds = (gaps, options) => Promise.all(gaps.map((gap) => kindAt(gap, options)));
  expect(await kinds([-3e-5, -1e-5, 0, 1e-5, 3e-5])).toEqual(["overlap", "touch", "touch", "touch", undefined]);
  const options = { tolerance: 0.125, clearance: 0.5 };
  expect(await kinds([-0.2, -0.1, 0.125, 0.5, 0.51], options)).toEqual([
    "overlap",
    "touch",
    "touch",
    "near",
    undefined,
  ]);
});

test.each([1, 2, 3, 4])("flush faces far from the origin only touch, seed %i", async (seed) => {
  const world = { ...randomPose(createRandom(seed)), position: [3e4, -2e4, 1e4] };
  const exact = [0, 1].map((x) => part(`cube ${x}`, [x, 0.3 * x, 0], { world }));
  expect(listing(await checkAssembly(exact, { tolerance: 0 }))).toEqual(["cube 0 cube 1 touch"]);

  const rounded = exact.map(({ id, matrix }) => {
    const { positions, indices } = transformMesh(cube, matrix);
    return part(id, [0, 0, 0], { mesh: { positions: Float32Array.from(positions), indices } });
  });
  const [clash] = (await checkAssembly(rounded)).clashes;
  expect(clash).toMatchObject({ kind: "touch", flags: ["widened"] });
  expect(clash.tolerance).toBeLessThan(0.006);
});

test("an open part is flagged, and its interference is its depth", async () => {
  const holed = { positions: cube.positions, indices: cube.indices.slice(3) };
  const parts = [part("a", [0, 0, 0], { mesh: holed }), part("b", [0.75, 0.1, 0.1])];
  const [clash] = (await checkAssembly(parts)).clashes;
  expect(clash).toMatchObject({
    kind: "overlap",
    flags: ["open"],
    interference: clash.depth,
    depth: expect.closeTo(0.25, 9),
  });
  expect(listing(await checkAssembly(parts, { closeHoles: true }))).toEqual(["a b overlap"]);
});

test("a broken part is named, and makes the check incomplete, but the others are checked", async () => {
  const broken = [
    part("empty", [0, 0, 0], { mesh: { positions: [] } }),
    part("hidden", [0, 0, 0], { size: [0, 0, 0] }),
    part("lost", [Number.NaN, 0, 0]),
    part("torn", [0, 0, 0], { mesh: { positions: cube.positions, indices: [0, 1, 99] } }),
  ];
  const parts = [part("a", [0, 0, 0]), ...broken, part("b", [0.5, 0, 0])];
  const result = await checkAssembly(parts);
  expect([result.complete, result.partCount, ...listing(result)]).toEqual([false, 2, "a b overlap"]);
  expect(result.skipped.map(({ id, reason }) => `${id}: ${reason}`).join("\n")).toMatch(
    /^empty: .*no triangles.*\nhidden: .*one point\nlost: .*finite.*\ntorn: .*index 99/,
  );
  expect((await checkAssembly(parts, { ignore: broken.map(({ id }) => id) })).complete).toBe(true);
});

test.each([
  [{ status: "budget", lower: 0, upper: 0.25 }, "a b overlap undecided"],
  [{ status: "budget", lower: 0.1, upper: 0.25 }, "a b overlap rough"],
])("an interference of %j is flagged", async (bounds, expected) => {
  vi.mocked(interference).mockReturnValueOnce({ ...bounds, point: [0.4, 0, 0] });
  expect(listing(await checkAssembly([part("a", [0, 0, 0]), part("b", [0.75, 0, 0])]))).toEqual([expected]);
});

test("a pair that cannot be measured is an undecided overlap, with a move that frees it", async () => {
  vi.mocked(interference).mockImplementationOnce(() => {
    throw new UnclashError("out-of-memory", "no room");
  });
  const result = await checkAssembly([part("a", [0, 0, 0]), part("b", [0.1, 0.75, 0]), part("c", [-0.95, -0.5, 0])]);
  expect([result.complete, ...listing(result)]).toEqual([false, "a c overlap", "a b overlap undecided budget"]);
  expect(result.clashes[1]).toMatchObject({ error: "no room", translation: [0, expect.closeTo(-0.25, 9), 0] });
});

test("patterns choose parts and pairs, by name, id or path", async () => {
  const parts = [
    part("1", [0, 0, 0], { name: "bolt (M4)", path: ["fixings"] }),
    part("2", [0.1, 0, 0], { name: "nut", path: ["fixings"] }),
    part("3", [0.3, 0, 0], { name: "plate" }),
  ];
  const pairs = async (options) => (await checkAssembly(parts, options)).clashes.map((c) => c.idA + c.idB).sort();
  expect(await pairs({ ignore: ["b*(M?)"] })).toEqual(["23"]);
  expect(await pairs({ ignore: [["fixings", "fixings"]] })).toEqual(["13", "23"]);
  expect(await pairs({ ignore: [["3", "*t"]] })).toEqual(["12", "13"]);
  expect(await pairs({ against: ["nut"] })).toEqual(["12", "23"]);
  expect((await checkAssembly(parts, { ignore: ["bolt", `${"*a".repeat(40)}b`] })).unmatched).toHaveLength(2);
  await expect(pairs({ against: ["nutt"] })).rejects.toThrow(/no part matches "nutt"/);
  await expect(pairs({ against: ["*"] })).rejects.toThrow(/every part matches/);
  await expect(pairs({ against: ["nut"], ignore: ["nut"] })).rejects.toThrow(/one whole side is ignored/);
});

test.each([
  [/the parts must be an array/, Promise.resolve([]), {}],
  [/two parts have the id "a"/, [part("a", [0, 0, 0]), part("a", [5, 0, 0])], {}],
  [/the id of part 0/, [null], {}],
  [/"tolerence"/, [], { tolerence: 1 }],
  [/tolerance must be/, [], { tolerance: -1 }],
  [/clearance must be/, [], { clearance: Infinity }],
  [/ignore must be/, [], { ignore: "bolt*" }],
  [/shard must be/, [], { shard: { index: 0, count: 2 } }],
  [/startWorker must be/, [], { workerCount: 2 }],
  [/gap must be/, [], { gap: 2 }],
])("bad arguments are refused with %s", async (cause, parts, options) => {
  await expect(checkAssembly(parts, options)).rejects.toThrow(cause);
});
