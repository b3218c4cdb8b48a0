// The kernel behind the queries on convex bodies.
import { greater, lesser, Vec3 } from "@unclash/math/assembly/vec3";
import { bodyAt } from "./convex-body";
import { between, pair, placePair, pointToWorld, ROUNDING, touchingDepth } from "./convex-pair";
import { castRay, innerRadius, signedDistance } from "./convex-point";
import { cachedAxis, figures, firstVector, poseA, poseB, secondVector, slate } from "./convex-slate";
import { prepareSupport } from "./convex-support";
import { depth, depthAxis, searchDepth } from "./epa";
import { bodiesIntersect, closestPoints, distanceConverged, partingAxis, separation } from "./gjk";

export { placedDistance, placedIntersects, placedIsClear } from "./convex-placed";

const APART = 0;
const TOUCHING = 1;
const PROVEN = 2;
const BUDGET = 3;

const local = changetype<Vec3>(memory.data(24, 8));
const heading = changetype<Vec3>(memory.data(24, 8));

export function slateAddress(): usize {
  return slate;
}

export function preparePolytope(body: usize): void {
  prepareSupport(bodyAt(body));
  bodyAt(body).inner = innerRadius(bodyAt(body));
}

/** Places the pair and returns the direction to start from. @inline */
function begin(a: usize, b: usize, warm: bool): Vec3 {
  placePair(bodyAt(a), poseA, bodyAt(b), poseB);
  return warm ? cachedAxis : between;
}

export function intersects(a: usize, b: usize, warm: bool): bool {
  const answer = bodiesIntersect(begin(a, b, warm));
  cachedAxis.copy(partingAxis);
  return answer;
}

/** Returns whether the search converged. */
export function distance(a: usize, b: usize, warm: bool): bool {
  figures.length = closestPoints(firstVector, secondVector, begin(a, b, warm)) * pair.unit;
  figures.lower = lesser(figures.length, greater(0, separation.lower - pair.marginA - pair.marginB) * pair.unit);
  pointToWorld(firstVector, firstVector);
  pointToWorld(secondVector, secondVector);
  cachedAxis.copy(partingAxis);
  return distanceConverged();
}

export function penetration(a: usize, b: usize, warm: bool, gap: f64): i32 {
  if (!searchDepth(begin(a, b, warm), 0)) {
    cachedAxis.copy(partingAxis);
    return APART;
  }
  cachedAxis.setScaled(depthAxis, -1);
  if (depth.upper <= touchingDepth()) return TOUCHING;
  const lower = depth.upper - depth.lower <= 4 * ROUNDING ? depth.upper : depth.lower;
  figures.length = depth.upper * pair.unit;
  figures.lower = lower * pair.unit;
  poseB.rotate(firstVector, cachedAxis);
  firstVector.setScaled(firstVector, figures.length);
  return lower >= (1 - gap) * depth.upper ? PROVEN : BUDGET;
}

/** Takes the point in the first vector; leaves the surface point there, and its normal in the second. */
export function closestPoint(body: usize): f64 {
  poseA.unapply(local, firstVector);
  const length = signedDistance(secondVector, bodyAt(body), local);
  local.setStep(local, secondVector, -length);
  poseA.apply(firstVector, local);
  poseA.rotate(secondVector, secondVector);
  return length * poseA.scale;
}

/** Takes the origin and the unit direction in the two vectors, and leaves the normal in the second. */
export function raycast(body: usize, limit: f64): f64 {
  poseA.unapply(local, firstVector);
  poseA.unrotate(heading, secondVector);
  const length = castRay(secondVector, bodyAt(body), local, heading, limit / poseA.scale);
  poseA.rotate(secondVector, secondVector);
  return length < 0 ? length : length * poseA.scale;
}
