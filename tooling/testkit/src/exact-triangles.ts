// Separating axes in integer arithmetic: no rounding, overflow or underflow, for any finite coordinates.
import type { Triangle } from "./meshes.js";

type Exact = bigint[];

/** The number as an integer times 2 to the power of minus `shift`. */
function split(value: number): { whole: bigint; shift: number } {
  let shift = 0;
  let scaled = value;
  for (; !Number.isInteger(scaled); shift += 8) scaled *= 256;
  return { whole: BigInt(scaled), shift };
}

/** The six corners, all multiplied by one power of two that makes them whole. */
function wholeCorners(a: Triangle, b: Triangle): Exact[] {
  const numbers = [...a, ...b].flat();
  if (!numbers.every(Number.isFinite)) throw new RangeError(`not finite: ${numbers}`);
  const parts = numbers.map(split);
  let most = 0;
  for (const { shift } of parts) most = Math.max(most, shift);
  const corners: Exact[] = [[], [], [], [], [], []];
  for (const [at, { whole, shift }] of parts.entries()) corners[Math.floor(at / 3)].push(whole << BigInt(most - shift));
  return corners;
}

function difference(a: Exact, b: Exact): Exact {
  return [a[0] - b[0], a[1] - b[1], a[2] - b[2]];
}

function crossProduct(a: Exact, b: Exact): Exact {
  return [a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]];
}

/**
 * Triangles that are apart stay so when one is swollen by a small enough cube. The set of their differences then has
 * volume, even if they have no area, and each of its faces is spanned by two edges of the triangles or the cube.
 */
export function exactTrianglesIntersect(a: Triangle, b: Triangle): boolean {
  const corners = wholeCorners(a, b);
  const offsets: Exact[] = [];
  const edges: Exact[] = [];
  for (let i = 0; i < 3; i++) {
    for (let j = 3; j < 6; j++) offsets.push(difference(corners[i], corners[j]));
    edges.push(difference(corners[i], corners[(i + 1) % 3]), difference(corners[3 + i], corners[3 + ((i + 1) % 3)]));
  }
  edges.push([1n, 0n, 0n], [0n, 1n, 0n], [0n, 0n, 1n]);
  for (let i = 0; i < edges.length; i++) {
    for (let j = 0; j < i; j++) {
      const [x, y, z] = crossProduct(edges[i], edges[j]);
      const height = (offset: Exact): bigint => x * offset[0] + y * offset[1] + z * offset[2];
      if (offsets.every((offset: Exact): boolean => height(offset) > 0n)) return false;
      if (offsets.every((offset: Exact): boolean => height(offset) < 0n)) return false;
    }
  }
  return true;
}
