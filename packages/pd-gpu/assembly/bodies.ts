// Point queries on either body, in B's coordinates and with A at its starting pose.
import { Face, HAS_SOLID, Tree } from "@unclash/bvh-build/assembly/tree";
import { Vec3, vec3At } from "@unclash/math/assembly/vec3";
import { TRIANGLE_BYTES, Triangle, triangleAt } from "@unclash/narrowphase/assembly/triangle";
import { findNearest, nearestFace, nearestPoint } from "@unclash/simd-traverse/assembly/nearest";
import { aToB, readTriangleOfA, treeA, treeB } from "@unclash/simd-traverse/assembly/pair";
import { insideSolid } from "@unclash/simd-traverse/assembly/winding";
import { spend } from "./search";

const local = vec3At(memory.data(24, 8));
const triangle = triangleAt(memory.data(TRIANGLE_BYTES, 16));

/** The point that the last `clearanceOf` found, if it found one. */
export const boundaryPoint = vec3At(memory.data(24, 8));

/** @inline */
export function treeOf(isA: bool): Tree {
  return isA ? treeA : treeB;
}

/** @inline */
export function hasSolid(isA: bool): bool {
  return treeOf(isA).has(HAS_SOLID);
}

export function readFace(out: Triangle, isA: bool, face: Face): void {
  if (isA) readTriangleOfA(out, face);
  else treeB.readTriangle(out, face);
}

/** The unit normal that points out of the material; zero for a face of a surface, or one without area. */
export function outwardNormal(out: Vec3, isA: bool, face: Face): void {
  readFace(triangle, isA, face);
  triangle.normal(out);
  out.setScaled(out, face.side());
  out.normalize();
}

export function isInside(isA: bool, point: Vec3): bool {
  if (!isA) return insideSolid(treeB, point);
  aToB.unapply(local, point);
  return insideSolid(treeA, local);
}

/** The distance from `point` to `boundaryPoint`, or `limit`. No face is nearer by more than `tolerance`. */
export function clearanceOf(isA: bool, point: Vec3, limit: f64, tolerance: f64): f64 {
  spend(1);
  if (!isA) {
    const distance = findNearest(treeB, point, limit, tolerance);
    boundaryPoint.copy(nearestPoint);
    return distance;
  }
  aToB.unapply(local, point);
  const distance = findNearest(treeA, local, limit / aToB.scale, tolerance / aToB.scale);
  aToB.apply(boundaryPoint, nearestPoint);
  return changetype<usize>(nearestFace) === 0 ? limit : distance * aToB.scale;
}

/** How deep in the body's solid a point is; 0 when it is not inside. */
export function depthIn(isA: bool, point: Vec3): f64 {
  return isInside(isA, point) ? clearanceOf(isA, point, Infinity, 0) : 0;
}
