// Checks a pair of triangles, and carries it to and from a kernel at a scale where nothing overflows.
import type { Vec3 } from "@unclash/math";
import { checkNumbers } from "@unclash/math/internal";
import { heap } from "@unclash/wasm";

/** Nine numbers: x y z for each corner. Corners may coincide or lie on a line. */
export type Triangle = ArrayLike<number>;

/** Keeps every distance finite. */
const MAX_COORDINATE = 1e300;

/**
 * The largest coordinate is scaled to about 2 to this power. A kernel multiplies up to four lengths, so this is
 * as far from underflow as overflow allows.
 */
const WORKING_EXPONENT = 240;

/** Returns the largest coordinate by absolute value. */
function checkTriangle(triangle: Triangle, name: string): number {
  let largest = triangle?.length === 9 ? 0 : Number.NaN;
  for (let k = 0; k < 9 && largest >= 0; k++) {
    const value = triangle[k];
    largest = typeof value === "number" ? Math.max(largest, Math.abs(value)) : Number.NaN;
  }
  if (!(largest <= MAX_COORDINATE)) checkNumbers(name, triangle, 9, MAX_COORDINATE);
  return largest;
}

/** Writes both triangles at `address`, multiplied twice by the power of two that it returns: its square may overflow. */
export function writeTriangles(address: number, a: Triangle, b: Triangle): number {
  const largest = Math.max(checkTriangle(a, "triangle A"), checkTriangle(b, "triangle B"));
  const factor = largest === 0 ? 1 : 2 ** ((WORKING_EXPONENT - Math.ceil(Math.log2(largest))) >> 1);
  const at = address >> 3;
  const numbers = heap.f64;
  for (let k = 0; k < 9; k++) {
    numbers[at + k] = a[k] * factor * factor;
    numbers[at + 9 + k] = b[k] * factor * factor;
  }
  return factor;
}

/** The point or vector that a kernel left at `address`, back at the scale from before `writeTriangles`. */
export function readUnscaled(address: number, factor: number): Vec3 {
  const at = address >> 3;
  const numbers = heap.f64;
  return [numbers[at] / factor / factor, numbers[at + 1] / factor / factor, numbers[at + 2] / factor / factor];
}
