import {
  boxMesh,
  cupMesh,
  cylinderMesh,
  knotMesh,
  latheMesh,
  type Mesh,
  mergeMeshes,
  sphereMesh,
  torusMesh,
} from "@unclash/core";
import { put } from "../../shell/put.js";

/** A bar between two points of the plane y = 0. */
function arm([x0, z0]: number[], [x1, z1]: number[]): Mesh {
  const bar = boxMesh([22, 30, Math.hypot(x1 - x0, z1 - z0)]);
  return put(bar, (x0 + x1) / 2, (z0 + z1) / 2, Math.atan2(x1 - x0, z1 - z0));
}

/** Made of parts that different kinds of volume suit. */
function lampMesh(): Mesh {
  const [foot, elbow, wrist] = [
    [0, 30],
    [-90, 190],
    [90, 290],
  ];
  // biome-ignore format: one outline
  const shade = latheMesh([[0, -110], [78, -110], [72, -80], [52, -48], [28, -32], [26, 20], [0, 20]], 40);
  return mergeMeshes([
    put(cylinderMesh(90, 24, 48), 0, 12),
    arm(foot, elbow),
    arm(elbow, wrist),
    put(sphereMesh(30, 28), foot[0], foot[1]),
    put(sphereMesh(30, 28), elbow[0], elbow[1]),
    put(shade, wrist[0], wrist[1], -0.7),
  ]);
}

export const MODELS: Record<string, () => Mesh> = {
  Lamp: lampMesh,
  Knot: () => knotMesh(96, 12),
  Ring: () => torusMesh(30, 10, 48, 20),
  Cup: () => cupMesh(32),
};
