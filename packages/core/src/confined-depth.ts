// The depth of two overlapping convex bodies along a direction or within a plane. The overlapping translations are a
// convex set around the origin, so each ray leaves it once, and the hull of a few exits lies inside it.
import { add, cross, dot, length, type Pose, poseToMatrix, scale, subtract, unit, type Vec3 } from "@unclash/math";
import { type ConvexBody, convexDistance, convexIntersects } from "@unclash/narrowphase";
import type { PenetrationBounds } from "@unclash/pd-gpu";

export interface ConvexOverlap {
  readonly a: ConvexBody;
  readonly poseA: Pose;
  readonly b: ConvexBody;
  readonly poseB: Pose;
  /** A positive lower bound on the depth when A may move any way. */
  readonly depth: number;
  /** A length beyond which every translation is free. */
  readonly far: number;
  /** At least `far`, and how far the bodies reach from their own origins, which decides how coarsely a distance is rounded. */
  readonly extent: number;
}

const MAX_STEPS = 100;
/** Enough for a round set, which is the worst, to a gap of 2e-5. */
const MAX_RAYS = 512;
const CONVERGED = 1e-12;
const ROUNDING = 1e-15;

/** The secant method on the distance, which is convex along the ray, so no step from the free side passes the exit. */
export function depthAlong(overlap: ConvexOverlap, direction: Vec3): PenetrationBounds {
  const { a, poseA, b, poseB, depth, far, extent } = overlap;
  // Only the offset between the bodies is kept, so that their distance from the origin rounds no step.
  const [matrixA, matrixB] = [poseToMatrix(poseA), poseToMatrix(poseB)];
  const offset = subtract(matrixA.slice(12), matrixB.slice(12));
  matrixB.fill(0, 12, 15);
  const movedBy = (move: number): Pose => [...matrixA.slice(0, 12), ...add(offset, scale(direction, move)), 1];

  let upper = far;
  let slope = 1;
  let last = { move: Infinity, distance: Infinity };
  for (let step = 0; step < MAX_STEPS; step++) {
    const apart = convexDistance(a, movedBy(upper), b, matrixB);
    if (apart.lower <= ROUNDING * far) break;
    // Each slope is taken at its steepest, so that an error in a distance only shortens the step.
    if (step > 0) slope = Math.min(slope, (last.distance - apart.lower + ROUNDING * extent) / (last.move - upper));
    if (!(slope > 0)) break;
    last = { move: upper, distance: apart.distance };
    upper = Math.max(depth, upper - apart.lower / slope);
  }
  // The origin is inside the set, so all is inside up to any move at which the bodies still meet.
  let short = CONVERGED;
  while (short < 1 && !convexIntersects(a, movedBy((1 - short) * upper), b, matrixB)) short *= 10;
  const lower = Math.min(upper, Math.max(depth, (1 - short) * upper));
  return { depth: upper, lower, translation: add(scale(direction, upper), [0, 0, 0]) };
}

/** Keeps a polygon of exits, and shoots the next ray at its nearest side, until that is as far as the best exit. */
export function depthWithinPlane(overlap: ConvexOverlap, normal: Vec3): PenetrationBounds {
  let best: PenetrationBounds = { depth: Infinity, lower: 0, translation: [0, 0, 0] };
  let nearestCorner = Infinity;
  const cornerAlong = (direction: Vec3): Vec3 => {
    const exit = depthAlong(overlap, direction);
    if (exit.depth < best.depth) best = exit;
    nearestCorner = Math.min(nearestCorner, exit.lower);
    return scale(direction, exit.lower);
  };
  const across = unit(cross(normal, Math.abs(normal[0]) < 0.7 ? [1, 0, 0] : [0, 1, 0]));
  const onward = cross(normal, across);
  const corners = [across, onward, scale(across, -1), scale(onward, -1)].map(cornerAlong);
  const nearestOfSide = (from: Vec3, side: number): Vec3 => {
    const along = subtract(corners[(side + 1) % corners.length], from);
    return add(from, scale(along, Math.min(1, Math.max(0, -dot(from, along) / dot(along, along) || 0))));
  };

  while (true) {
    const feet = corners.map(nearestOfSide);
    const heights = feet.map(length);
    const lower = Math.min(...heights);
    if (nearestCorner - lower <= 100 * CONVERGED * lower || corners.length === MAX_RAYS) {
      return { ...best, lower: Math.min(best.depth, Math.max(lower, overlap.depth)) };
    }
    const side = heights.indexOf(lower);
    corners.splice(side + 1, 0, cornerAlong(unit(feet[side])));
  }
}
