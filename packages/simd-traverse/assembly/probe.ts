// The kernel for queries on one tree with a point or a ray. Each entry point reads the record of probe-record.ts, and
// leaves its answer there.
import { Face, STANDARD_DEGREE, STANDARD_K, Tree } from "@unclash/bvh-build/assembly/tree";
import { Vec3 } from "@unclash/math/assembly/vec3";
import { TRIANGLE_BYTES, Triangle } from "@unclash/narrowphase/assembly/triangle";
import { closestOnTriangle } from "@unclash/narrowphase/assembly/triangle-closest";
import { findNearest, nearestFace, nearestPoint } from "./nearest";
import { point, toWorld, vector, writeTriangleNumber } from "./probe-record";
import { anchor, direction, lead, origin, setRay } from "./ray";
import { findFirstHit, firstFace } from "./ray-walk";
import { INSIDE, locate, ON_FACE, OUTSIDE } from "./winding";

export { recordAddress } from "./probe-record";

/** The caller's point, in tree coordinates. */
const local = changetype<Vec3>(memory.data(24, 8));
const nearby = changetype<Vec3>(memory.data(24, 8));
const offset = changetype<Vec3>(memory.data(24, 8));
const triangle = changetype<Triangle>(memory.data(TRIANGLE_BYTES, 16));

const closest = changetype<Vec3>(memory.data(24, 8));
let closestFace = changetype<Face>(0);

/** A search from this far out serves every point beyond, to within the rounding of the distance. */
const REMOTE: f64 = 1e8;
/** From here on, rounded distances tie across much of a flat face. A second search from here breaks the tie. */
const DISTANT: f64 = 1e5;

function enter(address: usize): Tree {
  const tree = changetype<Tree>(address);
  toWorld.scale *= tree.unit;
  toWorld.unapply(local, point);
  return tree;
}

function report(place: Vec3, face: Face): void {
  toWorld.apply(point, place);
  writeTriangleNumber(face.id());
}

function locateLocal(tree: Tree): i32 {
  return locate(STANDARD_DEGREE, STANDARD_K, true, tree, local);
}

export function containsPoint(address: usize): bool {
  return locateLocal(enter(address)) !== OUTSIDE;
}

/** @inline */
function clampToBounds(tree: Tree, axis: i32): f64 {
  const centre = tree.centre().component(axis);
  const half = tree.halfSize().component(axis);
  return min(centre + half, max(centre - half, local.component(axis)));
}

/** Searches from `local`, or if that is more than `reach` outside the tree's box, from that far out on the way to it. */
function searchFrom(tree: Tree, reach: f64): f64 {
  nearby.set(clampToBounds(tree, 0), clampToBounds(tree, 1), clampToBounds(tree, 2));
  offset.setDifference(local, nearby);
  const away = offset.magnitude();
  if (away > reach) nearby.setStep(nearby, offset, reach / away);
  else nearby.copy(local);
  const length = findNearest(tree, nearby, Infinity, 0);
  if (away > 4 * tree.radius + 1) {
    // A point dropped onto a face from afar misses it by the rounding of that distance.
    nearby.copy(nearestPoint);
    tree.readTriangle(triangle, nearestFace);
    closestOnTriangle(nearestPoint, nearby, triangle);
  }
  return length;
}

/** Sets `closest` and `closestFace` for `local`, and returns the distance in tree coordinates. */
function measure(tree: Tree): f64 {
  const length = searchFrom(tree, REMOTE);
  closest.copy(nearestPoint);
  closestFace = nearestFace;
  if (length < DISTANT) return length;

  searchFrom(tree, DISTANT);
  nearby.setBetween(closest, nearestPoint, 0.5);
  nearby.setDifference(local, nearby);
  offset.setDifference(nearestPoint, closest);
  if (offset.dot(nearby) > 0) {
    closest.copy(nearestPoint);
    closestFace = nearestFace;
  }
  // The square of the whole length could overflow.
  offset.setDifference(local, closest);
  const away = offset.magnitude();
  offset.set(offset.x / away, offset.y / away, offset.z / away);
  return offset.length() * away;
}

export function closestPoint(address: usize): f64 {
  const tree = enter(address);
  const length = measure(tree);
  report(closest, closestFace);
  return length < 1e-12 * tree.magnitude && locateLocal(tree) === ON_FACE ? 0 : length * toWorld.scale;
}

export function signedDistance(address: usize): f64 {
  const tree = enter(address);
  const place = locateLocal(tree);
  if (place === ON_FACE) return 0;
  // The sign is exact even where the length rounds to nothing.
  const length = max(f64.MIN_VALUE, measure(tree) * toWorld.scale);
  return place === INSIDE ? -length : length;
}

/** Scales a vector that is not zero by a power of two, so that its largest coordinate is from 1 to 2. */
function rescale(v: Vec3): void {
  if (v.magnitude() < 1e-100) v.setScaled(v, reinterpret<f64>(u64(1023 + 600) << 52));
  const power = reinterpret<f64>(reinterpret<u64>(v.magnitude()) & (u64(0x7ff) << 52));
  v.set(v.x / power, v.y / power, v.z / power);
}

function reportNormal(tree: Tree, face: Face): void {
  tree.readTriangle(triangle, face);
  triangle.normal(offset);
  if (offset.magnitude() === 0) offset.setScaled(direction, -1);
  else if (face.side() < 0 || (face.side() === 0 && offset.dot(direction) > 0)) offset.setScaled(offset, -1);
  rescale(offset);
  offset.normalize();
  toWorld.rotate(vector, offset);
  // Adding zero turns -0 into 0.
  vector.set(vector.x + 0, vector.y + 0, vector.z + 0);
}

/** Returns the distance to the first hit, or -1. */
export function raycast(address: usize, maxDistance: f64): f64 {
  const tree = enter(address);
  rescale(vector);
  origin.copy(local);
  toWorld.unrotate(direction, vector);
  if (!setRay(tree)) return -1;
  const pace = direction.length() * toWorld.scale;
  const step = findFirstHit(tree, (maxDistance / pace) * (1 + 1e-14) - lead);
  const distance = (lead + step) * pace;
  if (step === Infinity || distance > maxDistance) return -1;
  nearby.setStep(anchor, direction, step);
  report(nearby, firstFace);
  reportNormal(tree, firstFace);
  return distance;
}
