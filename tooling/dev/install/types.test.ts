import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, inject, test } from "vitest";
import { tool } from "../src/run.js";
import { entriesOf, publicPackages } from "../src/workspace.js";
import { asUser, projectName } from "./projects.js";

const projects = join(inject("scratch"), "projects");

const CONSUMER = `
  const box = createBox([1, 1, 1]);
  export const gap: number = distance(box, { position: [3, 0, 0] }, box, IDENTITY).distance;
  // @ts-expect-error: the types are real, not "any"
  distance(box, IDENTITY, box, IDENTITY).colour;`;

/** TypeScript infers no tuples for a JSON file, nor for an object with no annotation. */
const plannerConsumer = (entry) => `
  import { classifyPlanarCell, createPlanarSpace, drawPlan, plan } from "${entry}";
  import puzzle from "${entry}/scenes/puzzle.json" with { type: "json" };
  const cell = { min: [0, 0, 0], max: [1, 1, 1] };
  classifyPlanarCell(createPlanarSpace(puzzle), cell);
  drawPlan(puzzle, plan(puzzle));
  // @ts-expect-error: the types are real, not "any"
  plan({ ...puzzle, start: "here" });`;

/** Writes a file into each project that imports each of these entries, and gives their paths. */
function writeConsumers(isWanted) {
  return publicPackages().flatMap(({ name, manifest }) =>
    entriesOf(manifest).flatMap((entry, i) => {
      if (!isWanted(entry)) return [];
      const isCore = entry === "unclash" || entry === "@unclash/core";
      const use = isCore ? `import { createBox, distance, IDENTITY } from "${entry}";${CONSUMER}` : "";
      const planning = entry.endsWith("/motion") ? plannerConsumer(entry) : "";
      const file = join(projectName(name), `consumer-${i}.ts`);
      writeFileSync(join(projects, file), `export * from "${entry}";\n${use}${planning}\n`);
      return [file];
    }),
  );
}

// The entries for three.js are compiled apart, because its types declare globals that could hide a lack in the rest.
test.each([
  ["typescript", "nodenext", "without"],
  ["typescript", "bundler", "without"],
  ["typescript", "nodenext", "with"],
  ["typescript", "bundler", "with"],
  ["typescript-5", "nodenext", "without"],
])("%s compiles users' code under %s: the entries %s three.js", (compiler, moduleResolution, three) => {
  const files = writeConsumers((entry) => entry.endsWith("/three") === (three === "with"));
  const module = moduleResolution === "bundler" ? "esnext" : "nodenext";
  const checks = { strict: true, skipLibCheck: false, skipDefaultLibCheck: true, noEmit: true };
  const compilerOptions = { module, moduleResolution, target: "es2022", types: [], resolveJsonModule: true, ...checks };
  writeFileSync(join(projects, "tsconfig.types.json"), JSON.stringify({ compilerOptions, files }));
  expect(asUser(tool(compiler, "tsc", "--project", "tsconfig.types.json"), projects)).toBe("");
});
