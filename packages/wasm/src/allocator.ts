import { describeValue, refuseArgument } from "@unclash/math/internal";
import { HEAP_START } from "./layout.js";
import { ensureMemory, heap } from "./memory.js";

/** Blocks start on a cache line. */
const ALIGNMENT = 64;
/** How many gaps of the request's own size class are tried before a larger class is split. */
const FIT_ATTEMPTS = 16;

// The books are kept outside the memory, where no kernel can damage them.
// Invariant: no two gaps are adjacent, and none ends at `top`.
const blockSizes = new Map<number, number>();
const gapEndByStart = new Map<number, number>();
const gapStartByEnd = new Map<number, number>();
const gapStartsBySizeClass: (Set<number> | undefined)[] = [];
let top = HEAP_START;
let usedBytes = 0;

function sizeClass(bytes: number): number {
  return 31 - Math.clz32(bytes);
}

function addGap(start: number, end: number): void {
  gapEndByStart.set(start, end);
  gapStartByEnd.set(end, start);
  const starts = gapStartsBySizeClass[sizeClass(end - start)] ?? new Set<number>();
  gapStartsBySizeClass[sizeClass(end - start)] = starts.add(start);
}

/** Returns the gap's end. */
function removeGap(start: number): number {
  const end = gapEndByStart.get(start) as number;
  gapEndByStart.delete(start);
  gapStartByEnd.delete(end);
  gapStartsBySizeClass[sizeClass(end - start)]?.delete(start);
  return end;
}

function findGap(size: number): number | undefined {
  for (let index = sizeClass(size); index < gapStartsBySizeClass.length; index++) {
    let attempts = 0;
    for (const start of gapStartsBySizeClass[index] ?? []) {
      if ((gapEndByStart.get(start) as number) - start >= size) return start;
      if (++attempts === FIT_ATTEMPTS) break;
    }
  }
  return undefined;
}

/** Returns the address of `bytes` bytes of unspecified content, or throws "out-of-memory". */
export function allocate(bytes: number): number {
  if (typeof bytes !== "number" || !(bytes >= 0)) {
    refuseArgument(`cannot allocate ${describeValue(bytes)} bytes`);
  }
  const size = Math.max(1, Math.ceil(bytes / ALIGNMENT)) * ALIGNMENT;
  let start = findGap(size);
  if (start === undefined) {
    ensureMemory(top + size);
    start = top;
    top += size;
  } else {
    const end = removeGap(start);
    if (start + size < end) addGap(start + size, end);
  }
  blockSizes.set(start, size);
  usedBytes += size;
  return start;
}

function sizeOfBlock(address: number): number {
  const size = blockSizes.get(address);
  if (size === undefined) refuseArgument(`no block is allocated at address ${address}`);
  return size;
}

/** Gives back a block from `allocate`. Address 0 is ignored. */
export function free(address: number): void {
  if (address === 0) return;
  const size = sizeOfBlock(address);
  blockSizes.delete(address);
  usedBytes -= size;
  const start = gapStartByEnd.get(address) ?? address;
  if (start !== address) removeGap(start);
  const end = gapEndByStart.has(address + size) ? removeGap(address + size) : address + size;
  if (end === top) top = start;
  else addGap(start, end);
}

/** Moves a block's content (none for address 0) into a new block. On failure the old block stays as it was. */
export function reallocate(address: number, bytes: number): number {
  const size = address === 0 ? 0 : sizeOfBlock(address);
  const moved = allocate(bytes);
  heap.u8.copyWithin(moved, address, address + Math.min(bytes, size));
  free(address);
  return moved;
}

export interface MemoryUsage {
  /** In live blocks. */
  usedBytes: number;
  /** The size of the memory. WebAssembly cannot shrink it; freed blocks are reused. */
  reservedBytes: number;
}

export function memoryUsage(): MemoryUsage {
  return { usedBytes, reservedBytes: heap.u8.length };
}
