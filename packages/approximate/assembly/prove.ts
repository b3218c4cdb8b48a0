// A bound on how far any point of a convex volume is from the shape, by branch and bound over boxes in the volume's
// frame. A box is closed by any of four facts:
// - distance changes no faster than position;
// - the ball about an inner point that reaches the nearest face is all inside;
// - the distance from one triangle is convex, so over a convex cell it is greatest at a corner;
// - flat walls can be pushed into the solid, as in sink.ts.
import { Face } from "@unclash/bvh-build/assembly/tree";
import { Transform } from "@unclash/math/assembly/transform";
import { greater, lesser, Vec3, vec3At } from "@unclash/math/assembly/vec3";
import { TRIANGLE_BYTES, Triangle } from "@unclash/narrowphase/assembly/triangle";
import { closestOnTriangle } from "@unclash/narrowphase/assembly/triangle-closest";
import { nearestFace } from "@unclash/simd-traverse/assembly/nearest";
import { distanceToFaces, isInside, readFace } from "./field";
import { Plane, planeAt } from "./plane";
import { boundBySinking } from "./sink";

/** The bound may exceed the greatest distance found by this factor. */
const LOOSENESS: f64 = 1.05;
/** A box this many halvings deep is closed with whatever bound it has. */
const MAX_DEPTH = 120;
/** Sinking is tried for boxes whose radius is this many times the aim. Smaller ones soon close without it. */
const WORTH_SINKING: f64 = 4;
/** A box is its centre, its half sides, and its depth. */
const BOX_BYTES = 56;

const stack = memory.data(BOX_BYTES * (MAX_DEPTH + 2), 8);
/** The wall of the volume that takes the most from the current box. */
const wall = changetype<Plane>(memory.data(32, 8));
const tangent = changetype<Plane>(memory.data(32, 8));
let wallShare: f64 = 0;
/** How far the box's centre is beyond any wall. */
let overhang: f64 = 0;
const triangle = changetype<Triangle>(memory.data(TRIANGLE_BYTES, 16));
const probe = changetype<Vec3>(memory.data(24, 8));
const closest = changetype<Vec3>(memory.data(24, 8));
/** The point of the volume that the last proof found furthest from the shape, or NaN. */
export const worstPoint = changetype<Vec3>(memory.data(24, 8));
const corners = memory.data(8 * 24, 8);
const sides = memory.data(6 * 32, 8);

/** The planes of a centred box, the two across z first. */
function sidesOf(extent: Vec3): usize {
  for (let k = 0; k < 6; k++) {
    const axis = 2 - (k >> 1);
    const sign: f64 = k & 1 ? -1 : 1;
    planeAt(sides, k).set(axis === 0 ? sign : 0, axis === 1 ? sign : 0, axis === 2 ? sign : 0);
    planeAt(sides, k).offset = extent.component(axis);
  }
  return sides;
}

/** The share is above 1 if the box is wholly beyond the plane, and below -1 if it is wholly behind. @inline */
function offerWall(plane: Plane, centre: Vec3, half: Vec3): void {
  const height = plane.dot(centre) - plane.offset;
  const reach = abs(plane.x) * half.x + abs(plane.y) * half.y + abs(plane.z) * half.z + 1e-15;
  overhang = greater(overhang, height);
  if (height <= wallShare * reach) return;
  wallShare = height / reach;
  wall.copy(plane);
  wall.offset = plane.offset;
}

/** The greatest distance from `face` of the part of the box behind `wall`; any more than `limit` if it is above that. */
function boundByFace(face: Face, frame: Transform, centre: Vec3, half: Vec3, limit: f64): f64 {
  readFace(triangle, face);
  for (let k = 0; k < 3; k++) frame.unapply(triangle.corner(k), triangle.corner(k));
  for (let k = 0; k < 8; k++) {
    const corner = vec3At(corners + 24 * k);
    corner.set(k & 1 ? half.x : -half.x, k & 2 ? half.y : -half.y, k & 4 ? half.z : -half.z);
    corner.setSum(corner, centre);
  }
  let most: f64 = 0;
  for (let k = 0; k < 8 && most <= limit * limit; k++) {
    const corner = vec3At(corners + 24 * k);
    const height = wall.dot(corner) - wall.offset;
    if (height <= 0) most = greater(most, closestOnTriangle(closest, corner, triangle));
    else {
      for (let bit = 1; bit < 8; bit <<= 1) {
        const other = vec3At(corners + 24 * (k ^ bit));
        const below = wall.dot(other) - wall.offset;
        if (below > 0) continue;
        probe.setBetween(corner, other, height / (height - below));
        most = greater(most, closestOnTriangle(closest, probe, triangle));
      }
    }
  }
  return sqrt(most);
}

/** Replaces a box by its two halves, across its longest side. */
function halve(box: usize): void {
  const half = vec3At(box + 24);
  const axis = half.x >= half.y && half.x >= half.z ? 0 : half.y >= half.z ? 8 : 16;
  const step = load<f64>(box + axis, 24) / 2;
  store<f64>(box + axis, step, 24);
  store<i32>(box, load<i32>(box, 48) + 1, 48);
  for (let at = 0; at < BOX_BYTES; at += 8) store<u64>(box + at, load<u64>(box + at), BOX_BYTES);
  store<f64>(box + axis, load<f64>(box + axis) - step);
  store<f64>(box + axis, load<f64>(box + axis, BOX_BYTES) + step, BOX_BYTES);
}

/**
 * The volume is the box `extent` in `frame`, behind the planes, and within `extent.x` of the frame's z axis if
 * `roundAxes` is 2 or of its origin if 3. Aims no lower than `enough`. Returns Infinity as soon as the bound would
 * exceed `hopeless`. After each `patience` boxes it settles for a quarter more, so it always ends.
 */
export function proveExcess(
  frame: Transform,
  extent: Vec3,
  roundAxes: i32,
  planes: usize,
  planeCount: i32,
  enough: f64,
  hopeless: f64,
  patience: u32,
): f64 {
  vec3At(stack).set(0, 0, 0);
  vec3At(stack + 24).copy(extent);
  store<i32>(stack, 0, 48);
  const walls = planeCount > 0 ? planes : sidesOf(extent);
  const wallCount = planeCount > 0 ? planeCount : roundAxes === 0 ? 6 : roundAxes === 2 ? 2 : 0;
  let aim = enough;
  let proven: f64 = 0;
  let worst: f64 = 0;
  worstPoint.set(NaN, NaN, NaN);
  let visits: u32 = 0;
  for (let box = stack; box >= stack; box -= BOX_BYTES) {
    const centre = vec3At(box);
    const half = vec3At(box + 24);
    wallShare = -1;
    overhang = 0;
    wall.set(0, 0, 0);
    wall.offset = 1;
    for (let k = 0; k < planeCount; k++) offerWall(planeAt(planes, k), centre, half);
    tangent.set(centre.x, centre.y, roundAxes === 3 ? centre.z : 0);
    tangent.offset = extent.x;
    if (roundAxes > 0 && tangent.normalize() > 0) offerWall(tangent, centre, half);
    if (wallShare > 1) continue;

    if (++visits % patience === 0) aim *= 1.25;
    const radius = half.length();
    const tolerance = 0.03 * aim;
    frame.apply(probe, centre);
    const inside = isInside(probe);
    const distance = distanceToFaces(probe, inside ? radius + tolerance : Infinity, inside ? 8 * tolerance : tolerance);
    if (!inside && overhang <= tolerance && distance - overhang > worst) {
      worst = distance - overhang;
      worstPoint.copy(probe);
      aim = greater(aim, LOOSENESS * worst);
    }
    if (aim > hopeless) return Infinity;

    let bound = inside ? radius - greater(0, distance - 8 * tolerance) : radius + distance;
    if (bound > aim && changetype<usize>(nearestFace) !== 0) {
      const byFace = boundByFace(nearestFace, frame, centre, half, aim);
      if (byFace <= aim) bound = byFace;
    }
    if (bound > aim && radius > WORTH_SINKING * aim) {
      bound = lesser(bound, boundBySinking(frame, walls, wallCount, centre, radius, aim));
    }
    if (bound <= aim || load<i32>(box, 48) === MAX_DEPTH) proven = greater(proven, bound);
    else {
      halve(box);
      box += 2 * BOX_BYTES;
    }
  }
  return proven;
}
