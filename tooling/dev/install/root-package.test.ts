// `unclash` as npm installs it.
import { spawnSync } from "node:child_process";
import { readdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { beforeAll, describe, expect, inject, test } from "vitest";
import { snapshot } from "../src/release/snapshot.js";
import { ROOT, readManifest, turboCache } from "../src/workspace.js";
import { asUser, copyUserFiles, EXPECTED, node, readmeExample, writeProject } from "./projects.js";

const WEDGE = "v 0 0 0\nv 1 0 0\nv 0 1 0\nv 0 0 1\nf 1 3 2\nf 1 2 4\nf 1 4 3\nf 2 3 4\n";

function gitUrl() {
  const repository = join(inject("scratch"), "repository");
  snapshot(repository);
  return `git+${pathToFileURL(repository)}`;
}

describe.each([
  ["a git URL", gitUrl],
  ["a tarball", () => inject("tarballs").unclash],
])("unclash, from %s", (label, source) => {
  const project = join(inject("scratch"), label);
  const installed = join(project, "node_modules/unclash");

  beforeAll(() => {
    writeProject(project);
    // From git, npm builds a fresh clone. The cache only spares it compiling what this workspace just compiled.
    asUser(["npm", "install", "--prefer-offline", "--no-audit", source()], project, { TURBO_CACHE_DIR: turboCache() });
  });

  test("installs nothing else", () => {
    expect(readdirSync(join(project, "node_modules")).filter((name) => !name.startsWith("."))).toEqual(["unclash"]);
  });

  test("runs its README's example", () => {
    writeFileSync(join(project, "example.js"), readmeExample(installed));
    expect(node(project, "example.js")).toMatch(/\S/);
  });

  test("is a command that prints, and exits with the right status", () => {
    expect(asUser(["npx", "--no", "--", "unclash", "--version"], project)).toBe(`${readManifest().version}\n`);

    const command = join(project, "node_modules/.bin/unclash");
    const unclash = (...args) => spawnSync(command, args, { cwd: project, encoding: "utf8" });
    for (const file of ["wedge.obj", "twin.obj"]) writeFileSync(join(project, file), WEDGE);
    const { status, stderr, stdout } = unclash("distance", "wedge.obj", "twin.obj", "--position=3,0,0", "--json");
    expect([status, stderr, JSON.parse(stdout).distance]).toEqual([0, "", 2]);
    const refusal = (cause) => ({ status: 2, stdout: "", stderr: expect.stringMatching(cause) });
    expect(unclash("info", "missing.stl")).toMatchObject(refusal(/missing/));
    // This needs a worker thread, and a chunk that is loaded on demand.
    expect(unclash("check", "wedge.obj", "twin.obj", "--html=report.html")).toMatchObject({ status: 1, stderr: "" });
    expect(readFileSync(join(project, "report.html"), "utf8")).toContain("WebGLRenderer");
    // The optional peer is not installed.
    expect(unclash("demo", "--backend=webgpu")).toMatchObject(refusal(/webgpu/));
  });

  test("holds its planning scenes", () => {
    const program = `import gears from "unclash/motion/scenes/gears.json" with { type: "json" };
      import puzzle from "unclash/motion/scenes/puzzle.json" with { type: "json" };
      console.log([gears.version, puzzle.version].join());`;
    expect(node(project, "--input-type=module", "--eval", program)).toBe("1,1\n");
  });

  test("answers through every entry, once the user adds three.js", () => {
    symlinkSync(join(ROOT, "node_modules/three"), join(project, "node_modules/three"));
    copyUserFiles(project, false);
    expect(JSON.parse(node(project, "in-node.js"))).toEqual(EXPECTED);
  });
});
