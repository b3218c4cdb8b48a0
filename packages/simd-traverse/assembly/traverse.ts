// The kernel for queries on two trees. Each entry point reads the two placements at `placementsAddress()`.
import { vec3At } from "@unclash/math/assembly/vec3";
import { LIST_BYTES, List } from "@unclash/wasm/assembly/list";
import { closestOnA, closestOnB, findClosestPoints, findRemotePoints, REMOTE } from "./distance";
import { nextIntersection, pairIntersects, sharedPoint, startIntersections } from "./intersect";
import { bToWorld, centreOffset, placements, setPair, swapped } from "./pair";
import { faceOfA, faceOfB } from "./walk";

const points = memory.data(48, 8);
const pairs = changetype<List>(memory.data(LIST_BYTES, 4));

export function placementsAddress(): usize {
  return placements;
}

/** Where `distance` leaves a point of the first body and one of the second, in the world. */
export function pointsAddress(): usize {
  return points;
}

/** Where `intersectingPairs` left its pairs of triangle numbers. */
export function pairsAddress(): usize {
  return pairs.data;
}

export function releasePairs(): void {
  pairs.release();
}

export function intersects(first: usize, second: usize): bool {
  setPair(first, second);
  return pairIntersects();
}

/** Returns the number of pairs. */
export function intersectingPairs(first: usize, second: usize): u32 {
  setPair(first, second);
  pairs.length = 0;
  if (!startIntersections()) return 0;
  const placeOfA: usize = swapped ? 4 : 0;
  while (nextIntersection()) {
    const pair = pairs.push(8);
    store<u32>(pair + placeOfA, faceOfA.id());
    store<u32>(pair + (placeOfA ^ 4), faceOfB.id());
  }
  return pairs.length;
}

export function distance(first: usize, second: usize): f64 {
  setPair(first, second);
  let length: f64 = 0;
  if (centreOffset.magnitude() > REMOTE) {
    length = findRemotePoints();
  } else if (pairIntersects()) {
    sharedPoint(closestOnA);
    closestOnB.copy(closestOnA);
  } else {
    findClosestPoints(Infinity, false);
    length = sqrt(closestOnA.distanceSquared(closestOnB));
  }
  const toWorld = bToWorld();
  toWorld.apply(vec3At(points), swapped ? closestOnB : closestOnA);
  toWorld.apply(vec3At(points + 24), swapped ? closestOnA : closestOnB);
  return length * toWorld.scale;
}
