// The two bodies under test. All work is done in the pair's frame: B's axes, from B's `origin`, in a unit that
// brings both bodies within 1 of it. Their Minkowski difference is A - B.
import { TRANSFORM_BYTES, Transform } from "@unclash/math/assembly/transform";
import { greater, lesser, Vec3, vec3At } from "@unclash/math/assembly/vec3";
import { Body } from "./convex-body";
import { chartedVertex, support } from "./convex-support";

/** What rounding may do to a length in the pair's frame. Bodies no further apart than this touch. */
export const ROUNDING: f64 = 1.5e-15;

export const SAMPLE_BYTES = 48;

/** A point of the difference of the cores, and the point of B that it came from. */
@unmanaged
export class Sample extends Vec3 {
  /** @inline */
  onB(): Vec3 {
    return vec3At(changetype<usize>(this) + 24);
  }
}

@unmanaged
export class Pair {
  a: Body;
  b: Body;
  poseA: Transform;
  poseB: Transform;
  /** The world's length of the pair's unit: a power of two. */
  unit: f64;
  scaleB: f64;
  marginA: f64;
  marginB: f64;
}

export const pair = changetype<Pair>(memory.data(48, 8));
/** From the coordinates of A's core to the pair's frame. */
export const frameA = changetype<Transform>(memory.data(TRANSFORM_BYTES, 8));
/** The pose of a body that is given in the frame in which answers are wanted. */
export const UNMOVED = changetype<Transform>(memory.data<f64>([1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0, 1]));
/** From B's `middle` to A's, in the pair's frame. */
export const between = changetype<Vec3>(memory.data(24, 8));

const shiftA = changetype<Vec3>(memory.data(24, 8));
const shiftB = changetype<Vec3>(memory.data(24, 8));
const reversed = changetype<Vec3>(memory.data(24, 8));
const probe = changetype<Sample>(memory.data(SAMPLE_BYTES, 8));

/** @inline */
function turnA(like: Transform): void {
  frameA.column(0).copy(like.column(0));
  frameA.column(1).copy(like.column(1));
  frameA.column(2).copy(like.column(2));
}

/** Sets the pair that the queries work on. The bodies and poses must last until those are done. */
export function placePair(a: Body, poseA: Transform, b: Body, poseB: Transform): void {
  const position = frameA.position();
  position.setDifference(poseA.position(), poseB.position());
  if (a.offset + b.offset !== 0) {
    poseA.rotate(shiftA, a.origin());
    poseB.rotate(shiftB, b.origin());
    shiftA.setScaled(shiftA, poseA.scale);
    shiftA.setStep(shiftA, shiftB, -poseB.scale);
    position.setSum(position, shiftA);
  }
  if (poseB.hasRotationOf(UNMOVED)) turnA(poseA);
  else {
    poseB.unrotate(position, position);
    if (poseA.hasRotationOf(poseB)) turnA(UNMOVED);
    else for (let k = 0; k < 3; k++) poseB.unrotate(frameA.column(k), poseA.column(k));
  }
  const extent = a.reach * poseA.scale + b.reach * poseB.scale + position.length() + 1e-200;
  const unit = 2 * reinterpret<f64>(reinterpret<u64>(extent) & 0x7ff0000000000000);
  const shrink = 1 / unit;
  position.setScaled(position, shrink);
  frameA.scale = poseA.scale * shrink;
  pair.a = a;
  pair.b = b;
  pair.poseA = poseA;
  pair.poseB = poseB;
  pair.unit = unit;
  pair.scaleB = poseB.scale * shrink;
  pair.marginA = a.margin * frameA.scale;
  pair.marginB = b.margin * pair.scaleB;
  frameA.apply(between, a.middle());
  between.setStep(between, b.middle(), -pair.scaleB);
}

/** The point of the cores' difference that lies furthest against a direction. Returns its product with that. */
export function sampleAgainst(out: Sample, direction: Vec3): f64 {
  const f = frameA;
  const b = pair.b;
  const x = direction.x;
  const y = direction.y;
  const z = direction.z;
  const onB = b.table !== 0 ? <Vec3>chartedVertex(b, x, y, z) : support(b, x, y, z);
  out.onB().setScaled(onB, pair.scaleB);
  const a = pair.a;
  const ax = -(f.xx * x + f.xy * y + f.xz * z);
  const ay = -(f.yx * x + f.yy * y + f.yz * z);
  const az = -(f.zx * x + f.zy * y + f.zz * z);
  const onA = a.table !== 0 ? <Vec3>chartedVertex(a, ax, ay, az) : support(a, ax, ay, az);
  const scale = f.scale;
  const u = onA.x * scale;
  const v = onA.y * scale;
  const w = onA.z * scale;
  const outX = f.xx * u + f.yx * v + f.zx * w + f.px - out.onB().x;
  const outY = f.xy * u + f.yy * v + f.zy * w + f.py - out.onB().y;
  const outZ = f.xz * u + f.yz * v + f.zz * w + f.pz - out.onB().z;
  out.set(outX, outY, outZ);
  return outX * direction.x + outY * direction.y + outZ * direction.z;
}

/** The point of the cores' difference that lies furthest along a direction. @inline */
export function sampleDifference(out: Sample, x: f64, y: f64, z: f64): void {
  reversed.set(-x, -y, -z);
  sampleAgainst(out, reversed);
}

/** How far A's core must move against the unit vector `normal` for a plane to part it from B's. */
export function overlapAlong(normal: Vec3): f64 {
  sampleDifference(probe, normal.x, normal.y, normal.z);
  return probe.dot(normal);
}

/** The size of the smaller body, in the pair's unit. @inline */
export function smallerDiagonal(): f64 {
  return lesser(pair.a.diagonal * frameA.scale, pair.b.diagonal * pair.scaleB);
}

/** An overlap thinner than this, in the pair's unit, is only touching. */
export function touchingDepth(): f64 {
  const farA = pair.poseA.position().magnitude() + pair.a.offset * pair.poseA.scale;
  const farB = pair.poseB.position().magnitude() + pair.b.offset * pair.poseB.scale;
  return greater(1e-10 * smallerDiagonal(), 4 * ROUNDING + (2 * f64.EPSILON * greater(farA, farB)) / pair.unit);
}

/** `out` may be `point`. */
export function pointToWorld(out: Vec3, point: Vec3): void {
  out.setScaled(point, pair.unit);
  out.setStep(out, pair.b.origin(), pair.poseB.scale);
  pair.poseB.rotate(out, out);
  out.setSum(out, pair.poseB.position());
}
