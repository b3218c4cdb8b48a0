// The convex pieces that a sum is made from, as support functions in B's coordinates with A at its starting pose.
import { Face } from "@unclash/bvh-build/assembly/tree";
import { Vec3 } from "@unclash/math/assembly/vec3";
import { TRIANGLE_BYTES, triangleAt } from "@unclash/narrowphase/assembly/triangle";
import { supportOfBody } from "@unclash/simd-traverse/assembly/convex-walk";
import { readFace } from "./bodies";
import { hasBody } from "./search";

const triangle = triangleAt(memory.data(TRIANGLE_BYTES, 16));

/** Selects the pieces that two faces belong to. Returns false if their sum is no more than that of the triangles. */
export function selectPieces(_faceA: Face, faceB: Face): bool {
  readFace(triangle, false, faceB);
  return hasBody();
}

export function supportOfPiece(out: Vec3, isA: bool, along: Vec3): void {
  if (isA) {
    supportOfBody(out, along);
    return;
  }
  out.copy(triangle.corner(0));
  for (let k = 1; k < 3; k++) if (triangle.corner(k).dot(along) > out.dot(along)) out.copy(triangle.corner(k));
}
