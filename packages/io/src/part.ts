import { type Mesh, transformMesh } from "@unclash/mesh";
import { MAX_TRIANGLES } from "@unclash/mesh/internal";
import { fileError } from "./file.js";

/** One placed body of a file. */
export interface Part {
  /**
   * Unique in the file, and the same at every reading: the path, joined by "/". A name that is taken gets "#2", "#3"
   * and so on, in the file's order, and the instances of one node get "[0]", "[1]" and so on.
   */
  readonly id: string;
  /** The name in the file. Without one: its mesh's name, a number, or for a file's only part the file's own name. */
  readonly name: string;
  /** The names from the root down, ending in `name`. */
  readonly path: readonly string[];
  /** In the part's own frame. All instances of a mesh share one object. */
  readonly mesh: Mesh;
  /** From the part's frame to the world: 16 numbers, column-major. Any affine map, so it may scale or mirror. */
  readonly matrix: number[];
  /** How far the file's way of storing numbers may have moved a vertex, in world units. */
  readonly rounding: number;
}

export const MAX_PARTS = 1_000_000;

export function identityMatrix(): number[] {
  return [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1];
}

/** Hands out ids, each once. */
export class Ids {
  /** For each id that is taken, the last number that was tried after it. */
  private readonly taken = new Map<string, number>();

  claim(wanted: string): string {
    let id = wanted;
    for (let number = this.taken.get(wanted) ?? 0; this.taken.has(id); id = `${wanted}#${number}`) {
      this.taken.set(wanted, ++number);
    }
    this.taken.set(id, 1);
    return id;
  }
}

/** All parts in their places, as one mesh. A mirrored part's winding is reversed, so that outward stays outward. */
export function mergeParts(name: string, parts: readonly Part[]): Mesh {
  const count = parts.reduce((sum, { mesh }) => sum + mesh.indices.length / 3, 0);
  if (count > MAX_TRIANGLES) {
    const cause = `its parts have ${count} triangles, and one mesh holds ${MAX_TRIANGLES}; read it as parts`;
    throw fileError(name, cause, "too-large");
  }
  // One part at a time, so that instances are never all held twice.
  const positions = new Float64Array(parts.reduce((sum, { mesh }) => sum + mesh.positions.length, 0));
  const indices = new Uint32Array(3 * count);
  let vertex = 0;
  let corner = 0;
  for (const { mesh, matrix } of parts) {
    const placed = transformMesh(mesh, matrix);
    positions.set(placed.positions, 3 * vertex);
    for (const index of placed.indices) indices[corner++] = vertex + index;
    vertex += placed.positions.length / 3;
  }
  return { positions, indices };
}
