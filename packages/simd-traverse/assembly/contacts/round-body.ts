// A sphere, capsule, cylinder or cone in the working frame: an outline that is turned about an axis, grown by a margin.

import { Transform } from "@unclash/math/assembly/transform";
import { clampToUnit, greater, Vec3 } from "@unclash/math/assembly/vec3";
import { Body, CONE, CYLINDER } from "@unclash/narrowphase/assembly/convex-body";

/** The parts of its surface. */
export const ROUNDED = 0;
export const SIDE = 1;
export const CAP = 2;

export const centre = changetype<Vec3>(memory.data(24, 8));
export const axis = changetype<Vec3>(memory.data(24, 8));
/** At right angles to the axis, and fixed in the body. */
export const spoke = changetype<Vec3>(memory.data(24, 8));
export let halfHeight: f64 = 0;
export let margin: f64 = 0;
let bottomRadius: f64 = 0;
let topRadius: f64 = 0;
/** The outward normal of the outline's side. */
let sideOut: f64 = 0;
let sideUp: f64 = 0;

/** What `measure` found: the outward normal at the nearest point of the surface, and the part that it is on. */
export const gradient = changetype<Vec3>(memory.data(24, 8));
export let part = ROUNDED;

const radial = changetype<Vec3>(memory.data(24, 8));

export function placeRound(body: Body, placement: Transform): void {
  centre.copy(placement.position());
  axis.copy(placement.column(2));
  spoke.copy(placement.column(0));
  halfHeight = body.halfZ * placement.scale;
  margin = body.margin * placement.scale;
  bottomRadius = body.kind === CYLINDER || body.kind === CONE ? body.halfX * placement.scale : 0;
  topRadius = body.kind === CYLINDER ? bottomRadius : 0;
  const slant = Math.hypot(2 * halfHeight, bottomRadius - topRadius);
  sideOut = slant > 0 ? (2 * halfHeight) / slant : 1;
  sideUp = slant > 0 ? (bottomRadius - topRadius) / slant : 0;
}

/** The radius of the core at the bottom (-1) or the top (1). @inline */
export function radiusAt(end: f64): f64 {
  return end < 0 ? bottomRadius : topRadius;
}

export function outerRadius(): f64 {
  return Math.hypot(halfHeight, bottomRadius) + margin;
}

/** Writes the unit vector from the axis towards `offset`, and returns the distance. On the axis, that is the spoke. */
export function radialPart(out: Vec3, offset: Vec3): f64 {
  const squared = offset.lengthSquared();
  out.setStableCross(axis, offset);
  out.setCross(out, axis);
  const length = out.normalize();
  if (length * length <= 1e-24 * squared) out.copy(spoke);
  return length;
}

/** How far the body reaches from its centre along a unit vector. */
export function reachAlong(direction: Vec3): f64 {
  const up = direction.dot(axis);
  const out = sqrt(greater(0, 1 - up * up));
  return greater(out * bottomRadius - up * halfHeight, out * topRadius + up * halfHeight) + margin;
}

/** The sine of the angle between the side's straight lines and the plane across a unit vector. */
export function sideSlope(direction: Vec3): f64 {
  const up = direction.dot(axis);
  return up * sideOut - sqrt(greater(0, 1 - up * up)) * sideUp;
}

/** @inline */
function found(where: i32, out: f64, up: f64, distance: f64): f64 {
  part = where;
  gradient.setScaled(radial, out);
  gradient.setStep(gradient, axis, up);
  return distance - margin;
}

/** The signed distance of a point from the surface. It is a convex function of the point. */
export function measure(point: Vec3): f64 {
  gradient.setDifference(point, centre);
  const z = gradient.dot(axis);
  const r = radialPart(radial, gradient);
  const end = copysign(1.0, z);
  const beyondCap = abs(z) - halfHeight;
  const beyondSide = (r - bottomRadius) * sideOut + (z + halfHeight) * sideUp;
  if (beyondCap > 0 && r < radiusAt(end)) return found(CAP, 0, end, beyondCap);
  if (beyondCap <= 0 && beyondSide <= 0) {
    const isNearCap = radiusAt(end) > 0 && beyondCap > beyondSide;
    return isNearCap ? found(CAP, 0, end, beyondCap) : found(SIDE, sideOut, sideUp, beyondSide);
  }
  const slant = Math.hypot(2 * halfHeight, bottomRadius - topRadius);
  const share = slant > 0 ? clampToUnit(((bottomRadius - r) * sideUp + (z + halfHeight) * sideOut) / slant) : 0;
  if (share > 0 && share < 1) return found(SIDE, sideOut, sideUp, beyondSide);
  const out = r - radiusAt(2 * share - 1);
  const up = z - (2 * share - 1) * halfHeight;
  const distance = sqrt(out * out + up * up);
  return distance > 0 ? found(ROUNDED, out / distance, up / distance, distance) : found(SIDE, sideOut, sideUp, 0);
}
