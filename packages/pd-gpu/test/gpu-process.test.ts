// Whole Node processes, since a process finds its Vulkan drivers and its packages by where and how it starts.
import { spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, realpathSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { afterAll, expect, test } from "vitest";
import { bundleScript, gpuOrWarning } from "./gpu-support.js";

const gpu = await gpuOrWarning();
const folder = mkdtempSync(join(tmpdir(), "unclash-gpu-"));
afterAll(() => rmSync(folder, { recursive: true }));

// It never disposes of its solvers, and keeps them reachable.
const script = await bundleScript(
  `import { boxMesh } from "@unclash/mesh";
  import { createShape, createSolver, IDENTITY } from "../../core/src/index.ts";
  const cube = createShape(boxMesh([1, 1, 1]), { convex: false });
  const outcomes = {};
  for (const name of process.argv.slice(2)) {
    try {
      const solver = (globalThis[name] = await createSolver({ backend: name }));
      const { backend, depth } = await solver.penetration(cube, { position: [0.75, 0.1, 0.2] }, cube, IDENTITY);
      outcomes[name] = { backend, depth };
    } catch ({ code, message }) {
      outcomes[name] = { code, message };
    }
  }
  console.log(JSON.stringify(outcomes));`,
  "node",
);

/** Parsing stdout shows that nothing else was printed there. */
function run(backends: string[], withDawn: boolean, env = {}) {
  const project = mkdtempSync(join(folder, "project-"));
  writeFileSync(join(project, "main.mjs"), script);
  if (withDawn) {
    mkdirSync(join(project, "node_modules"));
    const dawn = realpathSync(fileURLToPath(new URL("../node_modules/webgpu", import.meta.url)));
    symlinkSync(dawn, join(project, "node_modules/webgpu"), "junction");
  }
  const { status, stdout, stderr } = spawnSync(process.execPath, [join(project, "main.mjs"), ...backends], {
    env: { ...process.env, XDG_RUNTIME_DIR: undefined, ...env },
    encoding: "utf8",
    timeout: 100_000,
  });
  expect(status, stderr).toBe(0);
  expect(stderr).not.toContain("XDG_RUNTIME_DIR");
  return JSON.parse(stdout);
}

const solvedOn = (backend: string) => ({ backend, depth: expect.closeTo(0.25, 8) });

test.skipIf(!gpu)("a process that forgets to dispose still exits", () => {
  expect(run(["webgpu"], true)).toEqual({ webgpu: solvedOn("webgpu") });
});

test("without the webgpu package, webgpu says to install it and auto uses WASM", () => {
  expect(run(["webgpu", "auto"], false)).toEqual({
    webgpu: { code: "no-webgpu", message: expect.stringContaining("npm install webgpu") },
    auto: solvedOn("wasm"),
  });
});

// Metal and Direct3D cannot be hidden from a process.
test.runIf(process.platform === "linux")("without an adapter, webgpu says what to install and auto uses WASM", () => {
  expect(run(["webgpu", "auto"], true, { VK_DRIVER_FILES: join(folder, "no-driver.json") })).toEqual({
    webgpu: { code: "no-webgpu", message: expect.stringContaining("driver") },
    auto: solvedOn("wasm"),
  });
});
