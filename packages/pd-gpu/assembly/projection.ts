// The point nearest the origin in an intersection of half-spaces. Half-spaces are added one at a time: when the
// answer so far breaks the next, the new answer lies on its plane, and the same holds one dimension down.
import { Face } from "@unclash/bvh-build/assembly/tree";
import { Vec3 } from "@unclash/math/assembly/vec3";

export const BARRIER_BYTES = 40;

/** The translations t with normal . t >= offset, which keep two faces apart. The normal has unit length. */
@unmanaged
export class Barrier {
  private normalX: f64;
  private normalY: f64;
  private normalZ: f64;
  offset: f64;
  faceA: Face;
  faceB: Face;

  /** @inline */
  normal(): Vec3 {
    return changetype<Vec3>(this);
  }

  /** Negative on the wrong side. @inline */
  slack(t: Vec3): f64 {
    return this.normal().dot(t) - this.offset;
  }
}

/** @inline */
export function barrierAt(barriers: usize, index: i32): Barrier {
  return changetype<Barrier>(barriers + BARRIER_BYTES * index);
}

const along = changetype<Vec3>(memory.data(24, 8));

/** Below this sine two planes are parallel. */
const PARALLEL: f64 = 1e-13;

function projectOnLine(out: Vec3, barriers: usize, first: i32, second: i32, tolerance: f64): bool {
  const plane = barrierAt(barriers, first);
  const other = barrierAt(barriers, second);
  along.setStableCross(plane.normal(), other.normal());
  if (along.normalize() < PARALLEL) return false;
  // From the first plane's nearest point, straight across that plane to the line.
  out.setCross(along, plane.normal());
  const across = (other.offset - plane.offset * plane.normal().dot(other.normal())) / out.dot(other.normal());
  out.setScaled(out, across);
  out.setStep(out, plane.normal(), plane.offset);

  for (let index = 0; index < second; index++) {
    const slack = barrierAt(barriers, index).slack(out);
    if (slack >= -tolerance) continue;
    const rate = barrierAt(barriers, index).normal().dot(along);
    if (abs(rate) < PARALLEL) return false;
    out.setStep(out, along, -slack / rate);
  }
  return true;
}

function projectOnPlane(out: Vec3, barriers: usize, plane: i32, tolerance: f64): bool {
  out.setScaled(barrierAt(barriers, plane).normal(), barrierAt(barriers, plane).offset);
  for (let index = 0; index < plane; index++) {
    const broken = barrierAt(barriers, index).slack(out) < -tolerance;
    if (broken && !projectOnLine(out, barriers, plane, index, tolerance)) return false;
  }
  return true;
}

/** Returns false if no point is found that breaks no barrier by more than `tolerance`. */
export function projectOrigin(out: Vec3, barriers: usize, count: i32, tolerance: f64): bool {
  out.set(0, 0, 0);
  for (let index = 0; index < count; index++) {
    const broken = barrierAt(barriers, index).slack(out) < -tolerance;
    if (broken && !projectOnPlane(out, barriers, index, tolerance)) return false;
  }
  for (let index = 0; index < count; index++) if (!(barrierAt(barriers, index).slack(out) >= -tolerance)) return false;
  return true;
}
