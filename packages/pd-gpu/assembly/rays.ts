// Rays from the origin of translation space. A ray jumps to the furthest exit of the sums that hold its point, until
// none does and neither body contains the other.
import { Vec3 } from "@unclash/math/assembly/vec3";
import { examine, Finding, overlapRadius, sumAt, sumCount } from "./examine";
import { freeDepth, hasBody, outOfBudget } from "./search";

/** More sums give longer jumps, at the price of a longer search for each. */
const SUMS_PER_JUMP = 6;

const point = changetype<Vec3>(memory.data(24, 8));

/** Returns how far the ray along the unit vector `direction` is known to stay in overlap from `length` on. */
export function jump(direction: Vec3, length: f64): f64 {
  point.setScaled(direction, length);
  return jumpPast(examine(point, freeDepth(), SUMS_PER_JUMP, Infinity), direction, length);
}

/** The same, given what `examine` just found at that point. */
export function jumpPast(finding: Finding, direction: Vec3, length: f64): f64 {
  if (finding === Finding.Free) return length;
  if (finding !== Finding.Crossing) return length + overlapRadius;
  let furthest = length + freeDepth();
  for (let index = 0; index < sumCount; index++) {
    furthest = max(furthest, hasBody() ? length + sumAt(index).depth : sumAt(index).exitAlong(direction));
  }
  return furthest;
}

/** The first free point from `start` on; Infinity if there is none before `limit`, and NaN if the budget runs out. */
export function firstExit(direction: Vec3, start: f64, limit: f64): f64 {
  for (let length = start; length < limit; ) {
    if (outOfBudget()) return NaN;
    const next = jump(direction, length);
    if (next === length) return length;
    length = next;
  }
  return Infinity;
}
