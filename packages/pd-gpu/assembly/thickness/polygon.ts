// Convex polygons in space, as corners in a row in memory.
import { Vec3, vec3At } from "@unclash/math/assembly/vec3";

/** @inline */
export function cornerOf(polygon: usize, index: i32): Vec3 {
  return vec3At(polygon + 24 * index);
}

/**
 * Writes the part of a polygon with sign * (axis . x - offset) <= 0, and returns its number of corners. That is at most
 * one more than before, but where rounding makes the polygon cross the plane often, up to half as many again.
 */
export function clipPolygon(out: usize, polygon: usize, count: i32, axis: Vec3, offset: f64, sign: f64): i32 {
  let made = 0;
  let from = cornerOf(polygon, count - 1);
  let before = sign * (axis.dot(from) - offset);
  for (let index = 0; index < count; index++) {
    const to = cornerOf(polygon, index);
    const height = sign * (axis.dot(to) - offset);
    if (before * height < 0) cornerOf(out, made++).setBetween(from, to, before / (before - height));
    if (height <= 0) cornerOf(out, made++).copy(to);
    from = to;
    before = height;
  }
  return made;
}

/** The greatest of the corners' dot products with `axis`, each times `sign`. */
export function reachOfPolygon(polygon: usize, count: i32, axis: Vec3, sign: f64): f64 {
  let reach: f64 = -Infinity;
  for (let index = 0; index < count; index++) reach = max(reach, sign * axis.dot(cornerOf(polygon, index)));
  return reach;
}
