// The triangles of a binary STL. Touching fresh memory is most of the cost of reading them, and STL repeats a vertex
// about six times. So a corner takes the vertex of an equal one, if a small table of recent corners still has it.
import type { Mesh } from "@unclash/mesh";
import { fileError } from "../file.js";

export const TRIANGLE_BYTES = 50;
const NORMAL_BYTES = 12;
/** Many short calls get the loops compiled within the first file. */
const BLOCK_TRIANGLES = 512;
/** The table then takes 32 KiB, and stays in the nearest cache. */
const SLOT_BITS = 11;
/** Where neighbours lie far apart in the file, looking is wasted. This many blocks are copied before the next try. */
const COPIED_BLOCKS = 31;
/** Room of more numbers than this costs nothing while it is untouched, so it is not worth a copy to give it back. */
const MOST_TRIMMED = 2 ** 20;

export function readRecords(name: string, view: DataView, count: number): Mesh {
  const positions = new Float64Array(9 * count);
  const indices = new Uint32Array(3 * count);
  // In each slot the bits of x, y and z, then the vertex's number.
  const recent = new Int32Array(4 << SLOT_BITS);
  // An empty slot must match no corner. Zeros hash to the first slot, and 1, 0, 0 does not.
  recent[0] = 1;
  let vertexCount = 0;
  let blocksToCopy = 0;
  for (let from = 0; from < count; from += BLOCK_TRIANGLES) {
    const to = Math.min(count, from + BLOCK_TRIANGLES);
    const before = vertexCount;
    if (blocksToCopy > 0) {
      vertexCount = copyBlock(view, from, to, positions, indices, before);
      blocksToCopy--;
    } else {
      vertexCount = shareBlock(view, from, to, positions, indices, before, recent);
      if (vertexCount - before > 2.5 * BLOCK_TRIANGLES) blocksToCopy = COPIED_BLOCKS;
    }
    if (vertexCount < 0) refuseCoordinate(name, view, from, count);
  }
  const used = positions.subarray(0, 3 * vertexCount);
  return { positions: positions.length > MOST_TRIMMED ? used : used.slice(), indices };
}

// The two loops take plain arrays: code that was compiled for an object's layout is dropped with the last such object,
// so each file would start cold. Both return the new count of vertices, or -1 if a coordinate is not finite.

function shareBlock(
  view: DataView,
  from: number,
  to: number,
  positions: Float64Array,
  indices: Uint32Array,
  firstVertex: number,
  recent: Int32Array,
): number {
  let vertex = firstVertex;
  let sum = 0;
  for (let triangle = from; triangle < to; triangle++) {
    let at = triangle * TRIANGLE_BYTES + NORMAL_BYTES;
    for (let corner = 3 * triangle, end = corner + 3; corner < end; corner++, at += 12) {
      const x = view.getInt32(at, true);
      const y = view.getInt32(at + 4, true);
      const z = view.getInt32(at + 8, true);
      const hash = Math.imul(x, 0x9e3779b1) ^ Math.imul(y, 0x85ebca6b) ^ Math.imul(z, 0xc2b2ae35);
      const slot = (hash >>> (32 - SLOT_BITS)) << 2;
      if (((recent[slot] ^ x) | (recent[slot + 1] ^ y) | (recent[slot + 2] ^ z)) !== 0) {
        sum += copyCorner(view, at, positions, vertex);
        recent[slot] = x;
        recent[slot + 1] = y;
        recent[slot + 2] = z;
        recent[slot + 3] = vertex++;
      }
      indices[corner] = recent[slot + 3];
    }
  }
  return Number.isFinite(sum) ? vertex : -1;
}

function copyBlock(
  view: DataView,
  from: number,
  to: number,
  positions: Float64Array,
  indices: Uint32Array,
  firstVertex: number,
): number {
  let vertex = firstVertex;
  let sum = 0;
  for (let triangle = from; triangle < to; triangle++, vertex += 3) {
    const at = triangle * TRIANGLE_BYTES + NORMAL_BYTES;
    sum +=
      copyCorner(view, at, positions, vertex) +
      copyCorner(view, at + 12, positions, vertex + 1) +
      copyCorner(view, at + 24, positions, vertex + 2);
    indices[3 * triangle] = vertex;
    indices[3 * triangle + 1] = vertex + 1;
    indices[3 * triangle + 2] = vertex + 2;
  }
  return Number.isFinite(sum) ? vertex : -1;
}

/** Returns the sum of the coordinates. */
function copyCorner(view: DataView, at: number, positions: Float64Array, vertex: number): number {
  const x = view.getFloat32(at, true);
  const y = view.getFloat32(at + 4, true);
  const z = view.getFloat32(at + 8, true);
  positions[3 * vertex] = x;
  positions[3 * vertex + 1] = y;
  positions[3 * vertex + 2] = z;
  return x + y + z;
}

/** Names the first coordinate that is not finite, of which there is one in triangle `from` or later. */
function refuseCoordinate(name: string, view: DataView, from: number, count: number): never {
  for (let number = 9 * from; ; number++) {
    const triangle = Math.floor(number / 9);
    const value = view.getFloat32(triangle * TRIANGLE_BYTES + NORMAL_BYTES + 4 * (number % 9), true);
    if (Number.isFinite(value)) continue;
    throw fileError(name, `triangle ${triangle + 1} of ${count}: a coordinate is not finite (${value})`);
  }
}
