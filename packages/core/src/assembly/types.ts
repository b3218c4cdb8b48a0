// What goes into a check and what comes out. Results are plain JSON; their points and lengths are in the world.
import type { Vec3 } from "@unclash/math";
import type { MeshInput } from "@unclash/mesh";

/** A named, placed mesh, as `loadParts` gives it. */
export interface AssemblyPart {
  /** Unique in the assembly, and the same from run to run. */
  readonly id: string;
  readonly name: string;
  readonly mesh: MeshInput;
  /** From the mesh's frame to the world: any affine 4x4 matrix, column-major. */
  readonly matrix: ArrayLike<number>;
  /** The names of the nodes above it, which patterns also match. */
  readonly path?: readonly string[];
  /**
   * How far the file's number format may have moved a vertex, in the world. By default that is float32's rounding for
   * positions in a Float32Array, and otherwise 0.
   */
  readonly rounding?: number;
}

export type ClashKind = "overlap" | "touch" | "near";

/**
 * - "open": a part has an open surface, which has no inside.
 * - "undecided": the interference was shown neither to be above the tolerance nor within it. It counts as an overlap.
 * - "rough": the interference ran out of budget, so it is not known to within 20%.
 * - "budget": the depth ran out of budget. The move still frees `a`, but may not be the shortest.
 * - "widened": the files' rounding is coarser than the tolerance, so this pair was given a wider one.
 * - "accepted": the baseline accepts this overlap.
 * - "worse": the baseline has this overlap, but it has grown, so it counts as new.
 */
export type ClashFlag = "open" | "undecided" | "rough" | "budget" | "widened" | "accepted" | "worse";

/** Two parts that overlap, touch or are near. `idA` sorts before `idB`. */
export interface Clash {
  /** The parts' names. */
  a: string;
  b: string;
  idA: string;
  idB: string;
  kind: ClashKind;
  /** 0 for parts that intersect. */
  distance: number;
  /**
   * How thick the overlap is: at most the true value, and at least 80% of it for an overlap that is neither "rough" nor
   * "undecided". For an "open" pair it is `depth`.
   */
  interference: number;
  /** The status of the depth. As for `penetration`, `translation` frees `a` and no move shorter than `lower` does. */
  status: "apart" | "touching" | "proven" | "local" | "budget";
  depth: number;
  lower: number;
  translation: Vec3;
  /** In the overlap, or midway between the closest points. */
  point: Vec3;
  /** The tolerance that this pair was judged by. */
  tolerance: number;
  flags: ClashFlag[];
  /** Parts that are copies of one another share this number. */
  designA: number;
  designB: number;
  /**
   * Repeats share this number: clashes of one kind and about one size, between the same two designs. Groups count
   * from 0 in the order of their worst clashes. Others may stand between the clashes of a group.
   */
  group: number;
  /** Why the pair could not be measured, if so. It is then "undecided", and its move parts the bounding boxes. */
  error?: string;
}

/** A part that could not be checked, such as one with a coordinate that is not finite. */
export interface SkippedPart {
  id: string;
  name: string;
  reason: string;
}

/** An overlap that is known and does not fail the check. */
export interface AcceptedClash {
  idA: string;
  idB: string;
  interference: number;
  /** The two names and where the overlap is. They find it again after the ids have changed. */
  place?: string;
}

/** One of `count` shares of a check. `index` runs from 1 to `count`. */
export interface Shard {
  readonly index: number;
  readonly count: number;
}

export interface AssemblyResult {
  /** Of this format. */
  version: 1;
  /** False if the check was stopped, a part was skipped, or a pair has an `error`. */
  complete: boolean;
  /** Worst first: overlaps by interference, then touches, then near pairs by distance. */
  clashes: Clash[];
  /** How many parts were checked. */
  partCount: number;
  skipped: SkippedPart[];
  /** Entries of the baseline that are no longer overlaps. Empty unless the check is complete, and for a shard. */
  stale: AcceptedClash[];
  /** The patterns to ignore that match no part. */
  unmatched: string[];
  /** Only in a shard's result. The shards of one check have the same fingerprint. */
  shard?: Shard & { readonly fingerprint: string };
}
