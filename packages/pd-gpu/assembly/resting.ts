import { Vec3 } from "@unclash/math/assembly/vec3";
import { between } from "@unclash/narrowphase/assembly/convex-pair";
import { bodiesIntersect } from "@unclash/narrowphase/assembly/gjk";
import { nextConvexFace, placeAgainstFace, startConvexWalk } from "@unclash/simd-traverse/assembly/convex-walk";
import { pairIntersects } from "@unclash/simd-traverse/assembly/intersect";
import { aToB, treeA } from "@unclash/simd-traverse/assembly/pair";
import { isInside } from "./bodies";
import { hasBody } from "./search";

const origin = changetype<Vec3>(memory.data(24, 8));
const middle = changetype<Vec3>(memory.data(24, 8));

/** Whether bodies that are free at their starting poses share a point, which tells "touching" from "apart". */
export function restingBodiesIntersect(): bool {
  if (!hasBody()) return pairIntersects();
  startConvexWalk(origin, 0);
  for (let face = nextConvexFace(); face !== null; face = nextConvexFace()) {
    placeAgainstFace(face);
    if (bodiesIntersect(between)) return true;
  }
  aToB.apply(middle, treeA.centre());
  return isInside(false, middle);
}
