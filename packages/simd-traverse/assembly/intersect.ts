import { Vec3, vec3At } from "@unclash/math/assembly/vec3";
import { TRIANGLE_BYTES, triangleAt } from "@unclash/narrowphase/assembly/triangle";
import { sharedPointOfTriangles } from "@unclash/narrowphase/assembly/triangle-closest";
import { trianglesIntersect } from "@unclash/narrowphase/assembly/triangle-intersect";
import { findContainedPoint } from "./containment";
import { aToB, boundsApart, centreOffset, readTriangleOfA, treeB } from "./pair";
import { alignPair, faceOfA, faceOfB, nextFaces, startWalk } from "./walk";

const triangleA = triangleAt(memory.data(TRIANGLE_BYTES, 16));
const triangleB = triangleAt(memory.data(TRIANGLE_BYTES, 16));
const containedPoint = vec3At(memory.data(24, 8));
let contained = false;

/** Starts a search for intersecting faces of the current pair. Returns false if there can be none. @inline */
export function startIntersections(): bool {
  if (boundsApart(0)) return false;
  alignPair();
  startWalk(centreOffset, 0);
  return true;
}

/** Moves the walk's `faceOfA` and `faceOfB` on to the next pair that shares a point. */
export function nextIntersection(): bool {
  while (nextFaces()) {
    readTriangleOfA(triangleA, faceOfA);
    treeB.readTriangle(triangleB, faceOfB);
    if (trianglesIntersect(triangleA, triangleB)) return true;
  }
  return false;
}

export function pairIntersects(): bool {
  if (!startIntersections()) return false;
  contained = !nextIntersection();
  return !contained || findContainedPoint(containedPoint, aToB);
}

/** Right after `pairIntersects` said yes, writes a point of both bodies in B's coordinates. */
export function sharedPoint(out: Vec3): void {
  if (contained) out.copy(containedPoint);
  else sharedPointOfTriangles(out, triangleA, triangleB);
}
