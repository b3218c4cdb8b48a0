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
  /** How far the file's number format may have moved a vertex, in the world. 0 by default. */
  readonly rounding?: number;
}

export type ClashKind = "overlap" | "touch" | "near";

/**
 * - "open": a part has an open surface, which has no inside.
 * - "undecided": the interference was shown neither to be above the tolerance nor within it. It counts as an overlap.
 * - "rough": the interference ran out of budget, so it may be under 80% of the true one.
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
  /** How thick the overlap is: at most the true value, and at least 80% of it for an overlap that is not "rough". */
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
  /**
   * Repeats share this number: clashes of one kind and about one size, between instances of the same two meshes.
   * Groups count from 0, worst first, and the clashes of a group stand together in the list.
   */
  group: number;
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
}

export interface AssemblyResult {
  /** Of this format. */
  version: 1;
  /** False if the check was stopped, or a part was skipped. */
  complete: boolean;
  /** Worst first: overlaps by interference, then touches, then near pairs by distance. */
  clashes: Clash[];
  /** How many parts were checked. */
  partCount: number;
  skipped: SkippedPart[];
  /** Entries of the baseline that are no longer overlaps. Empty unless the check is complete. */
  stale: AcceptedClash[];
}
