import { createRandom } from "@unclash/testkit";
import { describe, expect, test } from "vitest";
import { classifyPlanarCell, createPlanarSpace, drawPlan, plan } from "../src/index.js";
import { planWith } from "../src/planner/plan.js";
import {
  checkPath,
  checkWall,
  collides,
  floodReachesGoal,
  randomBodies,
  rectangle,
  shippedScene,
} from "./planar-support.js";

const EFFORT = Number(process.env.UNCLASH_TEST_EFFORT ?? 1);
const random = createRandom(1);

/** A bar of width 1 lies across a wall with a slot in it. It gets through if the slot is wider than that. */
const slot = (width, more = []) => ({
  version: 1,
  robot: [rectangle(-0.5, -1.5, 0.5, 1.5)],
  obstacles: [rectangle(-0.4, 0.1 + width, 0.4, 9), rectangle(-0.4, -9, 0.4, 0.1), ...more],
  bounds: { min: [-4, -2], max: [4, 3] },
  start: [-3, -1, 0],
  goal: [3, 2, 0.2],
});

describe.each(["star", "cells"])("by the method %s", (method) => {
  test.each([0.5, 0.9, 0.96, 1.04, 1.1, 2])("a slot of width %d", (width) => {
    const result = plan(slot(width), { method });
    expect(result.status).toBe(width > 1 ? "path" : "no-path");
    if (width > 1) checkPath(slot(width), result);
    else checkWall(slot(width), result, random);
  });

  test("a slot of the bar's own width is undecided, and says where", () => {
    const result = plan(slot(1), { method, resolution: 0.1 });
    expect(result).toMatchObject({ status: "undecided", limit: "resolution", resolution: 0.1 });
    expect(result.doubts.length).toBeGreaterThan(0);
    for (const { min } of result.doubts) expect(Math.abs(min[0])).toBeLessThan(2.2);
    const cut = plan(slot(1), { method, maxCells: 3000 });
    expect(cut).toMatchObject({ status: "undecided", limit: "maxCells" });
    expect(cut.cellCount).toBeLessThan(3100);
  });

  test("a closed door is proven although another is in doubt", () => {
    const scene = { ...slot(1, [rectangle(5, 0.8, 5.2, 9), rectangle(5, -9, 5.2, 0.1)]), goal: [8, 0, 0] };
    scene.bounds = { min: [-4, -2], max: [9, 3] };
    const result = plan(scene, { method, resolution: 0.1 });
    expect(result.status).toBe("no-path");
    checkWall(scene, result, random);
  });

  test("angles wrap around", () => {
    // An arm on a pivot, with a post in the way of the direct turn.
    const post = (angle) => rectangle(-0.1, -0.1, 0.1, 0.1).map(([x, y]) => [x + Math.cos(angle), y + Math.sin(angle)]);
    const scene = {
      version: 1,
      robot: [rectangle(0, -0.1, 2, 0.1)],
      obstacles: [post(0)],
      bounds: { min: [-0.1, -0.1], max: [0.1, 0.1] },
      start: [0, 0, 1 + 4 * Math.PI],
      goal: [0, 0, -1],
    };
    const result = plan(scene, { method });
    checkPath(scene, result, 200);
    expect(result.path.at(-1)[2] - result.path[0][2]).toBeCloseTo(2 * Math.PI - 2, 9);
    const closed = { ...scene, obstacles: [post(0), post(Math.PI)] };
    checkWall(closed, plan(closed, { method }), random);
  });

  test("a ring cannot leave the post in its hole", () => {
    const scene = {
      ...slot(1),
      robot: [{ outline: rectangle(-1, -1, 1, 1), holes: [rectangle(-0.7, -0.7, 0.7, 0.7)] }],
      obstacles: [rectangle(-3.1, -1.1, -2.9, -0.9)],
    };
    checkWall(scene, plan(scene, { method }), random);
  });

  test("the shipped gear gets through, and the shipped puzzle has no solution", () => {
    const [gears, puzzle] = [shippedScene("gears"), shippedScene("puzzle")];
    checkPath(gears, plan(gears, { method }), 15);
    const result = plan(puzzle, { method });
    checkWall(puzzle, result, random);
    expect(
      floodReachesGoal(
        puzzle,
        result.wall.filter((_, i) => i % 2 === 0),
      ),
    ).toBe(true);
    expect(structuredClone(result)).toEqual(JSON.parse(JSON.stringify(result)));
  }, 60_000);

  test("units and the distance from the origin do not matter", () => {
    for (const [unit, shift] of [
      [1e-9, 0],
      [1e9, 0],
      [1, 1e7],
    ]) {
      for (const width of [0.85, 1.15]) {
        const { robot, obstacles, bounds, start, goal } = slot(width);
        const move = ([x, y, ...angle]) => [unit * x + shift, unit * y - shift, ...angle];
        const scene = {
          version: 1,
          robot: robot.map((ring) => ring.map(([x, y]) => [unit * x, unit * y])),
          obstacles: obstacles.map((ring) => ring.map(move)),
          bounds: { min: move(bounds.min), max: move(bounds.max) },
          start: move(start),
          goal: move(goal),
        };
        expect(plan(scene, { method }).status).toBe(width > 1 ? "path" : "no-path");
      }
    }
  });

  test("a scene without obstacles is one move", () => {
    const scene = { ...slot(1), obstacles: [] };
    expect(plan(scene, { method }).path).toEqual([scene.start, scene.goal]);
    expect(plan({ ...scene, goal: scene.start }, { method }).path).toEqual([scene.start, scene.start]);
  });
});

test("on random scenes every method keeps its promise, and all agree", () => {
  const seen = { path: 0, "no-path": 0, undecided: 0 };
  for (let seed = 1; seed <= 7 * EFFORT; seed++) {
    const random = createRandom(seed);
    const bodies = randomBodies(random, 9);
    const poses = Array.from({ length: 60 }, () => random.point(4)).filter((pose) => !collides(bodies, pose));
    if (poses.length < 2) continue;
    const scene = { version: 1, ...bodies, bounds: { min: [-4, -4], max: [4, 4] }, start: poses[0], goal: poses[1] };
    const statuses = (["cells", "star", "star"] as const).map((method, run) => {
      const result = planWith(run < 2, scene, { method, maxCells: 25_000 });
      if (result.status === "path") checkPath(scene, result, 12);
      if (result.status === "no-path") checkWall(scene, result, random, 100);
      seen[result.status]++;
      return result.status;
    });
    expect(statuses.includes("path") && statuses.includes("no-path"), `seed ${seed}`).toBe(false);
  }
  expect(Math.min(seen.path, seen["no-path"])).toBeGreaterThan(seen.undecided);
}, 600_000);

test("the cell query confirms a wall of the cell decomposition", () => {
  const space = createPlanarSpace(slot(0.8));
  const { wall } = plan(slot(0.8), { method: "cells" });
  expect(new Set(wall.map((cell) => classifyPlanarCell(space, cell)))).toEqual(new Set(["blocked"]));
});

test.each([
  [{ version: undefined }, /^version is missing/],
  [{ version: 2, extra: 1 }, /^version is 2, but/],
  [{ obstacle: [] }, /^the scene has no field "obstacle"/],
  [{ title: 3 }, /^title must be text/],
  [{ robot: [] }, /^robot needs at least one/],
  [{ robot: rectangle(0, 0, 1, 1) }, /^robot is a list of polygons/],
  [
    {
      robot: [
        [
          [0, 0],
          [1, "1"],
          [0, 1],
        ],
      ],
    },
    /^robot\[0\]\[1\]\[1\] must be a finite number, not "1"/,
  ],
  [
    {
      robot: [
        [
          [0, 0],
          [1, 1],
          [0, 0],
        ],
      ],
    },
    /^robot\[0\] needs at least three/,
  ],
  [
    {
      robot: [
        [
          [0, 0],
          [1, 1],
          [2, 2],
        ],
      ],
    },
    /^robot\[0\] crosses or touches itself/,
  ],
  [{ obstacles: [null] }, /^obstacles\[0\] must be a list of \[x, y\] corners/],
  [
    {
      obstacles: [
        [
          [0, 0],
          [1, 1],
          [1, 0],
          [0, 1],
        ],
      ],
    },
    /^obstacles\[0\] crosses or touches itself: the edge from/,
  ],
  [{ obstacles: [{ outline: rectangle(0, 0, 1, 1), hole: [] }] }, /^obstacles\[0\] has no field "hole"/],
  [
    { obstacles: [{ outline: rectangle(0, 0, 1, 1), holes: [rectangle(2, 2, 3, 3)] }] },
    /^obstacles\[0\].holes\[0\] lies outside/,
  ],
  [
    { obstacles: [{ outline: rectangle(0, 0, 2, 2), holes: [rectangle(1, 1, 3, 3)] }] },
    /^obstacles\[0\].holes\[0\] crosses/,
  ],
  [{ obstacles: [Array.from({ length: 5001 }, (_, i) => [i, i * i])] }, /^obstacles\[0\] has 5001 corners/],
  [{ bounds: { min: [0, 0], max: [0, 1] } }, /^bounds.max must exceed/],
  [{ bounds: { min: [0, 0] } }, /^bounds.max is missing/],
  [{ start: [0, 0] }, /^start must be \[x, y, angle\]/],
  [{ start: [9, 0, 0] }, /^start lies outside bounds/],
  [{ goal: [0, -1, 0] }, /^goal has the robot touching or overlapping/],
])("a mistake is refused by the name of its field: %#", (change, message) => {
  expect(() => plan({ ...slot(2), ...change })).toThrow(message);
});

test("bad options are refused", () => {
  expect(() => plan(null)).toThrow(/^the scene must be/);
  expect(() => plan(slot(2), { method: "rrt" })).toThrow(/^method must be/);
  expect(() => plan(slot(2), { resolution: 0 })).toThrow(/^resolution must be/);
  expect(() => plan(slot(2), { maxCells: 1.5 })).toThrow(/^maxCells must be/);
  expect(() => plan(slot(2), { cells: 1 })).toThrow(/not "cells"/);
});

test("every outcome can be drawn, and a title stays text", () => {
  for (const [width, words] of [
    [2, "A path exists"],
    [0.5, "No path exists"],
    [1, "Undecided"],
  ]) {
    const scene = { ...slot(width), title: '<script>&"\u0000' };
    const svg = drawPlan(scene, plan(scene, { resolution: 0.2 }));
    expect(svg).toContain(words);
    expect(svg).toContain("&#60;script&#62;&#38;&#34; <");
    expect(svg).not.toMatch(/NaN|Infinity|undefined|<script/);
  }
});
