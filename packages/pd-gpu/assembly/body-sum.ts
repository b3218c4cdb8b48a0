// The sum of a convex body, which is then A, and a face of B. It may be curved, so it is known by its support function.
import { Face } from "@unclash/bvh-build/assembly/tree";
import { Vec3 } from "@unclash/math/assembly/vec3";
import { between, pair } from "@unclash/narrowphase/assembly/convex-pair";
import { depth, depthAxis, searchDepth } from "@unclash/narrowphase/assembly/epa";
import { partingAxis, searchDistance, separation } from "@unclash/narrowphase/assembly/gjk";
import { movedBody, placeAgainstFace } from "@unclash/simd-traverse/assembly/convex-walk";
import { aToB } from "@unclash/simd-traverse/assembly/pair";
import { spend } from "./search";
import { Sum } from "./sum";

/** Enough to choose among sums, and for a ray's jump. */
const ROUGH: f64 = 0.25;

/** Set by `bodySumHolds`: whether the body meets the face at all. */
export let bodyMeetsFace = false;

function place(face: Face, t: Vec3): void {
  spend(0.125);
  movedBody.position().setSum(aToB.position(), t);
  placeAgainstFace(face);
}

/** Leaves the sum with one facet: a plane that touches it, `beyond` ahead of `t` along the way out. */
function setTangent(sum: Sum, face: Face, t: Vec3, wayOut: Vec3, sign: f64, beyond: f64): void {
  const slab = sum.slab(0);
  slab.axis().setScaled(wayOut, sign);
  slab.axis().normalize();
  slab.low = -Infinity;
  slab.high = slab.axis().dot(t) + beyond;
  sum.slabCount = 1;
  sum.faceB = face;
}

/** Whether the body at `t` may be deeper than `thinnest` in the face. If so, `sum` has a tangent and a `depth`. */
export function bodySumHolds(sum: Sum, face: Face, t: Vec3, thinnest: f64): bool {
  place(face, t);
  bodyMeetsFace = searchDepth(between, ROUGH);
  if (!bodyMeetsFace) return false;
  if (depth.lower * pair.unit <= thinnest && depth.upper * pair.unit > thinnest) searchDepth(between, 0);
  if (depth.upper * pair.unit <= thinnest) return false;
  setTangent(sum, face, t, depthAxis, -1, depth.upper * pair.unit);
  sum.depth = depth.lower * pair.unit;
  return true;
}

/** Gives `sum` its tangent at the point nearest to `t`. Returns how deep in it `t` is, negative outside. */
export function touchBodySum(sum: Sum, face: Face, t: Vec3): f64 {
  place(face, t);
  if (searchDepth(between, 0)) {
    setTangent(sum, face, t, depthAxis, -1, depth.upper * pair.unit);
    return depth.upper * pair.unit;
  }
  searchDistance(between, 0, Infinity);
  const beyond = (pair.marginA + pair.marginB - separation.lower) * pair.unit;
  setTangent(sum, face, t, partingAxis, 1, beyond);
  return beyond;
}
