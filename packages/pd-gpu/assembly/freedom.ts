// The translations that a search may use: all of space, a plane through the origin, or a half-line from it.
import { Vec3 } from "@unclash/math/assembly/vec3";
import { search } from "./search";

export const ALONG_DIRECTION = 1;
export const WITHIN_PLANE = 2;
export const ANYWHERE = 3;

const first = changetype<Vec3>(memory.data(24, 8));

/** Drops the part of `v` that the search may not move along. */
export function confine(v: Vec3): void {
  const axis = search.axis();
  if (search.freedom === ALONG_DIRECTION) v.setScaled(axis, v.dot(axis));
  else if (search.freedom === WITHIN_PLANE) v.setStep(v, axis, -v.dot(axis));
}

/** Makes `v` a unit direction in which the search may move. Returns false if it has no part along one. */
export function confineDirection(v: Vec3): bool {
  const length = v.length();
  confine(v);
  if (search.freedom === ALONG_DIRECTION && v.dot(search.axis()) <= 0) return false;
  return v.normalize() > 1e-6 * length;
}

/** Vector number `index` of an orthonormal basis of the allowed translations, or zero beyond their dimension. */
export function basisVector(out: Vec3, index: i32): void {
  if (index >= search.freedom) out.set(0, 0, 0);
  else if (search.freedom === ANYWHERE) out.set(f64(index === 0), f64(index === 1), f64(index === 2));
  else if (search.freedom === ALONG_DIRECTION) out.copy(search.axis());
  else {
    first.setPerpendicular(search.axis());
    if (index === 0) out.copy(first);
    else out.setCross(search.axis(), first);
  }
}
