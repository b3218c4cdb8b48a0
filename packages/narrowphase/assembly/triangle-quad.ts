// Four pairs of triangles at once, in float32 and without a branch. It settles the clear cases and names the others.

export const VEC3X4_BYTES = 48;

/** Four vectors, one a lane. */
@unmanaged
export class Vec3x4 {
  x: v128;
  y: v128;
  z: v128;

  /** @inline */
  setDifference(a: Vec3x4, b: Vec3x4): void {
    this.x = f32x4.sub(a.x, b.x);
    this.y = f32x4.sub(a.y, b.y);
    this.z = f32x4.sub(a.z, b.z);
  }

  /** @inline */
  setCross(a: Vec3x4, b: Vec3x4): void {
    const x = f32x4.sub(f32x4.mul(a.y, b.z), f32x4.mul(a.z, b.y));
    const y = f32x4.sub(f32x4.mul(a.z, b.x), f32x4.mul(a.x, b.z));
    this.z = f32x4.sub(f32x4.mul(a.x, b.y), f32x4.mul(a.y, b.x));
    this.x = x;
    this.y = y;
  }

  /** @inline */
  dot(v: Vec3x4): v128 {
    return f32x4.add(f32x4.add(f32x4.mul(this.x, v.x), f32x4.mul(this.y, v.y)), f32x4.mul(this.z, v.z));
  }

  /** @inline */
  magnitude(): v128 {
    return f32x4.pmax(f32x4.pmax(f32x4.abs(this.x), f32x4.abs(this.y)), f32x4.abs(this.z));
  }
}

/**
 * With no coordinate above M, each orientation is a few triple products of differences. Corners that are off by 18
 * roundings of M move it by 1,150 roundings of M cubed, and its own arithmetic by 500 more. This is 2,500.
 */
const ORIENTATION_ERROR: f32 = 1.5e-4;

const normal = changetype<Vec3x4>(memory.data(VEC3X4_BYTES, 16));
const first = changetype<Vec3x4>(memory.data(VEC3X4_BYTES, 16));
const second = changetype<Vec3x4>(memory.data(VEC3X4_BYTES, 16));

/** The sign bit is set where the three signs are not all the same. @inline */
function mixed(a: v128, b: v128, c: v128): v128 {
  return v128.or(v128.xor(a, b), v128.xor(a, c));
}

/** @inline */
function smallest(a: v128, b: v128, c: v128): v128 {
  return f32x4.pmin(f32x4.pmin(f32x4.abs(a), f32x4.abs(b)), f32x4.abs(c));
}

/** The sign bit is set where an edge's ends are on two sides of a plane, and it passes three edges alike. @inline */
function pierces(start: v128, end: v128, past0: v128, past1: v128, past2: v128): v128 {
  return v128.andnot(v128.xor(start, end), mixed(past0, past1, past2));
}

/**
 * Tests triangles a0 a1 a2 against triangles with corners at the origin, b1 and b2. Corners may be off by float32
 * rounding and by `slack`. Returns a bit for each lane that surely intersects, and four bits up for each in doubt.
 */
export function testQuad(a0: Vec3x4, a1: Vec3x4, a2: Vec3x4, b1: Vec3x4, b2: Vec3x4, slack: f32): u32 {
  const ofA = f32x4.pmax(f32x4.pmax(a0.magnitude(), a1.magnitude()), a2.magnitude());
  const size = f32x4.pmax(ofA, f32x4.pmax(b1.magnitude(), b2.magnitude()));
  const perArea = f32x4.add(f32x4.mul(size, f32x4.splat(ORIENTATION_ERROR)), f32x4.splat(100 * slack));
  const error = f32x4.add(f32x4.mul(perArea, f32x4.mul(size, size)), f32x4.splat(1e-30));

  // The heights of each triangle's corners over the other's plane.
  normal.setCross(b1, b2);
  const heightA0 = normal.dot(a0);
  const heightA1 = normal.dot(a1);
  const heightA2 = normal.dot(a2);
  first.setDifference(a1, a0);
  second.setDifference(a2, a0);
  normal.setCross(first, second);
  const level = normal.dot(a0);
  const heightB0 = f32x4.neg(level);
  const heightB1 = f32x4.sub(normal.dot(b1), level);
  const heightB2 = f32x4.sub(normal.dot(b2), level);

  // `pastIJ` is the side on which edge I of A passes edge J of B. An edge's three add up to its rise over B's plane.
  normal.setCross(a0, a1);
  const past00 = normal.dot(b1);
  const past02 = f32x4.neg(normal.dot(b2));
  const past01 = f32x4.sub(f32x4.sub(heightA1, heightA0), f32x4.add(past00, past02));
  normal.setCross(a1, a2);
  const past10 = normal.dot(b1);
  const past12 = f32x4.neg(normal.dot(b2));
  const past11 = f32x4.sub(f32x4.sub(heightA2, heightA1), f32x4.add(past10, past12));
  normal.setCross(a2, a0);
  const past20 = normal.dot(b1);
  const past22 = f32x4.neg(normal.dot(b2));
  const past21 = f32x4.sub(f32x4.sub(heightA0, heightA2), f32x4.add(past20, past22));

  let hit = pierces(heightA0, heightA1, past00, past01, past02);
  hit = v128.or(hit, pierces(heightA1, heightA2, past10, past11, past12));
  hit = v128.or(hit, pierces(heightA2, heightA0, past20, past21, past22));
  hit = v128.or(hit, pierces(heightB0, heightB1, past00, past10, past20));
  hit = v128.or(hit, pierces(heightB1, heightB2, past01, past11, past21));
  hit = v128.or(hit, pierces(heightB2, heightB0, past02, past12, past22));

  const sureOfA = f32x4.gt(smallest(heightA0, heightA1, heightA2), error);
  const sureOfB = f32x4.gt(smallest(heightB0, heightB1, heightB2), error);
  const closest = smallest(
    smallest(past00, past01, past02),
    smallest(past10, past11, past12),
    smallest(past20, past21, past22),
  );
  const sure = u32(i32x4.bitmask(v128.and(v128.and(sureOfA, sureOfB), f32x4.gt(closest, error))));
  const parted = v128.or(
    v128.andnot(sureOfA, mixed(heightA0, heightA1, heightA2)),
    v128.andnot(sureOfB, mixed(heightB0, heightB1, heightB2)),
  );
  return (i32x4.bitmask(hit) & sure) | (((sure | i32x4.bitmask(parted)) ^ 0xf) << 4);
}
