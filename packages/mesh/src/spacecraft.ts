import { add, dot, scale, subtract, type Vec3 } from "@unclash/math";
import { checkCount } from "@unclash/math/internal";
import type { Mesh } from "./types.js";

/** Negative inside, and never more than the distance from the surface. */
type Solid = (x: number, y: number, z: number) => number;

/** The model fits the cube that reaches this far. */
const REACH = 1.07;
const MAX_CELLS = 500;

/** A ball, two side struts with hexagonal wings, a boom with an oblong tail, and a mast. */
function spacecraft(x: number, y: number, z: number): number {
  const [side, ahead, up] = [Math.abs(x), Math.abs(y), Math.abs(z)];
  const ball = Math.sqrt(x * x + y * y + z * z) - 0.36;
  const struts = Math.max(Math.sqrt(y * y + z * z) - 0.085, side - 0.9);
  const wings = Math.max(Math.abs(side - 0.9) - 0.03, Math.max(ahead, 0.5 * ahead + 0.866 * up) - 0.56);
  const boom = Math.max(Math.sqrt(x * x + z * z) - 0.07, y, -0.9 - y);
  const tail = Math.max(side - 0.4, Math.abs(y + 0.88) - 0.13, up - 0.03);
  const along = 0.6 * y + 0.8 * z;
  const mast = Math.max(Math.sqrt(x * x + (0.8 * y - 0.6 * z) ** 2) - 0.06, -along, along - 0.85);
  return Math.min(ball, struts, wings, boom, tail, mast);
}

/** A few of Newton's steps onto the surface. */
function settle(solid: Solid, start: Vec3, step: number): Vec3 {
  let point = start;
  for (let round = 0; round < 3; round++) {
    const slopeAlong = (axis: Vec3): number =>
      (solid(...add(point, scale(axis, step))) - solid(...subtract(point, scale(axis, step)))) / (2 * step);
    const slope: Vec3 = [slopeAlong([1, 0, 0]), slopeAlong([0, 1, 0]), slopeAlong([0, 0, 1])];
    point = subtract(point, scale(slope, solid(...point) / Math.max(0.5, dot(slope, slope))));
  }
  return point;
}

/** Surface nets (Gibson, 1998): a vertex in each cell that the surface crosses, and a quad across each such edge. */
function surfaceNet(solid: Solid, cells: number): Mesh {
  const step = (2 * REACH) / cells;
  const strides = [1, cells + 1, (cells + 1) ** 2];
  const coordinate = (node: number, k: number): number => (Math.floor(node / strides[k]) % (cells + 1)) * step - REACH;
  const inside = new Uint8Array((cells + 1) ** 3);
  for (let node = 0; node < inside.length; node++) {
    inside[node] = Number(solid(coordinate(node, 0), coordinate(node, 1), coordinate(node, 2)) < 0);
  }
  const vertices = new Map<number, number>();
  const positions: number[] = [];
  const vertexOf = (cell: number): number => {
    if (!vertices.has(cell)) {
      vertices.set(cell, vertices.size);
      const middle = [0, 1, 2].map((k: number): number => coordinate(cell, k) + step / 2) as Vec3;
      positions.push(...settle(solid, middle, step / 4));
    }
    return vertices.get(cell) as number;
  };
  const indices: number[] = [];
  for (let node = 0; node < inside.length - strides[2]; node++) {
    for (let k = 0; k < 3; k++) {
      if (inside[node] === inside[node + strides[k]]) continue;
      const [u, v] = [strides[(k + 1) % 3], strides[(k + 2) % 3]];
      const [a, b, c, d] = [node - u - v, node - v, node, node - u].map(vertexOf);
      indices.push(...(inside[node] ? [a, b, c, a, c, d] : [a, c, b, a, d, c]));
    }
  }
  return { positions: Float64Array.from(positions), indices: Uint32Array.from(indices) };
}

/** A ball, struts and flat wings in one shell, about 2 wide. It has about 4 * cells^2 triangles. */
export function spacecraftMesh(cells: number = 144): Mesh {
  checkCount("cells", cells, 40, MAX_CELLS);
  return surfaceNet(spacecraft, cells);
}
