// EPA's polytope: the hull of some points of the cores' difference. Exact signs decide which faces a new point
// sees, so it stays closed and convex on any input.
import { orient3d } from "@unclash/math/assembly/predicates";
import { Vec3, vec3At } from "@unclash/math/assembly/vec3";
import { LIST_BYTES, List } from "@unclash/wasm/assembly/list";
import { setUnitNormal } from "./convex-normal";
import { FACE_BYTES, Face, faceAt, faces } from "./epa-face";
import { clearQueue, enqueue } from "./epa-queue";

export { Face, faceAt, faces };

const POINT_BYTES = 32;
/** A face's plane is good to far less than this, in the pair's unit. */
const PLANE_ERROR: f64 = 1e-13;

export const points = changetype<List>(memory.data(LIST_BYTES, 4));
const pending = changetype<List>(memory.data(LIST_BYTES, 4));
const horizon = changetype<List>(memory.data(LIST_BYTES, 4));

/** @inline */
export function pointAt(index: u32): Vec3 {
  return vec3At(points.at(index, POINT_BYTES));
}

/** @inline */
export function clearPolytope(): void {
  points.length = 0;
  faces.length = 0;
  clearQueue();
}

/** @inline */
export function addPoint(point: Vec3): void {
  vec3At(points.push(POINT_BYTES)).copy(point);
}

/** @inline */
function following(k: u32): u32 {
  return (1 << k) & 3;
}

/** @inline */
function reserve(list: List, count: u32, recordBytes: u32): void {
  while (list.capacity < count) list.grow(recordBytes);
}

/** Writes all of a face but its twins, and queues it. @inline */
function setFace(face: Face, index: u32, a: u32, b: u32, c: u32, limit: f64): void {
  const first = points.data;
  const corner = vec3At(first + POINT_BYTES * a);
  setUnitNormal(face, corner, vec3At(first + POINT_BYTES * b), vec3At(first + POINT_BYTES * c));
  const offset = face.dot(corner);
  const at = changetype<usize>(face);
  face.offset = offset;
  store<u32>(at, a, 32);
  store<u32>(at, b, 36);
  store<u32>(at, c, 40);
  store<bool>(at, false, 56);
  enqueue(offset, index, limit);
}

/** @inline */
function setTwins(face: Face, first: u32, second: u32, third: u32): void {
  store<u32>(changetype<usize>(face), first, 44);
  store<u32>(changetype<usize>(face), second, 48);
  store<u32>(changetype<usize>(face), third, 52);
}

function addFace(a: u32, b: u32, c: u32, limit: f64): Face {
  const index = faces.length;
  const face = changetype<Face>(faces.push(FACE_BYTES));
  setFace(face, index, a, b, c, limit);
  return face;
}

/** Makes a tetrahedron of the first four points. Returns false if they lie in a plane. */
export function closeTetrahedron(limit: f64): bool {
  const turn = orient3d(pointAt(0), pointAt(1), pointAt(2), pointAt(3));
  if (turn === 0) return false;
  const b: u32 = turn < 0 ? 1 : 2;
  const c = 3 - b;
  setTwins(addFace(0, b, c, limit), 4, 8, 12);
  setTwins(addFace(b, 0, 3, limit), 0, 14, 9);
  setTwins(addFace(c, b, 3, limit), 1, 6, 13);
  setTwins(addFace(0, c, 3, limit), 2, 10, 5);
  return true;
}

function seesExactly(point: Vec3, face: Face): bool {
  return orient3d(pointAt(face.corner(0)), pointAt(face.corner(1)), pointAt(face.corner(2)), point) > 0;
}

/** @inline */
function sees(point: Vec3, face: Face): bool {
  const height = face.dot(point) - face.offset;
  return height > PLANE_ERROR || (height >= -PLANE_ERROR && seesExactly(point, face));
}

/** Buries `start` and all else that the point sees, and lists the sides beyond their rim, in order. Returns their count. @inline */
function findHorizon(start: Face, point: Vec3): usize {
  const faceZero = faces.data;
  const bottom = pending.data;
  store<bool>(changetype<usize>(start), true, 56);
  store<u32>(bottom, start.twin(2));
  store<u32>(bottom, start.twin(1), 4);
  let top = bottom + 8;
  let end = horizon.data;
  let side = start.twin(0);
  while (true) {
    const face = changetype<Face>(faceZero + FACE_BYTES * (side >> 2));
    if (!face.isBuried()) {
      if (sees(point, face)) {
        const next = following(side & 3);
        store<bool>(changetype<usize>(face), true, 56);
        store<u32>(top, face.twin(following(next)));
        top += 4;
        side = face.twin(next);
        continue;
      }
      store<u32>(end, side);
      end += 4;
    }
    if (top === bottom) break;
    top -= 4;
    side = load<u32>(top);
  }
  return (end - horizon.data) >> 2;
}

/** Adds a point beyond face `index`. Returns false, and changes nothing, if it is not beyond it. */
export function expandPolytope(index: u32, point: Vec3, limit: f64): bool {
  if (!sees(point, faceAt(index))) return false;
  const apex = points.length;
  const first = faces.length;
  // A closed polytope has fewer than two faces for each point, and a horizon passes each point once at most.
  reserve(pending, 2 * apex, 4);
  reserve(horizon, apex, 4);
  reserve(faces, first + apex, FACE_BYTES);
  const count = u32(findHorizon(faceAt(index), point));
  addPoint(point);
  const faceZero = faces.data;
  let before = first + count - 1;
  for (let k: u32 = 0; k < count; k++) {
    const side = load<u32>(horizon.at(k, 4));
    const beyond = changetype<Face>(faceZero + FACE_BYTES * (side >> 2));
    const added = first + k;
    const face = changetype<Face>(faceZero + FACE_BYTES * added);
    store<u32>(changetype<usize>(beyond) + 4 * (side & 3), 4 * added, 44);
    setTwins(face, side, 4 * added + 6, 4 * before + 1);
    setFace(face, added, beyond.corner(following(side & 3)), beyond.corner(side & 3), apex, limit);
    before = added;
  }
  store<u32>(faceZero + FACE_BYTES * before, 4 * first + 2, 48);
  faces.length = first + count;
  return true;
}
