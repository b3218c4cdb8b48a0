import { existsSync, readdirSync, readFileSync } from "node:fs";
import { dirname, join, sep } from "node:path";
import { expect, test } from "vitest";
import { ROOT } from "../src/workspace.js";

const read = (path) => readFileSync(join(ROOT, path), "utf8");
const folders = ["apps", "packages"].flatMap((top) => readdirSync(join(ROOT, top)).map((name) => `${top}/${name}`));
const rows = read("docs/architecture.md").match(/^\| \[?`(apps|packages)\/[^|]*/gm);
const rowOf = (folder) => rows.findIndex((row) => row.includes(`\`${folder}\``));
const packageOf = (specifier) => /^(@[^/]+\/)?[^/]+/.exec(specifier)[0];

function importsOf(folder) {
  if (!existsSync(join(ROOT, folder))) return [];
  const names = readdirSync(join(ROOT, folder), { recursive: true });
  return names
    .filter((name) => name.endsWith(".ts"))
    .flatMap((name) => {
      const file = join(folder, name);
      const found = read(file).matchAll(/^(?:import|export|\})[^"\n=]*from "([^"]+)"|\bimport\("([^"]+)"\)/gm);
      return Array.from(found, (match) => ({ file, specifier: match[1] ?? match[2] }));
    });
}

test.each(folders)("%s imports only from below it in the architecture's table", (folder) => {
  expect(rowOf(folder)).toBeGreaterThanOrEqual(0);
  const imports = [...importsOf(`${folder}/src`), ...importsOf(`${folder}/assembly`)];
  expect(imports.length).toBeGreaterThan(0);
  const strays = imports.filter(({ file, specifier }) => {
    if (specifier.startsWith(".")) {
      const target = join(dirname(file), specifier);
      // The apps share a row, and are never published apart. The command prints the root package's version.
      const home = folder.startsWith("apps/") ? "apps" : folder;
      return !target.startsWith(join(home, sep)) && target !== "package.json";
    }
    const name = /^@unclash\/([^/]+)/.exec(specifier)?.[1];
    if (name === undefined || (name === "testkit" && folder === "apps/bench")) return false;
    return rowOf(`packages/${name}`) <= rowOf(folder);
  });
  expect(strays).toEqual([]);
});

test.each(folders)("%s depends on just the packages that its source imports", (folder) => {
  const { dependencies = {} } = JSON.parse(read(`${folder}/package.json`));
  const isOurs = (name) => name.startsWith("@unclash/");
  const imported = new Set(importsOf(`${folder}/src`).map(({ specifier }) => packageOf(specifier)));
  expect(Object.keys(dependencies).filter(isOurs).sort()).toEqual([...imported].filter(isOurs).sort());
});

test("dynamics asks its geometric questions through the public entries alone", () => {
  const internal = importsOf("packages/dynamics/src").filter(({ specifier }) => specifier.endsWith("/internal"));
  expect(internal.filter(({ specifier }) => specifier !== "@unclash/math/internal")).toEqual([]);
});
