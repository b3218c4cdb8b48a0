// A convex body against a tree, a point or a ray. Only this file pulls in the kernel for that.
import { Tree } from "@unclash/bvh-build/internal";
import type { Pose } from "@unclash/math";
import { PLACEMENT_LENGTH, writePlacement } from "@unclash/math/internal";
import { ConvexBody } from "@unclash/narrowphase/internal";
import { heap } from "@unclash/wasm";
import { bodyPairQueries, ConvexQueries, decided, type Operand } from "./convex-queries.js";
import { type Kernel, kernel } from "./generated/convex-mesh.js";
import { listPairs } from "./pair-list.js";
import { type Probes, probesOn } from "./probe.js";

/** For a convex body and a tree, in either order. */
export const bodyTreeQueries: ConvexQueries = /* @__PURE__ */ new ConvexQueries(kernel, true);

/** The point and ray queries of trees, on a convex body. `triangle` is always 0. */
export const bodyProbes: Probes<ConvexBody> = /* @__PURE__ */ probesOn(kernel, (body: ConvexBody): number =>
  ConvexBody.addressOf(body),
);

function place(poseA: Pose, poseB: Pose): Kernel {
  const exports = kernel();
  const at = exports.placementsAddress() >> 3;
  writePlacement(heap.f64, at, poseA);
  writePlacement(heap.f64, at + PLACEMENT_LENGTH, poseB);
  return exports;
}

/**
 * As `intersectingPairs`, where one or both are convex bodies. A body counts as one triangle, number 0, that is its
 * whole surface: what lies inside it without reaching that is in no pair.
 */
export function bodyIntersectingPairs(a: Operand, poseA: Pose, b: Operand, poseB: Pose): Uint32Array {
  const treeIsFirst = a instanceof Tree;
  const first = treeIsFirst ? Tree.addressOf(a) : ConvexBody.addressOf(a);
  const second = !treeIsFirst && b instanceof Tree ? Tree.addressOf(b) : ConvexBody.addressOf(b as ConvexBody);
  if (!(treeIsFirst || b instanceof Tree)) {
    const meet = bodyPairQueries.intersects(a, poseA, b, poseB) && !place(poseA, poseB).areNested(first, second);
    return new Uint32Array(meet ? 2 : 0);
  }
  const { intersectingPairs, pairsAddress, releasePairs } = place(poseA, poseB);
  const search = (): number => decided(intersectingPairs(first, second, Number(treeIsFirst)));
  return listPairs({ intersectingPairs: search, pairsAddress, releasePairs }, first, second, 0);
}
