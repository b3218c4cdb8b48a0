// Support functions: the point of a body's core that lies furthest along a direction.
import { greater, lesser, Vec3 } from "@unclash/math/assembly/vec3";
import { LIST_BYTES, List } from "@unclash/wasm/assembly/list";
import { BOX, Body, CAPSULE, CONE, POLYTOPE, Vertex } from "./convex-body";
import { Cell, cellAt, cellMiddle, cellOf, fillCell, setRuler, spanCell } from "./convex-chart";

/** A climb that stops at a vertex this far (in reaches) above its neighbours is within 1e4 roundings of the top. */
const SHARP_RISE: f64 = 1e-4;

const computed = changetype<Vec3>(memory.data(24, 8));
const axis = changetype<Vec3>(memory.data(24, 8));
const edge = changetype<Vec3>(memory.data(24, 8));
const flooded = changetype<List>(memory.data(LIST_BYTES, 4));

/** @inline */
function heightOf(point: Vec3, x: f64, y: f64, z: f64): f64 {
  return point.x * x + point.y * y + point.z * z;
}

/** The heights of two points along a direction, given as its x y and its z twice. @inline */
function heightsOf(p: Vec3, q: Vec3, flat: v128, up: v128): v128 {
  const ofP = f64x2.mul(v128.load(changetype<usize>(p)), flat);
  const ofQ = f64x2.mul(v128.load(changetype<usize>(q)), flat);
  const zs = v128.load64_lane(changetype<usize>(q), v128.load64_zero(changetype<usize>(p), 16), 1, 16);
  return f64x2.add(f64x2.add(f64x2.shuffle(ofP, ofQ, 0, 2), f64x2.shuffle(ofP, ofQ, 1, 3)), f64x2.mul(zs, up));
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

/** @inline */
function highestIn(cell: Cell, x: f64, y: f64, z: f64): Vertex {
  const first = cell.first;
  const second = cell.second;
  const third = cell.third;
  const fourth = cell.fourth;
  const flat = f64x2(x, y);
  const up = f64x2.splat(z);
  const left = heightsOf(first, second, flat, up);
  const right = heightsOf(third, fourth, flat, up);
  const tops = f64x2.pmax(left, right);
  const lane = i32(f64x2.extract_lane(tops, 1) > f64x2.extract_lane(tops, 0));
  const half = (i64x2.bitmask(f64x2.lt(left, right)) >> lane) & 1;
  return load<Vertex>(changetype<usize>(cell) + 8 * half + 4 * lane);
}

/** For a polytope that has a chart. @inline */
export function chartedVertex(body: Body, x: f64, y: f64, z: f64): Vertex {
  const cell = cellOf(body, x, y, z);
  return cell.isOverfull() ? climb(body, cell.first, x, y, z) : highestIn(cell, x, y, z);
}

/** For polytopes and boxes. @inline */
export function extremeVertex(body: Body, x: f64, y: f64, z: f64): Vertex {
  if (body.table !== 0) return chartedVertex(body, x, y, z);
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

/** Marks the blunt vertices and fills the chart of a body whose vertices and neighbours are written. */
export function prepareSupport(body: Body): void {
  for (let k = 0; k < body.vertexCount; k++) body.vertex(k).blunt = isBlunt(body, body.vertex(k));
  const side = body.tableSide;
  setRuler(body);
  for (let index = 0; index < 2 * side * side; index++) {
    spanCell(body, index);
    // The two halves of the chart alternate in memory.
    const start = index < 2 ? body.vertex(0) : cellAt(body, index - 2).first;
    fillCell(body, cellAt(body, index), climb(body, start, cellMiddle.x, cellMiddle.y, cellMiddle.z));
  }
}
