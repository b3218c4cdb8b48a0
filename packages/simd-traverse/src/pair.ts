import { Tree } from "@unclash/bvh-build";
import { PLACEMENT_LENGTH, type Pose, type Vec3, writePlacement } from "@unclash/math";
import { heap } from "@unclash/wasm";
import { type Kernel, kernel } from "./generated/traverse.js";

export interface Distance {
  /** 0 for bodies that touch, cross or contain each other. */
  distance: number;
  /** The point of A that is nearest to B, in the world. At distance 0, both points are one that the bodies share. */
  pointA: Vec3;
  pointB: Vec3;
}

/** A buffer for more pairs than this is given back after use. */
const KEPT_PAIRS = 2 ** 16;

let placementsAt = 0;
let pointsAt = 0;

function place(poseA: Pose, poseB: Pose): Kernel {
  const exports = kernel();
  if (placementsAt === 0) {
    placementsAt = exports.placementsAddress() >> 3;
    pointsAt = exports.pointsAddress() >> 3;
  }
  writePlacement(heap.f64, placementsAt, poseA);
  writePlacement(heap.f64, placementsAt + PLACEMENT_LENGTH, poseB);
  return exports;
}

/** Whether two bodies share a point: they touch, cross, or one is inside the other's solid. */
export function intersects(a: Tree, poseA: Pose, b: Tree, poseB: Pose): boolean {
  const first = Tree.addressOf(a);
  const second = Tree.addressOf(b);
  return place(poseA, poseB).intersects(first, second) !== 0;
}

/**
 * Every pair of triangles that share a point, as [triangle of A, triangle of B, ...] in the caller's numbering and
 * in no promised order. Empty when one body only contains the other.
 */
export function intersectingPairs(a: Tree, poseA: Pose, b: Tree, poseB: Pose): Uint32Array {
  const first = Tree.addressOf(a);
  const second = Tree.addressOf(b);
  const exports = place(poseA, poseB);
  let count = Infinity;
  try {
    count = exports.intersectingPairs(first, second);
    const start = exports.pairsAddress() >>> 2;
    return count === 0 ? new Uint32Array(0) : heap.u32.slice(start, start + 2 * count);
  } finally {
    if (count > KEPT_PAIRS) exports.releasePairs();
  }
}

/** How far apart two bodies are, and where. */
export function distance(a: Tree, poseA: Pose, b: Tree, poseB: Pose): Distance {
  const first = Tree.addressOf(a);
  const second = Tree.addressOf(b);
  const length = place(poseA, poseB).distance(first, second);
  const points = heap.f64;
  const at = pointsAt;
  return {
    distance: length,
    pointA: [points[at], points[at + 1], points[at + 2]],
    pointB: [points[at + 3], points[at + 4], points[at + 5]],
  };
}
