// Support functions: the point of a body's core that lies furthest along a direction.
import { greater, lesser, Vec3, vec3At } from "@unclash/math/assembly/vec3";
import { LIST_BYTES, List } from "@unclash/wasm/assembly/list";
import { BOX, Body, CAPSULE, CONE, POLYTOPE, Vertex } from "./convex-body";

/** A climb that stops at a vertex this far (in reaches) above its neighbours is within 1e4 roundings of the top. */
const SHARP_RISE: f64 = 1e-4;

const computed = vec3At(memory.data(24, 8));
const axis = vec3At(memory.data(24, 8));
const edge = vec3At(memory.data(24, 8));
const flooded = changetype<List>(memory.data(LIST_BYTES, 4));

/** @inline */
function heightOf(point: Vec3, x: f64, y: f64, z: f64): f64 {
  return point.x * x + point.y * y + point.z * z;
}

/**
 * Lists all that is connected to `start` and at most `rounding` lower, and returns the highest. The vertices of a
 * convex polytope above any level are connected, so a higher one is found if there is any.
 */
export function floodPlateau(plateau: List, start: Vertex, x: f64, y: f64, z: f64, rounding: f64): Vertex {
  let best = start;
  let top = heightOf(start, x, y, z);
  plateau.length = 0;
  store<Vertex>(plateau.push(4), start);
  start.flooded = true;
  for (let k: u32 = 0; k < plateau.length; k++) {
    for (let at = load<Vertex>(plateau.at(k, 4)).neighbours; load<usize>(at) !== 0; at += 4) {
      const next = load<Vertex>(at);
      const height = heightOf(next, x, y, z);
      if (next.flooded || height < top - rounding) continue;
      store<Vertex>(plateau.push(4), next);
      next.flooded = true;
      if (height > top) {
        top = height;
        best = next;
      }
    }
  }
  for (let k: u32 = 0; k < plateau.length; k++) load<Vertex>(plateau.at(k, 4)).flooded = false;
  return best;
}

/** @inline */
export function climb(body: Body, start: Vertex, x: f64, y: f64, z: f64): Vertex {
  let best = start;
  let top = heightOf(best, x, y, z);
  let highest: f64;
  while (true) {
    let neighbour = best;
    highest = -Infinity;
    for (let at = best.neighbours; load<usize>(at) !== 0; at += 4) {
      const next = load<Vertex>(at);
      const height = heightOf(next, x, y, z);
      neighbour = select<Vertex>(next, neighbour, height > highest);
      highest = greater(highest, height);
    }
    if (!(highest > top)) break;
    best = neighbour;
    top = highest;
  }
  if (!best.blunt) return best;
  const rounding = 1e-15 * body.reach * (abs(x) + abs(y) + abs(z));
  return highest < top - rounding ? best : floodPlateau(flooded, best, x, y, z, rounding);
}

/** The cube map's faces are +x, -x, +y, -y, +z, -z; each is ruled by the two coordinates that follow its own. @inline */
function lookUp(body: Body, x: f64, y: f64, z: f64): Vertex {
  let face = 0;
  let major = x;
  let across = f64x2(y, z);
  if (abs(y) > abs(major)) {
    face = 2;
    major = y;
    across = f64x2(z, x);
  }
  if (abs(z) > abs(major)) {
    face = 4;
    major = z;
    across = f64x2(x, y);
  }
  const side = body.tableSide;
  const half = 0.4999 * f64(side);
  const ruled = f64x2.add(f64x2.mul(across, f64x2.splat(half / abs(major))), f64x2.splat(half));
  // The cap keeps a zero or subnormal direction inside the table.
  const cell = i32x4.min_u(i32x4.trunc_sat_f64x2_s_zero(ruled), i32x4.splat(side - 1));
  const row = (face + i32(major < 0)) * side + i32x4.extract_lane(cell, 0);
  return load<Vertex>(body.table + 4 * (row * side + i32x4.extract_lane(cell, 1)));
}

/** For polytopes and boxes. @inline */
export function extremeVertex(body: Body, x: f64, y: f64, z: f64): Vertex {
  if (body.table !== 0) return climb(body, lookUp(body, x, y, z), x, y, z);
  let best = body.vertex(0);
  let top = heightOf(best, x, y, z);
  for (let k = 1; k < body.vertexCount; k++) {
    const height = heightOf(body.vertex(k), x, y, z);
    best = select<Vertex>(body.vertex(k), best, height > top);
    top = greater(top, height);
  }
  return best;
}

/** The result counts from the body's `origin`, and lasts until the next call. */
export function support(body: Body, x: f64, y: f64, z: f64): Vec3 {
  const kind = body.kind;
  if (kind === POLYTOPE) return extremeVertex(body, x, y, z);
  if (kind === BOX || kind <= CAPSULE) {
    computed.set(copysign(body.halfX, x), copysign(body.halfY, y), copysign(body.halfZ, z));
    return computed;
  }
  const radial = sqrt(x * x + y * y);
  const stretch = radial > 1e-150 ? body.halfX / radial : 0.0;
  if (kind !== CONE) computed.set(x * stretch, y * stretch, copysign(body.halfZ, z));
  else if (2 * body.halfZ * z > body.halfX * radial) computed.set(0, 0, body.halfZ);
  else computed.set(x * stretch, y * stretch, -body.halfZ);
  return computed;
}

function riseAlong(vertex: Vertex, direction: Vec3): f64 {
  direction.normalize();
  let rise: f64 = Infinity;
  for (let at = vertex.neighbours; load<usize>(at) !== 0; at += 4) {
    edge.setDifference(vertex, load<Vertex>(at));
    rise = lesser(rise, edge.dot(direction));
  }
  return rise;
}

function isBlunt(body: Body, vertex: Vertex): bool {
  axis.setDifference(vertex, body.middle());
  if (riseAlong(vertex, axis) > SHARP_RISE * body.reach) return false;
  axis.set(0, 0, 0);
  for (let at = vertex.neighbours; load<usize>(at) !== 0; at += 4) {
    edge.setDifference(vertex, load<Vertex>(at));
    edge.normalize();
    axis.setSum(axis, edge);
  }
  return riseAlong(vertex, axis) <= SHARP_RISE * body.reach;
}

/** Marks the blunt vertices and fills the cube map of a body whose vertices and neighbours are written. */
export function prepareSupport(body: Body): void {
  for (let k = 0; k < body.vertexCount; k++) body.vertex(k).blunt = isBlunt(body, body.vertex(k));
  const side = body.tableSide;
  let vertex = body.vertex(0);
  for (let cell = 0; cell < 6 * side * side; cell++) {
    const face = cell / (side * side);
    const major: f64 = face & 1 ? -1 : 1;
    const u = f64(2 * ((cell / side) % side) + 1) / f64(side) - 1;
    const v = f64(2 * (cell % side) + 1) / f64(side) - 1;
    if (face < 2) axis.set(major, u, v);
    else if (face < 4) axis.set(v, major, u);
    else axis.set(u, v, major);
    vertex = climb(body, vertex, axis.x, axis.y, axis.z);
    store<Vertex>(body.table + 4 * cell, vertex);
  }
}
