import { heap } from "@unclash/wasm";

interface PairKernel {
  intersectingPairs(first: number, second: number, variant: number): number;
  pairsAddress(): number;
  releasePairs(): void;
}

/** A buffer for more pairs than this is given back after use. */
const KEPT_PAIRS = 2 ** 16;

/** Runs a kernel's search on two placed trees, and copies out its pairs. The standard kernel ignores `variant`. */
export function listPairs(exports: PairKernel, first: number, second: number, variant: number): Uint32Array {
  let count = Infinity;
  try {
    count = exports.intersectingPairs(first, second, variant);
    const start = exports.pairsAddress() >>> 2;
    return count === 0 ? new Uint32Array(0) : heap.u32.slice(start, start + 2 * count);
  } finally {
    if (count > KEPT_PAIRS) exports.releasePairs();
  }
}
