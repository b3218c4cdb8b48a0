import { UnclashError } from "@unclash/math";
import { HEAP_START } from "./layout.js";

const PAGE_BYTES = 65536;
/** One page short of 4 GiB, so that the end of any block is still a 32-bit address. */
const MAX_PAGES = 65535;

/** Views of the whole memory. Any allocation may replace them: read `heap.f64` afresh, and never keep one. */
export interface Heap {
  u8: Uint8Array;
  u32: Uint32Array;
  f32: Float32Array;
  f64: Float64Array;
}

function viewsOf(buffer: ArrayBuffer): Heap {
  return {
    u8: new Uint8Array(buffer),
    u32: new Uint32Array(buffer),
    f32: new Float32Array(buffer),
    f64: new Float64Array(buffer),
  };
}

export const memory: WebAssembly.Memory = /* @__PURE__ */ new WebAssembly.Memory({
  initial: HEAP_START / PAGE_BYTES + 16,
  maximum: MAX_PAGES,
});
export const heap: Heap = /* @__PURE__ */ viewsOf(memory.buffer);

function tryGrowTo(pages: number): boolean {
  try {
    memory.grow(pages - heap.u8.length / PAGE_BYTES);
  } catch {
    return false;
  }
  Object.assign(heap, viewsOf(memory.buffer));
  return true;
}

/** Grows the memory until it reaches address `end`, or throws and leaves it as it was. */
export function ensureMemory(end: number): void {
  if (end <= heap.u8.length) return;
  const needed = Math.ceil(end / PAGE_BYTES);
  const ample = Math.max(needed, Math.min(MAX_PAGES, Math.ceil((1.25 * heap.u8.length) / PAGE_BYTES)));
  if (needed <= MAX_PAGES && (tryGrowTo(ample) || tryGrowTo(needed))) return;
  throw new UnclashError(
    "out-of-memory",
    `WebAssembly memory cannot grow to ${Math.ceil(end / 2 ** 20)} MiB (4 GiB at most, for all shapes together): ` +
      "dispose of shapes that are no longer needed",
  );
}
