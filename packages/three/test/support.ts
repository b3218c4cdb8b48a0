import { createShape, IDENTITY, mergeMeshes } from "@unclash/core";
import { BoxGeometry, Group, Matrix4, Mesh, Vector3 } from "three";
import { expect } from "vitest";

export function box(size, position = [0, 0, 0], name = "") {
  const mesh = new Mesh(new BoxGeometry(...size));
  mesh.position.set(...position);
  mesh.name = name;
  return mesh;
}

export const group = (...children) => new Group().add(...children);

/** Moves every vertex into the world with three.js's own arithmetic, and makes one shape of them all. */
function bake(root) {
  root.updateWorldMatrix(true, true);
  const meshes = [];
  root.traverse((mesh) => {
    if (!mesh.isMesh) return;
    for (let instance = 0; instance < (mesh.isInstancedMesh ? mesh.count : 1); instance++) {
      const matrix = new Matrix4();
      if (mesh.isInstancedMesh) mesh.getMatrixAt(instance, matrix);
      matrix.premultiply(mesh.matrixWorld);
      const positions = Array.from({ length: mesh.geometry.attributes.position.count }, (_, vertex) =>
        mesh.getVertexPosition(vertex, new Vector3()).applyMatrix4(matrix).toArray(),
      ).flat();
      const indices = mesh.geometry.index.array;
      meshes.push({ positions, indices: matrix.determinant() < 0 ? indices.toReversed() : indices });
    }
  });
  return createShape(mergeMeshes(meshes));
}

export const bakeBoth = (a, b) => [bake(a), IDENTITY, bake(b), IDENTITY];

export const refusal = (code, message) =>
  expect.objectContaining({ name: "UnclashError", code, message: expect.stringMatching(message) });
