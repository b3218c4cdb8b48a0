import { Face } from "@unclash/bvh-build/assembly/tree";
import { Vec3 } from "@unclash/math/assembly/vec3";
import { TRIANGLE_BYTES, Triangle } from "@unclash/narrowphase/assembly/triangle";
import { sharedPointOfTriangles } from "@unclash/narrowphase/assembly/triangle-closest";
import { trianglesIntersect } from "@unclash/narrowphase/assembly/triangle-intersect";
import { findContainedPoint } from "./containment";
import { aToB, centreOffset, readTriangleOfA, treeB } from "./pair";
import { planeParts } from "./parting";
import { alignPair, faceOfA, faceOfB, nextFaces, startWalk } from "./walk";

const triangleA = changetype<Triangle>(memory.data(TRIANGLE_BYTES, 16));
const triangleB = changetype<Triangle>(memory.data(TRIANGLE_BYTES, 16));
const containedPoint = changetype<Vec3>(memory.data(24, 8));
let contained = false;

/** Starts a search for intersecting faces of the current pair. Returns false if there can be none. @inline */
export function startIntersections(): bool {
  if (planeParts()) return false;
  alignPair();
  startWalk(centreOffset, 0);
  return true;
}

/** Whether two faces share a point. @inline */
export function facesIntersect(ofA: Face, ofB: Face): bool {
  readTriangleOfA(triangleA, ofA);
  treeB.readTriangle(triangleB, ofB);
  return trianglesIntersect(triangleA, triangleB);
}

/** Moves the walk on to the next pair of faces that share a point. */
function nextIntersection(): bool {
  while (nextFaces()) if (facesIntersect(faceOfA, faceOfB)) return true;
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
