// The command as a process, with real worker threads and a real Ctrl-C.
import { type ChildProcess, execFile } from "node:child_process";
import { fileURLToPath } from "node:url";
import { sphereMesh, torusMesh } from "@unclash/mesh";
import { createRandom, matrixOf, randomPose } from "@unclash/testkit";
import { build } from "esbuild";
import { expect, test } from "vitest";
import { run } from "../src/run.js";
import { createFolder, node } from "./check-support.js";

const { at, file, model } = createFolder();

await build({
  entryPoints: [fileURLToPath(new URL("../src/main.ts", import.meta.url))],
  outfile: at("cli.mjs"),
  bundle: true,
  format: "esm",
  platform: "node",
  conditions: ["unclash-source"],
  external: ["webgpu", "@unclash/viewer"],
});

function start(...args) {
  let child: ChildProcess;
  const outcome = new Promise((resolve) => {
    child = execFile(process.execPath, args, { timeout: 60_000 }, (error, stdout, stderr) =>
      resolve({ status: error ? error.code : 0, stdout, stderr }),
    );
  });
  return { child, outcome };
}

test("any number of workers prints the same bytes as one thread", async () => {
  const random = createRandom(1);
  const mesh = torusMesh(0.6, 0.2, 8, 5);
  const nodes = Array.from({ length: 10 }, (_, i) => ({
    name: `ring ${i}`,
    mesh,
    matrix: matrixOf(randomPose(random)),
  }));
  const args = ["check", await model("rings.glb", nodes), "--clearance=0.2", "--json"];
  const expected = await run(args);
  expect(expected.status).toBe(1);
  for (const count of [1, 3])
    expect(await start(at("cli.mjs"), ...args, `--workers=${count}`).outcome).toEqual(expected);
});

test.each(["SIGINT", "SIGTERM"])("%s during an endless pair reports the pairs before it", async (signal) => {
  // Two open spheres about one centre, whose proof takes hours.
  const { positions, indices } = sphereMesh(1, 128);
  const mesh = { positions, indices: indices.slice(3) };
  const balls = [0, 1].map((i) => ({ name: `ball ${i}`, mesh, matrix: matrixOf(randomPose(createRandom(i), 0.01)) }));
  const scene = await model("balls.glb", [node("a", [50]), node("b", [50.5]), ...balls]);
  const asTerminal = file("terminal.cjs", 'process.stderr.isTTY = true; process.env.TERM = "xterm";');
  const options = ["--budget=1e15", "--workers=1", "--json"];
  const { child, outcome } = start("--require", asTerminal, at("cli.mjs"), "check", scene, ...options);
  child.stderr.on("data", (text) => text.includes("1 of 2 pairs") && !child.killed && child.kill(signal));
  const { status, stdout, stderr } = await outcome;
  expect([status, stderr]).toEqual([3, expect.stringMatching(/was interrupted/)]);
  const { complete, clashes } = JSON.parse(stdout);
  expect([complete, clashes.find((clash) => clash.a === "a")]).toMatchObject([false, { b: "b", status: "proven" }]);
});
