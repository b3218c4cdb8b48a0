import { Tree } from "@unclash/bvh-build/internal";
import type { Pose, Vec3 } from "@unclash/math";
import { checkLimit, PLACEMENT_LENGTH, writePlacement } from "@unclash/math/internal";
import { heap } from "@unclash/wasm";
import { isVec3, readVec3, refuseOut, vec3At } from "./arguments.js";
import { type Kernel, kernel } from "./generated/traverse.js";
import { platesOf } from "./plates.js";

export interface Distance {
  /** 0 for bodies that touch, cross or contain each other. */
  distance: number;
  /** The point of A that is nearest to B, in the world. At distance 0, both points are one that the bodies share. */
  pointA: Vec3;
  pointB: Vec3;
}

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

/** How far apart two bodies are, and where. Fills and returns `out` if there is one. */
export function distance(a: Tree, poseA: Pose, b: Tree, poseB: Pose, out?: Distance): Distance {
  const first = Tree.addressOf(a);
  const second = Tree.addressOf(b);
  if (out !== undefined && !(isVec3(out?.pointA) && isVec3(out.pointB))) refuseOut(out, "pointA and pointB");
  const length = place(poseA, poseB).distance(first, second, platesOf(a), platesOf(b));
  if (out === undefined) return { distance: length, pointA: vec3At(pointsAt), pointB: vec3At(pointsAt + 3) };
  out.distance = length;
  readVec3(out.pointA, pointsAt);
  readVec3(out.pointB, pointsAt + 3);
  return out;
}

/** Whether the bodies do not intersect and their `distance` is at least `clearance`. Stops as soon as it knows. */
export function isClear(a: Tree, poseA: Pose, b: Tree, poseB: Pose, clearance: number): boolean {
  const first = Tree.addressOf(a);
  const second = Tree.addressOf(b);
  checkLimit("the clearance", clearance);
  return place(poseA, poseB).isClear(first, second, platesOf(a), platesOf(b), clearance) !== 0;
}
