import { mkdtempSync, readFileSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, expect, test } from "vitest";
import { exportedNames } from "../src/api/exported-names.js";
import { readListing, updateListing } from "../src/api/listing.js";
import { NOTICES } from "../src/licences.js";
import { summaryOf, withRootPackage } from "../src/release/changesets.js";
import { readSwitch } from "../src/release/steps.js";
import { ROOT } from "../src/workspace.js";

const folder = mkdtempSync(join(tmpdir(), "unclash-release-test-"));
afterAll(() => rmSync(folder, { recursive: true }));

test("the root package joins each changeset once, with its largest bump", () => {
  const changeset = '---\n"@unclash/io": patch\n"@unclash/core": minor\n---\n\nA note: major news.\n';
  const joined = withRootPackage(changeset);
  expect(joined).toBe(changeset.replace("---\n", '---\n"unclash": minor\n'));
  expect(withRootPackage(joined)).toBe(joined);
  expect(summaryOf(joined)).toBe("A note: major news.");
  expect(withRootPackage("---\n---\n")).toBe("---\n---\n");
});

test("a misspelt switch is refused", () => {
  expect(readSwitch(["--dry-run"], "--dry-run")).toBe(true);
  expect(readSwitch([], "--dry-run")).toBe(false);
  expect(() => readSwitch(["--dryrun"], "--dry-run")).toThrow("--dryrun");
});

test("a module's names are its values, types, members, options and literal choices", () => {
  writeFileSync(join(folder, "body.d.ts"), "export declare class Body { private secret; mass: number; }");
  writeFileSync(
    join(folder, "index.d.ts"),
    `import type { Body } from "./body.js";
     export type { Body } from "./body.js";
     export type Side = "inner" | "outer";
     export declare function weigh(body: Body, options?: { side?: Side; exact: boolean }): Promise<{ status: "done" }[]>;`,
  );
  expect(exportedNames([join(folder, "index.d.ts")])[0].sort()).toEqual([
    "Body.mass",
    'Side = "inner"',
    'Side = "outer"',
    "type Body",
    "type Side",
    "value weigh",
    "weigh().status",
    'weigh().status = "done"',
    "weigh(2).exact",
    "weigh(2).side",
  ]);
});

test("the listing takes new names, and drops one only when told to", () => {
  const file = join(folder, "listing.txt");
  updateListing(file, { a: ["value x"], command: ["check", "check --all"] }, false);
  const grown = { a: ["value x", "value y"], command: ["check", "check --all"] };
  updateListing(file, grown, false);
  expect(() => updateListing(file, { ...grown, command: ["check"] }, false)).toThrow("command: check --all");
  expect(() => updateListing(file, { command: grown.command }, false)).toThrow("a: value x\na: value y");
  expect(readListing(file)).toEqual(grown);
  updateListing(file, { a: ["value y"] }, true);
  expect(readListing(file)).toEqual({ a: ["value y"] });
});

test("the notices quote the licences of the installed versions", () => {
  const words = (...path) =>
    readFileSync(join(...path), "utf8")
      .replace(/\s+/g, " ")
      .trim();
  const [io, viewer] = ["packages/io", "packages/viewer"].map((path) => join(ROOT, path));
  const transform = realpathSync(join(io, "node_modules/@gltf-transform/core"));
  expect(words(io, NOTICES)).toContain(words(transform, "LICENSE.md"));
  expect(words(io, NOTICES)).toContain(words(transform, "../../property-graph/LICENSE"));
  expect(words(viewer, NOTICES)).toContain(words(viewer, "node_modules/three/LICENSE"));
});
