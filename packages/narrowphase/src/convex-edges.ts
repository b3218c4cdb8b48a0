// A polytope's half-edges in the shared memory, and the kernel that walks them. See assembly/convex-edges.ts.
import type { Pose } from "@unclash/math";
import { writePlacement } from "@unclash/math/internal";
import { allocate, heap } from "@unclash/wasm";
import { ConvexBody, VERTEX_BYTES, vertexAddress } from "./convex-body.js";
import { POSE_B } from "./convex-slate.js";
import { kernel } from "./generated/convex-walks.js";

const EDGE_BYTES = 88;
/** Where a half-edge's start, next and twin are, in 32-bit words. */
const FROM = 6;
const NEXT = 7;
const TWIN = 8;

function linkEdges(body: ConvexBody): number {
  const exports = kernel();
  const owner = ConvexBody.addressOf(body);
  const hull = ConvexBody.hullOf(body);
  const faces = hull.dimension === 0 ? [[0]] : hull.faces;
  const vertexCount = hull.positions.length / 3;
  const count = faces.reduce((sum: number, face: number[]): number => sum + face.length, 0);
  const headerBytes = 8 + 8 * Math.ceil(vertexCount / 2);
  const address = allocate(headerBytes + EDGE_BYTES * count);
  const words = heap.u32;
  const unpaired = new Map<number, number>();
  let edge = address + headerBytes;
  words.set([count, edge], address / 4);
  for (const face of faces) {
    const first = edge;
    for (const [k, from] of face.entries()) {
      const to = face[(k + 1) % face.length];
      const key = Math.min(from, to) * vertexCount + Math.max(from, to);
      const twin = unpaired.get(key) ?? edge;
      if (!unpaired.delete(key)) unpaired.set(key, edge);
      words[address / 4 + 2 + from] = edge;
      words[edge / 4 + FROM] = vertexAddress(owner, from);
      words[edge / 4 + NEXT] = k + 1 < face.length ? edge + EDGE_BYTES : first;
      words[edge / 4 + TWIN] = twin;
      words[twin / 4 + TWIN] = edge;
      edge += EDGE_BYTES;
    }
  }
  exports.prepareEdges(owner, address);
  return address;
}

/** Throws for a curved body. */
export function edgesOf(body: ConvexBody): number {
  return ConvexBody.edgesOf(body, linkEdges);
}

/** The numbers of up to `limit` vertices, from a half-edge's start on round its face. */
export function verticesFrom(body: ConvexBody, start: number, limit: number): number[] {
  const first = vertexAddress(ConvexBody.addressOf(body), 0);
  const vertices: number[] = [];
  let edge = start;
  do {
    vertices.push((heap.u32[edge / 4 + FROM] - first) / VERTEX_BYTES);
    edge = heap.u32[edge / 4 + NEXT];
  } while (edge !== start && vertices.length < limit);
  return vertices;
}

let slate = 0;

/** Writes the poses, and returns where the walks' slate is. */
export function placeWalk(poseA: Pose, poseB: Pose): number {
  if (slate === 0) slate = kernel().slateAddress() >> 3;
  writePlacement(heap.f64, slate, poseA);
  writePlacement(heap.f64, slate + POSE_B, poseB);
  return slate;
}
