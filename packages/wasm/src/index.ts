export { allocate, free, type MemoryUsage, memoryUsage } from "./allocator.js";
export { Block } from "./block.js";
export { type Heap, heap } from "./memory.js";
export { type Scratch, withScratch } from "./scratch.js";
