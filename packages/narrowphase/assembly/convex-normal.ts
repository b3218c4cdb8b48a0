import { productError, sumError } from "@unclash/math/assembly/expansion";
import { Vec3 } from "@unclash/math/assembly/vec3";

/** The squared tangent of an angle below which a plain cross product loses too many digits. */
export const SLIVER: f64 = 0.004;

/** Twice the signed area of a plane triangle, at twice the working precision. */
function fineArea(ax: f64, ay: f64, bx: f64, by: f64, cx: f64, cy: f64): f64 {
  const ux = bx - ax;
  const uy = by - ay;
  const vx = cx - ax;
  const vy = cy - ay;
  const left = productError(ux, vy, ux * vy) + ux * sumError(cy, -ay, vy) + sumError(bx, -ax, ux) * vy;
  const right = productError(uy, vx, uy * vx) + uy * sumError(cx, -ax, vx) + sumError(by, -ay, uy) * vx;
  return ux * vy - uy * vx + (left - right);
}

/** (b - a) x (c - a), true to its own rounding however much cancels. */
export function setFineCross(out: Vec3, a: Vec3, b: Vec3, c: Vec3): void {
  out.x = fineArea(a.y, a.z, b.y, b.z, c.y, c.z);
  out.y = fineArea(a.z, a.x, b.z, b.x, c.z, c.x);
  out.z = fineArea(a.x, a.y, b.x, b.y, c.x, c.y);
}

/** The unit normal of triangle abc, true to rounding for slivers too. Zero when it has no area. @inline */
export function setUnitNormal(out: Vec3, a: Vec3, b: Vec3, c: Vec3): void {
  const ux = b.x - a.x;
  const uy = b.y - a.y;
  const uz = b.z - a.z;
  const vx = c.x - a.x;
  const vy = c.y - a.y;
  const vz = c.z - a.z;
  let x = uy * vz - uz * vy;
  let y = uz * vx - ux * vz;
  let z = ux * vy - uy * vx;
  let squared = x * x + y * y + z * z;
  const along = ux * vx + uy * vy + uz * vz;
  if (squared <= SLIVER * along * along) {
    setFineCross(out, a, b, c);
    x = out.x;
    y = out.y;
    z = out.z;
    squared = x * x + y * y + z * z;
    if (squared === 0) return;
  }
  const shrink = 1 / sqrt(squared);
  out.set(x * shrink, y * shrink, z * shrink);
}
