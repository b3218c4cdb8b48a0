// Orientation tests with exact signs: float64 decides when its error bound allows, and exact arithmetic otherwise.
import { addProduct, addTripleProduct, clearSum, signOfSum, sumError } from "./expansion";
import { Vec3 } from "./vec3";

/** A determinant's rounding error is less than this share of the sum of its terms' absolute values. */
export const DETERMINANT_ERROR: f64 = 1e-15;

/** Three rows of three exact differences, each as a rounded value and its error. */
const differences = memory.data(9 * 16, 8);

function storeDifference(row: i32, column: i32, to: f64, from: f64): void {
  const at = differences + 48 * row + 16 * column;
  store<f64>(at, to - from);
  store<f64>(at, sumError(to, -from, to - from), 8);
}

/** Part 0 is the rounded value and part 1 its error. @inline */
function difference(row: i32, column: i32, part: i32): f64 {
  return load<f64>(differences + 48 * row + 16 * column + 8 * part);
}

/** @inline */
export function signOf(value: f64): i32 {
  return i32(value > 0) - i32(value < 0);
}

/** 1 when a, b, c turn counter-clockwise, -1 when clockwise, 0 when they are on a line. */
export function orient2d(ax: f64, ay: f64, bx: f64, by: f64, cx: f64, cy: f64): i32 {
  const left = (bx - ax) * (cy - ay);
  const right = (by - ay) * (cx - ax);
  if (abs(left - right) >= DETERMINANT_ERROR * (abs(left) + abs(right))) return signOf(left - right);

  storeDifference(0, 0, bx, ax);
  storeDifference(0, 1, by, ay);
  storeDifference(1, 0, cx, ax);
  storeDifference(1, 1, cy, ay);
  clearSum();
  for (let parts = 0; parts < 4; parts++) {
    addProduct(difference(0, 0, parts & 1), difference(1, 1, parts >> 1));
    addProduct(-difference(0, 1, parts & 1), difference(1, 0, parts >> 1));
  }
  return signOfSum();
}

export function exactOrient3d(a: Vec3, b: Vec3, c: Vec3, d: Vec3): i32 {
  for (let axis = 0; axis < 3; axis++) {
    storeDifference(0, axis, b.component(axis), a.component(axis));
    storeDifference(1, axis, c.component(axis), a.component(axis));
    storeDifference(2, axis, d.component(axis), a.component(axis));
  }
  clearSum();
  for (let i = 0; i < 3; i++) {
    const j = (i + 1) % 3;
    const k = (i + 2) % 3;
    for (let parts = 0; parts < 8; parts++) {
      const first = difference(0, i, parts & 1);
      if (first === 0) continue;
      addTripleProduct(first, difference(1, j, (parts >> 1) & 1), difference(2, k, parts >> 2));
      addTripleProduct(-first, difference(1, k, (parts >> 1) & 1), difference(2, j, parts >> 2));
    }
  }
  return signOfSum();
}

/** The sign of ((b - a) x (c - a)) . (d - a): 1 when d is on the side that triangle abc faces, 0 in its plane. */
export function orient3d(a: Vec3, b: Vec3, c: Vec3, d: Vec3): i32 {
  const ux = b.x - a.x;
  const uy = b.y - a.y;
  const uz = b.z - a.z;
  const vx = c.x - a.x;
  const vy = c.y - a.y;
  const vz = c.z - a.z;
  const wx = d.x - a.x;
  const wy = d.y - a.y;
  const wz = d.z - a.z;
  const determinant = (uy * vz - uz * vy) * wx + (uz * vx - ux * vz) * wy + (ux * vy - uy * vx) * wz;
  const terms =
    (abs(uy * vz) + abs(uz * vy)) * abs(wx) +
    (abs(uz * vx) + abs(ux * vz)) * abs(wy) +
    (abs(ux * vy) + abs(uy * vx)) * abs(wz);
  return abs(determinant) >= DETERMINANT_ERROR * terms ? signOf(determinant) : exactOrient3d(a, b, c, d);
}

/** `orient2d` with ties broken as if c had moved by (e, e * e) for a tiny e. It is 0 only when a and b coincide. */
export function nudgedOrient2d(ax: f64, ay: f64, bx: f64, by: f64, cx: f64, cy: f64): i32 {
  const side = orient2d(ax, ay, bx, by, cx, cy);
  if (side !== 0) return side;
  return ay !== by ? signOf(ay - by) : signOf(bx - ax);
}
