import { allocate, free } from "./allocator.js";
import { heap } from "./memory.js";

/** Blocks that last for one call of `withScratch`. */
export interface Scratch {
  allocate(bytes: number): number;
  /** A block that holds a copy of `data`. */
  copy(data: ArrayBufferView): number;
}

/** Runs `work`, then frees every block that it took, also when it throws. */
export function withScratch<Result>(work: (scratch: Scratch) => Result): Result {
  const blocks: number[] = [];
  const take = (bytes: number): number => blocks[blocks.push(allocate(bytes)) - 1];
  const copy = (data: ArrayBufferView): number => {
    const address = take(data.byteLength);
    heap.u8.set(new Uint8Array(data.buffer, data.byteOffset, data.byteLength), address);
    return address;
  };
  try {
    return work({ allocate: take, copy });
  } finally {
    for (const block of blocks) free(block);
  }
}
