// EPA's polytope: the hull of some points of the cores' difference. Exact signs decide which faces a new point
// sees, so it stays closed and convex on any input.
import { orient3d } from "@unclash/math/assembly/predicates";
import { Vec3, vec3At } from "@unclash/math/assembly/vec3";
import { LIST_BYTES, List } from "@unclash/wasm/assembly/list";
import { setUnitNormal } from "./convex-normal";

const POINT_BYTES = 32;
const FACE_BYTES = 64;
const ENTRY_BYTES = 16;
/** A face's plane is good to far less than this, in the pair's unit. */
const PLANE_ERROR: f64 = 1e-13;

/** Its vector is its outward unit normal. A side is named by 4 * face + k, and runs from corner k to the next. */
@unmanaged
export class Face extends Vec3 {
  /** The plane's signed distance from the origin. */
  offset: f64;

  /** @inline */
  corner(k: u32): u32 {
    return load<u32>(changetype<usize>(this) + 4 * k, 32);
  }

  /** The same edge as side `k`, in the face beyond it. @inline */
  twin(k: u32): u32 {
    return load<u32>(changetype<usize>(this) + 4 * k, 44);
  }

  /** A later point has replaced it. @inline */
  isBuried(): bool {
    return load<bool>(changetype<usize>(this), 56);
  }
}

export const points = changetype<List>(memory.data(LIST_BYTES, 4));
export const faces = changetype<List>(memory.data(LIST_BYTES, 4));
/** A binary heap of (offset, face), which may still hold buried faces. */
const queue = changetype<List>(memory.data(LIST_BYTES, 4));
const pending = changetype<List>(memory.data(LIST_BYTES, 4));

/** @inline */
export function faceAt(index: u32): Face {
  return changetype<Face>(faces.at(index, FACE_BYTES));
}

/** @inline */
export function pointAt(index: u32): Vec3 {
  return vec3At(points.at(index, POINT_BYTES));
}

/** @inline */
export function clearPolytope(): void {
  points.length = 0;
  faces.length = 0;
  queue.length = 0;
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
function join(side: u32, other: u32): void {
  store<u32>(faces.at(side >> 2, FACE_BYTES) + 4 * (side & 3), other, 44);
  store<u32>(faces.at(other >> 2, FACE_BYTES) + 4 * (other & 3), side, 44);
}

/** @inline */
function enqueue(offset: f64, face: u32): void {
  let at = queue.length;
  queue.push(ENTRY_BYTES);
  while (at > 0 && load<f64>(queue.at((at - 1) >> 1, ENTRY_BYTES)) > offset) {
    v128.store(queue.at(at, ENTRY_BYTES), v128.load(queue.at((at - 1) >> 1, ENTRY_BYTES)));
    at = (at - 1) >> 1;
  }
  store<f64>(queue.at(at, ENTRY_BYTES), offset);
  store<u32>(queue.at(at, ENTRY_BYTES), face, 8);
}

/** @inline */
function dequeue(): void {
  const count = --queue.length;
  const last = v128.load(queue.at(count, ENTRY_BYTES));
  let at: u32 = 0;
  for (let child: u32 = 1; child < count; child = 2 * at + 1) {
    child += u32(load<f64>(queue.at(child + 1, ENTRY_BYTES)) < load<f64>(queue.at(child, ENTRY_BYTES)));
    if (load<f64>(queue.at(child, ENTRY_BYTES)) >= f64x2.extract_lane(last, 0)) break;
    v128.store(queue.at(at, ENTRY_BYTES), v128.load(queue.at(child, ENTRY_BYTES)));
    at = child;
  }
  v128.store(queue.at(at, ENTRY_BYTES), last);
}

/** The standing face with the least offset, or -1 if all lie beyond the limits that they were added with. @inline */
export function nearestFace(): i32 {
  while (queue.length > 0 && faceAt(load<u32>(queue.data, 8)).isBuried()) dequeue();
  return queue.length > 0 ? load<i32>(queue.data, 8) : -1;
}

/** Returns the name of its side 0. */
function addFace(a: u32, b: u32, c: u32, limit: f64): u32 {
  const index = faces.length;
  const at = faces.push(FACE_BYTES);
  const face = changetype<Face>(at);
  setUnitNormal(face, pointAt(a), pointAt(b), pointAt(c));
  face.offset = face.dot(pointAt(a));
  store<u32>(at, a, 32);
  store<u32>(at, b, 36);
  store<u32>(at, c, 40);
  store<bool>(at, false, 56);
  if (face.offset <= limit) enqueue(face.offset, index);
  return 4 * index;
}

/** Makes a tetrahedron of the first four points. Returns false if they lie in a plane. */
export function closeTetrahedron(limit: f64): bool {
  const turn = orient3d(pointAt(0), pointAt(1), pointAt(2), pointAt(3));
  if (turn === 0) return false;
  const b: u32 = turn < 0 ? 1 : 2;
  const c = 3 - b;
  join(addFace(0, b, c, limit), addFace(b, 0, 3, limit));
  join(1, addFace(c, b, 3, limit));
  join(2, addFace(0, c, 3, limit));
  join(5, 14);
  join(6, 9);
  join(10, 13);
  return true;
}

/** @inline */
function sees(point: Vec3, face: Face): bool {
  const height = face.dot(point) - face.offset;
  if (abs(height) > PLANE_ERROR) return height > 0;
  return orient3d(pointAt(face.corner(0)), pointAt(face.corner(1)), pointAt(face.corner(2)), point) > 0;
}

/** Adds a point beyond face `index`. Returns false, and changes nothing, if it is not beyond it. */
export function expandPolytope(index: u32, point: Vec3, limit: f64): bool {
  if (!sees(point, faceAt(index))) return false;
  const apex = points.length;
  const firstSide = 4 * faces.length;
  addPoint(point);
  store<bool>(changetype<usize>(faceAt(index)), true, 56);
  pending.length = 0;
  for (let k = 2; k >= 0; k--) store<u32>(pending.push(4), faceAt(index).twin(k));
  // Depth first, so that the horizon's edges come in order.
  let added: u32 = 0;
  while (pending.length > 0) {
    const side = load<u32>(pending.at(--pending.length, 4));
    const face = faceAt(side >> 2);
    if (face.isBuried()) continue;
    const next = following(side & 3);
    if (sees(point, face)) {
      store<bool>(changetype<usize>(face), true, 56);
      store<u32>(pending.push(4), face.twin(following(next)));
      store<u32>(pending.push(4), face.twin(next));
    } else {
      added = addFace(face.corner(next), face.corner(side & 3), apex, limit);
      join(added, side);
      if (added !== firstSide) join(added + 2, added - 3);
    }
  }
  join(firstSide + 2, added + 1);
  return true;
}
