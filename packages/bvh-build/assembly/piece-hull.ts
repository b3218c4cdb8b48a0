// The hull of a growing piece: a few of the tree's vertices, added one by one, with exact signs.
import { orient3d } from "@unclash/math/assembly/predicates";
import { Vec3 } from "@unclash/math/assembly/vec3";
import { setUnitNormal } from "@unclash/narrowphase/assembly/convex-normal";
import { bulge, heightOver, isOnSegment, NONE, tolerance, tree, Words, wordsAt } from "./piece-work";
import { MAX_HULL_POINTS } from "./pieces";

export const MAX_FACETS: u32 = 2 * MAX_HULL_POINTS - 4;
const FACET_BYTES = 48;
export const HULL_BYTES = 8 + 4 * MAX_HULL_POINTS + FACET_BYTES * MAX_FACETS;

/** As a vector, the outward unit normal. */
@unmanaged
export class Facet extends Vec3 {
  /** How far behind it a point must be to count as inside the hull. */
  margin: f64;
  a: u32;
  b: u32;
  c: u32;

  /** @inline */
  height(point: Vec3): f64 {
    return heightOver(this, tree.vertex(this.a), point);
  }

  /** @inline */
  hasCorner(vertex: u32): bool {
    return this.a === vertex || this.b === vertex || this.c === vertex;
  }

  faces(vertex: u32): bool {
    const point = tree.vertex(vertex);
    const height = this.height(point);
    // Far more than the normal's rounding can do across a tree.
    if (abs(height) > 1e-12 * tree.radius) return height > 0;
    return orient3d(tree.vertex(this.a), tree.vertex(this.b), tree.vertex(this.c), point) > 0;
  }
}

/** Pairs of vertex numbers. */
const horizon = wordsAt(memory.data(8 * 3 * MAX_FACETS, 4));
let horizonLength: u32 = 0;

/** An edge between two removed facets comes twice, and cancels. */
function toggleHorizonEdge(from: u32, to: u32): void {
  for (let at: u32 = 0; at < horizonLength; at += 2) {
    if (horizon.get(at) !== to || horizon.get(at + 1) !== from) continue;
    horizonLength -= 2;
    horizon.set(at, horizon.get(horizonLength));
    horizon.set(at + 1, horizon.get(horizonLength + 1));
    return;
  }
  horizon.set(horizonLength++, from);
  horizon.set(horizonLength++, to);
}

/** Without facets it is a flat polygon, whose vertices are in order. Facets are kept from the oldest to the newest. */
@unmanaged
export class Hull {
  vertexCount: u32;
  facetCount: u32;

  /** @inline */
  vertices(): Words {
    return wordsAt(changetype<usize>(this) + 8);
  }

  /** @inline */
  point(index: u32): Vec3 {
    return tree.vertex(this.vertices().get(index));
  }

  /** @inline */
  facet(index: u32): Facet {
    return changetype<Facet>(changetype<usize>(this) + 8 + 4 * MAX_HULL_POINTS + FACET_BYTES * index);
  }

  /** @inline */
  copy(hull: Hull): void {
    const bytes = changetype<usize>(hull.facet(hull.facetCount)) - changetype<usize>(hull);
    memory.copy(changetype<usize>(this), changetype<usize>(hull), bytes);
  }

  private addFacet(a: u32, b: u32, c: u32): void {
    const facet = this.facet(this.facetCount++);
    facet.a = a;
    facet.b = b;
    facet.c = c;
    setUnitNormal(facet, tree.vertex(a), tree.vertex(b), tree.vertex(c));
  }

  /** Returns false unless `apex` is behind the triangle of the first three `base` vertices. */
  setTetrahedron(base: Words, apex: u32): bool {
    const a = base.get(0);
    const b = base.get(1);
    const c = base.get(2);
    if (orient3d(tree.vertex(a), tree.vertex(b), tree.vertex(c), tree.vertex(apex)) >= 0) return false;
    this.vertices().copy(base, 3);
    this.vertices().set(3, apex);
    this.vertexCount = 4;
    this.facetCount = 0;
    this.addFacet(a, b, c);
    this.addFacet(b, a, apex);
    this.addFacet(c, b, apex);
    this.addFacet(a, c, apex);
    return true;
  }

  /** Returns false if the hull is full. */
  include(vertex: u32): bool {
    if (this.vertices().find(vertex, this.vertexCount) !== NONE) return true;
    if (this.vertexCount === MAX_HULL_POINTS) return false;
    horizonLength = 0;
    let kept: u32 = 0;
    for (let index: u32 = 0; index < this.facetCount; index++) {
      const facet = this.facet(index);
      if (facet.faces(vertex)) {
        toggleHorizonEdge(facet.a, facet.b);
        toggleHorizonEdge(facet.b, facet.c);
        toggleHorizonEdge(facet.c, facet.a);
      } else if (kept++ !== index) {
        memory.copy(changetype<usize>(this.facet(kept - 1)), changetype<usize>(facet), FACET_BYTES);
      }
    }
    if (horizonLength === 0) return true;
    this.facetCount = kept;
    this.vertices().set(this.vertexCount++, vertex);
    for (let at: u32 = 0; at < horizonLength; at += 2) this.addFacet(horizon.get(at), horizon.get(at + 1), vertex);
    return true;
  }
}

const lean = changetype<Vec3>(memory.data(24, 8));
const normal = changetype<Vec3>(memory.data(24, 8));
const level = wordsAt(memory.data(4 * MAX_HULL_POINTS, 4));

function isInTriangle(point: Vec3, a: Vec3, b: Vec3, c: Vec3): bool {
  setUnitNormal(normal, a, b, c);
  if (abs(heightOver(normal, a, point)) > tolerance) return false;
  return bulge(normal, a, point, b) < 0 && bulge(normal, b, point, c) < 0 && bulge(normal, c, point, a) < 0;
}

/** Whether a vertex lies between others. Only those that are about level with it can hold it. */
function isRedundant(hull: Hull, index: u32): bool {
  const point = hull.point(index);
  lean.set(0, 0, 0);
  for (let f: u32 = 0; f < hull.facetCount; f++) {
    if (hull.facet(f).hasCorner(hull.vertices().get(index))) lean.setSum(lean, hull.facet(f));
  }
  let count: u32 = 0;
  for (let other: u32 = 0; other < hull.vertexCount; other++) {
    if (other !== index && heightOver(lean, point, hull.point(other)) > -1e3 * tolerance) level.set(count++, other);
  }
  for (let i: u32 = 0; i < count; i++) {
    const a = hull.point(level.get(i));
    for (let j: u32 = 0; j < i; j++) {
      const b = hull.point(level.get(j));
      if (isOnSegment(a, point, b)) return true;
      for (let k: u32 = 0; k < j; k++) if (isInTriangle(point, a, b, hull.point(level.get(k)))) return true;
    }
  }
  return false;
}

/** Leaves only the extreme vertices of a finished hull. Its facets are no longer of use. */
export function dropRedundantVertices(hull: Hull): void {
  for (let index = i32(hull.vertexCount) - 1; index >= 0 && hull.vertexCount > 4; index--) {
    if (isRedundant(hull, index)) hull.vertices().set(index, hull.vertices().get(--hull.vertexCount));
  }
}
