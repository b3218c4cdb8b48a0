// The Minkowski sum of a piece of B and a mirrored piece of A: the translations of A at which the two pieces meet.
import { Face } from "@unclash/bvh-build/assembly/tree";
import { lesser, Vec3 } from "@unclash/math/assembly/vec3";
import { TRIANGLE_BYTES, Triangle } from "@unclash/narrowphase/assembly/triangle";
import { readTriangleOfA, treeB } from "@unclash/simd-traverse/assembly/pair";

export const MAX_SLABS = 24;
const SLAB_BYTES = 40;
export const SUM_BYTES = 24 + MAX_SLABS * SLAB_BYTES;

/** The translations t with low < axis . t < high. The axis has unit length. */
@unmanaged
export class Slab {
  private axisX: f64;
  private axisY: f64;
  private axisZ: f64;
  low: f64;
  high: f64;

  /** @inline */
  axis(): Vec3 {
    return changetype<Vec3>(this);
  }
}

/** The two triangles, about A's first corner so that their distance from the origin does not add rounding. */
const triangleA = changetype<Triangle>(memory.data(TRIANGLE_BYTES, 16));
const triangleB = changetype<Triangle>(memory.data(TRIANGLE_BYTES, 16));
const edgesA = changetype<Triangle>(memory.data(TRIANGLE_BYTES, 16));
const edgesB = changetype<Triangle>(memory.data(TRIANGLE_BYTES, 16));

/**
 * The sum of two triangles is where 11 slabs meet: one for each triangle's plane, and one for each pair of edges.
 * For parallel triangles it is flat, and then its slabs reach further within that plane than the sum does.
 */
@unmanaged
export class Sum {
  faceA: Face;
  faceB: Face;
  slabCount: i32;
  /** For a convex body's sum, whose one slab is outside it: the translation examined is at least this deep in it. */
  depth: f64;

  /** @inline */
  slab(index: i32): Slab {
    return changetype<Slab>(changetype<usize>(this) + 24 + SLAB_BYTES * index);
  }

  /**
   * Makes this the sum of two faces, and returns how deep in it `t` is: negative outside, and at most 0 when the sum
   * is flat. Stops, leaving the sum incomplete, as soon as the depth is known to be below `floor`.
   */
  build(faceA: Face, faceB: Face, t: Vec3, floor: f64): f64 {
    this.faceA = faceA;
    this.faceB = faceB;
    this.slabCount = 0;
    readTriangleOfA(triangleA, faceA);
    treeB.readTriangle(triangleB, faceB);
    for (let k = 2; k >= 0; k--) triangleB.corner(k).setDifference(triangleB.corner(k), triangleA.corner(0));
    for (let k = 2; k >= 0; k--) triangleA.corner(k).setDifference(triangleA.corner(k), triangleA.corner(0));
    for (let k = 0; k < 3; k++) {
      edgesA.corner(k).setDifference(triangleA.cornerAfter(k), triangleA.corner(k));
      edgesB.corner(k).setDifference(triangleB.cornerAfter(k), triangleB.corner(k));
    }

    let depth = this.addSlab(edgesB.corner(0), edgesB.corner(1), t);
    if (depth < floor) return depth;
    depth = lesser(depth, this.addSlab(edgesA.corner(0), edgesA.corner(1), t));
    for (let i = 0; i < 3; i++) {
      for (let j = 0; j < 3; j++) {
        if (depth < floor) return depth;
        depth = lesser(depth, this.addSlab(edgesA.corner(i), edgesB.corner(j), t));
      }
    }
    // Only parallel segments and points have no slab at all.
    return this.slabCount === 0 ? 0 : depth;
  }

  /** Adds the slab across two edges, unless they are parallel, and returns how deep in it `t` is. */
  private addSlab(first: Vec3, second: Vec3, t: Vec3): f64 {
    const slab = this.slab(this.slabCount);
    const axis = slab.axis();
    axis.setStableCross(first, second);
    if (!(axis.normalize() > 1e-150)) return Infinity;
    const extentA = triangleA.extent(axis);
    const reach = f64x2.add(triangleB.extent(axis), v128.shuffle<f64>(extentA, extentA, 1, 0));
    const low = -f64x2.extract_lane(reach, 0);
    const high = f64x2.extract_lane(reach, 1);
    slab.low = low;
    slab.high = high;
    this.slabCount++;
    const along = axis.dot(t);
    return lesser(along - low, high - along);
  }

  /** How far from the origin the ray along the unit vector `direction` leaves the sum, given that it meets it. */
  exitAlong(direction: Vec3): f64 {
    let exit: f64 = Infinity;
    for (let index = 0; index < this.slabCount; index++) {
      const slab = this.slab(index);
      const rate = slab.axis().dot(direction);
      if (rate !== 0) exit = lesser(exit, (rate > 0 ? slab.high : slab.low) / rate);
    }
    return exit;
  }
}
