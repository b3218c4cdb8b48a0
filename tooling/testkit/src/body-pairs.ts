// One-sided bounds on two bodies of any kind, each shown by a witness.
import { type PlacedBody, signedDistanceTo } from "./bodies.js";
import { bruteDistance } from "./brute-force.js";
import { deepestCrossing } from "./crossing.js";
import { distanceBetween, type Point, times } from "./vectors.js";

const MOST_POINTS = 24;
const PROJECTIONS = 4;

function somePoints({ points }: PlacedBody): Point[] {
  const stride = Math.ceil(points.length / MOST_POINTS);
  return points.filter((_: Point, i: number): boolean => i % stride === 0);
}

/** Goes from a point of `from` to the nearest of `to` and back, a few times. Each leg joins the two bodies. */
function shortestLeg(from: PlacedBody, to: PlacedBody, start: Point): number {
  let [point, leg] = [start, Infinity];
  for (let step = 0; step < PROJECTIONS; step++) {
    const across = to.nearest(point);
    point = from.nearest(across);
    leg = distanceBetween(point, across);
  }
  return leg;
}

/**
 * A length that the distance of two bodies does not exceed. For two meshes it is the distance. With a curved body, it
 * improves on `hint`, a point of A, wherever a nearer pair lies beside it.
 */
export function distanceCeiling(a: PlacedBody, b: PlacedBody, hint: Point): number {
  const holds = (solid: PlacedBody, other: PlacedBody): boolean => somePoints(other).some(solid.isInside);
  if (holds(a, b) || holds(b, a)) return 0;
  if (a.mesh && b.mesh) return bruteDistance(a.mesh, b.mesh);
  return Math.min(...[hint, ...somePoints(a)].map((start: Point): number => shortestLeg(a, b, start)));
}

/** A length that the penetration depth does not fall short of: how deep a point is sunk, or two triangles cross. */
export function depthFloor(a: PlacedBody, b: PlacedBody): number {
  const sunk = (body: PlacedBody, solid: PlacedBody): number[] => {
    const facing = body.mesh && solid.mesh ? [] : somePoints(solid).map(body.nearest);
    return [...somePoints(body), ...facing]
      .filter(solid.isInside)
      .map((point: Point): number => -signedDistanceTo(solid, point));
  };
  return Math.max(a.mesh && b.mesh ? deepestCrossing(a.mesh, b.mesh) : 0, ...sunk(a, b), ...sunk(b, a));
}

/** How far A must move along a unit vector until a plane across it parts the bodies. No depth exceeds it. */
export function overlapAlong(a: PlacedBody, b: PlacedBody, direction: Point): number {
  return b.reach(direction) + a.reach(times(direction, -1));
}
