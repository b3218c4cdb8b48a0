// Four pairs of triangles at once, in float32 and without a branch. It settles the clear cases and names the others.
// Every sign comes from triple products of five vectors. They go through memory, since V8 would otherwise do all loads
// first and run out of registers.

export const VEC3X4_BYTES = 48;

/** Four vectors, one a lane. */
@unmanaged
export class Vec3x4 {
  x: v128;
  y: v128;
  z: v128;

  /** @inline */
  dotWith(x: v128, y: v128, z: v128): v128 {
    return dot(this.x, this.y, this.z, x, y, z);
  }
}

/** From B's first corner to A's. */
export const offset = changetype<Vec3x4>(memory.data(VEC3X4_BYTES, 16));
/** A triangle's first edge leads from corner 0 to corner 1, and its last from corner 2 to corner 0. */
export const firstOfA = changetype<Vec3x4>(memory.data(VEC3X4_BYTES, 16));
export const lastOfA = changetype<Vec3x4>(memory.data(VEC3X4_BYTES, 16));
export const firstOfB = changetype<Vec3x4>(memory.data(VEC3X4_BYTES, 16));
export const lastOfB = changetype<Vec3x4>(memory.data(VEC3X4_BYTES, 16));

/** The dot products of one normal with the offset, and with a triangle's first and last edge. */
@unmanaged
class Products {
  offset: v128;
  first: v128;
  last: v128;
}

/** With B's normal and A's edges; and with A's normal and B's edges. */
const overB = changetype<Products>(memory.data(48, 16));
const overA = changetype<Products>(memory.data(48, 16));
/** With B's edges and the plane through B's first corner and A's first edge; and that through A's last. */
const pastFirst = changetype<Products>(memory.data(48, 16));
const pastLast = changetype<Products>(memory.data(48, 16));

/**
 * Count in float32 roundings of the product of the factors' largest coordinates. A triple product's own arithmetic
 * costs 30, a rounded factor 6 more, and a turned edge of A 52. The worst sum, for the two middle edges, comes to 550
 * times A's edges, B's edges and the whole size; no height comes to 150 times its triangle's edges squared and that size.
 */
const PASSING_ERROR: f32 = 4e-5;
const HEIGHT_ERROR: f32 = PASSING_ERROR / 4;
/** A's edges count as this much longer for each unit of slack, which covers the 48 units that it can add to that sum. */
const LENGTH_PER_SLACK: f32 = 64 / PASSING_ERROR;

/** @inline */
function dot(ax: v128, ay: v128, az: v128, bx: v128, by: v128, bz: v128): v128 {
  return f32x4.add(f32x4.add(f32x4.mul(ax, bx), f32x4.mul(ay, by)), f32x4.mul(az, bz));
}

/** Multiplies u x v with two edges, and with the offset too if `withOffset`. @inline */
function multiply(out: Products, u: Vec3x4, v: Vec3x4, first: Vec3x4, last: Vec3x4, withOffset: bool): void {
  // Each is read once, as V8 repeats every load that it is given.
  const ux = u.x;
  const uy = u.y;
  const uz = u.z;
  const vx = v.x;
  const vy = v.y;
  const vz = v.z;
  const x = f32x4.sub(f32x4.mul(uy, vz), f32x4.mul(uz, vy));
  const y = f32x4.sub(f32x4.mul(uz, vx), f32x4.mul(ux, vz));
  const z = f32x4.sub(f32x4.mul(ux, vy), f32x4.mul(uy, vx));
  out.first = dot(x, y, z, first.x, first.y, first.z);
  out.last = dot(x, y, z, last.x, last.y, last.z);
  if (withOffset) out.offset = dot(x, y, z, offset.x, offset.y, offset.z);
}

/** A float's bits without the sign, which order as its size does, with NaN last. `abs` takes three instructions. @inline */
function rank(value: v128): v128 {
  return i32x4.shl(value, 1);
}

/** @inline */
function sizeOfRank(ranked: v128): v128 {
  return i32x4.shr_u(ranked, 1);
}

/** @inline */
function highestRank(v: Vec3x4): v128 {
  return i32x4.max_u(i32x4.max_u(rank(v.x), rank(v.y)), rank(v.z));
}

/** @inline */
function lowestRank(a: v128, b: v128, c: v128): v128 {
  return i32x4.min_u(i32x4.min_u(rank(a), rank(b)), rank(c));
}

/** One bit for each lane whose sign is sure. @inline */
function exceeds(ranked: v128, error: v128): u32 {
  return i32x4.bitmask(f32x4.gt(sizeOfRank(ranked), error));
}

/** The sign bit is set where the three signs are not all the same. @inline */
function mixed(a: v128, b: v128, c: v128): v128 {
  return v128.or(v128.xor(a, b), v128.xor(a, c));
}

/** The sign bit is set where an edge's ends are on two sides of a plane, and it passes three edges alike. @inline */
function pierces(start: v128, end: v128, past0: v128, past1: v128, past2: v128): v128 {
  return v128.andnot(v128.xor(start, end), mixed(past0, past1, past2));
}

/** How large a value must be for its sign to be sure. */
@unmanaged
class Errors {
  overB: v128;
  overA: v128;
  passing: v128;
}
const errors = changetype<Errors>(memory.data(48, 16));

/** @inline */
function boundErrors(slack: f32): void {
  const ofB = sizeOfRank(i32x4.max_u(highestRank(firstOfB), highestRank(lastOfB)));
  const edgesOfA = sizeOfRank(i32x4.max_u(highestRank(firstOfA), highestRank(lastOfA)));
  const ofA = f32x4.add(edgesOfA, f32x4.splat(LENGTH_PER_SLACK * slack));
  const size = f32x4.add(f32x4.add(ofA, ofB), sizeOfRank(highestRank(offset)));
  const perHeight = f32x4.mul(size, f32x4.splat(HEIGHT_ERROR));
  const perPassing = f32x4.mul(size, f32x4.splat(PASSING_ERROR));
  const underflow = f32x4.splat(1e-30);
  errors.overB = f32x4.add(f32x4.mul(perHeight, f32x4.mul(ofB, ofB)), underflow);
  errors.overA = f32x4.add(f32x4.mul(perHeight, f32x4.mul(ofA, ofA)), underflow);
  errors.passing = f32x4.add(f32x4.mul(perPassing, f32x4.mul(ofA, ofB)), underflow);
}

/**
 * Tests the pairs in the five vectors above. Each may be off by its own float32 rounding, A's edges by that of a
 * rotation too, and all but B's edges by `slack`. Returns a bit for each lane that surely intersects, and four bits up
 * for each in doubt.
 * @inline
 */
export function testQuad(slack: f32): u32 {
  boundErrors(slack);
  multiply(overB, lastOfB, firstOfB, firstOfA, lastOfA, true);
  multiply(overA, lastOfA, firstOfA, firstOfB, lastOfB, true);
  multiply(pastFirst, offset, firstOfA, firstOfB, lastOfB, false);
  multiply(pastLast, offset, lastOfA, firstOfB, lastOfB, false);

  // The heights of A's corners over B's plane, and the depths of B's corners under A's.
  const heightA0 = overB.offset;
  const heightA1 = f32x4.add(heightA0, overB.first);
  const heightA2 = f32x4.sub(heightA0, overB.last);
  const depthB0 = overA.offset;
  const depthB1 = f32x4.sub(depthB0, overA.first);
  const depthB2 = f32x4.add(depthB0, overA.last);
  const sureOfA = exceeds(lowestRank(heightA0, heightA1, heightA2), errors.overB);
  const sureOfB = exceeds(lowestRank(depthB0, depthB1, depthB2), errors.overA);
  const parted =
    (sureOfA & ~i32x4.bitmask(mixed(heightA0, heightA1, heightA2))) |
    (sureOfB & ~i32x4.bitmask(mixed(depthB0, depthB1, depthB2)));

  // `pastIJ` is the side on which edge I of A passes edge J of B. An edge's three add up to its rise over the other plane.
  const past00 = pastFirst.first;
  const past02 = pastFirst.last;
  const past20 = pastLast.first;
  const past22 = pastLast.last;
  const past01 = f32x4.sub(overB.first, f32x4.add(past00, past02));
  const past21 = f32x4.sub(overB.last, f32x4.add(past20, past22));
  const past10 = f32x4.sub(overA.first, f32x4.add(past00, past20));
  const past12 = f32x4.sub(overA.last, f32x4.add(past02, past22));
  const past11 = f32x4.neg(f32x4.add(f32x4.add(overB.first, overB.last), f32x4.add(past10, past12)));

  let hit = pierces(heightA0, heightA1, past00, past01, past02);
  hit = v128.or(hit, pierces(heightA1, heightA2, past10, past11, past12));
  hit = v128.or(hit, pierces(heightA2, heightA0, past20, past21, past22));
  hit = v128.or(hit, pierces(depthB0, depthB1, past00, past10, past20));
  hit = v128.or(hit, pierces(depthB1, depthB2, past01, past11, past21));
  hit = v128.or(hit, pierces(depthB2, depthB0, past02, past12, past22));

  const closest = i32x4.min_u(
    i32x4.min_u(lowestRank(past00, past01, past02), lowestRank(past10, past11, past12)),
    lowestRank(past20, past21, past22),
  );
  const sure = sureOfA & sureOfB & exceeds(closest, errors.passing);
  return (i32x4.bitmask(hit) & sure) | (((sure | parted) ^ 0xf) << 4);
}
