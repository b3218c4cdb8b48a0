// A body against a point or a ray, in the body's own frame and units. Both queries replace the placed pair.
import { Vec3 } from "@unclash/math/assembly/vec3";
import { BARE_BODY_BYTES, Body, CAPSULE, CONE } from "./convex-body";
import { between, pair, placePair, ROUNDING, UNMOVED } from "./convex-pair";
import { depth, depthAxis, expandCores, searchDepth } from "./epa";
import { foundApart, partingAxis, searchDistance, separation } from "./gjk";
import { nearest } from "./gjk-simplex";

/** Each step at least halves the way to a curved surface, and leaves a polytope's face behind for good. */
const MAX_RAY_STEPS = 1000;

const pointBody = changetype<Body>(memory.data(BARE_BODY_BYTES, 16));
const position = changetype<Vec3>(memory.data(24, 8));
const towards = changetype<Vec3>(memory.data(24, 8));
/** The outward normal in a meridian plane, and the signed distance along it. */
let normalR: f64 = 0;
let normalZ: f64 = 0;
let signed: f64 = 0;

/** A side of the outline, from (r0, z0) to (r1, z1) with the solid on its left. The greatest answer is the true one. */
function offerSide(r: f64, z: f64, r0: f64, z0: f64, r1: f64, z1: f64): void {
  const length = sqrt((r1 - r0) * (r1 - r0) + (z1 - z0) * (z1 - z0));
  const alongR = (r1 - r0) / length;
  const alongZ = (z1 - z0) / length;
  const height = (r - r0) * alongZ - (z - z0) * alongR;
  if (height > signed) {
    signed = height;
    normalR = alongZ;
    normalZ = -alongR;
  }
}

/** A corner of the outline, whose sides leave it along (r0, z0) and (r1, z1). It counts for points beyond both. */
function offerCorner(r: f64, z: f64, r0: f64, z0: f64, r1: f64, z1: f64): void {
  const length = sqrt(r * r + z * z);
  if (length > 0 && r * r0 + z * z0 <= 0 && r * r1 + z * z1 <= 0) {
    signed = length;
    normalR = r / length;
    normalZ = z / length;
  }
}

function distanceToRevolved(normal: Vec3, body: Body, point: Vec3): f64 {
  const r = sqrt(point.x * point.x + point.y * point.y);
  const z = point.z;
  const radius = body.halfX;
  const half = body.halfZ;
  signed = -Infinity;
  if (body.kind <= CAPSULE) {
    signed = r;
    normalR = 1;
    normalZ = 0;
    if (abs(z) >= half) offerCorner(r, z - copysign(half, z), 0, 0, 0, 0);
  } else {
    const top = body.kind === CONE ? 0.0 : radius;
    offerSide(r, z, 0, -half, radius, -half);
    offerSide(r, z, radius, -half, top, half);
    if (top > 0) offerSide(r, z, top, half, 0, half);
    offerCorner(r - radius, z + half, -1, 0, top - radius, 2 * half);
    offerCorner(r - top, z - half, -1, 0, radius - top, -2 * half);
  }
  if (r > 0) normal.set((point.x / r) * normalR, (point.y / r) * normalR, normalZ);
  else normal.set(normalR, 0, normalZ);
  return signed - body.margin;
}

/** How far the point is in front of the best plane that the body lies behind. Writes that plane's unit normal. */
function heightOverBody(normal: Vec3, body: Body, point: Vec3): f64 {
  if (body.kind <= CONE) return distanceToRevolved(normal, body, point);
  pointBody.setPoint(point);
  placePair(pointBody, UNMOVED, body, UNMOVED);
  searchDistance(between, ROUNDING, Infinity);
  if (foundApart()) {
    normal.setScaled(partingAxis, 1 / partingAxis.length());
    return separation.lower * pair.unit;
  }
  expandCores(0, u32.MAX_VALUE);
  normal.setScaled(depthAxis, -1);
  return depth.upper > 0 ? -depth.upper * pair.unit : 0;
}

/** Negative inside. Writes the outward unit normal at the nearest surface point, which is point - distance * normal. */
export function signedDistance(normal: Vec3, body: Body, point: Vec3): f64 {
  const height = heightOverBody(normal, body, point);
  // Beside an edge or a corner, planes that are tilted by 1e-8 are as good to rounding, but their feet miss the body.
  if (body.kind > CONE && height > 0 && nearest.lengthSquared() > 0) normal.setScaled(nearest, 1 / nearest.length());
  return height;
}

/** The radius of a ball about a polytope's `middle` that it holds: near the largest, or -Infinity. */
export function innerRadius(body: Body): f64 {
  position.setSum(body.origin(), body.middle());
  pointBody.setPoint(position);
  placePair(pointBody, UNMOVED, body, UNMOVED);
  if (!searchDepth(between, 0.01)) return -Infinity;
  const radius = (depth.lower - 16 * ROUNDING) * pair.unit - 2 * f64.EPSILON * body.offset;
  return radius > 0 ? radius : -Infinity;
}

export const RAY_MISSED: f64 = -1;
export const RAY_UNDECIDED: f64 = -2;

/**
 * How far along the unit vector `direction` the ray first touches the body: 0 from inside, or RAY_MISSED or
 * RAY_UNDECIDED. Writes the outward normal there. Each step goes up to a plane that the body lies behind.
 */
export function castRay(normal: Vec3, body: Body, origin: Vec3, direction: Vec3, limit: f64): f64 {
  const rounding = 4 * ROUNDING * body.reach + f64.EPSILON * body.offset;
  let travelled: f64 = 0;
  position.copy(origin);
  for (let step = 0; step < MAX_RAY_STEPS; step++) {
    const gap = heightOverBody(towards, body, position);
    // On a polytope, the last plane is the face that was hit, also where another face is as near.
    if (gap > rounding || step === 0 || body.kind <= CAPSULE) normal.copy(towards);
    else if (body.kind <= CONE && towards.dot(normal) > 0.999) normal.copy(towards);
    if (gap <= rounding) return travelled;
    const approach = -towards.dot(direction);
    if (approach <= 0 || gap > approach * 1e150) return RAY_MISSED;
    // A long step stops short, or its rounding could carry it into the body.
    const stride = (gap > 4 * body.reach && body.reach > 0 ? gap * (1 - 1e-9) : gap) / approach;
    travelled += stride;
    if (travelled > limit + rounding) return RAY_MISSED;
    position.setStep(position, direction, stride);
  }
  return RAY_UNDECIDED;
}
