// Each package by itself, in a project that has only what it declares.
import { existsSync, readdirSync, readFileSync, realpathSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { build } from "esbuild";
import { publint } from "publint";
import { formatMessage } from "publint/utils";
import { describe, expect, inject, test } from "vitest";
import { NOTICES } from "../src/licences.js";
import { entriesOf, publicPackages, readManifest } from "../src/workspace.js";
import { node, projectName, readmeExample } from "./projects.js";

const projectOf = (name) => join(inject("scratch"), "projects", projectName(name));
const installed = (name) => realpathSync(join(projectOf(name), "node_modules", name));
const targetsIn = (table) => (typeof table === "string" ? [table] : Object.values(table ?? {}).flatMap(targetsIn));

/** The names of all that was installed because of the package in this folder. pnpm links each one beside it. */
function installedFor(folder, found = new Set()) {
  const modules = folder.slice(0, folder.lastIndexOf("node_modules") + "node_modules".length);
  const names = readdirSync(modules).flatMap((name) =>
    name.startsWith("@") ? readdirSync(join(modules, name)).map((inner) => `${name}/${inner}`) : [name],
  );
  for (const name of names) {
    if (name === ".bin" || found.has(name)) continue;
    installedFor(realpathSync(join(modules, name)), found.add(name));
  }
  return found;
}

describe.each(publicPackages().map(({ name }) => name))("%s", (name) => {
  test("holds its README, its licence and every file that its manifest names", () => {
    const { exports, imports, bin } = readManifest(installed(name));
    const files = ["README.md", "LICENSE", ...targetsIn([exports, imports, bin])];
    expect(files.filter((file) => !existsSync(join(installed(name), file.replace("*", ""))))).toEqual([]);
  });

  test("has the root package's version, and pins its siblings to it", () => {
    const { version, dependencies = {} } = readManifest(installed(name));
    const pins = Object.entries(dependencies).flatMap(([other, range]) => (other.startsWith("@unclash/") ? range : []));
    expect([...new Set([version, ...pins])]).toEqual([readManifest().version]);
  });

  test("satisfies publint", async () => {
    const tarball = Uint8Array.from(readFileSync(inject("tarballs")[name])).buffer;
    const { messages, pkg } = await publint({ pack: { tarball }, strict: true });
    expect(messages.map((message) => formatMessage(message, pkg))).toEqual([]);
  });

  test("finds all that it imports, on demand too", async () => {
    const contents = entriesOf(readManifest(installed(name))).map((entry, i) => `export * as e${i} from "${entry}";`);
    const stdin = { contents: contents.join("\n"), resolveDir: projectOf(name) };
    const { warnings } = await build({ stdin, bundle: true, format: "esm", write: false, logLevel: "silent" });
    expect(warnings).toEqual([]);
  });

  test("runs its README's example", () => {
    writeFileSync(join(projectOf(name), "example.js"), readmeExample(installed(name)));
    expect(node(projectOf(name), "example.js")).toMatch(/\S/);
  });

  test("installs no Dawn, and three.js or a decoder only if that is its job", () => {
    const needed = { "@unclash/three": ["three"], unclash: ["three"], "@unclash/io": ["meshoptimizer"] };
    const heavy = [...installedFor(installed(name))].filter((other) =>
      /^(webgpu|three|meshoptimizer|draco.*|@gltf-transform\/.*)$/.test(other),
    );
    // The types of three.js, which these two projects ask for, bring meshoptimizer with them.
    const ours = heavy.includes("three") ? heavy.filter((other) => other !== "meshoptimizer") : heavy;
    expect(ours).toEqual(needed[name] ?? []);
  });
});

test("a package cannot reach what only its siblings declare", () => {
  expect(installedFor(installed("@unclash/core"))).toContain("robust-predicates");
  const tryImport = (name) => node(installed(name), "--input-type=module", "--eval", 'import "robust-predicates"');
  expect(tryImport("@unclash/mesh")).toBe("");
  expect(() => tryImport("@unclash/core")).toThrow("ERR_MODULE_NOT_FOUND");
});

test.each([
  ["@unclash/io", NOTICES, ["@gltf-transform/core", "draco3dgltf", "property-graph"]],
  [
    "unclash",
    `dist/${NOTICES}`,
    ["@gltf-transform/core", "draco3dgltf", "earcut", "meshoptimizer", "property-graph", "robust-predicates", "three"],
  ],
])("%s holds the licences of the code that is bundled into it", (name, file, bundled) => {
  const notices = readFileSync(join(installed(name), file), "utf8");
  expect(notices.match(/(?<=^## ).*/gm).sort()).toEqual(bundled);
});
