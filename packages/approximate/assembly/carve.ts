// A convex region that no face enters, grown about a seed as in IRIS (Deits and Tedrake, 2015): the nearest face that
// is left gets a wall, which also shuts out others, until none is left. "Nearest" is measured with the region's box
// stretched to a cube, so that a long region stays long.
import { Face } from "@unclash/bvh-build/assembly/tree";
import { Transform } from "@unclash/math/assembly/transform";
import { greater, lesser, Vec3 } from "@unclash/math/assembly/vec3";
import { TRIANGLE_BYTES, Triangle } from "@unclash/narrowphase/assembly/triangle";
import { closestOnTriangle } from "@unclash/narrowphase/assembly/triangle-closest";
import { gatherFaces, readFace } from "./field";
import { Plane, planeAt } from "./plane";

const triangle = changetype<Triangle>(memory.data(TRIANGLE_BYTES, 16));
const closest = changetype<Vec3>(memory.data(24, 8));
const zero = changetype<Vec3>(memory.data(24, 8));

/** @inline */
function squeeze(v: Vec3, half: Vec3): void {
  v.set(v.x / half.x, v.y / half.y, v.z / half.z);
}

/** Leaves in `closest` the face's nearest point to the frame's origin, squeezed, and returns its squared length. */
function approach(face: Face, frame: Transform, half: Vec3): f64 {
  readFace(triangle, face);
  for (let k = 0; k < 3; k++) {
    frame.unapply(triangle.corner(k), triangle.corner(k));
    squeeze(triangle.corner(k), half);
  }
  return closestOnTriangle(closest, zero, triangle);
}

function startAlong(face: Face, normal: Vec3): f64 {
  readFace(triangle, face);
  return -f64x2.extract_lane(triangle.extent(normal), 0);
}

/** Drops the faces that are `clearance` or more beyond the plane, with their ranks. Returns how many are left. */
function shutOut(faces: usize, ranks: usize, count: i32, plane: Plane, clearance: f64): i32 {
  let left = 0;
  for (let k = 0; k < count; k++) {
    const face = load<Face>(faces + 4 * k);
    if (startAlong(face, plane) >= plane.offset + clearance) continue;
    store<Face>(faces + 4 * left, face);
    store<f32>(ranks + 4 * left++, load<f32>(ranks + 4 * k));
  }
  return left;
}

/**
 * The seed is the frame's origin, and the first six planes are a box around it, within `radius`. Adds planes, up to
 * `most` in all, until every face is `clearance` beyond one. Returns their number, or 0 if that cannot be done.
 * `faces` and `ranks` each have room for four bytes a face.
 */
export function carveRegion(
  frame: Transform,
  half: Vec3,
  radius: f64,
  clearance: f64,
  planes: usize,
  most: i32,
  faces: usize,
  ranks: usize,
): i32 {
  const seed = frame.position();
  let left = gatherFaces(faces, i32.MAX_VALUE, seed, radius + 2 * clearance);
  let count = 0;
  for (; count < 6; count++) left = shutOut(faces, ranks, left, planeAt(planes, count), clearance);
  for (let k = 0; k < left; k++) store<f32>(ranks + 4 * k, f32(approach(load<Face>(faces + 4 * k), frame, half)));
  for (; left > 0; count++) {
    if (count === most) return 0;
    let nearest = 0;
    for (let k = 1; k < left; k++) if (load<f32>(ranks + 4 * k) < load<f32>(ranks + 4 * nearest)) nearest = k;
    const face = load<Face>(faces + 4 * nearest);
    const plane = planeAt(planes, count);
    approach(face, frame, half);
    squeeze(closest, half);
    frame.rotate(plane, closest);
    plane.normalize();
    const start = startAlong(face, plane);
    const room = start - plane.dot(seed);
    if (!(room > 4 * clearance)) return 0;
    // Many walls mean a curved surface. Setting them ever further in lets each shut out more of it.
    const inset = lesser(0.25, 2e-4 + 1e-5 * f64(count * count)) * room;
    plane.offset = start - greater(2 * clearance, inset);
    left = shutOut(faces, ranks, left, plane, clearance);
  }
  return count;
}
