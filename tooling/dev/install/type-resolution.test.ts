import { expect, inject, test } from "vitest";
import { tool } from "../src/run.js";
import { entriesOf, publicPackages } from "../src/workspace.js";
import { asUser } from "./projects.js";

for (const { name, manifest } of publicPackages()) {
  test(`Are the Types Wrong finds no fault in ${name}`, () => {
    const entries = entriesOf(manifest).map((entry) => `.${entry.slice(name.length)}`);
    const flags = ["--profile=esm-only", "--no-definitely-typed", "--format=ascii", "--entrypoints", ...entries];
    const report = asUser(tool("@arethetypeswrong/cli", "attw", inject("tarballs")[name], ...flags), inject("scratch"));
    // Its exit status is also 0 for a package that has no types at all.
    expect(report.match(/^bundler: 🟢/gm)).toHaveLength(entries.length);
  });
}
