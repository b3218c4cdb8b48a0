// The list in which a kernel hands pairs of triangle numbers to JavaScript.
import { Face } from "@unclash/bvh-build/assembly/tree";
import { LIST_BYTES, List } from "@unclash/wasm/assembly/list";
import { swapped } from "./pair";

export const pairs = changetype<List>(memory.data(LIST_BYTES, 4));

export function pairsAddress(): usize {
  return pairs.data;
}

export function releasePairs(): void {
  pairs.release();
}

/** Adds two faces, in the caller's order. @inline */
export function listFaces(faceOfA: Face, faceOfB: Face): void {
  const placeOfA: usize = swapped ? 4 : 0;
  const pair = pairs.push(8);
  store<u32>(pair + placeOfA, faceOfA.id());
  store<u32>(pair + (placeOfA ^ 4), faceOfB.id());
}
