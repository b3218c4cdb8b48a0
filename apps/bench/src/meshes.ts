// The meshes that the benchmarks run on.

import { readdirSync } from "node:fs";
import { join } from "node:path";
import { loadMesh } from "@unclash/io";
import { UnclashError } from "@unclash/math";
import { refuseArgument } from "@unclash/math/internal";
import { blobMesh, cupMesh, knotMesh, type Mesh, prepareMesh, transformMesh } from "@unclash/mesh";
import type { NamedMesh } from "./benchmark.js";

/** Welded and centred, with a diagonal of 1, so that distances compare across meshes. */
export function normalised(source: Mesh): Mesh {
  const { positions, indices, min, max } = prepareMesh(source);
  const s = 1 / Math.hypot(max[0] - min[0], max[1] - min[1], max[2] - min[2]);
  const shift = [0, 1, 2].map((axis) => (-s * (min[axis] + max[axis])) / 2);
  return transformMesh({ positions, indices }, [s, 0, 0, 0, 0, s, 0, 0, 0, 0, s, 0, ...shift, 1]);
}

export function generatedMeshes(quick: boolean): NamedMesh[] {
  const meshes = quick
    ? { knot: knotMesh(32, 6) }
    : { cup: cupMesh(96), blob: blobMesh(1, 128), knot: knotMesh(640, 40) };
  return Object.entries(meshes).map(([name, mesh]) => ({ name, mesh: normalised(mesh) }));
}

export async function readMeshes(folder: string): Promise<NamedMesh[]> {
  const meshes: NamedMesh[] = [];
  for (const name of meshFilesIn(folder)) {
    const mesh = await loadMesh(join(folder, name));
    try {
      meshes.push({ name, mesh: normalised(mesh) });
    } catch (error) {
      throw error instanceof UnclashError ? new UnclashError(error.code, `${name}: ${error.message}`) : error;
    }
  }
  return meshes;
}

function meshFilesIn(folder: string): string[] {
  let names: string[];
  try {
    names = readdirSync(folder).filter((name) => /^[^.].*\.(stl|obj|ply|off)$/is.test(name));
  } catch (error) {
    throw new UnclashError("unreadable-file", `cannot list the folder: ${(error as Error).message}`);
  }
  if (names.length === 0) refuseArgument(`${folder} holds no STL, OBJ, PLY or OFF file`);
  return names.sort();
}

export function triangleCount(mesh: Mesh): number {
  return mesh.indices.length / 3;
}

export function describeMeshes(meshes: readonly NamedMesh[]): string {
  const sizes = meshes.map(({ name, mesh }) => `${name} (${triangleCount(mesh).toLocaleString("en-US")})`);
  return `Meshes, with their triangles: ${sizes.join(", ")}.`;
}
