// A blocky font of capitals and digits, as solids.
import type { Mesh } from "@unclash/mesh";
import earcut from "earcut";

/**
 * Each glyph is its outline and then its holes, split by bars. A corner is two hexadecimal digits, x and y, on a grid
 * that is 8 wide and 10 high.
 */
const OUTLINES: Readonly<Record<string, string>> = {
  A: "00 20 23 63 60 80 87 6a 2a 07|25 65 58 38",
  B: "00 70 81 84 75 86 89 7a 0a|22 62 64 24|26 66 68 28",
  C: "20 80 82 22 28 88 8a 2a 08 02",
  D: "00 50 83 87 5a 0a|22 42 64 66 48 28",
  E: "00 80 82 22 24 64 66 26 28 88 8a 0a",
  F: "00 20 24 64 66 26 28 88 8a 0a",
  G: "20 80 86 46 44 64 62 22 28 88 8a 2a 08 02",
  H: "00 20 24 64 60 80 8a 6a 66 26 2a 0a",
  I: "10 70 72 52 58 78 7a 1a 18 38 32 12",
  J: "20 60 82 8a 3a 38 68 62 22 24 04 02",
  K: "00 20 24 50 80 45 8a 5a 26 2a 0a",
  L: "00 80 82 22 2a 0a",
  M: "00 20 26 43 66 60 80 8a 6a 47 2a 0a",
  N: "00 20 26 60 80 8a 6a 64 2a 0a",
  O: "20 60 82 88 6a 2a 08 02|22 62 68 28",
  P: "00 20 24 74 85 89 7a 0a|26 66 68 28",
  Q: "20 80 88 6a 2a 08 02|22 42 44 64 68 28",
  R: "00 20 24 34 50 80 64 85 89 7a 0a|26 66 68 28",
  S: "00 70 81 85 76 26 28 88 8a 1a 09 05 14 64 62 02",
  T: "30 50 58 88 8a 0a 08 38",
  U: "20 60 82 8a 6a 62 22 2a 0a 02",
  V: "30 50 8a 6a 43 2a 0a",
  W: "00 20 43 60 80 8a 6a 64 47 24 2a 0a",
  X: "00 20 43 60 80 55 8a 6a 47 2a 0a 35",
  Y: "30 50 55 8a 6a 47 2a 0a 35",
  Z: "00 80 82 32 88 8a 0a 08 58 02",
  0: "30 50 72 78 5a 3a 18 12|32 52 58 38",
  1: "10 70 72 52 5a 3a 18 17 37 32 12",
  2: "00 80 82 32 86 89 7a 1a 09 07 27 28 68 67 02",
  3: "00 70 81 89 7a 0a 08 68 66 26 24 64 62 02",
  4: "50 70 72 82 84 74 7a 4a 04 02 52|24 54 58",
  5: "00 60 82 84 66 26 28 88 8a 0a 04 64 62 02",
  6: "10 70 81 85 76 26 28 78 7a 1a 09 01|22 62 64 24",
  7: "20 40 88 8a 0a 08 68",
  8: "10 70 81 84 75 86 89 7a 1a 09 06 15 04 01|22 62 64 24|26 66 68 28",
  9: "10 70 81 89 7a 1a 09 05 14 64 62 12|26 66 68 28",
};

export const CHARACTERS = "ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789";

/** As a share of the height. */
const DEPTH = 0.25;

/** A glyph of height 1, centred and facing along z. */
export function glyphMesh(character: string): Mesh {
  const corner = ([x, y]: string): number[] => [(Number.parseInt(x, 16) - 4) / 10, (Number.parseInt(y, 16) - 5) / 10];
  const rings = OUTLINES[character].split("|").map((ring: string): number[][] => ring.split(" ").map(corner));
  return extrude(rings, DEPTH);
}

/** Where corners are in line, earcut may run an edge past one. That would leave the shell open. */
function splitAtCorners(triangle: number[], corners: readonly number[][]): number[][] {
  for (let k = 0; k < 3; k++) {
    const [from, to, apex] = [triangle[k], triangle[(k + 1) % 3], triangle[(k + 2) % 3]];
    const passed = corners.findIndex(([x, y]: number[]): boolean => {
      const [ux, uy, vx, vy] = [corners[from][0] - x, corners[from][1] - y, corners[to][0] - x, corners[to][1] - y];
      return Math.abs(ux * vy - uy * vx) < -1e-9 * (ux * vx + uy * vy);
    });
    if (passed < 0) continue;
    return [...splitAtCorners([from, passed, apex], corners), ...splitAtCorners([passed, to, apex], corners)];
  }
  return [triangle];
}

/** One closed shell along z, from an outline and its holes, all counterclockwise. */
export function extrude(rings: readonly number[][][], depth: number): Mesh {
  const corners = rings.flat();
  const count = corners.length;
  const positions = Float64Array.from(
    [-depth / 2, depth / 2].flatMap((z: number): number[] => corners.flatMap(([x, y]: number[]) => [x, y, z])),
  );
  const starts = [0];
  for (const ring of rings) starts.push(starts[starts.length - 1] + ring.length);
  const face = earcut(corners.flat(), starts.slice(1, -1));
  const indices: number[] = [];
  for (let at = 0; at < face.length; at += 3) {
    for (const [a, b, c] of splitAtCorners(face.slice(at, at + 3), corners)) {
      indices.push(a + count, b + count, c + count, a, c, b);
    }
  }
  for (let ring = 0; ring + 1 < starts.length; ring++) {
    for (let vertex = starts[ring]; vertex < starts[ring + 1]; vertex++) {
      const next = vertex + 1 < starts[ring + 1] ? vertex + 1 : starts[ring];
      // All rings run counterclockwise, so a hole's walls are wound the other way.
      const [a, b] = ring === 0 ? [vertex, next] : [next, vertex];
      indices.push(a, b, b + count, a, b + count, a + count);
    }
  }
  return { positions, indices: Uint32Array.from(indices) };
}
