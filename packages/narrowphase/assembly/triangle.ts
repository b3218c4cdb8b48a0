import { Vec3, vec3At } from "@unclash/math/assembly/vec3";

export const TRIANGLE_BYTES = 72;

const firstEdge = changetype<Vec3>(memory.data(24, 8));
const secondEdge = changetype<Vec3>(memory.data(24, 8));

/** Three corners in a row in memory. They may coincide or lie on a line. */
@unmanaged
export class Triangle {
  /** @inline */
  corner(index: i32): Vec3 {
    return vec3At(changetype<usize>(this) + 24 * index);
  }

  /** The far end of the edge that starts at corner `index`. @inline */
  cornerAfter(index: i32): Vec3 {
    return this.corner(nextCorner(index));
  }

  /** Twice the area, along the side from which the corners turn counter-clockwise. Accurate for slivers too. */
  normal(out: Vec3): void {
    firstEdge.setDifference(this.corner(1), this.corner(0));
    secondEdge.setDifference(this.corner(2), this.corner(0));
    out.setStableCross(firstEdge, secondEdge);
  }

  /** @inline */
  centroid(out: Vec3): void {
    out.setSum(this.corner(0), this.corner(1));
    out.setSum(out, this.corner(2));
    out.setScaled(out, 1.0 / 3.0);
  }

  /** The least and the greatest of the corners' dot products with `axis`, as the lanes (-least, greatest). @inline */
  extent(axis: Vec3): v128 {
    const first = axis.dot(this.corner(0));
    const second = axis.dot(this.corner(1));
    const third = axis.dot(this.corner(2));
    return f64x2.pmax(f64x2(-first, first), f64x2.pmax(f64x2(-second, second), f64x2(-third, third)));
  }
}

/** @inline */
export function nextCorner(index: i32): i32 {
  return (1 << index) & 3;
}

/** @inline */
export function triangleAt(address: usize): Triangle {
  return changetype<Triangle>(address);
}
