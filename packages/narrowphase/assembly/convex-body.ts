import { greater, Vec3, vec3At } from "@unclash/math/assembly/vec3";

// src/convex-body.ts writes these layouts. The kinds up to CONE are solids of revolution about z.
export const SPHERE = 0;
export const CAPSULE = 1;
export const CYLINDER = 2;
export const CONE = 3;
export const BOX = 4;
export const POLYTOPE = 5;

export const BODY_BYTES = 160;
export const VERTEX_BYTES = 32;
/** Room for a body that `setPoint` or `setTriangle` fills. */
export const BARE_BODY_BYTES = BODY_BYTES + 3 * VERTEX_BYTES;

@unmanaged
export class Vertex extends Vec3 {
  /** The address of a list of the addresses of the adjacent vertices, which ends in 0. */
  neighbours: usize;
  /** It rises so little above its neighbours that rounding could stall a climb here. */
  blunt: bool;
  flooded: bool;
}

/**
 * A convex core, grown by `margin`. The core's coordinates count from `origin`, so that a body far from the origin
 * of its own frame loses no precision. A polytope's vertices follow the record.
 */
@unmanaged
export class Body {
  kind: i32;
  vertexCount: i32;
  /** The cells of convex-chart.ts; 0 where all vertices are simply tried. */
  table: usize;
  /** Cells along each side of the chart: an odd number. */
  tableSide: i32;
  margin: f64;
  /** Half the core's sides, for all but polytopes. `halfX` is the radius of a cylinder or a cone. */
  halfX: f64;
  halfY: f64;
  halfZ: f64;
  diagonal: f64;
  /** How far the body reaches from `origin`. */
  reach: f64;
  /** The radii of balls about `middle` that hold the body and that it holds. The latter may be -Infinity. */
  outer: f64;
  inner: f64;
  /** The largest coordinate of `origin`. */
  offset: f64;

  /** @inline */
  origin(): Vec3 {
    return vec3At(changetype<usize>(this) + 88);
  }

  /** Counts from `origin`. @inline */
  middle(): Vec3 {
    return vec3At(changetype<usize>(this) + 112);
  }

  /** The chart's two constants. @inline */
  ruler(): usize {
    return changetype<usize>(this) + 136;
  }

  /** @inline */
  vertex(index: i32): Vertex {
    return changetype<Vertex>(changetype<usize>(this) + BODY_BYTES + VERTEX_BYTES * index);
  }

  /** @inline */
  hasCurvedCore(): bool {
    return this.kind === CYLINDER || this.kind === CONE;
  }

  /** Makes BARE_BODY_BYTES of memory a single point. */
  setPoint(point: Vec3): void {
    this.kind = SPHERE;
    this.setBare(point, 0, 0);
  }

  /** Makes BARE_BODY_BYTES of memory a triangle. Its corners may coincide or lie on a line. */
  setTriangle(a: Vec3, b: Vec3, c: Vec3): void {
    this.kind = POLYTOPE;
    this.vertex(0).set(0, 0, 0);
    this.vertex(1).setDifference(b, a);
    this.vertex(2).setDifference(c, a);
    this.setBare(a, 3, sqrt(greater(this.vertex(1).lengthSquared(), this.vertex(2).lengthSquared())));
    this.middle().setSum(this.vertex(1), this.vertex(2));
    this.middle().setScaled(this.middle(), 1.0 / 3.0);
  }

  /** @inline */
  private setBare(origin: Vec3, vertexCount: i32, reach: f64): void {
    this.vertexCount = vertexCount;
    this.table = 0;
    this.margin = 0;
    this.halfX = 0;
    this.halfY = 0;
    this.halfZ = 0;
    this.diagonal = reach;
    this.reach = reach;
    this.outer = reach;
    this.inner = -Infinity;
    this.offset = origin.magnitude();
    this.origin().copy(origin);
    this.middle().set(0, 0, 0);
  }
}

/** @inline */
export function bodyAt(address: usize): Body {
  return changetype<Body>(address);
}
