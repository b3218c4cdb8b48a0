import { boxMesh, latheMesh, type Mesh, mergeMeshes, sphereMesh } from "@unclash/core";
import { hapticProbeMesh } from "@unclash/dynamics";
import { put } from "../../shell/put.js";
import type { Settings } from "./settings.js";

/** Both lie along x. */
export function toolMesh(tool: Settings["tool"]): Mesh {
  if (tool === "block") return boxMesh([26, 14, 12]);
  const { positions, indices } = hapticProbeMesh(16);
  return put({ positions: positions.map((metres) => 1000 * metres), indices }, 0, 0, Math.PI / 2);
}

/** A slab whose top is z = 0, with a dome, a thin wall, a dish and two steps on it. */
export function courseMesh(): Mesh {
  // biome-ignore format: one outline
  const dish = latheMesh([[0, -1], [30, -1], [30, 11], [27, 11], [19, 5], [9, 2], [0, 2]], 32);
  return mergeMeshes([
    put(boxMesh([230, 76, 20]), 0, -10),
    put(sphereMesh(19, 28), -88, 0),
    put(boxMesh([1.5, 50, 30]), -30, 14),
    put(dish, 18, 0),
    put(boxMesh([42, 50, 11]), 89, 4.5),
    put(boxMesh([20, 44, 22]), 98, 11),
  ]);
}
