import { existsSync, readFileSync } from "node:fs";
import { loadApproximation, toColliders } from "@unclash/core";
import { loadMesh, loadParts } from "@unclash/io";
import { torusMesh } from "@unclash/mesh";
import { expect, test } from "vitest";
import { run } from "../src/run.js";
import { createFolder, node } from "./check-support.js";

const { at, model } = createFolder();
const ring = await model("ring.glb", [node("ring", [0], torusMesh(1, 0.3, 12, 6))]);

test("writes a picture, colliders and a saved hierarchy that agree", async () => {
  const outputs = [`--glb=${at("look.glb")}`, `--colliders=${at("ring.json")}`, `--save=${at("ring.bin")}`];
  const { status, stdout } = await run(["approximate", ring, "--max-nodes=7", "--json", ...outputs]);
  expect(status).toBe(0);
  const loaded = loadApproximation(readFileSync(at("ring.bin")));
  expect(JSON.parse(stdout)).toMatchObject({ side: "outer", error: loaded.error, nodeCount: loaded.nodeCount });
  const written = readFileSync(at("ring.json"), "utf8");
  expect(written.trim()).toBe(JSON.stringify(toColliders(loaded)));
  expect(await loadParts(at("look.glb"))).toHaveLength(1 + JSON.parse(written).colliders.length);
});

test("the picture of a part far from the origin keeps its size and place", async () => {
  const far = await model("far.glb", [node("cube", [1e9 + 0.25])]);
  expect((await run(["approximate", far, `--glb=${at("far-look.glb")}`])).status).toBe(0);
  const { positions } = await loadMesh(at("far-look.glb"));
  const offsets = [...positions].filter((_, k) => k % 3 === 0).map((x) => Math.abs(x - 1e9 - 0.25));
  expect([Math.min(...offsets), Math.max(...offsets)]).toEqual(Array(2).fill(expect.closeTo(0.5, 3)));
});

test("exits with 3 when the error is not reached", async () => {
  const { status, stdout } = await run([
    "approximate",
    ring,
    "--side=inner",
    "--kinds=sphere",
    "--max-nodes=3",
    "--error=0.01",
  ]);
  expect(status).toBe(3);
  expect(stdout).toMatch(/inner approximation of 3 nodes[\s\S]*2 sphere[\s\S]*not reached/);
});

test.each([
  ["--kinds=ball", /ball/],
  ["--max-nodes=2.5", /whole number/],
  ["--max-nodes=0", /from 1 to/],
  ["--level=1", /--glb/],
  [`--glb=${ring}`, /overwrite/],
  [`--save=${at("none/x.bin")}`, /folder does not exist/],
])("refuses bad usage and writes nothing, case %#", async (flag, message) => {
  const { status, stderr } = await run(["approximate", ring, flag, `--colliders=${at("never.json")}`]);
  expect([status, existsSync(at("never.json"))]).toEqual([2, false]);
  expect(stderr).toMatch(message);
});
