// The kernel for proximity queries on two trees. Each entry point reads the two placements at `placementsAddress()`.
import { vec3At } from "@unclash/math/assembly/vec3";
import { closestOnA, closestOnB, findClosestPoints, findRemotePoints, REMOTE } from "./distance";
import { pairIntersects, sharedPoint } from "./intersect";
import { boundsApart, bToWorld, centreOffset, placements, setPair, swapped, transformRounding, treeB } from "./pair";
import { usePlates } from "./sightline";

export { fitPlates } from "./plates";

const points = memory.data(48, 8);

export function placementsAddress(): usize {
  return placements;
}

/** Where `distance` leaves a point of the first body and one of the second, in the world. */
export function pointsAddress(): usize {
  return points;
}

export function intersects(first: usize, second: usize): bool {
  setPair(first, second);
  return pairIntersects();
}

/** In the world's units. Leaves the points in `closestOnA` and `closestOnB`. */
function pairDistance(): f64 {
  if (centreOffset.magnitude() > REMOTE) return findRemotePoints() * bToWorld().scale;
  if (pairIntersects()) {
    sharedPoint(closestOnA);
    closestOnB.copy(closestOnA);
    return 0;
  }
  findClosestPoints(Infinity, 0);
  // A gap that rounds to nothing is still a gap: only bodies that intersect are at 0.
  return max(f64.MIN_VALUE, sqrt(closestOnA.distanceSquared(closestOnB)) * bToWorld().scale);
}

export function distance(first: usize, second: usize, firstPlates: usize, secondPlates: usize): f64 {
  setPair(first, second);
  usePlates(firstPlates, secondPlates);
  const length = pairDistance();
  const toWorld = bToWorld();
  toWorld.apply(vec3At(points), swapped ? closestOnB : closestOnA);
  toWorld.apply(vec3At(points + 24), swapped ? closestOnA : closestOnB);
  return length;
}

/** Two searches may differ by rounding, so a distance that close to the clearance is left to `pairDistance`. */
export function isClear(first: usize, second: usize, firstPlates: usize, secondPlates: usize, clearance: f64): bool {
  setPair(first, second);
  usePlates(firstPlates, secondPlates);
  const reach = clearance / bToWorld().scale;
  const rounding = 1e-13 * treeB.magnitude + 16 * transformRounding();
  const surelyClear = reach * (1 + 1e-9) + rounding;
  const surelyNear = max(0, reach * (1 - 1e-9) - rounding);
  if (boundsApart(surelyClear)) return true;
  if (centreOffset.magnitude() <= REMOTE) {
    if (pairIntersects()) return false;
    if (clearance === 0 || !findClosestPoints(surelyClear, surelyNear)) return true;
    if (closestOnA.distanceSquared(closestOnB) < surelyNear * surelyNear) return false;
  }
  return pairDistance() >= clearance;
}
