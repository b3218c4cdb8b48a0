// Four pairs of triangles at once, in float32 and without a branch. It settles the clear cases and names the others.

export const VEC3X4_BYTES = 48;

/** Four vectors, one a lane. */
@unmanaged
export class Vec3x4 {
  x: v128;
  y: v128;
  z: v128;

  /** @inline */
  dot(v: Vec3x4): v128 {
    return f32x4.add(f32x4.add(f32x4.mul(this.x, v.x), f32x4.mul(this.y, v.y)), f32x4.mul(this.z, v.z));
  }
}

/**
 * With no coordinate above M, each orientation is a few triple products of differences. Corners that are off by 18
 * roundings of M move it by 1,150 roundings of M cubed, and its own arithmetic by 500 more. This is 2,500.
 */
const ORIENTATION_ERROR: f32 = 1.5e-4;

/** @inline */
function dot(ax: v128, ay: v128, az: v128, bx: v128, by: v128, bz: v128): v128 {
  return f32x4.add(f32x4.add(f32x4.mul(ax, bx), f32x4.mul(ay, by)), f32x4.mul(az, bz));
}

/** One component of a cross product, from the next two of each vector. @inline */
function minor(au: v128, av: v128, bu: v128, bv: v128): v128 {
  return f32x4.sub(f32x4.mul(au, bv), f32x4.mul(av, bu));
}

/** @inline */
function largestSize(a: v128, b: v128, c: v128): v128 {
  return f32x4.pmax(f32x4.pmax(f32x4.abs(a), f32x4.abs(b)), f32x4.abs(c));
}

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
  // Each is read once, as V8 repeats every load that it is given.
  const a0x = a0.x;
  const a0y = a0.y;
  const a0z = a0.z;
  const a1x = a1.x;
  const a1y = a1.y;
  const a1z = a1.z;
  const a2x = a2.x;
  const a2y = a2.y;
  const a2z = a2.z;
  const b1x = b1.x;
  const b1y = b1.y;
  const b1z = b1.z;
  const b2x = b2.x;
  const b2y = b2.y;
  const b2z = b2.z;
  const ofA = f32x4.pmax(
    f32x4.pmax(largestSize(a0x, a0y, a0z), largestSize(a1x, a1y, a1z)),
    largestSize(a2x, a2y, a2z),
  );
  const size = f32x4.pmax(ofA, f32x4.pmax(largestSize(b1x, b1y, b1z), largestSize(b2x, b2y, b2z)));
  const perArea = f32x4.add(f32x4.mul(size, f32x4.splat(ORIENTATION_ERROR)), f32x4.splat(100 * slack));
  const error = f32x4.add(f32x4.mul(perArea, f32x4.mul(size, size)), f32x4.splat(1e-30));

  // The heights of each triangle's corners over the other's plane.
  let nx = minor(b1y, b1z, b2y, b2z);
  let ny = minor(b1z, b1x, b2z, b2x);
  let nz = minor(b1x, b1y, b2x, b2y);
  const heightA0 = dot(nx, ny, nz, a0x, a0y, a0z);
  const heightA1 = dot(nx, ny, nz, a1x, a1y, a1z);
  const heightA2 = dot(nx, ny, nz, a2x, a2y, a2z);
  const ex = f32x4.sub(a1x, a0x);
  const ey = f32x4.sub(a1y, a0y);
  const ez = f32x4.sub(a1z, a0z);
  const fx = f32x4.sub(a2x, a0x);
  const fy = f32x4.sub(a2y, a0y);
  const fz = f32x4.sub(a2z, a0z);
  nx = minor(ey, ez, fy, fz);
  ny = minor(ez, ex, fz, fx);
  nz = minor(ex, ey, fx, fy);
  const level = dot(nx, ny, nz, a0x, a0y, a0z);
  const heightB0 = f32x4.neg(level);
  const heightB1 = f32x4.sub(dot(nx, ny, nz, b1x, b1y, b1z), level);
  const heightB2 = f32x4.sub(dot(nx, ny, nz, b2x, b2y, b2z), level);

  // `pastIJ` is the side on which edge I of A passes edge J of B. An edge's three add up to its rise over B's plane.
  nx = minor(a0y, a0z, a1y, a1z);
  ny = minor(a0z, a0x, a1z, a1x);
  nz = minor(a0x, a0y, a1x, a1y);
  const past00 = dot(nx, ny, nz, b1x, b1y, b1z);
  const past02 = f32x4.neg(dot(nx, ny, nz, b2x, b2y, b2z));
  const past01 = f32x4.sub(f32x4.sub(heightA1, heightA0), f32x4.add(past00, past02));
  nx = minor(a1y, a1z, a2y, a2z);
  ny = minor(a1z, a1x, a2z, a2x);
  nz = minor(a1x, a1y, a2x, a2y);
  const past10 = dot(nx, ny, nz, b1x, b1y, b1z);
  const past12 = f32x4.neg(dot(nx, ny, nz, b2x, b2y, b2z));
  const past11 = f32x4.sub(f32x4.sub(heightA2, heightA1), f32x4.add(past10, past12));
  nx = minor(a2y, a2z, a0y, a0z);
  ny = minor(a2z, a2x, a0z, a0x);
  nz = minor(a2x, a2y, a0x, a0y);
  const past20 = dot(nx, ny, nz, b1x, b1y, b1z);
  const past22 = f32x4.neg(dot(nx, ny, nz, b2x, b2y, b2z));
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
