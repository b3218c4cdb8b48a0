import type { Mesh } from "@unclash/mesh";
import { triangulate } from "./triangulate.js";

/** Triangulating a polygon that crosses itself takes cubic time, so size is limited. */
const MAX_CORNERS = 20_000;

/** Where a reader is, for errors. */
export interface Place {
  fail(cause: string, code?: "too-large"): never;
}

/** Collects vertices and polygons in either order. The reader checks that every index names a vertex. */
export class MeshBuilder {
  private readonly place: Place;
  private positions: Float64Array;
  private positionCount = 0;
  private indices: Uint32Array;
  private indexCount = 0;
  private faceStart = 0;
  /**
   * Start and corner count of each polygon. Its corners wait at the start of the room for its triangles, because its
   * vertices may come later in the file.
   */
  private readonly polygons: number[] = [];

  /** The counts are only a first capacity. Pass a header's claim only once the file is known to be big enough. */
  constructor(place: Place, vertexCount = 1024, triangleCount = 1024) {
    this.place = place;
    this.positions = new Float64Array(3 * vertexCount);
    this.indices = new Uint32Array(3 * triangleCount);
  }

  get vertexCount(): number {
    return this.positionCount / 3;
  }

  /** The length of the finished mesh's `indices` so far. */
  get cornerCount(): number {
    return this.indexCount;
  }

  addVertex(x: number, y: number, z: number): void {
    if (this.positionCount === this.positions.length) {
      const larger = new Float64Array(2 * this.positionCount + 3);
      larger.set(this.positions);
      this.positions = larger;
    }
    this.positions[this.positionCount++] = x;
    this.positions[this.positionCount++] = y;
    this.positions[this.positionCount++] = z;
  }

  addCorner(vertex: number): void {
    if (this.indexCount === this.indices.length) this.growIndices(this.indexCount + 1);
    this.indices[this.indexCount++] = vertex;
  }

  /** Makes a face of the corners added since the last one. Points and edges have no area and are dropped. */
  endFace(): void {
    const corners = this.indexCount - this.faceStart;
    if (corners < 3) this.indexCount = this.faceStart;
    if (corners > 3) {
      if (corners > MAX_CORNERS) {
        this.place.fail(`a face has ${corners} corners; the limit is ${MAX_CORNERS}`, "too-large");
      }
      this.polygons.push(this.faceStart, corners);
      this.indexCount = this.faceStart + 3 * (corners - 2);
      if (this.indexCount > this.indices.length) this.growIndices(this.indexCount);
    }
    this.faceStart = this.indexCount;
  }

  finish(): Mesh {
    const { positions, indices, polygons } = this;
    for (let i = 0; i < polygons.length; i += 2) triangulate(positions, indices, polygons[i], polygons[i + 1]);
    return {
      positions: this.positionCount === positions.length ? positions : positions.slice(0, this.positionCount),
      indices: this.indexCount === indices.length ? indices : indices.slice(0, this.indexCount),
    };
  }

  private growIndices(needed: number): void {
    const larger = new Uint32Array(Math.max(needed, 2 * this.indices.length));
    larger.set(this.indices);
    this.indices = larger;
  }
}

/** Checks an index of a format that numbers its vertices from 0. */
export function checkIndex(place: Place, index: number, vertexCount: number): number {
  if (!(Number.isInteger(index) && index >= 0 && index < vertexCount)) {
    place.fail(`vertex index ${index} is out of range: the file has ${vertexCount} vertices, numbered from 0`);
  }
  return index;
}
