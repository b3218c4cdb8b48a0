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
    // Growth empties a view of the memory itself, so such a view is copied by its address.
    const { buffer, byteOffset, byteLength } = data;
    const inMemory = buffer === heap.u8.buffer;
    const address = take(byteLength);
    if (inMemory) heap.u8.copyWithin(address, byteOffset, byteOffset + byteLength);
    else heap.u8.set(new Uint8Array(buffer, byteOffset, byteLength), address);
    return address;
  };
  try {
    return work({ allocate: take, copy });
  } finally {
    for (const block of blocks) free(block);
  }
}
