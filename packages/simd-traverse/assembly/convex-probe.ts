// A convex body against a point or a ray, with the entry points and meanings of probe.ts. The triangle number stays 0.
import { Vec3 } from "@unclash/math/assembly/vec3";
import { Body, bodyAt } from "@unclash/narrowphase/assembly/convex-body";
import { castRay, signedDistance as distanceToBody, RAY_MISSED } from "@unclash/narrowphase/assembly/convex-point";
import { roundingOf, touchesPoint } from "./convex-inside";
import { point, toWorld, vector } from "./probe-record";

export { recordAddress } from "./probe-record";

const local = changetype<Vec3>(memory.data(24, 8));
const heading = changetype<Vec3>(memory.data(24, 8));
const backward = changetype<Vec3>(memory.data(24, 8));
const beyond = changetype<Vec3>(memory.data(24, 8));
const normal = changetype<Vec3>(memory.data(24, 8));

function enter(address: usize): Body {
  toWorld.unapply(local, point);
  return bodyAt(address);
}

export function containsPoint(address: usize): bool {
  return touchesPoint(enter(address), local);
}

export function signedDistance(address: usize): f64 {
  return distanceToBody(normal, enter(address), local) * toWorld.scale;
}

export function closestPoint(address: usize): f64 {
  const length = distanceToBody(normal, enter(address), local);
  local.setStep(local, normal, -length);
  toWorld.apply(point, local);
  return abs(length) * toWorld.scale;
}

/** From inside, the way out is where a ray from beyond the body, going the other way, comes in. */
function castOutward(body: Body): f64 {
  const span = 2.5 * body.outer;
  beyond.setStep(local, heading, span);
  backward.setScaled(heading, -1);
  const length = castRay(normal, body, beyond, backward, Infinity);
  return length < 0 ? NaN : max(0, span - length);
}

/** Returns the distance to the first point of the surface, -1 for a miss, or NaN if the search gave up. */
export function raycast(address: usize, maxDistance: f64): f64 {
  const body = enter(address);
  const largest = vector.magnitude();
  heading.set(vector.x / largest, vector.y / largest, vector.z / largest);
  heading.normalize();
  toWorld.unrotate(heading, heading);
  let length = castRay(normal, body, local, heading, maxDistance / toWorld.scale);
  if (length === RAY_MISSED) return -1;
  if (length < 0) return NaN;
  if (length === 0 && distanceToBody(normal, body, local) < -roundingOf(body)) length = castOutward(body);
  if (length * toWorld.scale > maxDistance) return -1;
  local.setStep(local, heading, length);
  toWorld.apply(point, local);
  toWorld.rotate(vector, normal);
  // Adding zero turns -0 into 0.
  vector.set(vector.x + 0, vector.y + 0, vector.z + 0);
  return length * toWorld.scale;
}
