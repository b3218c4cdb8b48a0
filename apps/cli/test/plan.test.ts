import { existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, expect, test } from "vitest";
import { run } from "../src/run.js";

const folder = mkdtempSync(join(tmpdir(), "unclash-plan-"));
afterAll(() => rmSync(folder, { recursive: true }));

const box = (x, y, wide, high) => [
  [x, y],
  [x + wide, y],
  [x + wide, y + high],
  [x, y + high],
];

function sceneFile(name, gap, change = {}) {
  const scene = {
    version: 1,
    robot: [box(-0.5, -0.5, 1, 1)],
    obstacles: [box(0, -5, 1, 5), box(0, gap, 1, 5)],
    bounds: { min: [-3, -2], max: [4, 3] },
    start: [-2, -1, 0],
    goal: [3, -1, 0],
  };
  writeFileSync(join(folder, name), `\ufeff${JSON.stringify({ ...scene, ...change })}`);
  return join(folder, name);
}

test("finds a path and draws it", async () => {
  const svg = join(folder, "open.svg");
  const { status, stdout } = await run(["plan", sceneFile("open.json", 1.5), "--svg", svg]);
  expect([status, stdout]).toEqual([0, expect.stringMatching(/^There is a path/)]);
  expect(readFileSync(svg, "utf8")).toMatch(/^<svg .*A path exists.*<\/svg>\n$/s);
});

test("prints the library's result, here a wall", async () => {
  const { status, stdout } = await run(["plan", sceneFile("shut.json", 0.5), "--method=cells", "--json"]);
  expect(status).toBe(0);
  expect(JSON.parse(stdout)).toMatchObject({ status: "no-path", method: "cells", wall: expect.any(Array) });
});

test("exits with 3 when undecided, and names the limit", async () => {
  const file = sceneFile("tight.json", 1);
  expect(await run(["plan", file, "--resolution=0.2"])).toMatchObject({
    status: 3,
    stdout: expect.stringContaining("--resolution"),
  });
  expect(await run(["plan", file, "--max-cells=50"])).toMatchObject({
    status: 3,
    stdout: expect.stringContaining("--max-cells"),
  });
});

test("has examples", async () => {
  expect((await run(["plan", "example:puzzle"])).stdout).toMatch(/^There is no path/);
});

test("refuses bad input by file and field, and writes nothing", async () => {
  const svg = join(folder, "never.svg");
  writeFileSync(join(folder, "cut.json"), '{"version": 1,');
  for (const [args, message] of [
    [[sceneFile("bad.json", 2, { goal: [3, null, 0] })], /bad\.json: goal\[1\] must be a finite number, not null/],
    [[join(folder, "cut.json")], /cut\.json: it is not JSON/],
    [[join(folder, "missing.json")], /missing\.json: there is no such file/],
    [[folder], /it is a folder/],
    [["example:maze"], /the examples are example:gears and example:puzzle/],
    [["example:gears", "--method=rrt"], /--method must be star or cells/],
    [["example:gears", "--resolution=0"], /--resolution must be above 0/],
    [["example:gears", "--max-cells=2.5"], /--max-cells must be a whole number/],
  ]) {
    expect(await run(["plan", ...args, "--svg", svg])).toEqual({
      status: 2,
      stdout: "",
      stderr: expect.stringMatching(message),
    });
  }
  expect(existsSync(svg)).toBe(false);
  expect((await run(["plan", "example:gears", "--svg", join(folder, "no", "such.svg")])).stderr).toMatch(
    /folder does not exist/,
  );
});
