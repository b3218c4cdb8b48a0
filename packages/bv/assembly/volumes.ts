// The kernel for single bounding volumes. JavaScript writes volumes and placements to the addresses given here.
import { TRANSFORM_BYTES, Transform, transformAt } from "@unclash/math/assembly/transform";
import { Vec3, vec3At } from "@unclash/math/assembly/vec3";
import { BLENDS_BYTES, Blends, DIRECTIONS_BYTES, Directions, MAX_SUPPORTS, supportDirection } from "./dop";
import { clearSupports, includePoint, SUPPORTS_BYTES } from "./dop-fit";

/** Covers the float32 rounding of a blend, per unit of a DOP's largest support. */
const BLEND_ROUNDING: f64 = 2e-6;
/** Covers the float64 rounding of a pose and of its use, per unit of the lengths that go into it. */
const POSE_ROUNDING: f64 = 2e-14;

const DOP_BYTES = 32 + 8 * MAX_SUPPORTS;

/** In float64: k, the centre, and k supports about the centre. */
@unmanaged
class Dop {
  k: f64;

  /** @inline */
  centre(): Vec3 {
    return vec3At(changetype<usize>(this) + 8);
  }

  /** @inline */
  support(index: i32): f64 {
    return load<f64>(changetype<usize>(this) + 8 * index, 32);
  }

  largestSupport(): f64 {
    let largest: f64 = 0;
    for (let index = 0; index < i32(this.k); index++) largest = max(largest, abs(this.support(index)));
    return largest;
  }
}

const dops = memory.data(2 * DOP_BYTES, 16);
const placements = memory.data(2 * TRANSFORM_BYTES, 16);
const fitted = memory.data(SUPPORTS_BYTES, 16);
const directions = changetype<Directions>(memory.data(DIRECTIONS_BYTES, 16));
const blends = changetype<Blends>(memory.data(BLENDS_BYTES, 16));
const origin = changetype<Vec3>(memory.data(24, 8));
const axis = changetype<Vec3>(memory.data(24, 8));
const offset = changetype<Vec3>(memory.data(24, 8));

/** Where the first (0) or the second (1) DOP goes. */
export function dopAddress(index: i32): usize {
  return dops + DOP_BYTES * index;
}

export function placementAddress(index: i32): usize {
  return placements + TRANSFORM_BYTES * index;
}

/** Fits points that are about one unit from the origin at most. Returns the address of k float32 supports. */
export function fitDop(points: usize, count: u32, k: i32): usize {
  directions.fill(k);
  clearSupports(fitted);
  for (let index: u32 = 0; index < count; index++)
    includePoint(fitted, k, directions, vec3At(points + 24 * index), origin);
  return fitted;
}

/** Returns the address of `Blends` that hold this direction in every lane. */
export function blendDirection(k: i32, x: f64, y: f64, z: f64): usize {
  blends.decompose(k, f32x4.splat(f32(x)), f32x4.splat(f32(y)), f32x4.splat(f32(z)));
  return changetype<usize>(blends);
}

/** Whether, along one of the directions of `own`, all of `other` lies beyond it. */
function liesBeyond(own: Dop, ownToWorld: Transform, other: Dop, otherToWorld: Transform): bool {
  offset.setDifference(otherToWorld.position(), ownToWorld.position());
  const ownSize = own.largestSupport() * ownToWorld.scale;
  const otherSize = other.largestSupport() * otherToWorld.scale;
  const centres = own.centre().magnitude() * ownToWorld.scale + other.centre().magnitude() * otherToWorld.scale;
  const slack = BLEND_ROUNDING * otherSize + POSE_ROUNDING * (offset.magnitude() + centres + ownSize);
  for (let support = 0; support < i32(own.k); support++) {
    supportDirection(axis, i32(own.k), support);
    const end = (axis.dot(own.centre()) + own.support(support)) * ownToWorld.scale;
    ownToWorld.rotate(axis, axis);
    const shift = axis.dot(offset);
    otherToWorld.unrotate(axis, axis);
    blendDirection(i32(other.k), -axis.x, -axis.y, -axis.z);
    let start = axis.dot(other.centre());
    for (let term = 0; term < 3; term++) start -= f64(blends.weight(term, 0)) * other.support(blends.support(term, 0));
    if (shift + start * otherToWorld.scale > end + slack) return true;
  }
  return false;
}

export function dopsOverlap(): bool {
  const a = changetype<Dop>(dopAddress(0));
  const b = changetype<Dop>(dopAddress(1));
  const aToWorld = transformAt(placementAddress(0));
  const bToWorld = transformAt(placementAddress(1));
  return !liesBeyond(a, aToWorld, b, bToWorld) && !liesBeyond(b, bToWorld, a, aToWorld);
}
