import { allocate, Block, free, withScratch } from "@unclash/wasm";
import { bench, do_not_optimize, run } from "mitata";

// Holes of many sizes, as in a heap that has been in use.
const blocks = Array.from({ length: 1000 }, (_, i) => allocate(64 * (1 + (i % 50))));
for (let i = 0; i < blocks.length; i += 2) free(blocks[i]);

bench("allocate and free", () => free(allocate(1024)));
bench("Block and dispose", () => new Block(allocate(1024), "block").dispose());
bench("withScratch", () => do_not_optimize(withScratch((scratch) => scratch.allocate(1024))));

await run({ throw: true });
