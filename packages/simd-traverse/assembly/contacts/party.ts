// One of the two bodies in contact, as seen in the working frame: the tree coordinates of the body called B.
import { Face, HAS_SOLID, Tree } from "@unclash/bvh-build/assembly/tree";
import { greater, Vec3 } from "@unclash/math/assembly/vec3";
import { TRIANGLE_BYTES, Triangle } from "@unclash/narrowphase/assembly/triangle";
import { findNearest, nearestFace, nearestPoint } from "../nearest";
import { aToB } from "../pair";
import { insideSolid, withinBounds } from "../winding";
import { exists, Features, NO_AREA, Ridge } from "./features";

/** A slack that only covers rounding, that of float32 directions included. */
export const NO_SLACK: f64 = 1e-6;

const own = changetype<Vec3>(memory.data(24, 8));
const edge = changetype<Vec3>(memory.data(24, 8));

/** A face in the working frame. `normal` has length 1, or 0 if there is no area, and points out of a solid. */
@unmanaged
export class PlacedFace extends Triangle {
  /** @inline */
  outward(): Vec3 {
    return this.corner(3);
  }

  /** How far a point is in front of the plane. @inline */
  heightOf(point: Vec3): f64 {
    const origin = this.corner(0);
    const normal = this.outward();
    return (point.x - origin.x) * normal.x + (point.y - origin.y) * normal.y + (point.z - origin.z) * normal.z;
  }
}

export const PLACED_FACE_BYTES = TRIANGLE_BYTES + 24;
export const PLACED_RIDGE_BYTES = 136;

/** A ridge, or a stretch of it, in the working frame. */
@unmanaged
export class PlacedRidge {
  ridge: Ridge;
  /** The vertices at the start and the end. */
  from: u32;
  to: u32;

  /** @inline */
  private vector(index: i32): Vec3 {
    return changetype<Vec3>(changetype<usize>(this) + 16 + 24 * index);
  }

  /** @inline */
  start(): Vec3 {
    return this.vector(0);
  }

  /** From the start to the end, in the ridge's own sense. @inline */
  span(): Vec3 {
    return this.vector(1);
  }

  /** @inline */
  wing(index: i32): Vec3 {
    return this.vector(2 + index);
  }

  /** The sum of the wings: it points into the body. @inline */
  inward(): Vec3 {
    return this.vector(4);
  }

  /** The sine of the angle by which `sign` times a unit vector misses being a normal here, or less than 0. @inline */
  miss(direction: Vec3, sign: f64): f64 {
    return greater(sign * direction.dot(this.wing(0)), sign * direction.dot(this.wing(1)));
  }

  /** Whether that vector is a normal here to within `slack`, which must not let it through a blunt ridge. @inline */
  admits(direction: Vec3, sign: f64, slack: f64): bool {
    if (this.miss(direction, sign) > slack) return false;
    return sign * direction.dot(this.inward()) <= slack * this.inward().length();
  }
}

@unmanaged
export class Party {
  features: Features;
  tree: Tree;
  /** Whether it is the body that `aToB` places. The other's coordinates are the working frame. */
  isA: bool;
  /** The side of its open surfaces, by the sign of `sideOf`, on which the other body belongs at the current loop. */
  openSide: f64;

  /** The mean of its outward normals along the current loop, or zero where they have no common direction. @inline */
  meanNormal(): Vec3 {
    return changetype<Vec3>(changetype<usize>(this) + 24);
  }

  set(features: usize, isA: bool): void {
    this.features = changetype<Features>(features);
    this.tree = this.features.tree;
    this.isA = isA;
  }

  /** @inline */
  scale(): f64 {
    return this.isA ? aToB.scale : 1;
  }

  /** @inline */
  place(out: Vec3, point: Vec3): void {
    if (this.isA) aToB.apply(out, point);
    else out.copy(point);
  }

  /** @inline */
  placeVertex(out: Vec3, vertex: u32): void {
    this.place(out, this.tree.vertex(vertex));
  }

  /** Takes a direction of its own into the working frame. @inline */
  turn(direction: Vec3): void {
    if (this.isA) aToB.rotate(direction, direction);
  }

  /** @inline */
  toOwnDirection(out: Vec3, direction: Vec3): void {
    if (this.isA) aToB.unrotate(out, direction);
    else out.copy(direction);
  }

  toOwnPoint(out: Vec3, point: Vec3): void {
    if (this.isA) aToB.unapply(out, point);
    else out.copy(point);
  }

  /** The direction into the solid at a vertex, or zero. */
  readInward(out: Vec3, vertex: u32): void {
    this.features.joint(vertex).outward().read(out);
    this.turn(out);
    out.setScaled(out, -1);
  }

  /** The normal is taken before placing, where a small face has all its precision. */
  placeFace(out: PlacedFace, face: Face): void {
    this.tree.readTriangle(out, face);
    out.normal(out.outward());
    out.outward().normalize();
    if (this.features.hasFlag(face, NO_AREA)) out.outward().set(0, 0, 0);
    if (this.features.sideOf(face) < 0) out.outward().setScaled(out.outward(), -1);
    if (!this.isA) return;
    this.turn(out.outward());
    for (let k = 0; k < 3; k++) this.place(out.corner(k), out.corner(k));
  }

  /** Places the stretch of a ridge between two of its vertices, which may come in either order. */
  placeRidge(out: PlacedRidge, ridge: Ridge, one: u32, other: u32): void {
    const tree = this.tree;
    own.setDifference(tree.vertex(ridge.to), tree.vertex(ridge.from));
    edge.setDifference(tree.vertex(other), tree.vertex(one));
    const isForward = own.dot(edge) > 0;
    out.ridge = ridge;
    out.from = isForward ? one : other;
    out.to = isForward ? other : one;
    this.placeVertex(out.start(), out.from);
    out.span().setScaled(edge, isForward ? this.scale() : -this.scale());
    this.turn(out.span());
    for (let k = 0; k < 2; k++) {
      ridge.wing(k).read(out.wing(k));
      this.turn(out.wing(k));
    }
    out.inward().setSum(out.wing(0), out.wing(1));
  }

  /** Whether `sign` times a unit vector is a normal at a vertex: no edge rises along it by more than `slack`. */
  cornerAdmits(vertex: u32, direction: Vec3, sign: f64, slack: f64): bool {
    const features = this.features;
    const tip = this.tree.vertex(vertex);
    this.toOwnDirection(own, direction);
    own.setScaled(own, sign);
    if (features.joint(vertex).outward().dot(own) < -slack) return false;
    for (let at = features.neighboursAt(vertex); at < features.neighboursAt(vertex + 1); at += 4) {
      edge.setDifference(this.tree.vertex(load<u32>(at)), tip);
      const rise = edge.dot(own);
      if (rise > 0 && rise * rise > slack * slack * edge.lengthSquared()) return false;
    }
    return true;
  }

  /** Whether all that is around a vertex of a solid falls away from it. */
  cornerIsConvex(vertex: u32): bool {
    this.readInward(edge, vertex);
    return this.features.joint(vertex).isCorner && this.cornerAdmits(vertex, edge, -1, NO_SLACK);
  }

  /** Writes its nearest surface point, give or take `slack`, if within `limit`. Returns the face there, or none. */
  nearestTo(out: Vec3, point: Vec3, limit: f64, slack: f64 = 0): Face {
    this.toOwnPoint(own, point);
    findNearest(this.tree, own, limit / this.scale(), slack / this.scale());
    if (exists(nearestFace)) this.place(out, nearestPoint);
    return nearestFace;
  }

  holds(point: Vec3): bool {
    this.toOwnPoint(own, point);
    return this.tree.has(HAS_SOLID) && withinBounds(this.tree, own) && insideSolid(this.tree, own);
  }
}

export const partyA = changetype<Party>(memory.data(48, 8));
export const partyB = changetype<Party>(memory.data(48, 8));
