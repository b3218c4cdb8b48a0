// GJK's step where nothing is close to call: plain Voronoi tests about the new sample, which the nearest point must
// then involve. It declines whatever rounding could spoil, and gjk-simplex.ts takes that step instead.
import { greater, lesser, Vec3 } from "@unclash/math/assembly/vec3";
import { SLIVER, setFineCross } from "./convex-normal";
import { Sample } from "./convex-pair";
import { nearest, simplex } from "./gjk-simplex";

/** Far more than the rounding of a triple product of samples. */
const CLEAR_VOLUME: f64 = 1e-13;
/** A weight's error shows in the distance only as its square over that distance, so this keeps it below rounding. */
const LEAST_SQUARED: f64 = 1e-12;
/** The squared sine below which a triangle's weights are not trusted. */
const LEAST_SPREAD: f64 = 1e-4;

/** The corners a, b, c, a. Face k joins the new sample to corners k and k + 1. */
const ring = memory.data(16, 4);
const normal = changetype<Vec3>(memory.data(24, 8));

/** @inline */
function accept(size: i32, a: Sample, b: Sample, c: Sample, x: f64, y: f64, z: f64, squared: f64): bool {
  if (!(squared > LEAST_SQUARED && squared < (1 - 1e-9) * simplex.distanceSquared)) return false;
  simplex.distanceSquared = squared;
  simplex.size = size;
  simplex.a = a;
  simplex.b = b;
  simplex.c = c;
  nearest.set(x, y, z);
  return true;
}

/** @inline */
function acceptSegment(p: Sample, a: Sample): bool {
  const ex = a.x - p.x;
  const ey = a.y - p.y;
  const ez = a.z - p.z;
  const along = -(p.x * ex + p.y * ey + p.z * ez);
  if (along <= 0) return accept(1, p, p, p, p.x, p.y, p.z, p.lengthSquared());
  const squared = ex * ex + ey * ey + ez * ez;
  if (along >= squared) return false;
  // e x (p x e) is at right angles to the edge however much cancels.
  const mx = p.y * ez - p.z * ey;
  const my = p.z * ex - p.x * ez;
  const mz = p.x * ey - p.y * ex;
  const inverse = 1 / squared;
  const x = (ey * mz - ez * my) * inverse;
  const y = (ez * mx - ex * mz) * inverse;
  const z = (ex * my - ey * mx) * inverse;
  return accept(2, p, a, a, x, y, z, x * x + y * y + z * z);
}

/** For a triangle whose inside holds the origin's projection. @inline */
function acceptTriangle(p: Sample, a: Sample, b: Sample): bool {
  const ux = a.x - p.x;
  const uy = a.y - p.y;
  const uz = a.z - p.z;
  const vx = b.x - p.x;
  const vy = b.y - p.y;
  const vz = b.z - p.z;
  let nx = uy * vz - uz * vy;
  let ny = uz * vx - ux * vz;
  let nz = ux * vy - uy * vx;
  let squared = nx * nx + ny * ny + nz * nz;
  const uv = ux * vx + uy * vy + uz * vz;
  if (squared < SLIVER * uv * uv) {
    if (squared < LEAST_SPREAD * uv * uv) return false;
    setFineCross(normal, p, a, b);
    nx = normal.x;
    ny = normal.y;
    nz = normal.z;
    squared = normal.lengthSquared();
  }
  const height = nx * p.x + ny * p.y + nz * p.z;
  const share = height / squared;
  const second = select<Sample>(b, a, height > 0);
  const third = changetype<Sample>(changetype<usize>(a) ^ changetype<usize>(b) ^ changetype<usize>(second));
  return accept(3, p, second, third, nx * share, ny * share, nz * share, height * share);
}

/** 1 for a negative number. @inline */
function signBit(value: f64): i32 {
  return i32(reinterpret<u64>(value) >> 63);
}

/** Of the faces that see the origin, one whose inside or whose edge from `p` has the nearest point. @inline */
function nearestOfFaces(p: Sample, a: Sample, b: Sample, c: Sample, seen: i32): i32 {
  const pp = p.lengthSquared();
  const pu = p.dot(a) - pp;
  const pv = p.dot(b) - pp;
  const pw = p.dot(c) - pp;
  const uu = a.lengthSquared() - pp - 2 * pu;
  const vv = b.lengthSquared() - pp - 2 * pv;
  const ww = c.lengthSquared() - pp - 2 * pw;
  const uv = a.dot(b) - pp - pu - pv;
  const vw = b.dot(c) - pp - pv - pw;
  const wu = c.dot(a) - pp - pw - pu;
  // Bit k: the origin is on face k's side of that face's first edge, or of its second.
  const pastFirst = signBit(pv * uu - pu * uv) | (signBit(pw * vv - pv * vw) << 1) | (signBit(pu * ww - pw * wu) << 2);
  const pastSecond = signBit(pu * vv - pv * uv) | (signBit(pv * ww - pw * vw) << 1) | (signBit(pw * uu - pu * wu) << 2);
  const ahead = signBit(pu) | (signBit(pv) << 1) | (signBit(pw) << 2);
  const over = seen & pastFirst & pastSecond;
  const beside = ahead & ~pastFirst & ~((pastSecond << 1) | (pastSecond >> 2));
  return ctz(select<i32>(over, beside | 4, over !== 0));
}

/** As `growSimplex`, for a sample that is clearly beyond the simplex. Returns false, and changes nothing, in doubt. @inline */
export function growQuickly(p: Sample): bool {
  const size = simplex.size;
  let a = simplex.a;
  let b = simplex.b;
  if (size === 3) {
    const c = simplex.c;
    const mx = p.y * a.z - p.z * a.y;
    const my = p.z * a.x - p.x * a.z;
    const mz = p.x * a.y - p.y * a.x;
    const behindAB = mx * b.x + my * b.y + mz * b.z;
    const behindCA = -(mx * c.x + my * c.y + mz * c.z);
    const behindBC = (p.y * b.z - p.z * b.y) * c.x + (p.z * b.x - p.x * b.z) * c.y + (p.x * b.y - p.y * b.x) * c.z;
    if (lesser(abs(behindAB), lesser(abs(behindBC), abs(behindCA))) < CLEAR_VOLUME) return false;
    const seen = signBit(behindAB) | (signBit(behindBC) << 1) | (signBit(behindCA) << 2);
    if (seen === 0) {
      simplex.size = 4;
      simplex.d = p;
      simplex.distanceSquared = 0;
      return true;
    }
    store<Sample>(ring, a);
    store<Sample>(ring, b, 4);
    store<Sample>(ring, c, 8);
    store<Sample>(ring, a, 12);
    const face = ring + 4 * (seen & (seen - 1) ? nearestOfFaces(p, a, b, c, seen) : ctz(seen));
    a = load<Sample>(face);
    b = load<Sample>(face, 4);
  }
  if (size > 1) {
    const ux = a.x - p.x;
    const uy = a.y - p.y;
    const uz = a.z - p.z;
    const vx = b.x - p.x;
    const vy = b.y - p.y;
    const vz = b.z - p.z;
    const uu = ux * ux + uy * uy + uz * uz;
    const uv = ux * vx + uy * vy + uz * vz;
    const vv = vx * vx + vy * vy + vz * vz;
    const pu = p.x * ux + p.y * uy + p.z * uz;
    const pv = p.x * vx + p.y * vy + p.z * vz;
    const weightA = pv * uv - pu * vv;
    const weightB = pu * uv - pv * uu;
    if (lesser(weightA, weightB) > 0) return weightA + weightB < uu * vv - uv * uv && acceptTriangle(p, a, b);
    a = select<Sample>(a, b, greater(pu, weightB) <= 0);
  }
  return acceptSegment(p, a);
}
