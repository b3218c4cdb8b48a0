// GJK's simplex, and its point nearest to the origin. The direction of that point must stay true however small it
// becomes, or the search would circle; so wherever terms cancel, they are worked out again at twice the precision.
import { orient3d } from "@unclash/math/assembly/predicates";
import { clampToUnit, greater, lesser, Vec3 } from "@unclash/math/assembly/vec3";
import { SLIVER, setFineCross } from "./convex-normal";
import { ROUNDING, SAMPLE_BYTES, Sample } from "./convex-pair";

/** The origin lies on the side of a triangle from which its corners turn counter-clockwise. */
@unmanaged
export class Simplex {
  size: i32;
  a: Sample;
  b: Sample;
  c: Sample;
  /** Only in a tetrahedron, which holds the origin. */
  d: Sample;
  distanceSquared: f64;
}

export const simplex = changetype<Simplex>(memory.data(32, 8));
export const nearest = changetype<Vec3>(memory.data(24, 8));

/** Four samples, 64 bytes apart. */
const pool = memory.data(4 * 64, 16);
/** The addresses of the old corners and the new sample. */
const offered = memory.data(16, 4);
const origin = changetype<Vec3>(memory.data(24, 8));
const first = changetype<Vec3>(memory.data(24, 8));
const second = changetype<Vec3>(memory.data(24, 8));
const across = changetype<Vec3>(memory.data(24, 8));
const target = changetype<Vec3>(memory.data(24, 8));
const trial = changetype<Sample>(memory.data(SAMPLE_BYTES, 8));

/** @inline */
function poolBit(sample: Sample): u32 {
  return 1 << u32((changetype<usize>(sample) - pool) >> 6);
}

/** Room for a sample that is not in the simplex. @inline */
export function spareSample(): Sample {
  return changetype<Sample>(pool + 64 * ctz(~(poolBit(simplex.a) | poolBit(simplex.b) | poolBit(simplex.c))));
}

/** How far the plane across (x, y, z) keeps all the samples on offer from the origin, times that vector's length. */
function clearance(x: f64, y: f64, z: f64): f64 {
  let least: f64 = Infinity;
  for (let at: usize = 0; at < 16; at += 4) {
    const sample = load<Sample>(offered + at);
    least = lesser(least, sample.x * x + sample.y * y + sample.z * z);
  }
  return least;
}

/** Of two points that are equally near but for rounding, the nearest has the better parting plane. @inline */
function isNearer(squared: f64, x: f64, y: f64, z: f64): bool {
  if (abs(squared - simplex.distanceSquared) > 1e-12 * squared) return squared < simplex.distanceSquared;
  return clearance(x, y, z) > clearance(nearest.x, nearest.y, nearest.z);
}

/** @inline */
function offer(size: i32, a: Sample, b: Sample, c: Sample, x: f64, y: f64, z: f64): void {
  const squared = x * x + y * y + z * z;
  if (isNearer(squared, x, y, z)) {
    simplex.distanceSquared = squared;
    simplex.size = size;
    simplex.a = a;
    simplex.b = b;
    simplex.c = c;
    nearest.set(x, y, z);
  }
}

function offerSegment(a: Sample, b: Sample): void {
  const ex = b.x - a.x;
  const ey = b.y - a.y;
  const ez = b.z - a.z;
  const along = -(a.x * ex + a.y * ey + a.z * ez);
  const squared = ex * ex + ey * ey + ez * ez;
  if (along <= 0 || b.x * ex + b.y * ey + b.z * ez <= 0) {
    const end = along <= 0 ? a : b;
    offer(1, end, end, end, end.x, end.y, end.z);
    return;
  }
  const inverse = 1 / squared;
  const x = a.x + along * inverse * ex;
  const y = a.y + along * inverse * ey;
  const z = a.z + along * inverse * ez;
  if (x * x + y * y + z * z > 1e-4 * a.lengthSquared()) {
    offer(2, a, b, b, x, y, z);
    return;
  }
  setFineCross(across, origin, a, b);
  first.set(ex * inverse, ey * inverse, ez * inverse);
  across.setCross(first, across);
  offer(2, a, b, b, across.x, across.y, across.z);
}

/** The weight of the corner opposite edge ab in the origin's projection along a normal. */
function fineWeight(a: Sample, b: Sample, x: f64, y: f64, z: f64): f64 {
  setFineCross(across, origin, a, b);
  return across.x * x + across.y * y + across.z * z;
}

const BEHIND = 0;
const BESIDE = 1;
const OVER = 2;

/** Says where the origin is. If `oneSided`, a triangle that has it behind offers nothing. */
function offerTriangle(a: Sample, b: Sample, c: Sample, oneSided: bool): i32 {
  const ux = b.x - a.x;
  const uy = b.y - a.y;
  const uz = b.z - a.z;
  const vx = c.x - a.x;
  const vy = c.y - a.y;
  const vz = c.z - a.z;
  let nx = uy * vz - uz * vy;
  let ny = uz * vx - ux * vz;
  let nz = ux * vy - uy * vx;
  let squared = nx * nx + ny * ny + nz * nz;
  const uv = ux * vx + uy * vy + uz * vz;
  if (squared < SLIVER * uv * uv) {
    setFineCross(across, a, b, c);
    nx = across.x;
    ny = across.y;
    nz = across.z;
    squared = across.lengthSquared();
  }
  const doubt = 1e-27 * squared;
  let height = nx * a.x + ny * a.y + nz * a.z;
  if (height * height < doubt) height = -abs(height) * f64(orient3d(a, b, c, origin));
  if (oneSided && height > 0) return BEHIND;

  // The weights of the corners in the origin's projection, times `squared`.
  const mx = ny * a.z - nz * a.y;
  const my = nz * a.x - nx * a.z;
  const mz = nx * a.y - ny * a.x;
  let weightC = mx * ux + my * uy + mz * uz;
  let weightB = -(mx * vx + my * vy + mz * vz);
  let weightA = squared - weightB - weightC;
  const least = lesser(abs(weightA), lesser(abs(weightB), abs(weightC)));
  if (least * least < doubt * (ux * ux + uy * uy + uz * uz + vx * vx + vy * vy + vz * vz)) {
    weightA = fineWeight(b, c, nx, ny, nz);
    weightB = fineWeight(c, a, nx, ny, nz);
    weightC = fineWeight(a, b, nx, ny, nz);
  }
  if (weightA > 0 && weightB > 0 && weightC > 0) {
    const share = height / squared;
    simplex.distanceSquared = Infinity;
    offer(3, a, height > 0 ? c : b, height > 0 ? b : c, nx * share, ny * share, nz * share);
    return OVER;
  }
  if (weightC <= 0) offerSegment(a, b);
  if (weightB <= 0) offerSegment(a, c);
  if (weightA <= 0) offerSegment(b, c);
  return BESIDE;
}

/** @inline */
export function startSimplex(sample: Sample): void {
  simplex.distanceSquared = sample.lengthSquared();
  simplex.size = 1;
  simplex.a = sample;
  simplex.b = sample;
  simplex.c = sample;
  nearest.copy(sample);
}

/** Adds a sample from the origin's side of the simplex, and keeps only the corners that `nearest` needs. */
export function growSimplex(sample: Sample): void {
  const a = simplex.a;
  const b = simplex.b;
  const c = simplex.c;
  store<Sample>(offered, a);
  store<Sample>(offered, b, 4);
  store<Sample>(offered, c, 8);
  store<Sample>(offered, sample, 12);
  simplex.distanceSquared = Infinity;
  if (simplex.size === 1) offerSegment(sample, a);
  else if (simplex.size === 2) offerTriangle(sample, a, b, false);
  else {
    let seen = offerTriangle(sample, a, b, true);
    if (seen < OVER) seen |= offerTriangle(sample, b, c, true);
    if (seen < OVER) seen |= offerTriangle(sample, c, a, true);
    if (seen === BEHIND) {
      simplex.size = 4;
      simplex.d = sample;
      simplex.distanceSquared = 0;
    }
  }
}

/** out += share * (to - from), for both halves of a sample. @inline */
function addShare(out: Sample, from: Sample, to: Sample, share: f64): void {
  for (let at: usize = 0; at < <usize>SAMPLE_BYTES; at += 16) {
    const step = f64x2.sub(v128.load(changetype<usize>(to) + at), v128.load(changetype<usize>(from) + at));
    const sum = f64x2.add(v128.load(changetype<usize>(out) + at), f64x2.mul(step, f64x2.splat(share)));
    v128.store(changetype<usize>(out) + at, sum);
  }
}

/** @inline */
export function copySample(out: Sample, sample: Sample): void {
  out.copy(sample);
  out.onB().copy(sample.onB());
}

/**
 * Moves `out` towards the origin along ab and ac, by shares that sum to `room` at most. The second share is fixed
 * first, so on a needle the first makes up for its error.
 */
function slide(out: Sample, a: Sample, b: Sample, c: Sample, room: f64): void {
  const swap = a.distanceSquared(c) > a.distanceSquared(b);
  const far = swap ? c : b;
  const near = swap ? b : c;
  first.setDifference(far, a);
  const inverse = 1 / (first.lengthSquared() + f64.MIN_NORMAL_VALUE);
  second.setDifference(near, a);
  second.setStep(second, first, -second.dot(first) * inverse);
  target.setStep(out, first, -out.dot(first) * inverse);
  const share = lesser(room, greater(0, -target.dot(second) / (second.lengthSquared() + f64.MIN_NORMAL_VALUE)));
  addShare(out, a, near, share);
  addShare(out, a, far, lesser(room - share, greater(0, -out.dot(first) * inverse)));
}

function tryFace(out: Sample, a: Sample, b: Sample, c: Sample): void {
  copySample(trial, a);
  slide(trial, a, b, c, 1);
  if (trial.lengthSquared() < out.lengthSquared()) copySample(out, trial);
}

/** Writes the mix of the simplex's samples that is nearest to the origin. */
export function mixSimplex(out: Sample): void {
  const a = simplex.a;
  const b = simplex.b;
  const c = simplex.c;
  copySample(out, a);
  if (simplex.size === 1) return;
  if (simplex.size < 4) {
    slide(out, a, b, simplex.size === 2 ? a : c, 1);
    if (simplex.size === 3 && out.distanceSquared(nearest) > ROUNDING * ROUNDING) tryFace(out, b, c, a);
    return;
  }
  const d = simplex.d;
  first.setDifference(b, a);
  second.setDifference(c, a);
  across.setStableCross(first, second);
  first.setDifference(d, a);
  const share = clampToUnit(-across.dot(a) / (across.dot(first) + f64.MIN_NORMAL_VALUE));
  addShare(out, a, d, share);
  slide(out, a, b, c, 1 - share);
  if (out.lengthSquared() <= ROUNDING * ROUNDING) return;
  // The tetrahedron is too flat to say where in it the origin is, so a face is as near.
  tryFace(out, a, b, c);
  tryFace(out, d, a, b);
  tryFace(out, d, b, c);
  tryFace(out, d, c, a);
}
