import { mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, expect, test } from "vitest";
import { atLeast, type Benchmark, condition, headline } from "../src/benchmark.js";
import { BENCHMARKS } from "../src/registry.js";
import { run } from "../src/run.js";

const scratch = mkdtempSync(join(tmpdir(), "unclash-bench-"));
afterAll(() => rmSync(scratch, { recursive: true }));

function folderWith(files: Record<string, string>) {
  const folder = mkdtempSync(join(scratch, "folder-"));
  for (const [name, text] of Object.entries(files)) writeFileSync(join(folder, name), text);
  return folder;
}

function fake(measured: number, plotName = "growth"): Benchmark {
  return {
    name: "fake",
    summary: "A fixed report",
    takesMeshes: true,
    run(context) {
      context.progress("halfway", 0.5);
      const rows = context.meshes().map(({ name, mesh }) => [name, mesh.indices.length / 3]);
      const series = [{ name: "a < b", values: [0.3, 40] }];
      return {
        tables: [{ title: "Meshes", columns: ["Name", "Triangles"], rows }],
        findings: [],
        targets: [headline(atLeast("Speed-up", measured, 2))],
        plots: [{ name: plotName, title: "Growth", xLabel: "x", yLabel: "y", steps: ["1", "2"], series }],
      };
    },
  };
}

async function bench(args: string[], { benchmarks = BENCHMARKS, docs = scratch, isTTY = false } = {}) {
  const output = { out: "", err: "" };
  const stdout = { write: (text: string) => (output.out += text) };
  const stderr = { write: (text: string) => (output.err += text), isTTY };
  const status = await run(args, { benchmarks, stdout, stderr, docs });
  return { status, ...output };
}

test("help lists every benchmark", async () => {
  const { status, out } = await bench(["--help"]);
  expect(status).toBe(0);
  for (const { summary } of BENCHMARKS) expect(out).toContain(summary);
});

test.each([
  [["nope"], /no benchmark "nope"; choose from simdop/],
  [["--json"], /name one benchmark/],
  [["deep", "scale"], /name one benchmark/],
  [["deep", "--fast"], /no option "fast"/],
  [["deep", "--json=no"], /--json takes no value/],
  [["simdop", "--meshes"], /--meshes needs a folder/],
  [["simdop", "--meshes", "--quick"], /--meshes needs a folder/],
  [["deep", "--meshes", scratch], /takes no --meshes/],
  [["deep", "--quick", "--write"], /cannot go with --quick/],
  [["simdop", "--meshes", join(scratch, "missing")], /cannot list the folder/],
  [["simdop", "--meshes", folderWith({ "notes.txt": "" })], /holds no STL/],
  [["simdop", "--meshes", folderWith({ "bad.obj": "v 0 0 0\nf 1 2 3\n" })], /bad\.obj/],
])("refusal %# names its cause", async (args, cause) => {
  expect(await bench(args)).toEqual({ status: 2, out: "", err: expect.stringMatching(cause) });
});

test.each([
  [2, 0, "| met "],
  [1.9, 1, "MISSED"],
  [Number.NaN, 1, "MISSED"],
])("a measure of %d against at least 2 exits with %d", async (measured, status, word) => {
  const result = await bench(["fake"], { benchmarks: [fake(measured)] });
  expect(result).toEqual({ status, out: expect.stringContaining(word), err: "" });
});

test("a quick run judges conditions, and no other target", async () => {
  const missed = atLeast("Bodies kept", 1, 2);
  const runs = [missed, condition(missed)].map((target) =>
    bench(["fake", "--quick"], {
      benchmarks: [{ ...fake(2), run: () => ({ tables: [], findings: [], targets: [target] }) }],
    }),
  );
  expect(await Promise.all(runs)).toMatchObject([
    { status: 0, out: expect.stringContaining("not judged") },
    { status: 1, out: expect.stringContaining("MISSED") },
  ]);
});

test("progress goes to a terminal's stderr, and a file's name stays text", async () => {
  const folder = folderWith({ "a|\u202eb.OBJ": "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n" });
  const { out, err } = await bench(["fake", "--meshes", folder], { benchmarks: [fake(2)], isTTY: true });
  expect(out).toMatch(/\| a\\\|\\u202eb\.OBJ \| +1 \|/);
  expect(err).toContain("50% halfway");
});

test("--write replaces only its own results and plots", async () => {
  const docs = folderWith({
    "performance.md": "Before\n<!-- results: fake -->\n<!-- end of results: fake -->\nAfter\n",
  });
  mkdirSync(join(docs, "plots"));
  writeFileSync(join(docs, "plots/other.svg"), "");
  await bench(["fake", "--write"], { benchmarks: [fake(111, "old")], docs });
  await bench(["fake", "--write"], { benchmarks: [fake(222, "new")], docs });

  const page = readFileSync(join(docs, "performance.md"), "utf8");
  expect(page).toMatch(/^Before\n<!-- results: fake -->.*plots\/fake-new\.svg.* 222 .*fake -->\nAfter\n$/s);
  expect(page).not.toMatch(/ 111 |fake-old/);
  expect(readdirSync(join(docs, "plots")).sort()).toEqual(["fake-new.svg", "other.svg"]);
  expect(readFileSync(join(docs, "plots/fake-new.svg"), "utf8")).toContain("a &#60; b");
});

test("--write leaves out details and counts met targets, but shows every miss", async () => {
  const docs = folderWith({ "performance.md": "" });
  const table = (title, isDetail) => ({ title, columns: ["a"], rows: [[1]], isDetail });
  const report = {
    tables: [table("Overview", false), table("Grid", true)],
    findings: [],
    targets: [atLeast("Quiet", 2, 1), headline(atLeast("Loud", 2, 1)), atLeast("Short", 0, 1)],
  };
  const { out } = await bench(["fake", "--write"], { benchmarks: [{ ...fake(2), run: () => report }], docs });
  const page = readFileSync(join(docs, "performance.md"), "utf8");
  expect(out).toMatch(/Grid.*Quiet/s);
  expect(page).toMatch(/Overview.*Loud.*Short .*MISSED.*Targets met: 2 of 3\./s);
  expect(page).not.toMatch(/Grid|Quiet/);
});

test.each(["simdop", "scale", "deep"])("a quick %s measures every target, and finds no wrong answer", async (name) => {
  const { status, out } = await bench([name, "--quick", "--json"]);
  expect(status).toBe(0);
  const { targets } = JSON.parse(out);
  expect(targets.length).toBeGreaterThan(2);
  for (const { measured, limit } of targets) expect(measured).toEqual(limit === 0 ? 0 : expect.any(Number));
});
