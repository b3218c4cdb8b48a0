import { edgesOf, type TestMesh, type Triangle } from "./meshes.js";
import { forNearPairs } from "./triangle-pairs.js";
import { inner, minus, norm, outer, type Point, times } from "./vectors.js";

/** At right angles to both, to rounding, even where they are nearly parallel. Zero if they are exactly so. */
function acrossBoth(u: Point, v: Point): Point {
  const withoutU = (w: Point): Point => minus(w, times(u, inner(w, u) / inner(u, u)));
  return norm(u) === 0 ? u : outer(u, withoutU(withoutU(v)));
}

/** The shortest move that stops two triangles from crossing. */
export function crossingDepth(a: Triangle, b: Triangle): number {
  const edges = [...edgesOf(a), ...edgesOf(b)];
  const offsets = a.flatMap((from: Point): Point[] => b.map((to: Point): Point => minus(to, from)));
  let depth = Infinity;
  for (let i = 0; i < edges.length; i++) {
    for (let j = 0; j < i; j++) {
      const axis = acrossBoth(edges[i], edges[j]);
      if (norm(axis) === 0) continue;
      const heights = offsets.map((offset: Point): number => inner(offset, axis) / norm(axis));
      depth = Math.min(depth, Math.max(...heights), -Math.min(...heights));
    }
  }
  return depth === Infinity ? 0 : depth;
}

/**
 * The largest penetration depth of any one pair of triangles, for meshes in the world. It is 0, to within rounding,
 * at a free pose; but also where one solid holds the other, or two overlap with only flush faces.
 */
export function deepestCrossing(a: TestMesh, b: TestMesh): number {
  let deepest = 0;
  const visit = (ofA: Triangle, ofB: Triangle): void => {
    deepest = Math.max(deepest, crossingDepth(ofA, ofB));
  };
  forNearPairs(a, b, (): number => 0, visit);
  return deepest;
}
