// A polytope's half-edges, for the walks over its features. src/convex-edges.ts links them.
import { TRANSFORM_BYTES, Transform } from "@unclash/math/assembly/transform";
import { Vec3, vec3At } from "@unclash/math/assembly/vec3";
import { Body, VERTEX_BYTES, Vertex } from "./convex-body";
import { setUnitNormal } from "./convex-normal";
import { frameA, pair, UNMOVED } from "./convex-pair";

const EDGE_BYTES = 88;

/**
 * Its vector is its unit direction; its face lies on its left. A segment has two, and a point has one that is its
 * own twin; their faces' vectors are zero.
 */
@unmanaged
export class HalfEdge extends Vec3 {
  from: Vertex;
  next: HalfEdge;
  twin: HalfEdge;

  /** The outward unit normal of its face. @inline */
  normal(): Vec3 {
    return vec3At(changetype<usize>(this) + 40);
  }

  /** The unit vector across it, into its face. @inline */
  inward(): Vec3 {
    return vec3At(changetype<usize>(this) + 64);
  }

  /** The next half-edge that leaves the same vertex. @inline */
  sibling(): HalfEdge {
    return this.twin.next;
  }
}

/** Followed by the address of one half-edge for each vertex. */
@unmanaged
export class Edges {
  count: i32;
  first: usize;

  /** @inline */
  at(index: i32): HalfEdge {
    return changetype<HalfEdge>(this.first + EDGE_BYTES * index);
  }
}

export const VERTEX = 0;
export const EDGE = 1;
export const FACE = 2;

/** One body of the placed pair, and the feature of it that a walk is at. */
@unmanaged
export class Side {
  /** The feature is this half-edge's start, the edge itself or its face. */
  kind: i32;
  edge: HalfEdge;
  body: Body;
  edges: Edges;
  /** To the pair's frame. */
  frame: Transform;

  /** The feature's point that is nearest to the other side's, in the pair's frame. @inline */
  point(): Vec3 {
    return vec3At(changetype<usize>(this) + 24);
  }

  /** @inline */
  edgeFrom(vertex: Vertex): HalfEdge {
    const index = (changetype<usize>(vertex) - changetype<usize>(this.body.vertex(0))) / VERTEX_BYTES;
    return load<HalfEdge>(changetype<usize>(this.edges) + 4 * index, 8);
  }

  /** One number for the feature: its half-edge's address plus its kind. @inline */
  feature(): u32 {
    return changetype<u32>(this.edge) + this.kind;
  }

  /** @inline */
  moveTo(kind: i32, edge: HalfEdge): void {
    this.kind = kind;
    this.edge = edge;
  }
}

export const sideA = changetype<Side>(memory.data(48, 8));
export const sideB = changetype<Side>(memory.data(48, 8));

const frameB = changetype<Transform>(memory.data(TRANSFORM_BYTES, 8));
const corners = memory.data(72, 8);

/** Call after `placePair`. */
export function placeSides(edgesA: Edges, edgesB: Edges): void {
  frameB.copy(UNMOVED);
  frameB.scale = pair.scaleB;
  sideA.body = pair.a;
  sideA.edges = edgesA;
  sideA.frame = frameA;
  sideB.body = pair.b;
  sideB.edges = edgesB;
  sideB.frame = frameB;
}

/** Works out the vectors of linked half-edges, which lie in memory face by face. */
export function measureEdges(body: Body, edges: Edges): void {
  const shrink = 1 / reinterpret<f64>(reinterpret<u64>(body.reach + 1e-300) & 0x7ff0000000000000);
  const a = vec3At(corners);
  const b = vec3At(corners + 24);
  const c = vec3At(corners + 48);
  for (let k = 0; k < edges.count; k++) {
    const edge = edges.at(k);
    a.setScaled(edge.from, shrink);
    b.setScaled(edge.next.from, shrink);
    c.setScaled(edge.next.next.from, shrink);
    edge.setDifference(b, a);
    edge.normalize();
    if (k > 0 && edges.at(k - 1).next === edge) edge.normal().copy(edges.at(k - 1).normal());
    else setUnitNormal(edge.normal(), a, b, c);
    edge.inward().setCross(edge.normal(), edge);
  }
}
