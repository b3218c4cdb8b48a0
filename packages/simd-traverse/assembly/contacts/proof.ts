// A lower bound on the penetration depth. A contact's own depth is no such bound: a corner that is behind an open surface
// may have gone round it, and an edge that clips a body looks like one that has pierced it.
import { greater, lesser, Vec3 } from "@unclash/math/assembly/vec3";
import { Triangle } from "@unclash/narrowphase/assembly/triangle";

/** In the working frame. No shorter move frees the bodies. */
export let provenDepth: f64 = 0;

const axis = changetype<Vec3>(memory.data(24, 8));
const edgeA = changetype<Vec3>(memory.data(24, 8));
const edgeB = changetype<Vec3>(memory.data(24, 8));

export function forgetProof(): void {
  provenDepth = 0;
}

/** Takes how deep a point of one body is in the other's solid. @inline */
export function proveDepth(depth: f64): void {
  provenDepth = greater(provenDepth, depth);
}

/** The shorter move along `axis` that parts two triangles. */
function overlapAlongAxis(a: Triangle, b: Triangle): f64 {
  const length = axis.length();
  if (length === 0) return Infinity;
  const ofA = a.extent(axis);
  const ofB = b.extent(axis);
  const moves = f64x2.add(ofA, v128.shuffle<f64>(ofB, ofB, 1, 0));
  return lesser(f64x2.extract_lane(moves, 0), f64x2.extract_lane(moves, 1)) / length;
}

/** A move that frees the bodies also parts any two of their faces. The shortest that does is along one of 11 axes. */
export function proveByFaces(a: Triangle, b: Triangle): void {
  a.normal(axis);
  let depth = overlapAlongAxis(a, b);
  b.normal(axis);
  depth = lesser(depth, overlapAlongAxis(a, b));
  for (let pair = 0; pair < 9 && depth > provenDepth; pair++) {
    edgeA.setDifference(a.cornerAfter(pair / 3), a.corner(pair / 3));
    edgeB.setDifference(b.cornerAfter(pair % 3), b.corner(pair % 3));
    axis.setStableCross(edgeA, edgeB);
    depth = lesser(depth, overlapAlongAxis(a, b));
  }
  if (depth < Infinity) proveDepth(depth);
}
