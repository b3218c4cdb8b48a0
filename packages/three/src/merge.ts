// Puts several shapes into one mesh in such a way that welding changes none of them: solids stay solids, and surfaces
// stay surfaces.
import { mergeMeshes, prepareMesh, type Mesh as Triangles, transformMesh } from "@unclash/mesh";
import { type Matrix4, Vector3 } from "three";
import type { Entry } from "./cache.js";

/** An inside-out mesh is a solid alone, but within another it would be a cavity. */
function windOutward(mesh: Triangles): Triangles {
  const { positions, indices } = mesh;
  const [origin, u, v, w] = [0, 0, 0, 0].map((): Vector3 => new Vector3().fromArray(positions, 3 * indices[0]));
  const corner = (out: Vector3, at: number): Vector3 => out.fromArray(positions, 3 * indices[at]).sub(origin);
  let volume = 0;
  for (let at = 0; at < indices.length; at += 3)
    volume += corner(u, at).dot(corner(v, at + 1).cross(corner(w, at + 2)));
  if (volume < 0) indices.reverse();
  return mesh;
}

/** For each surface, the corner at which one of its open edges starts. */
function findOpenCorners(mesh: Triangles): number[] {
  const { openEdges, shellOf } = prepareMesh(mesh);
  const corners = new Map<number, number>();
  openEdges.forEach((bits: number, triangle: number): void => {
    if (bits !== 0) corners.set(shellOf[triangle], 3 * triangle + 31 - Math.clz32(bits));
  });
  return [...corners.values()];
}

/**
 * Splits the edges at a point that depends on `seed`, so that no other mesh can close them. Then moves every vertex
 * by a few roundings, so that none is welded to a solid that it lies flush on.
 */
function keepOpen(mesh: Triangles, corners: readonly number[], seed: number): Triangles {
  const positions = new Float64Array(mesh.positions.length + 3 * corners.length);
  const indices = new Uint32Array(mesh.indices.length + 3 * corners.length);
  positions.set(mesh.positions);
  indices.set(mesh.indices);
  const share = 0.1 + 0.35 * ((seed * Math.SQRT2) % 1);
  const pointAt = (corner: number): Vector3 => new Vector3().fromArray(positions, 3 * indices[corner]);
  corners.forEach((from: number, added: number): void => {
    const [to, apex] = [1, 2].map((step: number): number => from - (from % 3) + ((from + step) % 3));
    const middle = mesh.positions.length / 3 + added;
    pointAt(from)
      .lerp(pointAt(to), share)
      .toArray(positions, 3 * middle);
    indices.set([middle, indices[to], indices[apex]], mesh.indices.length + 3 * added);
    indices[to] = middle;
  });
  const nudge =
    2 * Number.EPSILON * positions.reduce((most: number, x: number): number => Math.max(most, Math.abs(x)), 0);
  return { positions: positions.map((x: number): number => x + nudge), indices };
}

export function merge(entries: readonly Entry[], matrices: readonly Matrix4[]): Triangles {
  const read = new Map<Entry, { mesh: Triangles; corners: number[] }>();
  const place = (entry: Entry, at: number): Triangles => {
    let own = read.get(entry);
    if (!own) {
      const mesh = windOutward(entry.shape.toMesh());
      own = { mesh, corners: entry.isOpen && entries.length > 1 ? findOpenCorners(mesh) : [] };
      read.set(entry, own);
    }
    const placed = transformMesh(own.mesh, matrices[at].elements);
    return own.corners.length > 0 ? keepOpen(placed, followCorners(own.corners, matrices[at]), at) : placed;
  };
  return mergeMeshes(entries.map(place));
}

/** Under a mirror, `transformMesh` swaps each triangle's last two corners, so its edges run the other way. */
function followCorners(corners: number[], matrix: Matrix4): number[] {
  return matrix.determinant() < 0 ? corners.map((corner: number): number => corner + 2 - 2 * (corner % 3)) : corners;
}
