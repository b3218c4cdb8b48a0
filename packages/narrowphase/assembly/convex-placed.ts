// Cold queries that answer with one number, which is UNDECIDED where the search did not converge.
import { bodyAt } from "./convex-body";
import { between, pair, placePair, pointToWorld, ROUNDING } from "./convex-pair";
import { firstVector, poseA, poseB, secondVector } from "./convex-slate";
import { bodiesIntersect, closestPoints, contactDistance, distanceConverged, searchDistance, separation } from "./gjk";

const UNDECIDED = -1;

export function placedIntersects(a: usize, b: usize): i32 {
  placePair(bodyAt(a), poseA, bodyAt(b), poseB);
  // The bounding balls may settle it without a search.
  separation.lower = 0;
  separation.upper = 0;
  if (!bodiesIntersect(between)) return 0;
  return distanceConverged() ? 1 : UNDECIDED;
}

/** Leaves the closest points in the two vectors. */
export function placedDistance(a: usize, b: usize): f64 {
  placePair(bodyAt(a), poseA, bodyAt(b), poseB);
  const length = closestPoints(firstVector, secondVector, between) * pair.unit;
  pointToWorld(firstVector, firstVector);
  pointToWorld(secondVector, secondVector);
  return distanceConverged() ? length : UNDECIDED;
}

/** A distance within rounding of the clearance is left to `placedDistance`, so that the two always agree. */
export function placedIsClear(a: usize, b: usize, clearance: f64): i32 {
  placePair(bodyAt(a), poseA, bodyAt(b), poseB);
  const reach = contactDistance() + clearance / pair.unit;
  searchDistance(between, max(contactDistance(), reach - 1e-9), reach + 4 * ROUNDING);
  if (separation.lower > reach + 4 * ROUNDING) return 1;
  if (separation.upper <= reach - 1e-9) return 0;
  const length = placedDistance(a, b);
  return length < 0 ? UNDECIDED : i32(length > 0 && length >= clearance);
}
