// The features of a tree's surface, which do not depend on how its flat parts are cut into triangles: ridges (convex
// creases and rims, each a straight run of edges), corners (where ridges end), and regions (faces that join smoothly).
// Contacts arise only between features, so an edge inside a flat region never gives one.
import { FACE_BYTES, Face, Tree } from "@unclash/bvh-build/assembly/tree";
import { Vec3 } from "@unclash/math/assembly/vec3";

/** A feature that turns by at least this angle is sharp, and one that turns by less belongs to a curved surface. */
export const SHARP_ANGLE: f64 = 0.7;
/** A sharp feature keeps its contact while its body tilts by up to 30°, as a box's corners must. A blunt one, by 2°. */
export const SHARP_SLACK: f64 = 0.5;
export const BLUNT_SLACK: f64 = 0.035;

/** The sine of the angle by which a normal may miss a feature that turns by `angle`. @inline */
export function slackOf(angle: f64): f64 {
  return angle >= SHARP_ANGLE ? SHARP_SLACK : BLUNT_SLACK;
}

/** A unit vector, or zero, in 12 bytes. */
@unmanaged
export class Direction {
  x: f32;
  y: f32;
  z: f32;

  /** @inline */
  write(v: Vec3): void {
    this.x = f32(v.x);
    this.y = f32(v.y);
    this.z = f32(v.z);
  }

  /** @inline */
  read(out: Vec3): void {
    out.set(this.x, this.y, this.z);
  }

  /** @inline */
  dot(v: Vec3): f64 {
    return this.x * v.x + this.y * v.y + this.z * v.z;
  }
}

export const JOINT_BYTES = 24;

/** What is known of one vertex. Its neighbours run up to those of the next joint. */
@unmanaged
export class Joint {
  firstNeighbour: u32;
  /** How far the surface turns here, in radians. */
  angle: f32;
  isCorner: bool;

  /** The mean of the outward normals, weighted by their faces' angles. Zero where there is no solid. @inline */
  outward(): Direction {
    return changetype<Direction>(changetype<usize>(this) + 12);
  }
}

export const RIDGE_BYTES = 60;

/** Seen from outside, face 0 is to the left of the way from `from` to `to`. A rim has one face twice. */
@unmanaged
export class Ridge {
  from: u32;
  to: u32;
  /** How far the surface turns here, in radians: π at a rim. */
  angle: f32;
  /** The side of an open surface from which it is convex, by the sign of `sideOf`. 0 at a rim and on a solid. */
  convexSide: f32;

  /** @inline */
  face(index: i32): Face {
    return load<Face>(changetype<usize>(this) + 16 + 4 * index);
  }

  /** @inline */
  setFace(index: i32, face: Face): void {
    store<Face>(changetype<usize>(this) + 16 + 4 * index, face);
  }

  /** Midway between the two faces' normals. @inline */
  outward(): Direction {
    return changetype<Direction>(changetype<usize>(this) + 48);
  }

  /** The greatest angle between `outward` and the normal of a contact here. @inline */
  spread(): f64 {
    return 0.5 * this.angle + 1.5 * slackOf(this.angle);
  }

  /** The direction into a face, at right angles to the ridge. @inline */
  wing(index: i32): Direction {
    return changetype<Direction>(changetype<usize>(this) + 24 + 12 * index);
  }
}

/** For each face, the ridge along each of its edges, or 0, and then its region with these flags. */
export const FACE_RECORD_BYTES = 16;
export const FLIPPED: u32 = 1 << 31;
export const SHARP: u32 = 1 << 30;
export const NO_AREA: u32 = 1 << 25;
/** Shifted left by an edge's number, marks a sharp concave edge of a solid. */
export const VALLEY: u32 = 1 << 26;
const REGION: u32 = NO_AREA - 1;
export const FEATURES_BYTES = 32;

/** The head of one block that holds all of these lists. */
@unmanaged
export class Features {
  tree: Tree;
  joints: usize;
  neighbours: usize;
  faceRecords: usize;
  /** For each of the caller's triangle numbers, its face. */
  facesById: usize;
  ridges: usize;
  cones: usize;
  /** Whether some faces may lie inside the solid, because shells overlap or meet. */
  mayBeBuried: bool;
  /** Whether any sharp edge is concave, from some side. */
  hasValleys: bool;

  /** @inline */
  joint(vertex: u32): Joint {
    return changetype<Joint>(this.joints + JOINT_BYTES * vertex);
  }

  /** Where a vertex's neighbours start, which is where those of the vertex before it end. @inline */
  neighboursAt(vertex: u32): usize {
    return this.neighbours + 4 * this.joint(vertex).firstNeighbour;
  }

  /** @inline */
  recordOf(face: Face): usize {
    return this.faceRecords + (changetype<usize>(face) - changetype<usize>(this.tree.face(0)));
  }

  /** The ridge along the edge that starts at a corner of the face, or none. @inline */
  ridgeOf(face: Face, edge: i32): Ridge {
    return load<Ridge>(this.recordOf(face) + 4 * edge);
  }

  /** @inline */
  faceWithId(id: u32): Face {
    return load<Face>(this.facesById + 4 * id);
  }

  /** @inline */
  hasFlag(face: Face, flag: u32): bool {
    return (load<u32>(this.recordOf(face), 12) & flag) !== 0;
  }

  /** Whether a face has a sharp ridge. @inline */
  isSharp(face: Face): bool {
    return this.hasFlag(face, SHARP);
  }

  /** The side of a face, in the sense of `sideOf`, from which an edge is sharp and concave. 0 if there is none. */
  valleySide(face: Face, edge: i32): f64 {
    if (face.side() !== 0) return f64(this.hasFlag(face, VALLEY << edge));
    const ridge = this.ridgeOf(face, edge);
    return exists(ridge) && ridge.angle >= SHARP_ANGLE ? -ridge.convexSide : 0;
  }

  /** The sign that turns a face's normal out of its solid, or to the same side as the rest of its surface. @inline */
  sideOf(face: Face): f64 {
    if (face.side() !== 0) return face.side();
    return this.hasFlag(face, FLIPPED) ? -1 : 1;
  }

  // Each feature has a label that no other feature of the tree has.

  /** @inline */
  cornerLabel(vertex: u32): u32 {
    return 3 * vertex;
  }

  /** @inline */
  ridgeLabel(ridge: Ridge): u32 {
    return 3 * (u32(changetype<usize>(ridge) - this.ridges) / RIDGE_BYTES) + 1;
  }

  /** @inline */
  regionLabel(face: Face): u32 {
    return 3 * (load<u32>(this.recordOf(face), 12) & REGION) + 2;
  }
}

/** @inline */
export function exists<Record>(record: Record): bool {
  return changetype<usize>(record) !== 0;
}

/** @inline */
export function indexOfFace(tree: Tree, face: Face): u32 {
  return u32(changetype<usize>(face) - changetype<usize>(tree.face(0))) / FACE_BYTES;
}
