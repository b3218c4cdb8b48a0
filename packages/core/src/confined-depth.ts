// The depth of two overlapping convex bodies along a direction or within a plane. The overlapping translations are a
// convex set around the origin, so each ray leaves it once, and the hull of a few exits lies inside it.
import { add, cross, dot, length, type Pose, poseToMatrix, scale, subtract, type Vec3 } from "@unclash/math";
import { type ConvexBody, convexDistance } from "@unclash/narrowphase";
import type { SearchBounds } from "@unclash/pd-gpu";

export interface ConvexOverlap {
  readonly a: ConvexBody;
  readonly poseA: Pose;
  readonly b: ConvexBody;
  readonly poseB: Pose;
  /** A positive lower bound on the depth when A may move any way. */
  readonly depth: number;
  /** A length beyond which every translation is free. */
  readonly far: number;
}

const MAX_STEPS = 100;
/** Enough for a round set, which is the worst, to a gap of 2e-5. */
const MAX_RAYS = 512;
const CONVERGED = 1e-12;

/** Newton's method on the distance, which is convex along the ray, so no step from the free side passes the exit. */
export function depthAlong({ a, poseA, b, poseB, depth, far }: ConvexOverlap, direction: Vec3): SearchBounds {
  // Only the offset between the bodies is kept, so that their distance from the origin rounds no step.
  const [matrixA, matrixB] = [poseToMatrix(poseA), poseToMatrix(poseB)];
  const offset = subtract(matrixA.slice(12), matrixB.slice(12));
  matrixB.fill(0, 12, 15);
  let upper = far;
  let lower = depth;
  for (let step = 0; step < MAX_STEPS && upper - lower > CONVERGED * upper; step++) {
    matrixA.splice(12, 3, ...add(offset, scale(direction, upper)));
    const apart = convexDistance(a, matrixA, b, matrixB);
    // The cone from the nearest overlapping translation to the ball about the origin lies in the set.
    lower = Math.max(lower, (upper * depth) / (depth + apart.distance));
    const rate = dot(subtract(apart.pointA, apart.pointB), direction) / apart.distance;
    if (!(rate > 0)) break;
    // From very near, the direction between the points is mostly rounding; a step of the distance is safe anyway.
    upper -= apart.distance > 1e-6 * far ? apart.lower / rate : apart.lower;
  }
  return { depth: upper, lower: Math.min(lower, upper), translation: add(scale(direction, upper), [0, 0, 0]) };
}

function unit(v: Vec3): Vec3 {
  return scale(v, 1 / length(v));
}

/** Keeps a polygon of exits, and shoots the next ray at its nearest side, until that is as far as the best exit. */
export function depthWithinPlane(overlap: ConvexOverlap, normal: Vec3): SearchBounds {
  let best: SearchBounds = { depth: Infinity, lower: 0, translation: [0, 0, 0] };
  const cornerAlong = (direction: Vec3): Vec3 => {
    const exit = depthAlong(overlap, direction);
    if (exit.depth < best.depth) best = exit;
    return scale(direction, exit.lower);
  };
  const across = unit(cross(normal, Math.abs(normal[0]) < 0.7 ? [1, 0, 0] : [0, 1, 0]));
  const onward = cross(normal, across);
  const corners = [across, onward, scale(across, -1), scale(onward, -1)].map(cornerAlong);
  const outward = (side: number): Vec3 =>
    unit(cross(subtract(corners[(side + 1) % corners.length], corners[side]), normal));

  let lower = 0;
  while (corners.length < MAX_RAYS) {
    const heights = corners.map((corner: Vec3, side: number): number => dot(corner, outward(side)));
    lower = Math.min(...heights);
    if (best.lower - lower <= 100 * CONVERGED * lower) break;
    // The ray must pass between the side's ends, or the corners would lose their order.
    const side = heights.indexOf(lower);
    const [from, to] = [unit(corners[side]), unit(corners[(side + 1) % corners.length])];
    const between = dot(cross(from, outward(side)), normal) > 1e-9 && dot(cross(outward(side), to), normal) > 1e-9;
    if (length(subtract(from, to)) < 1e-8) break;
    corners.splice(side + 1, 0, cornerAlong(between ? outward(side) : unit(add(from, to))));
  }
  return { ...best, lower: Math.min(best.depth, Math.max(lower, overlap.depth)) };
}
