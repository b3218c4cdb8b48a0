import { Vec3 } from "@unclash/math/assembly/vec3";

/** A unit normal, and the points p with normal . p <= offset. */
@unmanaged
export class Plane extends Vec3 {
  offset: f64;
}

/** @inline */
export function planeAt(planes: usize, index: i32): Plane {
  return changetype<Plane>(planes + 32 * index);
}
