import { type Mesh, transformMesh } from "@unclash/core";

/** Leans a part of a generated model from z towards x, and moves it in the plane y = 0. */
export function put(mesh: Mesh, x: number, z: number, lean: number = 0): Mesh {
  const [cos, sin] = [Math.cos(lean), Math.sin(lean)];
  return transformMesh(mesh, [cos, 0, -sin, 0, 0, 1, 0, 0, sin, 0, cos, 0, x, 0, z, 1]);
}
