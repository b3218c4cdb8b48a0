// Fits DOPs to four faces at once, one a lane, and writes them straight to the rows of a group of four slots.
import { EMPTY_SUPPORT } from "@unclash/bv/assembly/dop-fit";
import { Tree } from "./tree";

/** Covers the six float32 roundings between a coordinate and a support, per unit of |x| + |y| + |z|. */
const ROUNDING: f32 = 4e-7;
const PER_ROOT_2: f32 = f32(Math.SQRT1_2);
const PER_ROOT_3: f32 = 0.5773502691896257;

const POINT_BYTES = 16;

/**
 * Writes each vertex once as a point of four float32: x, y and z about the tree's centre, and the padding that covers
 * their rounding.
 */
export function writePoints(points: usize, tree: Tree): void {
  const centreXY = v128.load(changetype<usize>(tree.centre()));
  const centreZ = f64x2.splat(tree.centre().z);
  const end = points + POINT_BYTES * tree.vertexCount;
  for (
    let point = points, vertex = changetype<usize>(tree.vertex(0));
    point < end;
    point += POINT_BYTES, vertex += 24
  ) {
    const xy = f32x4.demote_f64x2_zero(f64x2.sub(v128.load(vertex), centreXY));
    const zz = f32x4.demote_f64x2_zero(f64x2.sub(v128.load64_splat(vertex, 16), centreZ));
    const xyz = v128.shuffle<f64>(xy, zz, 0, 2);
    const sizes = v128.and(xyz, i32x4.splat(i32.MAX_VALUE));
    const sum = f32x4.extract_lane(sizes, 0) + f32x4.extract_lane(sizes, 1) + f32x4.extract_lane(sizes, 2);
    v128.store(point, f32x4.replace_lane(xyz, 3, sum * ROUNDING + 1e-30));
  }
}

/** For each of the three corners, the rows x, y and z. */
const corners = memory.data(9 * 16, 16);

/** @inline */
function pointOf(points: usize, face: usize, corner: i32): v128 {
  const vertex = corner === 0 ? load<u32>(face) : corner === 1 ? load<u32>(face, 4) : load<u32>(face, 8);
  return v128.load(points + POINT_BYTES * vertex);
}

/** Writes the rows x, y and z of one corner of four faces, and returns their paddings. @inline */
function gatherCorner(corner: i32, faces: v128, points: usize): v128 {
  const a = pointOf(points, i32x4.extract_lane(faces, 0), corner);
  const b = pointOf(points, i32x4.extract_lane(faces, 1), corner);
  const c = pointOf(points, i32x4.extract_lane(faces, 2), corner);
  const d = pointOf(points, i32x4.extract_lane(faces, 3), corner);
  const frontAB = v128.shuffle<f32>(a, b, 0, 4, 1, 5);
  const frontCD = v128.shuffle<f32>(c, d, 0, 4, 1, 5);
  const backAB = v128.shuffle<f32>(a, b, 2, 6, 3, 7);
  const backCD = v128.shuffle<f32>(c, d, 2, 6, 3, 7);
  v128.store(corners + 48 * corner, v128.shuffle<f64>(frontAB, frontCD, 0, 2));
  v128.store(corners + 48 * corner, v128.shuffle<f64>(frontAB, frontCD, 1, 3), 16);
  v128.store(corners + 48 * corner, v128.shuffle<f64>(backAB, backCD, 0, 2), 32);
  return v128.shuffle<f64>(backAB, backCD, 1, 3);
}

/** Writes the two rows of an axis, from the three corners' dot products with it. @inline */
function writeSlab(row: usize, padding: v128, perLength: f32, a: v128, b: v128, c: v128): void {
  const high = f32x4.pmax(a, f32x4.pmax(b, c));
  const low = f32x4.pmin(a, f32x4.pmin(b, c));
  v128.store(row, f32x4.add(padding, perLength === 1 ? high : f32x4.mul(high, f32x4.splat(perLength))));
  v128.store(row, f32x4.sub(padding, perLength === 1 ? low : f32x4.mul(low, f32x4.splat(perLength))), 16);
}

// biome-ignore format: one line for each axis
/** Writes the slabs of the axes u + v and u - v, from the three corners' dot products with u and with v. @inline */
function writeDiagonals(
  row: usize, padding: v128, perLength: f32,
  u0: v128, u1: v128, u2: v128,
  v0: v128, v1: v128, v2: v128,
): void {
  writeSlab(row, padding, perLength, f32x4.add(u0, v0), f32x4.add(u1, v1), f32x4.add(u2, v2));
  writeSlab(row + 32, padding, perLength, f32x4.sub(u0, v0), f32x4.sub(u1, v1), f32x4.sub(u2, v2));
}

/**
 * `faces` holds the addresses of four faces. Lanes that are not set in `used` get the supports of nothing.
 * The axes come in the order of `supportDirection`. @inline
 */
export function fitFaces(rows: usize, points: usize, k: i32, faces: v128, used: v128): void {
  const firstTwo = f32x4.pmax(gatherCorner(0, faces, points), gatherCorner(1, faces, points));
  const rounding = f32x4.pmax(firstTwo, gatherCorner(2, faces, points));
  // Adding a coordinate to EMPTY_SUPPORT does not change it.
  const padding = v128.bitselect(rounding, f32x4.splat(EMPTY_SUPPORT), used);
  const x0 = v128.load(corners, 0);
  const y0 = v128.load(corners, 16);
  const z0 = v128.load(corners, 32);
  const x1 = v128.load(corners, 48);
  const y1 = v128.load(corners, 64);
  const z1 = v128.load(corners, 80);
  const x2 = v128.load(corners, 96);
  const y2 = v128.load(corners, 112);
  const z2 = v128.load(corners, 128);
  writeSlab(rows, padding, 1, x0, x1, x2);
  writeSlab(rows + 32, padding, 1, y0, y1, y2);
  writeSlab(rows + 64, padding, 1, z0, z1, z2);
  let row = rows + 96;
  if (k === 14 || k === 26) {
    writeDiagonals(row, padding, PER_ROOT_3, f32x4.add(x0, y0), f32x4.add(x1, y1), f32x4.add(x2, y2), z0, z1, z2);
    writeDiagonals(row + 64, padding, PER_ROOT_3, f32x4.sub(x0, y0), f32x4.sub(x1, y1), f32x4.sub(x2, y2), z0, z1, z2);
    row += 128;
  }
  if (k >= 18) {
    writeDiagonals(row, padding, PER_ROOT_2, x0, x1, x2, y0, y1, y2);
    writeDiagonals(row + 64, padding, PER_ROOT_2, x0, x1, x2, z0, z1, z2);
    writeDiagonals(row + 128, padding, PER_ROOT_2, y0, y1, y2, z0, z1, z2);
  }
}
