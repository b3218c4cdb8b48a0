// A polytope's chart of directions. The octahedron's two halves are each a square of cells, and a cell lists every
// vertex that can be extreme for a direction in it, so that most support queries take no branch.
import { Vec3 } from "@unclash/math/assembly/vec3";
import { Body, Vertex } from "./convex-body";

/** Unused places repeat `first`. A cell with too many vertices has only `first`, to climb from, and `fourth` is 0. */
@unmanaged
export class Cell {
  first: Vertex;
  second: Vertex;
  third: Vertex;
  fourth: Vertex;

  /** @inline */
  isOverfull(): bool {
    return changetype<usize>(this.fourth) === 0;
  }
}

const CELL_BYTES = 16;
/** Half a square's side, in sides: a little less, so that its rim falls inside the last cells. */
const HALF: f64 = 0.4999;
/** Adding this leaves the nearest integer in a number's low bits. */
const ROUNDER: f64 = 6755399441055744;
/** A vertex is left out of a cell only if another is higher all over it by this share of the body's reach. */
const CLEAR_LEAD: f64 = 1e-10;

/** The x, the y and the z of the four directions that span the cell being filled. */
const corners = memory.data(96, 16);
/** The mean of those directions. */
export const cellMiddle = changetype<Vec3>(memory.data(24, 8));

/** @inline */
export function cellAt(body: Body, index: i32): Cell {
  return changetype<Cell>(body.table + CELL_BYTES * index);
}

export function setRuler(body: Body): void {
  store<f64>(body.ruler(), HALF * f64(body.tableSide));
  store<f64>(body.ruler(), ROUNDER + f64(body.tableSide >> 1), 8);
}

/** A square is ruled by x + y and x - y, where |x| + |y| + |z| = 1. @inline */
export function cellOf(body: Body, x: f64, y: f64, z: f64): Cell {
  const side = body.tableSide;
  const stretch = load<f64>(body.ruler()) / (abs(x) + abs(y) + (abs(z) + 1e-300));
  const rounder = load<f64>(body.ruler(), 8);
  const row = u32(reinterpret<u64>((x + y) * stretch + rounder));
  const column = u32(reinterpret<u64>((x - y) * stretch + rounder));
  // The cap keeps a direction that is not finite inside the table.
  const place = min<u32>(row * side + column, side * side - 1);
  return cellAt(body, 2 * place + u32(reinterpret<u64>(z) >> 63));
}

/** Chooses the cell to fill. The octahedron's edges run along cells' diagonals, so the corners span each cell. */
export function spanCell(body: Body, index: i32): void {
  const side = body.tableSide;
  const row = (index >> 1) / side;
  const column = (index >> 1) - row * side;
  const width = 1 / (HALF * f64(side));
  cellMiddle.set(0, 0, 0);
  for (let k = 0; k < 4; k++) {
    const sum = (f64(row + (k >> 1)) - 0.5 * f64(side)) * width;
    const difference = (f64(column + (k & 1)) - 0.5 * f64(side)) * width;
    const x = 0.5 * (sum + difference);
    const y = 0.5 * (sum - difference);
    const z = (1 - abs(x) - abs(y)) * f64(1 - 2 * (index & 1));
    store<f64>(corners + 8 * k, x);
    store<f64>(corners + 8 * k, y, 32);
    store<f64>(corners + 8 * k, z, 64);
    cellMiddle.set(cellMiddle.x + 0.25 * x, cellMiddle.y + 0.25 * y, cellMiddle.z + 0.25 * z);
  }
}

/** The heights of a vector along two of the corners. @inline */
function heightsAt(at: usize, x: v128, y: v128, z: v128): v128 {
  const flat = f64x2.add(f64x2.mul(x, v128.load(at)), f64x2.mul(y, v128.load(at, 32)));
  return f64x2.add(flat, f64x2.mul(z, v128.load(at, 64)));
}

/** @inline */
function leads(rival: Vec3, vertex: Vec3, lead: f64): bool {
  const x = f64x2.splat(rival.x - vertex.x);
  const y = f64x2.splat(rival.y - vertex.y);
  const z = f64x2.splat(rival.z - vertex.z);
  const least = f64x2.pmin(heightsAt(corners, x, y, z), heightsAt(corners + 16, x, y, z));
  return i64x2.all_true(f64x2.gt(least, f64x2.splat(lead)));
}

function trailsNeighbour(vertex: Vertex, lead: f64): bool {
  for (let at = vertex.neighbours; load<usize>(at) !== 0; at += 4)
    if (leads(load<Vertex>(at), vertex, lead)) return true;
  return false;
}

/** Fills the spanned cell, given the extreme vertex along `cellMiddle`. The vertices that it needs are connected. */
export function fillCell(body: Body, cell: Cell, top: Vertex): void {
  const lead = CLEAR_LEAD * body.reach;
  const list = changetype<usize>(cell);
  v128.store(list, i32x4.splat(changetype<i32>(top)));
  let count = 1;
  for (let k = 0; k < count; k++) {
    const vertex = load<Vertex>(list + 4 * k);
    for (let at = vertex.neighbours; load<usize>(at) !== 0; at += 4) {
      const next = load<Vertex>(at);
      if (leads(vertex, next, lead) || v128.any_true(i32x4.eq(v128.load(list), v128.load32_splat(at)))) continue;
      if (trailsNeighbour(next, lead)) continue;
      if (count === 4) {
        cell.fourth = changetype<Vertex>(0);
        return;
      }
      store<Vertex>(list + 4 * count++, next);
    }
  }
}
