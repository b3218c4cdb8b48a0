import { fileURLToPath } from "node:url";
import { expect, test } from "vitest";
import { createSoak, soak } from "../src/benchmarks/soak.js";
import { run } from "../src/run.js";
import { listCases, runCase } from "../src/soak/cases.js";
import { KINDS } from "../src/soak/kinds.js";
import { LIBRARY } from "../src/soak/library.js";

async function bench(benchmark, ...args: string[]) {
  let text = "";
  const stream = { write: (more: string) => (text += more) };
  const status = await run(["soak", ...args], { benchmarks: [benchmark], stdout: stream, stderr: stream, docs: "" });
  return { status, text };
}

function planted(patienceMilliseconds = 60_000) {
  return createSoak({ entry: fileURLToPath(new URL("soak-planted-worker.ts", import.meta.url)), patienceMilliseconds });
}

test("a quick soak asks every kind of query, and finds no fault", async () => {
  const { status, text } = await bench(soak, "--quick", "--json");
  const { tables, findings } = JSON.parse(text);
  expect({ status, findings }).toEqual({ status: 0, findings: [] });
  expect(tables[0].rows.filter(([, queries]) => queries > 0)).toHaveLength(KINDS.length + 1);
});

test("a full soak has a million queries, and thousands of each kind", () => {
  expect(KINDS.reduce((sum, { queries }) => sum + queries, 0)).toBeGreaterThanOrEqual(1e6);
  expect(Math.min(...KINDS.map(({ queries }) => queries))).toBeGreaterThanOrEqual(2000);
});

test.each([
  ["isClear:3", "Wrong answers", /wrong answer: isClear is exactly/],
  ["raycast:3", "Answers with a NaN or an infinity", /NaN: raycast gave/],
  ["containsPoint:3", "Unexpected errors", /error: TypeError: planted/],
  ["intersectingPairs:3", "Cases that leak WebAssembly memory", /leak: each repeat leaves 6400 more bytes/],
  ["interference:3", "Cases that hang", /hang: no end after 0.5 s/],
])("a fault planted in %s is reported, with its replay", async (name, target, finding) => {
  const { status, text } = await bench(planted(target.includes("hang") ? 500 : undefined), "--seed=7", "--case", name);
  expect(status).toBe(1);
  expect(text).toMatch(finding);
  expect(text).toContain(`npm run bench -- soak --seed 7 --case ${name}`);
  expect(text.match(/^\| (.*?) +\|.*MISSED/gm)).toEqual([expect.stringContaining(target)]);
});

test("growth of each of the three measures of memory is reported", async () => {
  const { text } = await bench(planted(), "--quick", "--case=saving");
  expect(text.match(/growth, MB.*MISSED/g)).toHaveLength(3);
});

const scaled = (vector, factor) => vector.map((x) => x * factor);
const resized = (found, factor) => ({
  ...found,
  depth: found.depth * factor,
  lower: found.lower * factor,
  translation: scaled(found.translation, factor),
});

// Each is consistent in itself, so only a comparison with another query or an oracle can show it.
test.each([
  ["intersects", "intersects", () => true],
  ["intersectingPairs", "intersectingPairs", (pairs) => pairs.slice(0, Math.max(2, pairs.length - 2))],
  ["distance", "distance", (found) => ({ ...found, distance: found.distance * (1 + 1e-8) })],
  ["batches", "intersectsBatch", (found) => found.reverse()],
  ["raycast", "raycast", () => null],
  ["signedDistance", "signedDistance", Math.abs],
  ["penetration", "penetration", (found) => resized(found, 1 - 1e-6)],
  ["penetration", "penetration", (found) => resized(found, 1 + 1e-6)],
  ["interference", "interference", (found) => ({ ...found, lower: found.lower / 2, upper: found.upper / 2 })],
  ["contacts", "contacts", (found) => found.slice(1)],
  ["sweep", "sweep", () => ({ hit: false, time: 1, contact: null })],
  ["moveAndSlide", "moveAndSlide", (found) => ({ ...found, status: "moved", contacts: [] })],
  ["generalized", "generalizedPenetration", (found) => ({ ...found, pose: { ...found.pose, rotation: [0, 0, 0, 1] } })],
])("the checks of %s see a subtly wrong %s (%#)", async (kind, query, spoil) => {
  const library = { ...LIBRARY, [query]: (...args) => spoil(LIBRARY[query](...args)) };
  for (const name of listCases(0.1, kind)) {
    const { faults } = await runCase(library, 1, name);
    if (faults.some((fault) => fault.kind === "wrong answer")) return;
  }
  expect.unreachable("no case objected");
});

test.each([
  ["a move out of a sharp wedge ends in touch, not just past it", 6, "generalized:440"],
  ["a needle that enters at an edge is as deep as its end", 7, "interference:302"],
  ["the bounds of two cones in one place meet to 1e-5", 8, "solver:171"],
  ["a lift out of a corner is within its limit", 6, "moveAndSlide:133"],
])("%s", async (_, seed, name) => {
  expect((await runCase(LIBRARY, seed, name)).faults).toEqual([]);
});

test.each([
  [["--case=nope:1"], /no case "nope:1"; give KIND/],
  [["--case=distance:x"], /no case "distance:x"/],
  [["--seed=1.5"], /--seed needs a whole number/],
  [["--seed"], /--seed needs a whole number/],
  [["--case=distance", "--write"], /cannot go with/],
])("refusal %# names its cause", async (args, cause) => {
  expect(await bench(soak, ...args)).toEqual({ status: 2, text: expect.stringMatching(cause) });
});
