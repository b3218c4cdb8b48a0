// Reads the triangles that three.js would draw for a mesh, in the mesh's own frame.
import { createShape, type Shape, type Mesh as Triangles, UnclashError } from "@unclash/core";
import {
  type BufferGeometry,
  type Material,
  type Mesh,
  type MeshStandardMaterial,
  type SkinnedMesh,
  Vector3,
} from "three";
import type { Entry, Store } from "./cache.js";
import { updateAncestry } from "./matrices.js";

/** Of indices, or of vertices where there is no index. */
export interface Range {
  readonly start: number;
  readonly count: number;
}

function refuse(cause: string): never {
  throw new UnclashError("invalid-mesh", cause);
}

/** Refuses a mesh whose vertices are known to be placed on the GPU. */
export function checkReadable({ geometry, material }: Mesh): void {
  if ("isInstancedBufferGeometry" in geometry) refuse("a shader places its instances; use an InstancedMesh");
  if (geometry.attributes.position && "isGLBufferAttribute" in geometry.attributes.position) {
    refuse("its positions are only on the GPU");
  }
  for (const one of Array.isArray(material) ? material : [material]) {
    const moves = (one ?? {}) as Material & Partial<MeshStandardMaterial> & { positionNode?: unknown };
    if (moves.positionNode || (moves.displacementMap && (moves.displacementScale || moves.displacementBias))) {
      refuse("its material moves its vertices on the GPU; query a mesh that has them in its geometry");
    }
  }
}

function readTriangles(geometry: BufferGeometry, { start, count }: Range, deformed: Mesh | undefined): Triangles {
  const { index } = geometry;
  const { position } = geometry.attributes;
  if (!position.array || (index && !index.array)) refuse("its arrays were released after upload");
  const indices = new Uint32Array(count);
  let [least, most] = [Infinity, 0];
  for (let corner = 0; corner < count; corner++) {
    const vertex = index ? index.getX(start + corner) : start + corner;
    if (!(vertex >= 0 && vertex < position.count)) refuse(`index ${vertex} is beyond its ${position.count} vertices`);
    indices[corner] = vertex;
    least = Math.min(least, vertex);
    most = Math.max(most, vertex);
  }

  // Only the vertices in use are read: the rest of a buffer may hold anything.
  const numbers = new Int32Array(most - least + 1).fill(-1);
  const positions = new Float64Array(3 * Math.min(numbers.length, count));
  const point = new Vector3();
  let used = 0;
  for (let corner = 0; corner < count; corner++) {
    const vertex = indices[corner];
    if (numbers[vertex - least] < 0) {
      if (deformed) deformed.getVertexPosition(vertex, point);
      else point.set(position.getX(vertex), position.getY(vertex), position.itemSize > 2 ? position.getZ(vertex) : 0);
      if (!Number.isFinite(point.x + point.y + point.z)) refuse(`vertex ${vertex} is not finite`);
      point.toArray(positions, 3 * used);
      numbers[vertex - least] = used++;
    }
    indices[corner] = numbers[vertex - least];
  }
  return { positions: positions.subarray(0, 3 * used), indices };
}

/** A triangle whose corners are one point is padding, or was collapsed to hide it. */
function withoutPoints({ positions, indices }: Triangles): Triangles {
  const isSame = (p: number, q: number): boolean =>
    positions[p] === positions[q] && positions[p + 1] === positions[q + 1] && positions[p + 2] === positions[q + 2];
  const kept = new Uint32Array(indices.length);
  let count = 0;
  for (let at = 0; at < indices.length; at += 3) {
    if (isSame(3 * indices[at], 3 * indices[at + 1]) && isSame(3 * indices[at], 3 * indices[at + 2])) continue;
    for (let corner = at; corner < at + 3; corner++) kept[count++] = indices[corner];
  }
  return { positions, indices: kept.subarray(0, count) };
}

/** Every number beyond the geometry that the vertices depend on. Empty if they are as stored. */
function deformationOf(mesh: Mesh): number[] {
  const influences = (mesh.geometry.morphAttributes.position && mesh.morphTargetInfluences) ?? [];
  const numbers = influences.some((influence: number): boolean => influence !== 0) ? [...influences] : [];
  if (!("isSkinnedMesh" in mesh)) return numbers;
  const { skeleton, bindMatrix, bindMatrixInverse, geometry } = mesh as SkinnedMesh;
  if (!skeleton) refuse("it is skinned, but bound to no skeleton");
  if (!geometry.attributes.skinIndex || !geometry.attributes.skinWeight) refuse("it lacks skinIndex or skinWeight");
  numbers.push(...bindMatrix.elements, ...bindMatrixInverse.elements);
  for (const [at, bone] of skeleton.bones.entries()) {
    updateAncestry(bone);
    numbers.push(...bone.matrixWorld.elements, ...skeleton.boneInverses[at].elements);
  }
  return numbers;
}

/** The shape of a range of the mesh, morphed and skinned. Undefined if the range holds no triangle. */
export function fetchTriangles(store: Store, mesh: Mesh, range: Range): Entry | undefined {
  const { geometry } = mesh;
  if (!geometry.attributes.position) return undefined;
  const start = Math.max(0, range.start);
  const length = Math.min(range.start + range.count, (geometry.index ?? geometry.attributes.position).count) - start;
  if (!(length >= 3)) return undefined;
  const count = length - (length % 3);
  const deformation = deformationOf(mesh);
  const key = `range ${start} ${count} ${deformation}`;
  if (key === store.emptyKey) return undefined;
  const kept = store.find(key);
  if (kept) return kept;
  const triangles = withoutPoints(readTriangles(geometry, { start, count }, deformation.length > 0 ? mesh : undefined));
  if (triangles.indices.length > 0) return store.fetch(key, (): Shape => createShape(triangles));
  store.emptyKey = key;
  return undefined;
}
