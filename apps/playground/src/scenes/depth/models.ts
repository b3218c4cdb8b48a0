import {
  blobMesh,
  boxMesh,
  cupMesh,
  knotMesh,
  latheMesh,
  type Mesh,
  spoonMesh,
  torusMesh,
  transformMesh,
} from "@unclash/core";
import { poseToMatrix, type Vec3 } from "@unclash/math";
import type { Model } from "./types.js";

const MAKERS: Record<string, () => Mesh> = {
  knot: () => knotMesh(160, 16),
  ring: () => torusMesh(3, 1, 64, 28),
  spoon: () => transformMesh(spoonMesh(), poseToMatrix({ rotation: [0, 1, 0, 1] })),
  cup: () => cupMesh(),
  pebble: () => blobMesh(3, 48),
  spool: () =>
    latheMesh(
      [
        [1, -3],
        [4, -3],
        [4, -2],
        [2, -2],
        [2, 2],
        [4, 2],
        [4, 3],
        [1, 3],
      ],
      48,
    ),
  block: () => boxMesh([4, 3, 2]),
};

/** Moves a mesh to the origin in float64, so that one from far away can still be drawn in float32. */
export function centred({ positions, indices }: Mesh): Required<Model> {
  const min: Vec3 = [Infinity, Infinity, Infinity];
  const max: Vec3 = [-Infinity, -Infinity, -Infinity];
  for (const vertex of indices) {
    for (let axis = 0; axis < 3; axis++) {
      min[axis] = Math.min(min[axis], positions[3 * vertex + axis]);
      max[axis] = Math.max(max[axis], positions[3 * vertex + axis]);
    }
  }
  const centre = min.map((low, axis) => (low + max[axis]) / 2) as Vec3;
  const moved = new Float64Array(positions).map((value, i) => value - centre[i % 3]);
  let radius = 0;
  for (const vertex of indices)
    radius = Math.max(radius, Math.hypot(moved[3 * vertex], moved[3 * vertex + 1], moved[3 * vertex + 2]));
  return { mesh: { positions: moved, indices }, radius, centre };
}

export function generate(name: string, radius: number): Model {
  const { mesh, radius: own } = centred(MAKERS[name]());
  return { mesh: { ...mesh, positions: mesh.positions.map((value) => (value * radius) / own) }, radius };
}
