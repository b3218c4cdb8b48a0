// Fits DOPs to four faces at once, one a lane, and writes them straight to the rows of a node.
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
  return vertices + 24 * load<u32>(face + 4 * corner);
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

/** Fills `corners`, and returns the largest |x| + |y| + |z| of each face. @inline */
function gatherCorners(tree: Tree, faces: v128): v128 {
  const vertices = changetype<usize>(tree.vertex(0));
  const centreXY = v128.load(changetype<usize>(tree.centre()));
  const centreZ = f64x2.splat(tree.centre().z);
  let magnitude = f32x4.splat(0);
  for (let corner = 0; corner < 3; corner++) {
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
    magnitude = f32x4.pmax(magnitude, f32x4.add(f32x4.add(f32x4.abs(x), f32x4.abs(y)), f32x4.abs(z)));
  }
  return magnitude;
}

/** @inline */
function addTerm(sum: v128, sign: i32, term: v128): v128 {
  return sign > 0 ? f32x4.add(sum, term) : sign < 0 ? f32x4.sub(sum, term) : sum;
}

/** A corner along (x, y, z), whose components are constants from -1 to 1, the first that is not 0 being 1. @inline */
function project(corner: i32, x: i32, y: i32, z: i32): v128 {
  const at = corners + 48 * corner;
  if (x === 0) return y === 0 ? v128.load(at, 32) : addTerm(v128.load(at, 16), z, v128.load(at, 32));
  return addTerm(addTerm(v128.load(at), y, v128.load(at, 16)), z, v128.load(at, 32));
}

/** Writes the two rows of an axis, and returns the address of the next. @inline */
function writeSlab(row: usize, stride: u32, padding: v128, x: i32, y: i32, z: i32): usize {
  const a = project(0, x, y, z);
  const b = project(1, x, y, z);
  const c = project(2, x, y, z);
  let high = f32x4.pmax(a, f32x4.pmax(b, c));
  let low = f32x4.pmin(a, f32x4.pmin(b, c));
  const squaredLength = x * x + y * y + z * z;
  if (squaredLength > 1) {
    const perLength = f32x4.splat(squaredLength === 2 ? PER_ROOT_2 : PER_ROOT_3);
    high = f32x4.mul(high, perLength);
    low = f32x4.mul(low, perLength);
  }
  v128.store(row, f32x4.add(padding, high));
  v128.store(row + stride, f32x4.sub(padding, low));
  return row + 2 * stride;
}

/**
 * `faces` holds the addresses of four faces. Lanes that are not set in `used` get the supports of nothing.
 * The axes come in the order of `supportDirection`. @inline
 */
export function fitFaces(rows: usize, stride: u32, tree: Tree, faces: v128, used: v128): void {
  const rounding = f32x4.add(f32x4.mul(gatherCorners(tree, faces), f32x4.splat(ROUNDING)), f32x4.splat(1e-30));
  // Adding a coordinate to EMPTY_SUPPORT does not change it.
  const padding = v128.bitselect(rounding, f32x4.splat(EMPTY_SUPPORT), used);
  const k = tree.k;
  let row = writeSlab(rows, stride, padding, 1, 0, 0);
  row = writeSlab(row, stride, padding, 0, 1, 0);
  row = writeSlab(row, stride, padding, 0, 0, 1);
  if (k === 14 || k === 26) {
    row = writeSlab(row, stride, padding, 1, 1, 1);
    row = writeSlab(row, stride, padding, 1, 1, -1);
    row = writeSlab(row, stride, padding, 1, -1, 1);
    row = writeSlab(row, stride, padding, 1, -1, -1);
  }
  if (k >= 18) {
    row = writeSlab(row, stride, padding, 1, 1, 0);
    row = writeSlab(row, stride, padding, 1, -1, 0);
    row = writeSlab(row, stride, padding, 1, 0, 1);
    row = writeSlab(row, stride, padding, 1, 0, -1);
    row = writeSlab(row, stride, padding, 0, 1, 1);
    writeSlab(row, stride, padding, 0, 1, -1);
  }
}
