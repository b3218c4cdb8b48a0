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
    let low = Math.min(a, b);
    ring[i] = chains[low];
    chains[low] = i;
    low = Math.min(b, c);
    ring[i + 1] = chains[low];
    chains[low] = i + 1;
    low = Math.min(c, a);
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

/** How the triangles of a mesh meet. */
export interface Edges {
  /** As `linkEdges` returns it. */
  ring: Int32Array;
  /** The uses of each edge that has more than two. */
  junctions: number[][];
  /** The uses that are alone on their edge. */
  lone: number[];
}

export function findEdges(indices: Uint32Array, vertexCount: number): Edges {
  const ring = linkEdges(indices, vertexCount);
  const junctions: number[][] = [];
  const lone: number[] = [];
  const listed = new Uint8Array(ring.length);
  for (let first = 0; first < ring.length; first++) {
    const next = ring[first];
    if (next === first) lone.push(first);
    if (next < 0 || ring[next] === first || listed[first]) continue;
    const uses: number[] = [];
    for (let use = first; !listed[use]; use = ring[use]) {
      listed[use] = 1;
      uses.push(use);
    }
    junctions.push(uses);
  }
  return { ring, junctions, lone };
}
