import { closestPoint, distance, intersects, type Shape } from "@unclash/core";
import { isSolid } from "@unclash/core/internal";
import {
  add,
  cross,
  type FullPose,
  length,
  type Pose,
  scale,
  subtract,
  transformPoint,
  unit,
  type Vec3,
} from "@unclash/math";
import { courseOf } from "../sweep/course.js";
import { measure } from "../sweep/measures.js";

/**
 * If A lies in an open surface of B, so that a `step` to either side parts them, the normal of the side from which the
 * triangle there winds counter-clockwise.
 */
export function frontOfSurface(a: Shape, poseA: FullPose, b: Shape, poseB: Pose, step: number): Vec3 | undefined {
  if (isSolid(a) || isSolid(b) || b.triangleCount === 0) return undefined;
  const nearest = distance(a, poseA, b, poseB);
  if (nearest.distance > measure(a, courseOf(poseA, poseA), b, courseOf(poseB, poseB)).touch) return undefined;
  const { triangle } = closestPoint(b, poseB, nearest.pointB);
  if (triangle < 0) return undefined;
  const { positions, indices } = b.toMesh();
  const [p, q, r] = [...indices.subarray(3 * triangle, 3 * triangle + 3)].map(
    (vertex: number): Vec3 => transformPoint(poseB, positions.subarray(3 * vertex, 3 * vertex + 3)),
  );
  const across = cross(subtract(q, p), subtract(r, p));
  if (length(across) === 0) return undefined;
  const front = unit(across);
  const isParted = (move: number): boolean =>
    !intersects(a, { ...poseA, position: add(poseA.position, scale(front, move)) }, b, poseB);
  return isParted(step) && isParted(-step) ? front : undefined;
}
