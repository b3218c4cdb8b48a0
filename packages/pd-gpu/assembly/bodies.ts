// Point queries on either body, in B's coordinates and with A at its starting pose.
import { Face, HAS_SOLID, Tree } from "@unclash/bvh-build/assembly/tree";
import { Vec3 } from "@unclash/math/assembly/vec3";
import { signedDistance } from "@unclash/narrowphase/assembly/convex-point";
import { TRIANGLE_BYTES, Triangle } from "@unclash/narrowphase/assembly/triangle";
import { bodyA } from "@unclash/simd-traverse/assembly/convex-walk";
import {
  findNearest,
  gatherFacesNear,
  nearestFace,
  nearestPoint,
  nearestVisits,
} from "@unclash/simd-traverse/assembly/nearest";
import { aToB, readTriangleOfA, treeA, treeB } from "@unclash/simd-traverse/assembly/pair";
import { insideSolid } from "@unclash/simd-traverse/assembly/winding";
import { hasBody, spend } from "./search";

const local = changetype<Vec3>(memory.data(24, 8));
const triangle = changetype<Triangle>(memory.data(TRIANGLE_BYTES, 16));

/** The point that the last `clearanceOf` found, if it found one. */
export const boundaryPoint = changetype<Vec3>(memory.data(24, 8));
/** A convex body's normal at that point, in its own frame. */
const bodyNormal = changetype<Vec3>(memory.data(24, 8));

/** @inline */
export function treeOf(isA: bool): Tree {
  return isA ? treeA : treeB;
}

/** @inline */
export function hasSolid(isA: bool): bool {
  return treeOf(isA).has(HAS_SOLID);
}

/** The length of one of the body's own tree units. @inline */
export function unitOf(isA: bool): f64 {
  return isA ? aToB.scale : 1.0;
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

/** The point in the body's own tree coordinates. */
export function inFrameOf(isA: bool, point: Vec3): Vec3 {
  if (!isA) return point;
  aToB.unapply(local, point);
  return local;
}

/** As `outwardNormal`, at the `boundaryPoint` that was just found on this body. */
export function boundaryNormal(out: Vec3, isA: bool): void {
  if (isA && hasBody()) aToB.rotate(out, bodyNormal);
  else outwardNormal(out, isA, nearestFace);
}

export function isInside(isA: bool, point: Vec3): bool {
  if (isA && hasBody()) return signedDistance(bodyNormal, bodyA, inFrameOf(true, point)) < 0;
  return insideSolid(treeOf(isA), inFrameOf(isA, point));
}

/** The distance from `point` to `boundaryPoint`, or `limit`. No face is nearer by more than `tolerance`. */
export function clearanceOf(isA: bool, point: Vec3, limit: f64, tolerance: f64): f64 {
  const scale = unitOf(isA);
  if (isA && hasBody()) {
    spend(0.05);
    const signed = scale * signedDistance(bodyNormal, bodyA, inFrameOf(true, point));
    aToB.rotate(boundaryPoint, bodyNormal);
    boundaryPoint.setStep(point, boundaryPoint, -signed);
    return min(limit, abs(signed));
  }
  const distance = findNearest(treeOf(isA), inFrameOf(isA, point), limit / scale, tolerance / scale);
  spend(f64(nearestVisits) / 100);
  if (isA) aToB.apply(boundaryPoint, nearestPoint);
  else boundaryPoint.copy(nearestPoint);
  return changetype<usize>(nearestFace) === 0 ? limit : distance * scale;
}

/** As `gatherFacesNear`. */
export function facesNear(out: usize, most: i32, isA: bool, point: Vec3, radius: f64): i32 {
  return gatherFacesNear(out, most, treeOf(isA), inFrameOf(isA, point), radius / unitOf(isA));
}

/** How deep in the body's solid a point is; 0 when it is not inside. */
export function depthIn(isA: bool, point: Vec3): f64 {
  return isInside(isA, point) ? clearanceOf(isA, point, Infinity, 0) : 0;
}
