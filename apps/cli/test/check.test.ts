import { existsSync, lstatSync, readdirSync, readFileSync, symlinkSync } from "node:fs";
import { boxMesh } from "@unclash/mesh";
import { expect, test } from "vitest";
import { writeOutputFile } from "../src/output-file.js";
import { run } from "../src/run.js";
import { createFolder, node } from "./check-support.js";

const { folder, at, file, model } = createFolder();

const bolts = [0, 2, 4].map((x, i) => node(`bolt ${i}`, [x, 0.9]));
const frame = [node("plate", [2, 0], boxMesh([8, 1, 1])), node("shim", [0, -1]), node("cover", [4, -1.25])];
const machine = await model("machine.glb", [{ name: "fixings", children: bolts }, ...frame]);
const clean = await model("clean.glb", frame);
const lever = await model("lever.glb", [node("lever", [0.25, 1.5]), node("knob", [0.25, 2.25])]);

const json = async (...args) => JSON.parse((await run([...args, "--json"])).stdout);
const pairsOf = async (...args) => (await json("check", ...args)).clashes.map(({ a, b }) => `${a}/${b}`).sort();

test("the table puts repeats on one line and leaves touches out", async () => {
  const { status, stdout, stderr } = await run(["check", machine, "--clearance=0.5"]);
  expect({ status, stderr }).toEqual({ status: 1, stderr: "" });
  expect(stdout).toMatch(/^6 parts: 3 overlaps, 1 touch, 1 near pair\.\n/);
  expect(stdout).toMatch(
    /overlap +3 +bolt \d +plate +0\.\d+ +0\.1 +\[0, 0\.1, 0\]\n +near +1 +cover +plate +gap 0\.25\n/,
  );
  expect(stdout).not.toMatch(/shim/);
  expect((await run(["check", machine, "--all"])).stdout.match(/^ +(overlap|touch) +1 /gm)).toHaveLength(4);
  expect(await run(["check", clean])).toMatchObject({
    status: 0,
    stdout: expect.stringMatching(/0 overlaps, 1 touch/),
  });
});

test("ids name the file and the node, whatever the order or the spelling of the files", async () => {
  const result = await json("check", machine, lever);
  expect(result.clashes[0]).toMatchObject({
    idA: "lever.glb:lever",
    idB: "machine.glb:fixings/bolt 0",
    kind: "overlap",
  });
  expect(await json("check", lever, `${folder}/./machine.glb`, lever)).toEqual(result);
  const twins = [await model("left/arm.glb", [node("arm", [0])]), await model("right/arm.glb", [node("arm", [0.5])])];
  expect((await run(["check", ...twins])).stdout).toMatch(/left\/arm\.glb:arm +right\/arm\.glb:arm/);
});

test("the table tells which of several namesakes clashes, though the others are clear", async () => {
  const sides = ["left", "right"].map((name, i) => ({ name, children: [node("pin", [5 * i])] }));
  const { stdout } = await run(["check", await model("sides.glb", [...sides, node("wall", [5.5])])]);
  expect(stdout).toMatch(/overlap +1 +sides\.glb:right\/pin +wall/);
});

test("no output replaces a model, whether through a link or for a forgotten value", async () => {
  const before = readFileSync(machine);
  symlinkSync(machine, at("page.html"));
  symlinkSync(folder, at("again"));
  for (const [cause, ...args] of [
    [/would overwrite/, machine, `--html=${at("page.html")}`],
    [/would overwrite/, machine, `--output=${at("both")}`, `--html=${at("again/both")}`],
    [/machine\.glb is a model's name/, "--html", machine, lever],
  ]) {
    expect(await run(["check", ...args])).toEqual({ status: 2, stdout: "", stderr: expect.stringMatching(cause) });
  }
  expect(readFileSync(machine).equals(before)).toBe(true);
});

test("--against and --ignore take files and patterns", async () => {
  expect(await pairsOf(machine, `--against=${lever}`)).toEqual(["lever/bolt 0"]);
  expect(await pairsOf(machine, lever, "--against=knob", "--against=shim")).toEqual(["knob/lever", "plate/shim"]);
  expect(await pairsOf(machine, lever, `--ignore=${lever}`, "--ignore=fixings vs pl*")).toEqual(["plate/shim"]);
  expect((await run(["check", clean, "--ignore=rivet*", "--csv"])).stderr).toMatch(/no part matches "rivet\*"/);
});

test("with a baseline, only new overlaps fail", async () => {
  const baseline = at("accepted.json");
  expect((await run(["check", machine, `--write-baseline=${baseline}`])).status).toBe(0);
  const check = (...args) => run(["check", ...args, `--baseline=${baseline}`]);
  expect(await check(machine)).toMatchObject({
    status: 0,
    stdout: expect.stringMatching(/0 new overlaps, 3 accepted/),
  });
  expect(await check(machine, lever)).toMatchObject({ status: 1, stdout: expect.not.stringMatching(/plate/) });
  expect(await check(clean)).toMatchObject({ status: 0, stdout: expect.stringMatching(/stale +machine\.glb:fixings/) });
});

test("shards merge into the whole result", async () => {
  const shards = [1, 2, 3].map((i) => at(`shard-${i}.json`));
  for (const [i, shard] of shards.entries())
    await run(["check", machine, lever, `--shard=${i + 1}/3`, `--output=${shard}`]);
  file("shard-2.json", Buffer.from(`\ufeff${readFileSync(shards[1], "utf8")}`, "utf16le"));
  for (const form of [[], ["--json"], ["--csv"]]) {
    expect(await run(["merge", ...shards, ...form])).toEqual(await run(["check", machine, lever, ...form]));
  }
  const refusal = (cause) => ({ status: 2, stdout: "", stderr: expect.stringMatching(cause) });
  expect(await run(["merge", shards[0], shards[2]])).toEqual(refusal(/shard 2 of 3 is missing/));
  expect(await run(["merge", ...shards, shards[0]])).toEqual(refusal(/shard-1\.json and .*shard-1\.json are both/));
  const page = ["merge", ...shards, `--html=${at("merged.html")}`, `--model=${machine}`];
  expect(await run(page)).toEqual(refusal(/no --model file has the part "lever\.glb:/));
  expect((await run([...page, `--model=${lever}`])).status).toBe(1);
  expect(readFileSync(at("merged.html"), "utf8")).toMatch(/^<!doctype html>.*"title":"lever\.glb, machine\.glb"/s);
});

test("names stay text in the table, the CSV and the JSON", async () => {
  const names = ["=1+1", ' @x,"y"', "a;-2", "\x1b[2J\r\n+3"];
  const hostile = await model(
    "h.glb",
    names.map((name, i) => node(name, [0.1 * i, 0.3 * i * i * 0.1])),
  );
  const outputs = await Promise.all([["--all"], ["--csv"], ["--json"]].map((form) => run(["check", hostile, ...form])));
  for (const { stdout } of outputs) expect(stdout.replaceAll("\n", "")).not.toMatch(/\p{Cc}/u);
  const rows = outputs[1].stdout
    .trimEnd()
    .split("\n")
    .map((line) => line.match(/"(?:[^"]|"")*"|[^,]+|(?<=,)(?=,)/g));
  expect(rows.map((row) => row.length)).toEqual(Array(7).fill(19));
  expect(new Set(rows.slice(1).flatMap((row) => row.slice(0, 2)))).toEqual(
    new Set(["'=1+1", `"' @x,""y"""`, `"a;'-2"`, "\\u001b[2J\\u000d\\u000a+3"]),
  );
  expect(new Set(JSON.parse(outputs[2].stdout).clashes.flatMap(({ a, b }) => [a, b]))).toEqual(new Set(names));
});

test("a broken part makes the check incomplete, and no baseline is written", async () => {
  const broken = file("broken.obj", "o speck\nv 1 1 1\nf 1 1 1\n");
  const { status, stdout } = await run(["check", machine, broken, `--write-baseline=${at("never.json")}`]);
  expect([status, existsSync(at("never.json"))]).toEqual([3, false]);
  expect(stdout).toMatch(/^Incomplete.*3 overlaps.*skipped +broken\.obj:speck: .*one point.*not written/s);
});

test("a terminal gets a bar, which fits it and is wiped", async () => {
  const writes = [];
  await run(["check", machine], { terminal: { columns: 40, write: (text) => writes.push(text) } });
  expect([writes[0], writes.at(-1)]).toEqual([`\r\x1b[K[${"-".repeat(24)}] 0 of 4 pairs`, "\r\x1b[K"]);
});

test.each([
  [/takes one file or more/, ["check"]],
  [/--tolerance must be 0 or more/, ["check", machine, "--tolerance=-1"]],
  [/--shard needs I\/N/, ["check", machine, "--shard=0/4"]],
  [/--workers must be a whole number/, ["check", machine, "--workers=1.5"]],
  [/not both/, ["check", machine, "--json", "--csv"]],
  [/a shard cannot write a baseline/, ["check", machine, "--shard=1/2", `--write-baseline=${at("b.json")}`]],
  [/no part matches "lever\.gbl"/, ["check", machine, "--against=lever.gbl"]],
  [/would overwrite .*machine\.glb/, ["check", machine, `--html=${machine}`]],
  [/cannot write .*: its folder does not exist/, ["check", machine, `--html=${at("none/report.html")}`]],
  [/cannot write .*: it is a folder/, ["check", machine, `--output=${folder}`]],
  [/gone\.json: there is no such file/, ["check", machine, `--baseline=${at("gone.json")}`]],
  [/other\.json: the baseline is not one/, ["check", machine, `--baseline=${file("other.json", "{}")}`]],
  [/cut\.json: it is not JSON, or is cut short/, ["merge", file("cut.json", '{"version":1,')]],
  [/null\.json is not a check's result/, ["merge", file("null.json", "null")]],
])("bad input exits with 2 and says %s", async (cause, args) => {
  expect(await run(args)).toEqual({ status: 2, stdout: "", stderr: expect.stringMatching(cause) });
});

test("an output file is replaced through a link, and nothing is left beside it", async () => {
  const target = file("out/real.txt", "old");
  symlinkSync(target, at("out/link.txt"));
  await writeOutputFile(at("out/link.txt"), "new");
  expect([readFileSync(target, "utf8"), lstatSync(at("out/link.txt")).isSymbolicLink()]).toEqual(["new", true]);
  expect(readdirSync(at("out")).sort()).toEqual(["link.txt", "real.txt"]);
});

test("an open surface is noted once when both files are the same", async () => {
  const sheet = file("sheet.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n");
  expect((await run(["distance", sheet, sheet])).stdout.match(/not a closed solid/g)).toHaveLength(1);
});
