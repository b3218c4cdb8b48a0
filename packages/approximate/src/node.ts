import type { Volume } from "@unclash/bv";
import type { Quaternion, Vec3 } from "@unclash/math";

/** A volume that stands for a share of the shape: the faces below it, and the solid behind them. */
export interface ApproximationNode {
  readonly volume: Volume;
  /** No point of the volume is further than this from the shape. 0 in an inner approximation's leaves. */
  readonly excess: number;
  /** No point of the node's share is further than this from the volume. 0 in an outer approximation. */
  readonly shortfall: number;
  /** None for a leaf. */
  readonly children: readonly ApproximationChild[];
  /** A leaf's triangles, rising, in the caller's numbering. One that was cut is in several leaves. */
  readonly faces: Uint32Array;
}

/** Where a repeated part is, given the nodes of its first instance. */
export interface ApproximationCopy {
  readonly position: Readonly<Vec3>;
  readonly rotation: Readonly<Quaternion>;
  /** Pairs: a triangle of the first instance, then its counterpart in this one. */
  readonly faces: Uint32Array;
}

export interface ApproximationChild {
  /** A place in `nodes`, after its parent's. */
  readonly node: number;
  /** Copies do not nest. */
  readonly copy?: ApproximationCopy;
}
