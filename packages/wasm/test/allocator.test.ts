import { createRandom } from "@unclash/testkit";
import { afterEach, expect, test, vi } from "vitest";
import { reallocate } from "../src/allocator.js";
import { allocate, free, heap, memoryUsage, withScratch } from "../src/index.js";
import { HEAP_START } from "../src/layout.js";

const refusal = (code) => expect.objectContaining({ name: "UnclashError", code });

afterEach(() => {
  vi.restoreAllMocks();
  // With everything freed, all gaps must have merged again.
  expect(memoryUsage().usedBytes).toBe(0);
  const whole = allocate(heap.u8.length - HEAP_START);
  free(whole);
  expect(whole).toBe(HEAP_START);
});

test.each([1, 2, 3, 4])("blocks stay aligned, apart and intact, seed %i", (seed) => {
  const random = createRandom(seed);
  const live = [];
  const take = () => live.splice(random.integer(0, live.length - 1), 1)[0];
  const intact = (address, bytes, mark) => heap.u8.subarray(address, address + bytes).every((byte) => byte === mark);
  for (let step = 0; step < 2000; step++) {
    const action = live.length === 0 ? "allocate" : random.pick(["allocate", "allocate", "free", "move"]);
    const old = action === "allocate" ? undefined : take();
    if (old) expect(intact(old.address, old.bytes, old.mark)).toBe(true);
    if (action === "free") {
      free(old.address);
      continue;
    }
    const bytes = Math.floor(2 ** random.between(-1, 14));
    const address = old ? reallocate(old.address, bytes) : allocate(bytes);
    if (old) expect(intact(address, Math.min(bytes, old.bytes), old.mark)).toBe(true);
    const end = address + Math.max(1, bytes);
    expect(address % 64 === 0 && address >= HEAP_START && end <= heap.u8.length).toBe(true);
    expect(live.some((other) => other.address < end && address < other.end)).toBe(false);
    heap.u8.fill(step % 251, address, end);
    live.push({ address, end, bytes, mark: step % 251 });
  }
  expect(memoryUsage().usedBytes).toBe(
    live.reduce((sum, block) => sum + 64 * Math.ceil((block.end - block.address) / 64), 0),
  );
  while (live.length > 0) free(take().address);
});

test.each([
  [0, 1, 2],
  [2, 1, 0],
  [0, 2, 1],
])("neighbours freed in the order %i %i %i merge", (...order) => {
  const blocks = [0, 1, 2, 3].map(() => allocate(640));
  for (const index of order) free(blocks[index]);
  expect(allocate(3 * 640)).toBe(blocks[0]);
  free(blocks[0]);
  free(blocks[3]);
});

test("growth keeps the content and renews every view", () => {
  const before = memoryUsage().reservedBytes;
  const small = allocate(8);
  heap.f64[small / 8] = Math.PI;
  const moved = reallocate(small, 2 * before);
  expect(heap.f64[moved / 8]).toBe(Math.PI);
  for (const view of Object.values(heap)) expect(view.byteLength).toBeGreaterThan(2 * before);
  free(moved);
});

test("running out of memory changes nothing", () => {
  const block = allocate(64);
  heap.u8[block] = 42;
  const before = memoryUsage();
  for (const bytes of [2 ** 32, 2 ** 32 + 64, 2 ** 40, Infinity]) {
    expect(() => allocate(bytes)).toThrow(refusal("out-of-memory"));
    expect(() => reallocate(block, bytes)).toThrow(refusal("out-of-memory"));
  }
  vi.spyOn(WebAssembly.Memory.prototype, "grow").mockImplementation(() => {
    throw new RangeError("the engine has no more memory");
  });
  expect(() => allocate(before.reservedBytes)).toThrow(refusal("out-of-memory"));
  expect([memoryUsage(), heap.u8[block]]).toEqual([before, 42]);
  free(block);
});

test("bad sizes and addresses are refused", () => {
  for (const bytes of [-1, NaN, undefined, null, "8"])
    expect(() => allocate(bytes)).toThrow(refusal("invalid-argument"));
  const block = allocate(128);
  expect(() => free(block + 64)).toThrow(refusal("invalid-argument"));
  expect(() => reallocate(block + 64, 8)).toThrow(refusal("invalid-argument"));
  free(block);
  expect(() => free(block)).toThrow(refusal("invalid-argument"));
  free(0);
});

test("scratch is freed on return and on a throw", () => {
  const read = withScratch((scratch) => {
    const address = scratch.copy(new Uint32Array([1, 2, 3]).subarray(1));
    return [...heap.u32.subarray(address / 4, address / 4 + 2)];
  });
  expect(read).toEqual([2, 3]);
  expect(() => withScratch((scratch) => [scratch.allocate(8), scratch.allocate(2 ** 33)])).toThrow(
    refusal("out-of-memory"),
  );
});

test("scratch copies a view of the memory itself, though the copy makes it grow", () => {
  withScratch((scratch) => {
    const first = scratch.allocate(heap.u8.length - HEAP_START);
    const copy = scratch.copy(heap.u8.subarray(first, first + 8).fill(9));
    expect([...heap.u8.subarray(copy, copy + 8)]).toEqual(Array(8).fill(9));
  });
});
