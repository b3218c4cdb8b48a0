// The samples stand for files that users keep, so they are never edited. A new version of a format adds a sample.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { run } from "../src/run.js";

const sample = (name) => join(import.meta.dirname, "fixtures", name);
const text = (name) => readFileSync(sample(name), "utf8");
const SHARDS = ["shard-1.v1.json", "shard-2.v1.json"].map(sample);

test("shards of version 1 merge into the stored result, as JSON and as CSV", async () => {
  const result = JSON.parse((await run(["merge", ...SHARDS, "--json"])).stdout);
  expect(result.clashes.map(({ kind }) => kind).sort()).toEqual(["near", "overlap", "touch"]);
  expect(result).toMatchObject(JSON.parse(text("check-result.v1.json")));
  expect((await run(["merge", ...SHARDS, "--csv"])).stdout).toBe(text("check-result.v1.csv"));
});

test("a planning scene of version 1, with every field, gives a path from its start to its goal", async () => {
  const { start, goal } = JSON.parse(text("planning-scene.v1.json"));
  const { path } = JSON.parse((await run(["plan", sample("planning-scene.v1.json"), "--json"])).stdout);
  expect([path[0], path.at(-1).slice(0, 2)]).toEqual([start, goal.slice(0, 2)]);
});
