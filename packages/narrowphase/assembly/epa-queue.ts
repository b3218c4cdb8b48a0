// The faces that EPA may yet expand, by offset. Most searches never have more than a short list, which one pass both
// searches and weeds; the rest wait in a binary heap. Both may still hold buried faces.
import { lesser } from "@unclash/math/assembly/vec3";
import { LIST_BYTES, List } from "@unclash/wasm/assembly/list";
import { FACE_BYTES, Face, faceAt } from "./epa-face";

/** An offset, and the index of a face. */
const ENTRY_BYTES = 16;
const SHORT_BYTES = 48 * ENTRY_BYTES;

const shortList = memory.data(SHORT_BYTES, 16);
const heap = changetype<List>(memory.data(LIST_BYTES, 4));
let shortBytes: usize = 0;

/** @inline */
export function clearQueue(): void {
  shortBytes = 0;
  heap.length = 0;
}

function pushHeap(offset: f64, face: u32): void {
  let at = heap.length;
  heap.push(ENTRY_BYTES);
  while (at > 0 && load<f64>(heap.at((at - 1) >> 1, ENTRY_BYTES)) > offset) {
    v128.store(heap.at(at, ENTRY_BYTES), v128.load(heap.at((at - 1) >> 1, ENTRY_BYTES)));
    at = (at - 1) >> 1;
  }
  store<f64>(heap.at(at, ENTRY_BYTES), offset);
  store<u32>(heap.at(at, ENTRY_BYTES), face, 8);
}

function popHeap(): void {
  const count = --heap.length;
  const last = v128.load(heap.at(count, ENTRY_BYTES));
  let at: u32 = 0;
  for (let child: u32 = 1; child < count; child = 2 * at + 1) {
    child += u32(load<f64>(heap.at(child + 1, ENTRY_BYTES)) < load<f64>(heap.at(child, ENTRY_BYTES)));
    if (load<f64>(heap.at(child, ENTRY_BYTES)) >= f64x2.extract_lane(last, 0)) break;
    v128.store(heap.at(at, ENTRY_BYTES), v128.load(heap.at(child, ENTRY_BYTES)));
    at = child;
  }
  v128.store(heap.at(at, ENTRY_BYTES), last);
}

/** Passes over a face beyond `limit`. @inline */
export function enqueue(offset: f64, face: u32, limit: f64): void {
  const used = shortBytes;
  if (used < <usize>SHORT_BYTES) {
    store<f64>(used, offset, shortList);
    store<u32>(used, face, shortList + 8);
    shortBytes = used + ENTRY_BYTES * usize(offset <= limit);
  } else if (offset <= limit) pushHeap(offset, face);
}

/** The standing face with the least offset, or -1 if all lie beyond `limit`, which must never rise. @inline */
export function nearestFace(limit: f64): i32 {
  let least: f64 = Infinity;
  let nearest = -1;
  const faceZero = changetype<usize>(faceAt(0));
  const used = shortBytes;
  let kept: usize = 0;
  for (let at: usize = 0; at < used; at += ENTRY_BYTES) {
    const offset = load<f64>(at, shortList);
    const face = load<i32>(at, shortList + 8);
    if (changetype<Face>(faceZero + FACE_BYTES * face).isBuried() || offset > limit) continue;
    store<f64>(kept, offset, shortList);
    store<i32>(kept, face, shortList + 8);
    kept += ENTRY_BYTES;
    nearest = select<i32>(face, nearest, offset < least);
    least = lesser(least, offset);
  }
  shortBytes = kept;
  while (heap.length > 0 && faceAt(load<u32>(heap.data, 8)).isBuried()) popHeap();
  return heap.length > 0 && load<f64>(heap.data) < lesser(least, limit) ? load<i32>(heap.data, 8) : nearest;
}
