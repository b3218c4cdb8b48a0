// Fits DOPs to four faces at once, one a lane, and writes them straight to the rows of a group of four slots.
import { EMPTY_SUPPORT } from "@unclash/bv/assembly/dop-fit";
import { Tree } from "./tree";

/** Covers the six float32 roundings between a coordinate and a support, per unit of |x| + |y| + |z|. */
const ROUNDING: f32 = 4e-7;
const PER_ROOT_2: f32 = f32(Math.SQRT1_2);
const PER_ROOT_3: f32 = 0.5773502691896257;

/** For each of the three corners, the rows x, y and z. */
const corners = memory.data(9 * 16, 16);

/** @inline */
function vertexOf(vertices: usize, face: usize, corner: i32): usize {
  return vertices + 24 * (corner === 0 ? load<u32>(face) : corner === 1 ? load<u32>(face, 4) : load<u32>(face, 8));
}

/** The x and y of two vertices about a centre, in float32, as x x y y. @inline */
function planarPair(a: usize, b: usize, centre: v128): v128 {
  const first = f32x4.demote_f64x2_zero(f64x2.sub(v128.load(a), centre));
  return v128.shuffle<f32>(first, f32x4.demote_f64x2_zero(f64x2.sub(v128.load(b), centre)), 0, 4, 1, 5);
}

/** @inline */
function heightPair(a: usize, b: usize, centre: v128): v128 {
  return f32x4.demote_f64x2_zero(f64x2.sub(v128.load64_lane(b, v128.load64_zero(a, 16), 1, 16), centre));
}

/** Writes the rows x, y and z of one corner of four faces, and returns their |x| + |y| + |z|. @inline */
function gatherCorner(corner: i32, faces: v128, vertices: usize, centreXY: v128, centreZ: v128): v128 {
  const a = vertexOf(vertices, i32x4.extract_lane(faces, 0), corner);
  const b = vertexOf(vertices, i32x4.extract_lane(faces, 1), corner);
  const c = vertexOf(vertices, i32x4.extract_lane(faces, 2), corner);
  const d = vertexOf(vertices, i32x4.extract_lane(faces, 3), corner);
  const ab = planarPair(a, b, centreXY);
  const cd = planarPair(c, d, centreXY);
  const x = v128.shuffle<f64>(ab, cd, 0, 2);
  const y = v128.shuffle<f64>(ab, cd, 1, 3);
  const z = v128.shuffle<f64>(heightPair(a, b, centreZ), heightPair(c, d, centreZ), 0, 2);
  v128.store(corners + 48 * corner, x);
  v128.store(corners + 48 * corner, y, 16);
  v128.store(corners + 48 * corner, z, 32);
  const allButSign = i32x4.splat(i32.MAX_VALUE);
  return f32x4.add(f32x4.add(v128.and(x, allButSign), v128.and(y, allButSign)), v128.and(z, allButSign));
}

/** Fills `corners`, and returns the largest |x| + |y| + |z| of each face. @inline */
function gatherCorners(tree: Tree, faces: v128): v128 {
  const vertices = changetype<usize>(tree.vertex(0));
  const centreXY = v128.load(changetype<usize>(tree.centre()));
  const centreZ = f64x2.splat(tree.centre().z);
  const first = gatherCorner(0, faces, vertices, centreXY, centreZ);
  const second = gatherCorner(1, faces, vertices, centreXY, centreZ);
  return f32x4.pmax(f32x4.pmax(first, second), gatherCorner(2, faces, vertices, centreXY, centreZ));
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
export function fitFaces(rows: usize, tree: Tree, k: i32, faces: v128, used: v128): void {
  const rounding = f32x4.add(f32x4.mul(gatherCorners(tree, faces), f32x4.splat(ROUNDING)), f32x4.splat(1e-30));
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
