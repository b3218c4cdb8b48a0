// An edge use is named by the corner it starts at: use 3t + k runs from corner k to corner k + 1 of triangle t.

/** The corner at which an edge use ends. */
export function endOf(use: number): number {
  return use % 3 === 2 ? use - 2 : use + 1;
}

export function triangleOf(use: number): number {
  return (use / 3) | 0;
}

/**
 * Links the uses of each edge into a ring: item u of the result is the next use of the same edge, or u itself when it
 * is the only one. A triangle with a repeated vertex has no edges, and its items are -1. Linear at any vertex degree.
 */
export function linkEdges(indices: Uint32Array, vertexCount: number): Int32Array {
  // First `ring` chains the uses that share their lower vertex; then each chain is sorted out by its higher vertices.
  const ring = new Int32Array(indices.length);
  const chains = new Int32Array(vertexCount).fill(-1);
  for (let i = 0; i < indices.length; i += 3) {
    const a = indices[i];
    const b = indices[i + 1];
    const c = indices[i + 2];
    if (a === b || b === c || c === a) {
      ring[i] = ring[i + 1] = ring[i + 2] = -1;
      continue;
    }
    let low = a < b ? a : b;
    ring[i] = chains[low];
    chains[low] = i;
    low = b < c ? b : c;
    ring[i + 1] = chains[low];
    chains[low] = i + 1;
    low = c < a ? c : a;
    ring[i + 2] = chains[low];
    chains[low] = i + 2;
  }
  // For each higher vertex: the lower vertex that last reached it, and the first use that did.
  const seen = new Int32Array(2 * vertexCount).fill(-1);
  for (let low = 0; low < vertexCount; low++) {
    for (let use = chains[low]; use >= 0; ) {
      const following = ring[use];
      const slot = 2 * (indices[use] ^ indices[endOf(use)] ^ low);
      if (seen[slot] === low) {
        const first = seen[slot + 1];
        ring[use] = ring[first];
        ring[first] = use;
      } else {
        seen[slot] = low;
        seen[slot + 1] = ring[use] = use;
      }
      use = following;
    }
  }
  return ring;
}
