// One of the two bodies of a sweep: its motion, its tree, and the convex piece of it that is under test.
// A convex body gets a stand-in tree, whose only leaf is the whole body. Lengths are in the tree's coordinates.
import { supportDirection } from "@unclash/bv/assembly/dop";
import {
  FACE_BYTES,
  Face,
  LEAF_BIT,
  nodeBytes,
  STANDARD_DEGREE,
  STANDARD_K,
  TREE_HEADER_BYTES,
  Tree,
} from "@unclash/bvh-build/assembly/tree";
import { Transform } from "@unclash/math/assembly/transform";
import { Vec3, vec3At } from "@unclash/math/assembly/vec3";
import { BODY_BYTES, Body, bodyAt, CAPSULE, CONE, SPHERE } from "@unclash/narrowphase/assembly/convex-body";
import { support } from "@unclash/narrowphase/assembly/convex-support";
import { TRIANGLE_BYTES, Triangle } from "@unclash/narrowphase/assembly/triangle";
import { insetAt, LONGEST_INSET } from "./inset";

export const MOVER_BYTES = 1152;
/** A turn that moves a body's axis by less than this is a spin about that axis. */
const ON_AXIS: f64 = 2e-15;

const triangle = changetype<Triangle>(memory.data(TRIANGLE_BYTES, 16));
const direction = changetype<Vec3>(memory.data(24, 8));
const across = changetype<Vec3>(memory.data(24, 8));

/** src/sweep/impact.ts writes all up to `cutStretch`. The base class is the placement at time 0. */
@unmanaged
export class Mover extends Transform {
  travelX: f64;
  travelY: f64;
  travelZ: f64;
  axisX: f64;
  axisY: f64;
  axisZ: f64;
  angle: f64;
  /** How far solids are drawn in, and how far surfaces move against their winding. In the world until `prepare`. */
  solidInset: f64;
  surfaceInset: f64;
  /** If pinched vertices are cut off, the most that a cut is stretched, or else 0. */
  cutStretch: f64;
  /** From the piece's coordinates to the tree's. */
  pieceScale: f64;
  tree: Tree;
  piece: Body;
  /** The address of the tree's insets, or 0. */
  insets: usize;
  /** The leaf that `piece` is. */
  link: u32;
  isBody: bool;

  /** @inline */
  travel(): Vec3 {
    return vec3At(changetype<usize>(this) + offsetof<Mover>("travelX"));
  }

  /** A unit vector in the world. @inline */
  axis(): Vec3 {
    return vec3At(changetype<usize>(this) + offsetof<Mover>("axisX"));
  }

  /** Room for a curved body, or for a face of up to six corners, when the stand-in is not in use. @inline */
  private ownPiece(): Body {
    return bodyAt(changetype<usize>(this) + 256);
  }

  /** `worldUnit` is about the size of the larger of the two bodies. */
  prepare(address: usize, isBody: bool, insets: usize, worldUnit: f64): void {
    this.isBody = isBody;
    this.insets = insets;
    this.link = 0;
    this.tree = changetype<Tree>(isBody ? changetype<usize>(this) + 512 : address);
    this.pieceScale = isBody ? this.scale / worldUnit : 1.0;
    this.scale = isBody ? worldUnit : this.scale * this.tree.unit;
    this.solidInset /= this.scale;
    this.surfaceInset /= this.scale;
    if (!isBody) {
      this.piece = this.ownPiece();
      return;
    }
    this.piece = bodyAt(address);
    if (this.piece.kind <= CONE) this.prepareRevolved();
    this.fitStandIn();
  }

  /** Whether it would look the same if it turned about its origin as another mover does. */
  isUnchangedByTurnOf(other: Mover): bool {
    if (!this.isBody || this.piece.kind > CONE) return false;
    direction.setCross(other.axis(), this.column(2));
    return this.piece.kind === SPHERE || direction.length() * other.angle <= ON_AXIS;
  }

  /** Forgets a turn that leaves the body as it is, and draws the body in. */
  private prepareRevolved(): void {
    const body = this.ownPiece();
    memory.copy(changetype<usize>(body), changetype<usize>(this.piece), BODY_BYTES);
    this.piece = body;
    if (this.isUnchangedByTurnOf(this)) this.angle = 0;
    const inset = this.solidInset / this.pieceScale;
    if (body.kind <= CAPSULE) body.margin = max(0.0, body.margin - inset);
    else {
      const widening = body.kind === CONE ? min(8.0, body.halfX / body.halfZ) : 0.0;
      body.halfX = max(0.0, body.halfX - inset * (1 + widening));
      body.halfY = body.halfX;
      body.halfZ = max(0.0, body.halfZ - inset);
    }
  }

  private fitStandIn(): void {
    const tree = this.tree;
    const body = this.piece;
    const slot = tree.rootSlot();
    memory.fill(changetype<usize>(tree), 0, TREE_HEADER_BYTES + nodeBytes(STANDARD_DEGREE, STANDARD_K));
    tree.faceCount = 1;
    tree.radius = body.outer * this.pieceScale;
    tree.centre().setSum(body.origin(), body.middle());
    tree.centre().setScaled(tree.centre(), this.pieceScale);
    for (let index = 0; index < STANDARD_K; index++) {
      supportDirection(direction, STANDARD_K, index);
      store<f32>(slot + 16 * index, f32(this.reach(direction) + this.margin() - direction.dot(tree.centre())));
    }
    store<u32>(slot, LEAF_BIT, 16 * STANDARD_K);
    store<f32>(slot, f32(2 * tree.radius), 16 * (STANDARD_K + 1));
  }

  /** Whether the selected piece has an inside. A polytope that is swept as a body from touch is a point or a wire. */
  isOnSolid(): bool {
    return this.isBody ? this.piece.kind <= CONE : this.tree.leaf(this.link).side() !== 0;
  }

  /** No inset moves a vertex further. */
  longestInset(): f64 {
    return LONGEST_INSET * max(this.solidInset * max(1.0, this.cutStretch), abs(this.surfaceInset));
  }

  /** Makes a leaf the piece under test. */
  select(link: u32): void {
    if (this.isBody || link === this.link) return;
    this.link = link;
    const face = this.tree.leaf(link);
    this.tree.readTriangle(triangle, face);
    for (let k = 0; this.insets !== 0 && k < 3; k++) {
      const inset = insetAt(this.insets, face.corner(k));
      triangle.corner(k).setStep(triangle.corner(k), inset, inset.onSolid ? -this.solidInset : -this.surfaceInset);
    }
    this.piece.setTriangle(triangle.corner(0), triangle.corner(1), triangle.corner(2));
    if (this.cutStretch !== 0 && face.side() !== 0) this.cutCorners(face);
  }

  /** Replaces each pinched corner of the piece by a point on each of its edges. The first three still span the face. */
  private cutCorners(face: Face): void {
    const piece = this.piece;
    const index = u32(changetype<usize>(face) - changetype<usize>(this.tree.face(0))) / FACE_BYTES;
    for (let k = 0; k < 3; k++) {
      const inset = insetAt(this.insets, face.corner(k));
      if (!inset.isPinched) continue;
      const vertex = this.tree.vertex(face.corner(k));
      for (let edge = 0; edge < 2; edge++) {
        direction.setDifference(this.tree.vertex(face.corner((k + 1 + edge) % 3)), vertex);
        const cut = inset.cutOf(index, edge);
        const step = min(this.solidInset, direction.length() / (3 * max(1.0, cut.length())));
        const end = piece.vertex(edge === 0 ? k : piece.vertexCount++);
        end.setDifference(vertex, piece.origin());
        end.setStep(end, cut, step);
      }
    }
  }

  /** How far the piece's core reaches along a vector of any length. @inline */
  reach(along: Vec3): f64 {
    return (
      (support(this.piece, along.x, along.y, along.z).dot(along) + this.piece.origin().dot(along)) * this.pieceScale
    );
  }

  /** @inline */
  margin(): f64 {
    return this.piece.margin * this.pieceScale;
  }

  /** The most that p . along + |p x swing| comes to on the piece's core: for a triangle exactly, else from above. */
  swungReach(along: Vec3, swing: Vec3): f64 {
    const piece = this.piece;
    if (this.isBody) {
      across.setCross(this.tree.centre(), swing);
      return this.reach(along) + across.length() + max(0.0, this.tree.radius - this.margin()) * swing.length();
    }
    let most: f64 = -Infinity;
    for (let k = 0; k < piece.vertexCount; k++) {
      direction.setSum(piece.origin(), piece.vertex(k));
      across.setCross(direction, swing);
      most = max(most, direction.dot(along) + across.length());
    }
    return most;
  }

  /** Writes the unit normal of the piece, if that is a triangle with an area. */
  faceNormal(out: Vec3): bool {
    if (this.isBody) return false;
    direction.setDifference(this.piece.vertex(1), this.piece.vertex(0));
    across.setDifference(this.piece.vertex(2), this.piece.vertex(0));
    out.setStableCross(direction, across);
    return out.normalize() > 1e-140;
  }

  /** From the tree's coordinates to the world. */
  placeAt(out: Transform, time: f64): void {
    out.copy(this);
    out.position().setStep(this.position(), this.travel(), time);
    if (this.angle === 0) return;
    const sine = Math.sin(0.5 * this.angle * time);
    const cosine = Math.cos(0.5 * this.angle * time);
    for (let k = 0; k < 3; k++) {
      const column = out.column(k);
      direction.setCross(this.axis(), column);
      across.setCross(this.axis(), direction);
      column.setStep(column, direction, 2 * sine * cosine);
      column.setStep(column, across, 2 * sine * sine);
    }
  }
}
