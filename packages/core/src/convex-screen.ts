import { type Bounds, cross, dot, scale, subtract, type Vec3 } from "@unclash/math";
import { diagonalOf } from "@unclash/math/internal";
import type { Mesh } from "@unclash/mesh";

const SAMPLED_TRIANGLES = 32;
const SAMPLED_VERTICES = 32;

/** Item `k` of an evenly spread sample of `count` items. */
function sample(k: number, count: number): number {
  return Math.floor(((k * 0.618034) % 1) * count);
}

/**
 * Whether a few triangles already show that a mesh is not convex, by having vertices well on both sides of their
 * planes. It takes constant time, and spares most meshes the full test.
 */
export function isPlainlyDented({ positions, indices }: Mesh, { min, max }: Bounds): boolean {
  const shrink = 1 / diagonalOf({ min, max });
  const slack = 1e-10 + 64 * Number.EPSILON * Math.max(...max, ...scale(min, -1)) * shrink;
  const vertex = (index: number): Vec3 => scale(subtract(positions.subarray(3 * index, 3 * index + 3), min), shrink);
  const vertices = Array.from(
    { length: SAMPLED_VERTICES },
    (_: unknown, k: number): Vec3 => vertex(sample(k, positions.length / 3)),
  );
  for (let k = 0; k < SAMPLED_TRIANGLES; k++) {
    const at = 3 * sample(k, indices.length / 3);
    const corner = vertex(indices[at]);
    const across = cross(subtract(vertex(indices[at + 1]), corner), subtract(vertex(indices[at + 2]), corner));
    const heights = vertices.map((point: Vec3): number => dot(across, subtract(point, corner)));
    if (Math.max(...heights) > slack && Math.min(...heights) < -slack) return true;
  }
  return false;
}
