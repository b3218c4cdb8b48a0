// The distinct meshes of an assembly. Equal meshes are one entry, whichever object or file they come in.

import { type Bounds, IDENTITY, poseToMatrix, UnclashError, type Vec3 } from "@unclash/math";
import { diagonalOf, reachOf } from "@unclash/math/internal";
import { type Mesh, type MeshInput, transformMesh } from "@unclash/mesh";
import { MAX_COORDINATE, MIN_SIZE } from "@unclash/mesh/internal";
import { Fingerprint } from "./fingerprint.js";

export interface CatalogueEntry {
  /** Entries count from 0 in the order of first use. */
  readonly number: number;
  /** A checked copy. */
  readonly mesh: Mesh;
  /** Of the vertices that triangles use. */
  readonly bounds: Bounds;
  /** Also shared by copies whose places are baked into their vertices, as they are in STL and OBJ files. */
  readonly design: number;
  readonly fingerprint: string;
}

export class Catalogue {
  readonly meshes: Mesh[] = [];
  readonly #byObject: Map<MeshInput, CatalogueEntry | UnclashError> = new Map();
  readonly #byContent: Map<string, CatalogueEntry> = new Map();
  readonly #designs: Map<string, number> = new Map();

  /** Throws for a mesh that no shape can be made of. */
  entryOf(input: MeshInput): CatalogueEntry {
    let entry = this.#byObject.get(input);
    try {
      entry ??= this.#enter(transformMesh(input, poseToMatrix(IDENTITY)));
    } catch (error) {
      if (!(error instanceof UnclashError)) throw error;
      entry = error;
    }
    this.#byObject.set(input, entry);
    if (entry instanceof UnclashError) throw entry;
    return entry;
  }

  #enter(mesh: Mesh): CatalogueEntry {
    const fingerprint = new Fingerprint().addArray(mesh.positions).addArray(mesh.indices).toString();
    const known = this.#byContent.get(fingerprint);
    if (known && areEqual(known.mesh.positions, mesh.positions) && areEqual(known.mesh.indices, mesh.indices)) {
      return known;
    }
    const bounds = usedBounds(mesh);
    checkSize(bounds);
    const signature = signatureOf(mesh);
    const design = this.#designs.get(signature) ?? this.#designs.size;
    this.#designs.set(signature, design);
    const entry = { number: this.meshes.length, mesh, bounds, design, fingerprint };
    this.meshes.push(mesh);
    this.#byContent.set(fingerprint, entry);
    return entry;
  }
}

export function checkSize(bounds: Bounds): void {
  const diagonal = diagonalOf(bounds);
  if (diagonal >= 2 * MIN_SIZE && reachOf(bounds) <= MAX_COORDINATE) return;
  const cause = diagonal === 0 ? "all its triangles lie at one point" : "its size is outside 1e-102 to 1e102";
  throw new UnclashError("invalid-mesh", cause);
}

export function areEqual(first: ArrayLike<number>, second: ArrayLike<number>): boolean {
  for (let at = 0; at < first.length; at++) if (first[at] !== second[at]) return false;
  return first.length === second.length;
}

function usedBounds({ positions, indices }: Mesh): Bounds {
  const min: Vec3 = [Infinity, Infinity, Infinity];
  const max: Vec3 = [-Infinity, -Infinity, -Infinity];
  for (let corner = 0; corner < indices.length; corner++) {
    for (let k = 0; k < 3; k++) {
      const value = positions[3 * indices[corner] + k];
      if (value < min[k]) min[k] = value;
      if (value > max[k]) max[k] = value;
    }
  }
  return { min, max };
}

/** Measures of the edges, which no motion changes. They serve only to group a report, so a rough match will do. */
function signatureOf({ positions, indices }: Mesh): string {
  let lengths = 0;
  let squares = 0;
  for (let corner = 0; corner < indices.length; corner++) {
    const from = 3 * indices[corner];
    const to = 3 * indices[corner % 3 === 2 ? corner - 2 : corner + 1];
    let square = 0;
    for (let k = 0; k < 3; k++) square += (positions[to + k] - positions[from + k]) ** 2;
    lengths += Math.sqrt(square);
    squares += square;
  }
  // Steps of a logarithm fall on no round number, where rounding would part true copies.
  return [indices.length, Math.round(500 * Math.log(lengths)), Math.round(250 * Math.log(squares))].join();
}
