import type { Mesh } from "./types.js";

/** Folds a 32-bit word into a hash. Every bit of the word reaches the low bits, which grid coordinates leave empty. */
export function mix(hash: number, word: number): number {
  const product = Math.imul(hash ^ word ^ (word >>> 16), 0x9e3779b1);
  return product ^ (product >>> 15);
}

/** Free slots (-1) for open addressing: a power of two, at most two thirds of which `count` items fill. */
export function hashTable(count: number): Int32Array {
  return new Int32Array(2 ** (32 - Math.clz32(1.5 * count))).fill(-1);
}

/**
 * Merges vertices with equal positions and drops unused ones; the rest keep their order. Overwrites the given arrays,
 * which must hold no -0.
 */
export function weldEqual({ positions, indices }: Mesh): Mesh {
  const vertexCount = positions.length / 3;
  const renumbered = new Uint32Array(vertexCount);
  for (let i = 0; i < indices.length; i++) renumbered[indices[i]] = 1;
  const words = new Int32Array(positions.buffer, positions.byteOffset, 2 * positions.length);
  const table = hashTable(vertexCount);
  const mask = table.length - 1;
  // A slot holds a vertex number in the bits of `mask`, and more of its hash above them, so that a collision is
  // nearly always told apart without fetching the other vertex.
  const tagMask = 0x7fffffff & ~mask;
  let count = 0;
  for (let vertex = 0; vertex < vertexCount; vertex++) {
    if (renumbered[vertex] === 0) continue;
    const x = positions[3 * vertex];
    const y = positions[3 * vertex + 1];
    const z = positions[3 * vertex + 2];
    let hash = 0;
    for (let i = 6 * vertex; i < 6 * vertex + 6; i++) hash = mix(hash, words[i]);
    const tag = hash & tagMask;
    for (let slot = hash & mask; ; slot = (slot + 1) & mask) {
      const entry = table[slot];
      if (entry < 0) {
        table[slot] = tag | count;
        positions[3 * count] = x;
        positions[3 * count + 1] = y;
        positions[3 * count + 2] = z;
        renumbered[vertex] = count++;
        break;
      }
      const at = 3 * (entry & mask);
      if ((entry & tagMask) === tag && positions[at] === x && positions[at + 1] === y && positions[at + 2] === z) {
        renumbered[vertex] = entry & mask;
        break;
      }
    }
  }
  if (count === vertexCount) return { positions, indices };
  for (let i = 0; i < indices.length; i++) indices[i] = renumbered[indices[i]];
  return { positions: positions.slice(0, 3 * count), indices };
}
