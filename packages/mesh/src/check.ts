import { UnclashError } from "@unclash/math";
import { describeValue } from "@unclash/math/internal";
import type { Mesh, MeshInput } from "./types.js";

/** The most triangles that a mesh may have. It may have three times as many vertices. */
export const MAX_TRIANGLES = 10_000_000;

export function invalidMesh(message: string): UnclashError {
  return new UnclashError("invalid-mesh", message);
}

export function checkTriangleCount(count: number): void {
  if (count > MAX_TRIANGLES) {
    throw new UnclashError("too-large", `the mesh has ${count} triangles; the limit is ${MAX_TRIANGLES}`);
  }
}

function lengthOf(list: ArrayLike<number>, name: string): number {
  if (typeof list !== "object" || list === null || !Number.isInteger(list.length) || list.length < 0) {
    throw invalidMesh(`a mesh's ${name} must be an array or a typed array of numbers, not ${describeValue(list)}`);
  }
  return list.length;
}

/** Checks a caller's mesh and returns an indexed copy of it, with every -0 turned into 0. */
export function checkedCopy(input: MeshInput): Mesh {
  if (typeof input !== "object" || input === null || input instanceof Promise || "length" in input) {
    throw invalidMesh(`a mesh must be an object with positions and indices, not ${describeValue(input)}`);
  }
  const { positions, indices } = input;
  const isSoup = indices === undefined || indices === null;
  const coordinateCount = lengthOf(positions, "positions");
  const vertexCount = coordinateCount / 3;
  const cornerCount = isSoup ? vertexCount : lengthOf(indices, "indices");
  checkTriangleCount(Math.ceil(cornerCount / 3));
  if (vertexCount > 3 * MAX_TRIANGLES) {
    throw new UnclashError("too-large", `the mesh has more than ${3 * MAX_TRIANGLES} vertices, which is the limit`);
  }
  if (coordinateCount % (isSoup ? 9 : 3) !== 0) {
    const need = isSoup ? "without indices, each triangle takes 9" : "each vertex takes 3";
    throw invalidMesh(`the mesh's positions hold ${coordinateCount} numbers, but ${need}`);
  }
  if (cornerCount % 3 !== 0) throw invalidMesh(`the mesh has ${cornerCount} indices, but each triangle takes 3`);
  if (cornerCount === 0) throw invalidMesh("the mesh is empty: it has no triangles");
  return {
    positions: copyPositions(positions, coordinateCount),
    indices: isSoup ? countUpTo(cornerCount) : copyIndices(indices, cornerCount, vertexCount),
  };
}

/** 0, 1, 2 ... count - 1. */
export function countUpTo(count: number): Uint32Array {
  const numbers = new Uint32Array(count);
  for (let i = 0; i < count; i++) numbers[i] = i;
  return numbers;
}

function copyPositions(source: ArrayLike<number>, count: number): Float64Array {
  const positions = new Float64Array(count);
  for (let i = 0; i < count; i++) {
    const value = source[i];
    if (!Number.isFinite(value)) {
      const where = `the ${"xyz"[i % 3]} coordinate of vertex ${Math.floor(i / 3)}`;
      throw invalidMesh(`${where} must be a finite number, not ${describeNumber(value)}`);
    }
    positions[i] = value + 0;
  }
  return positions;
}

function copyIndices(source: ArrayLike<number>, count: number, vertexCount: number): Uint32Array {
  const indices = new Uint32Array(count);
  for (let i = 0; i < count; i++) {
    const index = source[i];
    if (!Number.isInteger(index) || index < 0 || index >= vertexCount) {
      const fault = Number.isInteger(index) ? `out of range for ${vertexCount} vertices` : "not a whole number";
      throw invalidMesh(`triangle ${Math.floor(i / 3)} has the index ${describeNumber(index)}, which is ${fault}`);
    }
    indices[i] = index;
  }
  return indices;
}

function describeNumber(value: unknown): string {
  return typeof value === "bigint" ? `the BigInt ${value}` : describeValue(value);
}
