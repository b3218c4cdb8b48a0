import { heap } from "@unclash/wasm";

interface PairKernel {
  intersectingPairs(first: number, second: number, variant: number): number;
  pairsAddress(): number;
  releasePairs(): void;
}

/** A buffer for more pairs than this is given back after use. */
const KEPT_PAIRS = 2 ** 16;

/** Its length drops to 0 if a caller transfers the buffer that it shares with `empty`. */
let sentinel: Uint32Array | undefined;
let empty: Uint32Array | undefined;

/** One empty list serves every miss, since making a typed array takes longer than finding that there are no pairs. */
function noPairs(): Uint32Array {
  if (empty === undefined || sentinel?.length === 0) {
    sentinel = new Uint32Array(new ArrayBuffer(4));
    empty = Object.freeze(sentinel.subarray(0, 0));
  }
  return empty;
}

/** Runs a kernel's search on two placed trees, and copies out its pairs. The standard kernel ignores `variant`. */
export function listPairs(exports: PairKernel, first: number, second: number, variant: number): Uint32Array {
  let count = Infinity;
  try {
    count = exports.intersectingPairs(first, second, variant);
    if (count === 0) return noPairs();
    const start = exports.pairsAddress() >>> 2;
    return heap.u32.slice(start, start + 2 * count);
  } finally {
    if (count > KEPT_PAIRS) exports.releasePairs();
  }
}
