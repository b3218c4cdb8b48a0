import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createShape, distance, IDENTITY } from "@unclash/core";
import { boxMesh, cupMesh, spoonMesh } from "@unclash/mesh";
import { afterAll, describe, expect, test } from "vitest";
import { SPOON_POSE } from "../src/commands/demo.js";
import { run } from "../src/run.js";
import { describeDepth } from "../src/solve-depth.js";

const folder = mkdtempSync(join(tmpdir(), "unclash-cli-"));
afterAll(() => rmSync(folder, { recursive: true }));

function file(name, text) {
  writeFileSync(join(folder, name), text);
  return join(folder, name);
}

function objFile(name, { positions, indices }) {
  const lines = (keyword, values) =>
    Array.from({ length: values.length / 3 }, (_, i) => `${keyword} ${values.slice(3 * i, 3 * i + 3).join(" ")}\n`);
  const fromOne = indices.map((index) => index + 1);
  return file(name, [...lines("v", positions), ...lines("f", fromOne)].join(""));
}

const cube = objFile("cube.obj", boxMesh([2, 2, 2]));
const bar = objFile("bar.obj", boxMesh([6, 1, 1]));
const sheet = file("sheet.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n");

async function succeed(...args) {
  const { status, stdout, stderr } = await run(args);
  expect({ status, stderr }).toEqual({ status: 0, stderr: "" });
  return stdout;
}
const json = async (...args) => JSON.parse(await succeed(...args, "--json"));
const near = (values) => values.map((value) => expect.closeTo(value, 7));

describe("depth", () => {
  test.each([[["--position=-3.75,0,0"]], [["--position", "-3.75,0,0"]]])("moves A by %j", async (position) => {
    const result = await json("depth", bar, ...position, cube, "--backend", "wasm");
    expect(result).toMatchObject({ status: "proven", backend: "wasm", translation: near([-0.25, 0, 0]) });
    expect(result.lower).toBeGreaterThanOrEqual(0.99 * result.depth);
  });

  test("turns A before moving it, and honours --gap", async () => {
    const result = await json("depth", bar, cube, "--rotation=0,0,1,1", "--position=0,3.5,0", "--gap=1e-3");
    expect(result.translation).toEqual(near([0, 0.5, 0]));
    expect(result.lower).toBeGreaterThanOrEqual(0.999 * result.depth);
  });

  test("says in words what it found", async () => {
    const at = (x) => succeed("depth", bar, cube, `--position=${x},0,0`, "--backend=wasm");
    expect(await at(3.75)).toMatch(/overlaps.*depth +0\.25\n.*between .*move +\[0\.25, 0, 0\].*time .*WebAssembly/s);
    expect(await at(4)).toMatch(/touch, but do not overlap/);
    expect(await at(5)).toMatch(/are apart/);
  });

  test("a search that ran out of budget is incomplete", () => {
    const report = describeDepth({ status: "budget", depth: 2, lower: 1, translation: [2, 0, 0] }, "a", "b");
    expect(report.status).toBe(3);
    expect(report.rows.join()).toMatch(/at most 2.*between 1 and 2 \(a gap of 50%\)/);
  });
});

test("distance gives the nearest points", async () => {
  const result = await json("distance", cube, cube, "--position=5,6,2");
  expect(result).toEqual({ distance: expect.closeTo(5, 12), pointA: near([4, 5, 1]), pointB: near([1, 1, 1]) });
  expect(await succeed("distance", cube, cube, "--position=5,6,2")).toMatch(/distance +5\n +from +\[4, 5, 1\]/);
  expect(await succeed("distance", sheet, bar)).toMatch(/touch or overlap.*note .*sheet\.obj is not a closed solid/s);
});

test("info describes a mesh", async () => {
  expect(await json("info", bar)).toMatchObject({
    triangleCount: 12,
    vertexCount: 8,
    bounds: { min: [-3, -0.5, -0.5], max: [3, 0.5, 0.5] },
    area: expect.closeTo(26, 9),
    volume: expect.closeTo(6, 9),
    shells: [{ kind: "solid" }],
  });
  expect(await succeed("info", sheet)).toMatch(/1 triangle and 3 vertices.*1 surface\n +open edges +3\n/s);
});

test("the demo's move frees the spoon, and a shorter one does not", async () => {
  const { status, translation } = await json("demo", "--backend=wasm");
  expect(status).toBe("proven");
  const gapAfter = (share) => {
    const position = translation.map((part, axis) => SPOON_POSE.position[axis] + share * part);
    return distance(createShape(spoonMesh()), { ...SPOON_POSE, position }, createShape(cupMesh()), IDENTITY).distance;
  };
  expect(gapAfter(0.98)).toBe(0);
  expect(gapAfter(1.001)).toBeGreaterThan(0);
});

test("there is help for everything, and a version", async () => {
  expect(await succeed("--help")).toMatch(/depth A B.*distance A B.*info FILE.*demo/s);
  for (const name of ["depth", "distance", "info", "demo"]) {
    expect(await succeed(name, "--wrong", "-h")).toMatch(new RegExp(`^Usage: unclash ${name}.*--json`, "s"));
    expect(await succeed("help", name)).toBe(await succeed(name, "--help"));
  }
  expect(await succeed("--version")).toMatch(/^\d+\.\d+\.\d+\S*\n$/);
});

test.each([
  [/Usage/, []],
  [/"dept" is not a command/, ["dept"]],
  [/takes two files, but got 1/, ["depth", cube]],
  [/takes one file, but got 2/, ["info", cube, cube]],
  [/distance has no option "--gap"/, ["distance", cube, cube, "--gap=0.1"]],
  [/--position needs a value/, ["depth", cube, cube, "--position", "--json"]],
  [/--position needs 3 finite numbers/, ["depth", cube, cube, "--position=1,,3"]],
  [/--position needs 3 finite numbers/, ["depth", cube, cube, "--position=1,1e999,3"]],
  [/written with a point/, ["depth", cube, cube, "--gap=0,01"]],
  [/zero quaternion/, ["distance", cube, cube, "--rotation=0,0,0,0"]],
  [/between 0 and 1/, ["demo", "--gap=5"]],
  [/given twice/, ["demo", "--gap=0.1", "--gap=0.2"]],
  [/--backend must be one of/, ["demo", "--backend=cuda"]],
  [/--json takes no value/, ["demo", "--json=false"]],
  [/--help: there is no such file/, ["info", "--", "--help"]],
  [/gone\\u001b\[2J\.stl: there is no such file/, ["depth", cube, "gone\x1b[2J.stl"]],
  [/bad\.obj: line 2: vertex index 9/, ["depth", file("bad.obj", "v 0 0 0\nf 1 1 9\n"), cube]],
  [/vast\.obj: /, ["info", file("vast.obj", "v -1e308 0 0\nv 1e308 0 0\nv 0 1e308 0\nf 1 2 3\n")]],
])("bad input exits with 2 and says %s", async (cause, args) => {
  const { status, stdout, stderr } = await run(args);
  expect({ status, stdout }).toEqual({ status: 2, stdout: "" });
  expect(stderr).toMatch(cause);
  expect(stderr).not.toMatch(/^\s+at /m);
});

describe("a search", () => {
  const spoon = objFile("search-spoon.obj", spoonMesh());
  const cup = objFile("search-cup.obj", cupMesh());
  const stuck = ["depth", spoon, cup, `--position=${SPOON_POSE.position}`, `--rotation=${SPOON_POSE.rotation}`];

  test("keeps to a direction or a plane", async () => {
    const moved = async (flag) => (await json("depth", bar, cube, "--position=3.75,0.25,0", flag)).translation;
    expect(await moved("--direction=0,0,-2")).toEqual(near([0, 0, -1.5]));
    expect(await moved("--plane-normal=1,0,0")).toEqual(near([0, 1.25, 0]));
    expect(await succeed("depth", bar, cube, "--direction=0,0,1")).toMatch(/shortest move along \[0, 0, 1\]/);
  });

  test.each(["--budget=10", "--time-limit=0"])("stops at %s, with advice", async (limit) => {
    const { status, stdout } = await run([...stuck, limit, "--backend=wasm"]);
    expect(status).toBe(3);
    expect(stdout).toMatch(/reached its limit.*at most.*--time-limit.*--direction/s);
  });

  test("gives its bounds so far at Ctrl-C", async () => {
    const others = process.listeners("SIGINT");
    const timer = setInterval(() => {
      for (const listener of process.listeners("SIGINT")) if (!others.includes(listener)) listener("SIGINT");
    }, 1);
    const { status, stdout } = await run([...stuck, "--gap=1e-12", "--backend=wasm"]);
    clearInterval(timer);
    expect(status).toBe(3);
    expect(stdout).toMatch(/was interrupted.*at most.*between/s);
  });

  test.each([
    [["--direction=0,0,0"], /--direction is 0,0,0/],
    [["--direction=1,0,0", "--plane-normal=0,0,1"], /--direction or --plane-normal, not both/],
    [["--time-limit=-1"], /--time-limit must be 0 or more/],
    [["--budget=lots"], /--budget needs a finite number/],
  ])("refuses %j", async (flags, message) => {
    expect(await run(["depth", bar, cube, ...flags])).toMatchObject({
      status: 2,
      stderr: expect.stringMatching(message),
    });
  });
});

test("--close-holes makes a solid, and is advised where it would", async () => {
  const { positions, indices } = boxMesh([8, 8, 8]);
  const holed = objFile("holed.obj", { positions, indices: indices.slice(3) });
  expect(await succeed("info", holed)).toMatch(/--close-holes would close 1 hole, which gives 1 solid/);
  expect(await succeed("info", sheet)).not.toMatch(/--close-holes/);
  expect(await json("info", holed, "--close-holes")).toMatchObject({ volume: expect.closeTo(512, 9), holeCount: 0 });
  expect(await succeed("depth", cube, holed)).toMatch(/are apart.*advice +--close-holes/s);
  expect(await succeed("depth", cube, holed, "--close-holes")).toMatch(/depth +5\n.*closed 1 hole/s);
  expect((await json("distance", cube, holed)).distance).toBe(3);
  expect((await json("distance", cube, holed, "--close-holes")).distance).toBe(0);
});
