// Tries what `npm run build` left in dist/, copied into a project that has nothing else installed.
import { spawnSync } from "node:child_process";
import { cpSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { buildSync } from "esbuild";
import { afterAll, beforeAll, expect, test } from "vitest";
import { runQuietly, tool } from "../src/run.js";
import { ROOT, readManifest } from "../src/workspace.js";

const project = mkdtempSync(join(tmpdir(), "unclash-user-"));
const installed = join(project, "node_modules/unclash");
const write = (name, text) => writeFileSync(join(project, name), text);

beforeAll(() => {
  for (const path of ["package.json", "dist"]) cpSync(join(ROOT, path), join(installed, path), { recursive: true });
  write("wedge.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nv 0 0 1\nf 1 3 2\nf 1 2 4\nf 1 4 3\nf 2 3 4\n");
  write(
    "user.mts",
    `import { createShape, distance, IDENTITY, UnclashError } from "unclash";
     import { loadMesh } from "unclash/io";
     const wedge = createShape(await loadMesh("wedge.obj"));
     const gap: number = distance(wedge, { position: [3, 0, 0] }, wedge, IDENTITY).distance;
     // @ts-expect-error: the types are real, not "any"
     void (await loadMesh("wedge.obj")).colours;
     console.log(gap, await loadMesh("missing.stl").catch((error) => error instanceof UnclashError));`,
  );
});
afterAll(() => rmSync(project, { recursive: true }));

test("its types stand alone, and its entries share one error class", () => {
  runQuietly(tool("typescript", "tsc", "--strict", "--module", "nodenext", "user.mts"), { cwd: project });
  expect(runQuietly([process.execPath, "user.mjs"], { cwd: project, env: { FORCE_COLOR: "0" } })).toBe("2 true\n");
});

test("its planning scenes can be imported", () => {
  write(
    "scenes.mjs",
    `import gears from "unclash/motion/scenes/gears.json" with { type: "json" };
     import puzzle from "unclash/motion/scenes/puzzle.json" with { type: "json" };
     process.stdout.write([gears.version, puzzle.version].join());`,
  );
  expect(runQuietly([process.execPath, "--no-warnings", "scenes.mjs"], { cwd: project })).toBe("1,1");
});

test("it bundles for a browser, and what is not imported is left out", () => {
  const bundled = (names) =>
    buildSync({
      stdin: { contents: `export ${names} from "unclash"`, resolveDir: project },
      bundle: true,
      format: "esm",
      write: false,
      logLevel: "silent",
    }).outputFiles[0].text;
  expect(bundled("*")).toContain("@compute");
  expect(bundled("{ createShape, intersects, distance }")).not.toContain("@compute");
  expect(bundled("{ UnclashError }")).not.toContain("WebAssembly.Module");
});

test("its command prints, and exits with the right status", () => {
  const unclash = (...args) =>
    spawnSync(process.execPath, [join(installed, readManifest().bin.unclash), ...args], {
      cwd: project,
      encoding: "utf8",
    });
  const depth = unclash("depth", "wedge.obj", "wedge.obj", "--position=3,0,0", "--json");
  expect([depth.status, depth.stderr, JSON.parse(depth.stdout).status]).toEqual([0, "", "apart"]);
  expect(unclash("info", "missing.stl")).toMatchObject({
    status: 2,
    stdout: "",
    stderr: expect.stringMatching(/missing/),
  });
  // This needs a worker thread, and a chunk that is loaded on demand.
  write("twin.obj", readFileSync(join(project, "wedge.obj")));
  expect(unclash("check", "wedge.obj", "twin.obj", "--html=report.html")).toMatchObject({ status: 1, stderr: "" });
  // The optional peer is not installed here.
  expect(unclash("demo", "--backend=webgpu")).toMatchObject({ status: 2, stderr: expect.stringMatching(/webgpu/) });
});
