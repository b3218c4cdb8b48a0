import { setTimeout } from "node:timers/promises";
import { expect, test } from "vitest";
import { allocate, Block, free, memoryUsage } from "../src/index.js";

async function collect() {
  for (let round = 0; round < 5; round++) {
    globalThis.gc();
    await setTimeout(1);
  }
}

test("dispose frees at once, may be repeated, and bars use", () => {
  const block = new Block(allocate(64), "gadget");
  expect([block.disposed, memoryUsage().usedBytes]).toEqual([false, 64]);
  block.dispose();
  block.dispose();
  expect([block.disposed, memoryUsage().usedBytes]).toEqual([true, 0]);
  expect(() => block.address).toThrow(
    expect.objectContaining({ code: "disposed", message: "this gadget has been disposed" }),
  );
});

test("forgotten blocks are freed, and held ones are not", async () => {
  const held = new Block(allocate(64), "gadget");
  (() => Array.from({ length: 100 }, () => new Block(allocate(1024), "gadget")))();
  await expect.poll(() => collect().then(() => memoryUsage().usedBytes), { timeout: 20_000 }).toBe(64);
  held.dispose();
});

test("collecting a disposed block does not free its address's next owner", async () => {
  (() => new Block(allocate(64), "gadget").dispose())();
  const next = allocate(64);
  await collect();
  expect(memoryUsage().usedBytes).toBe(64);
  free(next);
});
