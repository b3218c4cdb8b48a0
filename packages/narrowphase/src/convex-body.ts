// Convex bodies as blocks in the shared memory. The layout is that of assembly/convex-body.ts.
import { length, UnclashError, type Vec3Like } from "@unclash/math";
import { describeValue } from "@unclash/math/internal";
import type { Hull, Mesh } from "@unclash/mesh";
import { allocate, Block, free, heap } from "@unclash/wasm";
import { kernel } from "./generated/convex.js";

const KINDS = ["sphere", "capsule", "cylinder", "cone", "box", "polytope"] as const;
export type ConvexKind = (typeof KINDS)[number];

const BODY_BYTES = 160;
export const VERTEX_BYTES = 32;
/** Up to this many vertices, trying all of them beats a chart of directions. */
const FEW_VERTICES = 8;
const MAX_TABLE_SIDE = 63;

/** A convex solid, or a flat or thinner polytope. Make one with `createConvexBox` and its like. */
export class ConvexBody {
  readonly kind: ConvexKind;
  /** What it takes of the shared memory, without the half-edges that Lin-Canny and DEEP add. */
  readonly byteLength: number;
  readonly #block: Block;
  readonly #hull: Hull | undefined;
  #edges: Block | undefined;

  constructor(kind: ConvexKind, address: number, byteLength: number, hull?: Hull) {
    this.kind = kind;
    this.byteLength = byteLength;
    this.#block = new Block(address, "convex body");
    this.#hull = hull;
  }

  /** Where a kernel finds the body. Throws for anything but a living body of this copy of the library. */
  static addressOf(body: ConvexBody): number {
    if (typeof body === "object" && body !== null && #block in body) return body.#block.address;
    const cause = `expected a convex body from this copy of the library, not ${describeValue(body)}`;
    throw new UnclashError("invalid-shape", cause);
  }

  /** The body's own hull, which must not be changed. Throws for a curved body. */
  static hullOf(body: ConvexBody): Hull {
    ConvexBody.addressOf(body);
    if (body.#hull) return body.#hull;
    throw new UnclashError("invalid-shape", `expected a polytope, but a ${body.kind} is curved`);
  }

  /** Where the body's half-edges are. `build` allocates them on first use, and they go with the body. */
  static edgesOf(body: ConvexBody, build: (body: ConvexBody) => number): number {
    body.#edges ??= new Block(build(body), "convex body");
    return body.#edges.address;
  }

  get disposed(): boolean {
    return this.#block.disposed;
  }

  /** A polytope's triangles, wound outward. A flat one has them on both sides; a segment or a point has none. */
  toMesh(): Mesh {
    const { positions, indices } = ConvexBody.hullOf(this);
    return { positions: positions.slice(), indices: indices.slice() };
  }

  dispose(): void {
    this.#block.dispose();
    this.#edges?.dispose();
  }
}

export function vertexAddress(body: number, index: number): number {
  return body + BODY_BYTES + VERTEX_BYTES * index;
}

interface Measures {
  margin: number;
  half: Vec3Like;
  diagonal: number;
  reach: number;
  outer: number;
  inner: number;
  origin: Vec3Like;
  middle: Vec3Like;
}

function allocateBody(kind: ConvexKind, bytes: number, measures: Measures): number {
  const { margin, half, diagonal, reach, outer, inner, origin, middle } = measures;
  const address = allocate(bytes);
  const offset = Math.max(...Array.from(origin, Math.abs));
  heap.u8.fill(0, address, address + bytes);
  heap.u32[address / 4] = KINDS.indexOf(kind);
  heap.f64.set([margin, half[0], half[1], half[2], diagonal, reach, outer, inner, offset], address / 8 + 2);
  heap.f64.set(origin, address / 8 + 11);
  heap.f64.set(middle, address / 8 + 14);
  return address;
}

/** A solid about the z axis: a core of `radius` and `height`, grown by `margin`, that holds a ball of `inner`. */
export function revolvedBody(
  kind: ConvexKind,
  radius: number,
  height: number,
  margin: number,
  inner: number,
): ConvexBody {
  const half = [radius, radius, height / 2];
  const reach = Math.hypot(radius, height / 2) + margin;
  const diagonal = 2 * length(half.map((side: number): number => side + margin));
  const measures = { margin, half, diagonal, reach, outer: reach, inner, origin: [0, 0, 0], middle: [0, 0, 0] };
  return new ConvexBody(kind, allocateBody(kind, BODY_BYTES, measures), BODY_BYTES);
}

function measurePolytope(positions: Float64Array): Measures {
  const [origin, middle, half] = [0, 1, 2].map((): number[] => [0, 0, 0]);
  for (let k = 0; k < 3; k++) {
    let low = Infinity;
    let high = -Infinity;
    for (let i = k; i < positions.length; i += 3) {
      low = Math.min(low, positions[i]);
      high = Math.max(high, positions[i]);
    }
    // Numbers within a factor of two subtract exactly, so the hull stays exactly convex.
    if (high <= 2 * low || low >= 2 * high) origin[k] = low;
    half[k] = (high - low) / 2;
    for (let i = k; i < positions.length; i += 3) middle[k] += (3 * (positions[i] - origin[k])) / positions.length;
  }
  let reach = 0;
  let outer = 0;
  for (let i = 0; i < positions.length; i += 3) {
    const [x, y, z] = [positions[i] - origin[0], positions[i + 1] - origin[1], positions[i + 2] - origin[2]];
    reach = Math.max(reach, Math.hypot(x, y, z));
    outer = Math.max(outer, Math.hypot(x - middle[0], y - middle[1], z - middle[2]));
  }
  return { margin: 0, half, diagonal: 2 * length(half), reach, outer, inner: -Infinity, origin, middle };
}

/** A "box" must be centred and aligned with the axes. */
export function polytopeBody(kind: "box" | "polytope", hull: Hull): ConvexBody {
  const { positions, faces } = hull;
  const count = positions.length / 3;
  const neighbours = Array.from({ length: count }, (): number[] => []);
  let slots = count;
  for (const face of faces) {
    for (let k = 0; k < face.length; k++) neighbours[face[k]].push(face[(k + 1) % face.length]);
    slots += face.length;
  }
  const side = count <= FEW_VERTICES ? 0 : Math.min(MAX_TABLE_SIDE, Math.ceil(4 * Math.sqrt(count)) | 1);
  const measures = measurePolytope(positions);
  const bytes = BODY_BYTES + VERTEX_BYTES * count + 4 * (slots + 8 * side * side);
  const address = allocateBody(kind, bytes, measures);
  const vertexAt = (index: number): number => vertexAddress(address, index);
  let slot = vertexAt(count) / 4;
  for (let i = 0; i < count; i++) {
    for (let k = 0; k < 3; k++) heap.f64[vertexAt(i) / 8 + k] = positions[3 * i + k] - measures.origin[k];
    heap.u32[vertexAt(i) / 4 + 6] = 4 * slot;
    for (const next of neighbours[i]) heap.u32[slot++] = vertexAt(next);
    slot++;
  }
  heap.u32.set([count, side === 0 ? 0 : 4 * slot, side], address / 4 + 1);
  try {
    kernel().preparePolytope(address);
  } catch (error) {
    free(address);
    throw error;
  }
  return new ConvexBody(kind, address, bytes, hull);
}
