import { readFileSync } from "node:fs";
import { composePoses, createRandom, randomPose } from "@unclash/testkit";
import { describe, expect, test } from "vitest";
import {
  applyBaseline,
  checkAssembly,
  createBaseline,
  mergeAssemblyResults,
  sphereMesh,
  torusMesh,
} from "../src/index.js";
import { cube, listing, part, posed, startChannelWorker } from "./assembly-support.js";

const stored = (value) => JSON.parse(JSON.stringify(value));
const fixture = (name) => JSON.parse(readFileSync(new URL(`fixtures/${name}`, import.meta.url), "utf8"));

/** Three copies of one cluster, in which rings and cubes clash. */
function clusters(seed) {
  const random = createRandom(seed);
  const ring = torusMesh(0.6, 0.2, 8, 5);
  const cluster = Array.from({ length: 6 }, () => [
    random.pick([ring, cube, structuredClone(ring)]),
    randomPose(random, 0.9),
  ]);
  return [0, 1, 2].flatMap((copy) => {
    const place = { ...randomPose(random), position: [10 * copy, 0, 0] };
    return cluster.map(([mesh, pose], i) =>
      posed(`${random.integer(0, 9)}.${copy}.${i}`, mesh, composePoses(place, pose)),
    );
  });
}

function inShards(parts, count, options = {}) {
  const shardAt = (_, i) => checkAssembly(parts, { ...options, shard: { index: i + 1, count } }).then(stored);
  return Promise.all(Array.from({ length: count }, shardAt));
}

test.each([1, 2, 3])("order, workers and shards change no bit of the result, seed %i", async (seed) => {
  const parts = clusters(seed);
  const options = { clearance: 0.3 };
  const whole = await checkAssembly(parts, options);
  expect(whole.clashes.length).toBeGreaterThan(10);
  expect(await checkAssembly([...parts].reverse(), options)).toEqual(whole);
  expect(await checkAssembly(parts, { ...options, startWorker: startChannelWorker, workerCount: 3 })).toEqual(whole);
  for (const count of [1, 4, 30]) {
    expect(JSON.stringify(mergeAssemblyResults((await inShards(parts, count, options)).reverse()))).toBe(
      JSON.stringify(whole),
    );
  }
});

test("merging refuses a set of shards that is not one whole check", async () => {
  const parts = [0, 0.5, 1.25].map((x) => part(`at ${x}`, [x, 0, 0]));
  const [one, two, three] = await inShards(parts, 3);
  const refusal = (...results) => expect(() => mergeAssemblyResults(results));
  refusal(one, three).toThrow("shard 2 of 3 is missing");
  refusal({ ...one, shard: { ...one.shard, count: 1e9 } }).toThrow(/shards 2, .* 11 and 999999989 more of/);
  refusal(one, two, three, two).toThrow("result 2 and result 4 are both shard 2/3");
  refusal(one, (await inShards(parts, 2))[1]).toThrow(/one of 2 shards/);
  refusal(one, two, (await inShards(parts, 3, { tolerance: 0.1 }))[2]).toThrow(/result 3 is from another check/);
  const moved = [...parts.slice(0, 2), part("at 1.25", [1.25, 1e-9, 0])];
  refusal(one, two, (await inShards(moved, 3))[2]).toThrow(/result 3 is from another check/);
  refusal(await checkAssembly(parts)).toThrow(/whole check, not of a shard/);
  refusal(null).toThrow(/not a check's result/);
  refusal({ ...one, version: 2 }).toThrow(/version 2/);
  refusal({ ...one, clashes: [{ ...one.clashes[0], depth: "1" }] }).toThrow(/damaged/);
  expect(mergeAssemblyResults([one, { ...two, complete: false }, three]).complete).toBe(false);
});

describe.each([
  ["this thread", {}],
  ["workers", { startWorker: startChannelWorker, workerCount: 2 }],
])("on %s", (_, where) => {
  test("an abort keeps what was found", async () => {
    const parts = Array.from({ length: 300 }, (_, i) => part(`cube ${i}`, [0.9 * i - 1e-6 * i * i, 0, 0]));
    const controller = new AbortController();
    const onProgress = ({ done }) => done >= 3 && controller.abort();
    const { complete, clashes } = await checkAssembly(parts, { ...where, signal: controller.signal, onProgress });
    expect(complete).toBe(false);
    expect(clashes.length).toBeGreaterThanOrEqual(3);
    expect(clashes.length).toBeLessThan(100);
  });

  test("an abort ends an endless pair, which keeps its bounds", async () => {
    // Two open spheres about one centre: the proof must cover a whole ball with slivers, which takes hours.
    const { positions, indices } = sphereMesh(1, 128);
    const mesh = { positions, indices: indices.slice(3) };
    const parts = [0, 1].map((i) => posed(`sphere ${i}`, mesh, randomPose(createRandom(i), 0.01)));
    const abortAfter = (delay) => {
      const controller = new AbortController();
      const onProgress = ({ done }) => done === 0 && setTimeout(() => controller.abort(), delay);
      return checkAssembly(parts, { ...where, budget: Infinity, signal: controller.signal, onProgress });
    };
    // On a busy machine the abort can come before the pair is begun, and then nothing is reported of it.
    let result = await abortAfter(100);
    for (let delay = 400; result.clashes.length === 0 && delay < 30_000; delay *= 4) result = await abortAfter(delay);
    expect(result).toMatchObject({ complete: false, clashes: [{ kind: "overlap", status: "budget" }] });
    expect(result.clashes[0].lower).toBeLessThan(1.9);
    expect(result.clashes[0].depth).toBeGreaterThan(1.9);
  });

  test("an error in onProgress rejects the call", async () => {
    const onProgress = ({ done }) => done > 0 && expect.unreachable("from the caller");
    await expect(checkAssembly(clusters(1), { ...where, onProgress })).rejects.toThrow("from the caller");
  });
});

test("a worker that hangs is left behind at an abort, and one that fails rejects the call", async () => {
  const parts = [part("a", [0, 0, 0]), part("b", [0.5, 0, 0])];
  let ended = 0;
  const workerThat = (act) => () => {
    const worker = Object.assign(new EventTarget(), { postMessage: () => act(worker), terminate: () => ended++ });
    return worker;
  };
  const controller = new AbortController();
  const hanging = workerThat(() => queueMicrotask(() => controller.abort()));
  expect((await checkAssembly(parts, { startWorker: hanging, signal: controller.signal })).complete).toBe(false);
  const failing = workerThat((worker) => worker.dispatchEvent(new Event("error")));
  await expect(checkAssembly(parts, { startWorker: failing })).rejects.toThrow(/a worker failed/);
  expect(ended).toBe(2);
});

test("a worker that is lost midway costs only the pairs that it held", async () => {
  const parts = Array.from({ length: 12 }, (_, i) => part(`cube ${i}`, [0.9 * i - 1e-3 * i * i, 0, 0]));
  const startDoomed = () => {
    const inner = startChannelWorker();
    const worker = Object.assign(new EventTarget(), {
      postMessage: (request) => inner.postMessage(request),
      terminate: inner.terminate,
    });
    inner.once("message", (data) => {
      worker.dispatchEvent(new MessageEvent("message", { data }));
      worker.dispatchEvent(Object.assign(new Event("error"), { message: "out of memory" }));
    });
    return worker;
  };
  const starters = [startDoomed, startChannelWorker];
  const { complete, clashes } = await checkAssembly(parts, { startWorker: () => starters.shift()(), workerCount: 2 });
  expect([complete, clashes.length]).toEqual([false, 11]);
  const lost = { kind: "overlap", flags: ["undecided", "budget"], error: "a worker failed: out of memory" };
  expect(clashes.filter((clash) => clash.error)).toMatchObject([lost]);
  const alone = await checkAssembly(parts, { startWorker: startDoomed });
  expect(alone).toMatchObject({ complete: false, clashes: [{ status: "proven" }, lost] });
});

test("an abort stops the search for pairs, and the result is not complete", async () => {
  const totals = [];
  const options = { signal: AbortSignal.abort(), onProgress: ({ total }) => totals.push(total) };
  const { complete } = await checkAssembly([part("a", [0, 0, 0]), part("b", [0.5, 0, 0])], options);
  expect([complete, totals]).toEqual([false, [0]]);
});

describe("a baseline", () => {
  const row = (...depths) =>
    depths.flatMap((depth, i) => [part(`a${i}`, [0, 5 * i, 0]), part(`b${i}`, [1 - depth, 5 * i, 0])]);

  test("accepts what it lists, unless that grew, and reports what is gone", async () => {
    const baseline = stored(createBaseline(await checkAssembly(row(0.1, 0.1, 0.1, -1))));
    const result = await checkAssembly(row(0.11, 0.4, 0, 0.2), { baseline });
    expect(listing(result)).toEqual(["a1 b1 overlap worse", "a3 b3 overlap", "a0 b0 overlap accepted", "a2 b2 touch"]);
    expect(result.stale).toMatchObject([{ idA: "a2", idB: "b2" }]);
    const accepted = baseline.accepted.map(({ idA, idB, interference }) => ({ idA: idB, idB: idA, interference }));
    expect(listing(applyBaseline(result, { ...baseline, accepted: accepted.reverse() }))).toEqual(listing(result));
    expect(applyBaseline({ ...result, complete: false }, baseline).stale).toEqual([]);
  });

  test("follows parts of one name when a file numbers them in another order", async () => {
    const bolts = (xs) => [
      part("plate", [0, 0, 0], { size: [20, 1, 1] }),
      ...xs.map((x, i) => part(`bolt#${i}`, [x, 1 - Math.abs(x) / 10, 0], { name: "bolt" })),
    ];
    const baseline = createBaseline(await checkAssembly(bolts([1, 4, 40])));
    const result = await checkAssembly(bolts([40, 1, 4]), { baseline });
    expect([...listing(result), ...result.stale]).toEqual(Array(2).fill("bolt plate overlap accepted"));
  });

  test("is refused if it is damaged, or would come from part of a check", async () => {
    const good = createBaseline(await checkAssembly(row(0.1)));
    const refusal = (baseline) => expect(checkAssembly([], { baseline })).rejects;
    await refusal([]).toThrow(/is not one/);
    await refusal({ ...good, version: 2 }).toThrow(/version 2/);
    await refusal({ ...good, accepted: [{ idA: "a" }] }).toThrow(/entry 1/);
    const [shard] = await inShards(row(0.1), 1);
    expect(() => createBaseline(shard)).toThrow(/complete check/);
  });

  test("and a shard, both stored in version 1, are still read", () => {
    const merged = mergeAssemblyResults([fixture("shard.v1.json")]);
    expect(listing(applyBaseline(merged, fixture("baseline.v1.json")))).toEqual(["a b overlap accepted"]);
  });
});
