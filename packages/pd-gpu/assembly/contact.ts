// Where two triangles that only touch do so.
import { Vec3, vec3At } from "@unclash/math/assembly/vec3";
import { Triangle } from "@unclash/narrowphase/assembly/triangle";

/** A convex polygon, cut from one buffer into the other. Each of five cuts adds one corner, rounding aside. */
const MAX_CORNERS = 16;
const buffers = memory.data(2 * 24 * MAX_CORNERS, 8);
let corners: usize = buffers;
let cornerCount = 0;
let tolerance: f64 = 0;

const normal = changetype<Vec3>(memory.data(24, 8));
const bound = changetype<Vec3>(memory.data(24, 8));
const offset = changetype<Vec3>(memory.data(24, 8));

/** @inline */
function heightAbove(point: Vec3, origin: Vec3, up: Vec3): f64 {
  offset.setDifference(point, origin);
  return offset.dot(up) - tolerance;
}

/** Keeps what is at most `tolerance` above a plane. */
function cut(origin: Vec3, up: Vec3): void {
  const out = corners === buffers ? buffers + 24 * MAX_CORNERS : buffers;
  let kept = 0;
  for (let index = 0; index < cornerCount && kept < MAX_CORNERS - 1; index++) {
    const from = vec3At(corners + 24 * index);
    const to = vec3At(corners + 24 * ((index + 1) % cornerCount));
    const start = heightAbove(from, origin, up);
    const end = heightAbove(to, origin, up);
    if (start <= 0) vec3At(out + 24 * kept++).copy(from);
    if (start <= 0 !== end <= 0) vec3At(out + 24 * kept++).setBetween(from, to, start / (start - end));
  }
  corners = out;
  cornerCount = kept;
}

/** Whether the last contact is more than the thin strip that touching edges give. */
export function contactHasArea(): bool {
  let twiceArea: f64 = 0;
  let longest: f64 = 0;
  for (let index = 1; index < cornerCount; index++) {
    offset.setDifference(vec3At(corners + 24 * (index - 1)), vec3At(corners));
    bound.setDifference(vec3At(corners + 24 * index), vec3At(corners));
    longest = max(longest, bound.length());
    offset.setStableCross(offset, bound);
    twiceArea += offset.length();
  }
  return twiceArea > 6 * tolerance * longest;
}

/**
 * Writes a point in the middle of that part of a triangle or a segment which lies on `face`, to within `reach`.
 * `points` is the address of its `count` corners. Returns false if there is no such part, or `face` has no area.
 */
export function middleOfContact(out: Vec3, points: usize, count: i32, face: Triangle, reach: f64): bool {
  tolerance = reach;
  face.normal(normal);
  if (!(normal.normalize() > 0)) return false;
  corners = buffers;
  cornerCount = count;
  for (let index = 0; index < count; index++) vec3At(corners + 24 * index).copy(vec3At(points + 24 * index));

  cut(face.corner(0), normal);
  bound.setScaled(normal, -1);
  cut(face.corner(0), bound);
  for (let k = 0; k < 3 && cornerCount > 0; k++) {
    bound.setDifference(face.cornerAfter(k), face.corner(k));
    bound.setCross(bound, normal);
    bound.normalize();
    cut(face.corner(k), bound);
  }
  if (cornerCount === 0) return false;
  out.copy(vec3At(corners));
  for (let index = 1; index < cornerCount; index++)
    out.setBetween(out, vec3At(corners + 24 * index), 1 / f64(index + 1));
  return true;
}
