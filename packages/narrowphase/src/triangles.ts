import { describeValue, UnclashError, type Vec3 } from "@unclash/math";
import { heap } from "@unclash/wasm";
import { kernel } from "./generated/triangles.js";

/** Nine numbers: x y z for each corner. Corners may coincide or lie on a line. */
export type Triangle = ArrayLike<number>;

export interface TriangleDistance {
  distance: number;
  /** The point of A that is nearest to B. When the triangles intersect, both points are one that they share. */
  pointA: Vec3;
  pointB: Vec3;
}

/** Keeps every distance finite. */
const MAX_COORDINATE = 1e300;

/**
 * The largest coordinate is scaled to about 2 to this power. The kernel multiplies up to four lengths, so this is
 * as far from underflow as overflow allows.
 */
const WORKING_EXPONENT = 240;

/** Returns the largest coordinate by absolute value. */
function checkTriangle(triangle: Triangle, name: string): number {
  if (triangle?.length !== 9) {
    throw new UnclashError("invalid-argument", `triangle ${name} must be 9 numbers, not ${describeValue(triangle)}`);
  }
  let largest = 0;
  for (let k = 0; k < 9; k++) {
    const value = triangle[k];
    if (typeof value !== "number" || !(Math.abs(value) <= MAX_COORDINATE)) {
      const cause = `coordinate ${k} of triangle ${name} is ${describeValue(value)}`;
      throw new UnclashError("invalid-argument", `${cause}, not a number within ${MAX_COORDINATE} of zero`);
    }
    largest = Math.max(largest, Math.abs(value));
  }
  return largest;
}

/** Hands both triangles to the kernel, multiplied twice by the power of two that it returns: its square may overflow. */
function writeTriangles(a: Triangle, b: Triangle): number {
  const largest = Math.max(checkTriangle(a, "A"), checkTriangle(b, "B"));
  const factor = largest === 0 ? 1 : 2 ** ((WORKING_EXPONENT - Math.ceil(Math.log2(largest))) >> 1);
  const at = kernel().trianglesAddress() >> 3;
  const numbers = heap.f64;
  for (let k = 0; k < 9; k++) {
    numbers[at + k] = a[k] * factor * factor;
    numbers[at + 9 + k] = b[k] * factor * factor;
  }
  return factor;
}

/** Whether two triangles share a point. Exact while no coordinate but zero is below 1e-150 of the largest. */
export function trianglesIntersect(a: Triangle, b: Triangle): boolean {
  writeTriangles(a, b);
  return kernel().intersects() !== 0;
}

/** How far apart two triangles are, and where, to within the rounding of their coordinates. */
export function triangleDistance(a: Triangle, b: Triangle): TriangleDistance {
  const factor = writeTriangles(a, b);
  const distance = kernel().distance() / factor / factor;
  const at = kernel().pointsAddress() >> 3;
  const read = (k: number): number => heap.f64[at + k] / factor / factor;
  return { distance, pointA: [read(0), read(1), read(2)], pointB: [read(3), read(4), read(5)] };
}
