// The builder's kernel: what it needs to know about the shape. src/build/field.ts drives it.
import { TRANSFORM_BYTES, transformAt } from "@unclash/math/assembly/transform";
import { Vec3, vec3At } from "@unclash/math/assembly/vec3";
import { Triangle } from "@unclash/narrowphase/assembly/triangle";
import { nearestFace } from "@unclash/simd-traverse/assembly/nearest";
import { carveRegion } from "./carve";
import { distanceToFaces, isInside, readFace } from "./field";
import { proveExcess, worstPoint } from "./prove";

export { useTree } from "./field";

/** A frame, then half the sides of a box in it. Or a face's three corners. */
const slate = memory.data(TRANSFORM_BYTES + 24, 16);
const frame = transformAt(slate);
const half = vec3At(slate + TRANSFORM_BYTES);
const point = changetype<Vec3>(memory.data(24, 8));

export function slateAddress(): usize {
  return slate;
}

/** How far a point is outside the shape, too high by 3% at most. Any value up to `known` only says "no further". */
export function excessAt(x: f64, y: f64, z: f64, known: f64): f64 {
  point.set(x, y, z);
  if (isInside(point)) return 0;
  const rough = distanceToFaces(point, Infinity, known);
  return rough <= known || known < 0.03 * rough ? rough : distanceToFaces(point, 1.001 * rough, 0.03 * known);
}

/** How far a point is from the faces, if it is inside a solid. Otherwise 0. */
export function depthAt(x: f64, y: f64, z: f64): f64 {
  point.set(x, y, z);
  return isInside(point) ? distanceToFaces(point, Infinity, 0) : 0;
}

/** Writes the nearest face to the slate. */
export function faceNear(x: f64, y: f64, z: f64): void {
  point.set(x, y, z);
  distanceToFaces(point, Infinity, 0);
  readFace(changetype<Triangle>(slate), nearestFace);
}

export function prove(roundAxes: i32, planes: usize, count: i32, enough: f64, hopeless: f64, patience: u32): f64 {
  return proveExcess(frame, half, roundAxes, planes, count, enough, hopeless, patience);
}

export function worstAddress(): usize {
  return changetype<usize>(worstPoint);
}

export function carve(radius: f64, clearance: f64, planes: usize, most: i32, faces: usize, ranks: usize): i32 {
  return carveRegion(frame, half, radius, clearance, planes, most, faces, ranks);
}
