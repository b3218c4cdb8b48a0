// One large face against four slots of the other tree. A long or slanted triangle fills little of its DOP, so it is
// tested along its own plane and edges instead. Preparing it pays, as the walk stays with it through a whole subtree.
import { BLENDS_BYTES, Blends } from "@unclash/bv/assembly/dop";
import { Face, STANDARD_K } from "@unclash/bvh-build/assembly/tree";
import { Vec3, vec3At } from "@unclash/math/assembly/vec3";
import { TRIANGLE_BYTES, triangleAt } from "@unclash/narrowphase/assembly/triangle";
import { BLEND_ROUNDING } from "./alignment";
import { aToB, centreOffset, readTriangleOfA, transformRounding, treeA, treeB } from "./pair";

const ROW_STRIDE: u32 = 16;

/** From B's centre to A's, and how near counts as meeting, in the current walk. */
const walkOffset = vec3At(memory.data(24, 8));
let walkMargin: f64 = 0;
let prepared = changetype<Face>(0);
let preparedIsOfA = false;

/** In the other tree's coordinates, about its centre. */
const triangle = triangleAt(memory.data(TRIANGLE_BYTES, 16));
const normal = vec3At(memory.data(24, 8));
/** The three edges' inward normals, in the triangle's plane. */
const inward = triangleAt(memory.data(TRIANGLE_BYTES, 16));
/** Those three directions and the normal, with row offsets in place of support numbers. */
const blends = changetype<Blends>(memory.data(BLENDS_BYTES, 16));
/** How far a slot must reach to meet the face: along the blends; against them; along x, y, z; against those. */
const needed = memory.data(64, 16);

/** @inline */
export function resetFaceTest(offset: Vec3, margin: f64): void {
  walkOffset.copy(offset);
  walkMargin = margin;
  prepared = changetype<Face>(0);
}

function readInOtherTree(face: Face, ofA: bool): void {
  if (ofA) {
    readTriangleOfA(triangle, face);
    normal.setDifference(walkOffset, centreOffset);
    normal.setDifference(normal, treeB.centre());
  } else {
    treeB.readTriangle(triangle, face);
    normal.setSum(treeB.centre(), walkOffset);
  }
  for (let k = 0; k < 3; k++) {
    const corner = triangle.corner(k);
    if (ofA) corner.setSum(corner, normal);
    else {
      corner.setDifference(corner, normal);
      aToB.unrotate(corner, corner);
      corner.setScaled(corner, 1 / aToB.scale);
    }
  }
}

/** Component `axis` of the four directions. @inline */
function directionLanes(axis: i32): v128 {
  const first = f32(inward.corner(0).component(axis));
  return f32x4(
    first,
    f32(inward.corner(1).component(axis)),
    f32(inward.corner(2).component(axis)),
    f32(normal.component(axis)),
  );
}

function prepare(face: Face, ofA: bool): void {
  prepared = face;
  preparedIsOfA = ofA;
  readInOtherTree(face, ofA);
  for (let k = 0; k < 3; k++) inward.corner(k).setDifference(triangle.cornerAfter(k), triangle.corner(k));
  normal.setCross(inward.corner(0), inward.corner(1));
  for (let k = 0; k < 3; k++) inward.corner(k).setCross(normal, inward.corner(k));

  // Any directions give a true test, however they are rounded, since the face is measured along the same ones.
  const x = directionLanes(0);
  const y = directionLanes(1);
  const z = directionLanes(2);
  blends.decompose(STANDARD_K, x, y, z);
  blends.useRowOffsets();

  let least = f32x4.splat(Infinity);
  let most = f32x4.splat(-Infinity);
  let low = least;
  let high = most;
  let magnitude: f64 = 0;
  for (let k = 0; k < 3; k++) {
    const corner = triangle.corner(k);
    const point = f32x4(f32(corner.x), f32(corner.y), f32(corner.z), 0);
    const planar = f32x4.add(f32x4.mul(x, f32x4.splat(f32(corner.x))), f32x4.mul(y, f32x4.splat(f32(corner.y))));
    const along = f32x4.add(planar, f32x4.mul(z, f32x4.splat(f32(corner.z))));
    least = f32x4.pmin(least, along);
    most = f32x4.pmax(most, along);
    low = f32x4.pmin(low, point);
    high = f32x4.pmax(high, point);
    magnitude += corner.magnitude();
  }
  const given = 1.001 * walkMargin + 4 * transformRounding() + 2e-15 * treeB.magnitude;
  const radius = ofA ? treeB.radius : treeA.radius;
  const slack = f32x4.splat(f32(BLEND_ROUNDING * (magnitude + radius) + (ofA ? given : given / aToB.scale)));
  // The last term outweighs what underflow can lose.
  const lengths = f32x4.add(f32x4.add(f32x4.abs(x), f32x4.abs(y)), f32x4.abs(z));
  const slackAlong = f32x4.add(f32x4.mul(slack, lengths), f32x4.splat(1e-30));
  v128.store(needed, f32x4.sub(least, slackAlong));
  v128.store(needed, f32x4.sub(f32x4.neg(most), slackAlong), 16);
  v128.store(needed, f32x4.sub(low, slack), 32);
  v128.store(needed, f32x4.sub(f32x4.neg(high), slack), 48);
  // A face so large that any of this may have overflowed is left to the box test.
  if (!(magnitude < 1e7)) for (let at = 0; at < 32; at += 16) v128.store(needed + at, f32x4.splat(-Infinity));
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

/** One bit for each slot of a standard node, in the other tree, that the face may meet. @inline */
export function slotsMetByFace(face: Face, ofA: bool, node: usize): u32 {
  if (face !== prepared || ofA !== preparedIsOfA) prepare(face, ofA);
  const box = v128.or(v128.or(shortOfBox(node, 0), shortOfBox(node, 1)), shortOfBox(node, 2));
  const plane = v128.or(shortAlong(node, 3, 0), shortAlong(node, 3, ROW_STRIDE));
  const edges = v128.or(v128.or(shortAlong(node, 0, 0), shortAlong(node, 1, 0)), shortAlong(node, 2, 0));
  return i32x4.bitmask(v128.or(box, v128.or(plane, edges))) ^ 0xf;
}
