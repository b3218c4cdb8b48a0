// The convex bodies that the benchmarks run on.
import { IDENTITY } from "@unclash/math";
import { type ConvexBody, convexDistance } from "@unclash/narrowphase";
import type { ClearanceTest } from "./poses.js";

const GOLDEN_ANGLE = Math.PI * (3 - Math.sqrt(5));

/** Points spread evenly over an ellipsoid whose box has a diagonal just under 1. Each is a vertex of their hull. */
export function ellipsoidPoints(count: number): Float64Array {
  const points = new Float64Array(3 * count);
  for (let i = 0; i < count; i++) {
    const z = 1 - (2 * i + 1) / count;
    const radius = Math.sqrt(1 - z * z);
    points.set(
      [0.36 * radius * Math.cos(i * GOLDEN_ANGLE), 0.27 * radius * Math.sin(i * GOLDEN_ANGLE), 0.2 * z],
      3 * i,
    );
  }
  return points;
}

export function hullClearance(body: ConvexBody): ClearanceTest {
  return (pose, clearance) => convexDistance(body, pose, body, IDENTITY).distance > clearance;
}
