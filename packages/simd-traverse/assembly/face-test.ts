// One large face against four slots of the other tree. A long or slanted triangle fills little of its DOP, so it is
// tested along its own plane and edges instead. Preparing it pays, as the walk stays with it through a whole subtree.
import { BLENDS_BYTES, Blends } from "@unclash/bv/assembly/dop";
import { Face, STANDARD_K } from "@unclash/bvh-build/assembly/tree";
import { Vec3, vec3At } from "@unclash/math/assembly/vec3";
import { BLEND_ROUNDING } from "./alignment";
import { cross, fenced, mapped, rounded, total, xOfFour, yOfFour, zOfFour } from "./lanes";
import { aToB, radiusOfA, transformRounding, treeA, treeB } from "./pair";

const ROW_STRIDE: u32 = 16;

/** Takes a face of one tree into the other's coordinates, about its centre: matrix * (vertex - origin) + offset. */
@unmanaged
class Passage {
  /** The matrix's columns. */
  x: v128;
  y: v128;
  z: v128;
  offset: v128;
  /** The margin and all rounding, but for that which grows with the face's coordinates. */
  slack: f32;

  /** @inline */
  origin(): Vec3 {
    return vec3At(changetype<usize>(this) + 72);
  }

  /** @inline */
  setMatrix(x: v128, y: v128, z: v128, scale: f64): void {
    this.x = f32x4.mul(x, f32x4.splat(f32(scale)));
    this.y = f32x4.mul(y, f32x4.splat(f32(scale)));
    this.z = f32x4.mul(z, f32x4.splat(f32(scale)));
  }

  /** The difference from the origin is taken in float64, so its rounding is relative to itself. @inline */
  carry(vertex: Vec3): v128 {
    const x = f32x4.mul(this.x, f32x4.splat(f32(vertex.x - this.origin().x)));
    const y = f32x4.mul(this.y, f32x4.splat(f32(vertex.y - this.origin().y)));
    const z = f32x4.mul(this.z, f32x4.splat(f32(vertex.z - this.origin().z)));
    return f32x4.add(f32x4.add(x, y), f32x4.add(z, this.offset));
  }
}
const PASSAGE_BYTES = 96;
/** For B's faces, then for A's. Filled in when the walk first needs them. */
const passages = memory.data(2 * PASSAGE_BYTES, 16);

/** From B's centre to A's, and how near counts as meeting, in the current walk. */
const walkOffset = vec3At(memory.data(24, 8));
let walkMargin: f64 = 0;
/** Null until the walk's first face. */
let prepared = changetype<Face>(0);
let preparedIsOfA = false;

/** The three edges' inward normals in the face's plane, and its normal, with row offsets for support numbers. */
const blends = changetype<Blends>(memory.data(BLENDS_BYTES, 16));
/** How far a slot must reach to meet the face: along the blends; against them; along x, y, z; against those. */
const needed = memory.data(64, 16);

/** @inline */
export function resetFaceTest(offset: Vec3, margin: f64): void {
  walkOffset.copy(offset);
  walkMargin = margin;
  prepared = changetype<Face>(0);
}

/** @inline */
function passageFor(ofA: bool): Passage {
  return changetype<Passage>(passages + PASSAGE_BYTES * u32(ofA));
}

function setPassages(): void {
  const x = rounded(aToB.column(0));
  const y = rounded(aToB.column(1));
  const z = rounded(aToB.column(2));
  const given = 1.001 * walkMargin + 4 * transformRounding() + 2e-15 * treeB.magnitude;

  const fromA = passageFor(true);
  fromA.setMatrix(x, y, z, aToB.scale);
  fromA.origin().copy(treeA.centre());
  fromA.offset = rounded(walkOffset);
  fromA.slack = f32(BLEND_ROUNDING * (treeB.radius + radiusOfA()) + given);

  const fromB = passageFor(false);
  const none = f32x4.splat(0);
  fromB.setMatrix(xOfFour(x, y, z, none), yOfFour(x, y, z, none), zOfFour(x, y, z, none), 1 / aToB.scale);
  fromB.origin().setSum(treeB.centre(), walkOffset);
  fromB.slack = f32(BLEND_ROUNDING * treeA.radius + given / aToB.scale);
}

/** @inline */
function sumOfSizes(a: v128, b: v128, c: v128): v128 {
  return f32x4.add(f32x4.add(f32x4.abs(a), f32x4.abs(b)), f32x4.abs(c));
}

function prepare(face: Face, ofA: bool): void {
  if (changetype<usize>(prepared) === 0) setPassages();
  prepared = face;
  preparedIsOfA = ofA;
  const tree = ofA ? treeA : treeB;
  const passage = passageFor(ofA);
  const a = passage.carry(tree.vertex(face.corner(0)));
  const b = passage.carry(tree.vertex(face.corner(1)));
  const c = passage.carry(tree.vertex(face.corner(2)));

  // A sum, so that an overflow anywhere makes the slack infinite or NaN, and then no slot falls short.
  const magnitude = total(sumOfSizes(a, b, c));
  const slack = f32x4.add(f32x4.mul(magnitude, f32x4.splat(f32(BLEND_ROUNDING))), f32x4.splat(passage.slack));
  v128.store(needed, f32x4.sub(f32x4.pmin(f32x4.pmin(a, b), c), slack), 32);
  v128.store(needed, f32x4.sub(f32x4.neg(f32x4.pmax(f32x4.pmax(a, b), c)), slack), 48);

  // Any directions give a true test, however they are rounded, since the face is measured along the same ones.
  const normal = cross(f32x4.sub(b, a), f32x4.sub(c, b));
  const first = cross(normal, f32x4.sub(b, a));
  const second = cross(normal, f32x4.sub(c, b));
  const third = cross(normal, f32x4.sub(a, c));
  const x = xOfFour(first, second, third, normal);
  const y = yOfFour(first, second, third, normal);
  const z = zOfFour(first, second, third, normal);

  const alongA = mapped(a, x, y, z);
  const alongB = mapped(b, x, y, z);
  const alongC = mapped(c, x, y, z);
  // The last term outweighs what underflow can lose.
  const slackAlong = f32x4.add(f32x4.mul(slack, sumOfSizes(x, y, z)), f32x4.splat(1e-30));
  v128.store(needed, f32x4.sub(f32x4.pmin(f32x4.pmin(alongA, alongB), alongC), slackAlong));
  v128.store(needed, f32x4.sub(f32x4.neg(f32x4.pmax(f32x4.pmax(alongA, alongB), alongC)), slackAlong), 16);
  blends.decompose(STANDARD_K, x, y, z);
  blends.useRowOffsets();
  if (f32x4.extract_lane(magnitude, 0) < 1e7) return;
  // A face so large that any of this may have overflowed is left to the box test.
  for (let at = 0; at < 32; at += 16) v128.store(needed + at, f32x4.splat(-Infinity));
}

/** Chooses the face for `slotsMetByFace`. @inline */
export function useFace(face: Face, ofA: bool): void {
  if (face !== prepared || ofA !== preparedIsOfA) prepare(face, ofA);
}

/** All ones for the slots that fall short of the face along a blend, or against it with `flip`. @inline */
function shortAlong(node: usize, lane: i32, flip: u32): v128 {
  return f32x4.lt(blends.reachOfFour(lane, node, flip), v128.load32_splat(needed + 4 * lane + flip));
}

/** @inline */
function shortOfBox(node: usize, axis: i32): v128 {
  const along = f32x4.lt(v128.load(node + 32 * axis), v128.load32_splat(needed + 32 + 4 * axis));
  return v128.or(along, f32x4.lt(v128.load(node + 32 * axis + 16), v128.load32_splat(needed + 48 + 4 * axis)));
}

/** One bit for each slot of a standard node, in the other tree, that the face may meet. */
export function slotsMetByFace(node: usize): u32 {
  const box = fenced(v128.or(v128.or(shortOfBox(node, 0), shortOfBox(node, 1)), shortOfBox(node, 2)));
  const plane = fenced(v128.or(box, v128.or(shortAlong(node, 3, 0), shortAlong(node, 3, ROW_STRIDE))));
  const edge = fenced(v128.or(plane, shortAlong(node, 0, 0)));
  return i32x4.bitmask(v128.or(edge, v128.or(shortAlong(node, 1, 0), shortAlong(node, 2, 0)))) ^ 0xf;
}
