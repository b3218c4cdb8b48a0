import { cross, dot, scale, type Vec3 } from "@unclash/math";
import { checkNumbers, refuseArgument, refuseOption } from "@unclash/math/internal";
import { checkedCopy, checkTriangleCount } from "./check.js";
import { endOf, linkEdges } from "./edges.js";
import type { Mesh, MeshInput } from "./types.js";

/** One mesh that holds the vertices and triangles of all the given ones, in order. Nothing is welded. */
export function mergeMeshes(meshes: readonly MeshInput[]): Mesh {
  if (!Array.isArray(meshes) || meshes.length === 0) refuseOption("meshes", "one or more meshes", meshes);
  let coordinateCount = 0;
  let cornerCount = 0;
  const parts = Array.from(meshes, (mesh: MeshInput): Mesh => {
    const part = checkedCopy(mesh);
    coordinateCount += part.positions.length;
    cornerCount += part.indices.length;
    checkTriangleCount(cornerCount / 3);
    return part;
  });
  const positions = new Float64Array(coordinateCount);
  const indices = new Uint32Array(cornerCount);
  let vertex = 0;
  let corner = 0;
  for (const part of parts) {
    positions.set(part.positions, 3 * vertex);
    for (const index of part.indices) indices[corner++] = vertex + index;
    vertex += part.positions.length / 3;
  }
  return { positions, indices };
}

/** Splits triangle t at the middles of its edges into triangles 4t to 4t + 3. Shared edges stay shared. */
export function subdivideMesh(mesh: MeshInput): Mesh {
  const { positions: coarse, indices: corners } = checkedCopy(mesh);
  checkTriangleCount((4 * corners.length) / 3);
  let vertexCount = coarse.length / 3;
  const ring = linkEdges(corners, vertexCount);
  const middles = new Int32Array(corners.length).fill(-1);
  for (let edge = 0; edge < corners.length; edge++) {
    if (middles[edge] >= 0) continue;
    middles[edge] = vertexCount;
    for (let use = ring[edge]; use >= 0 && use !== edge; use = ring[use]) middles[use] = vertexCount;
    vertexCount++;
  }
  const positions = new Float64Array(3 * vertexCount);
  positions.set(coarse);
  for (let edge = 0; edge < corners.length; edge++) {
    for (let k = 0; k < 3; k++) {
      positions[3 * middles[edge] + k] = coarse[3 * corners[edge] + k] / 2 + coarse[3 * corners[endOf(edge)] + k] / 2;
    }
  }
  const indices = new Uint32Array(4 * corners.length);
  for (let i = 0; i < corners.length; i += 3) {
    const [ab, bc, ca] = [middles[i], middles[i + 1], middles[i + 2]];
    indices.set([corners[i], ab, ca, corners[i + 1], bc, ab, corners[i + 2], ca, bc, ab, bc, ca], 4 * i);
  }
  return { positions, indices };
}

/** Applies an affine 4x4 matrix, in column-major order. A mirror reverses the winding, so that outward stays outward. */
export function transformMesh(mesh: MeshInput, matrix: ArrayLike<number>): Mesh {
  checkNumbers("matrix", matrix, 16);
  const m = Array.from(matrix);
  if (m[3] !== 0 || m[7] !== 0 || m[11] !== 0 || Math.abs(m[15] - 1) > 1e-6) {
    const message = "matrix must be affine and column-major: its items 3, 7, 11 and 15 must be 0, 0, 0 and 1.";
    refuseArgument(message);
  }
  const { positions, indices } = checkedCopy(mesh);
  for (let i = 0; i < positions.length; i += 3) {
    const [x, y, z] = [positions[i], positions[i + 1], positions[i + 2]];
    for (let k = 0; k < 3; k++) {
      positions[i + k] = m[k] * x + m[4 + k] * y + m[8 + k] * z + m[12 + k];
      if (!Number.isFinite(positions[i + k])) {
        refuseArgument(`matrix moves vertex ${i / 3} beyond the range of float64`);
      }
    }
  }
  // Columns of about unit length keep the determinant from underflowing.
  const [u, v, w] = [0, 4, 8].map((start: number): Vec3 => {
    const column = m.slice(start, start + 3);
    return scale(column, 1 / Math.hypot(...column));
  });
  if (dot(u, cross(v, w)) < 0) {
    for (let i = 0; i < indices.length; i += 3) [indices[i + 1], indices[i + 2]] = [indices[i + 2], indices[i + 1]];
  }
  return { positions, indices };
}
