import type { Vec3 } from "@unclash/math";

/** A place where two bodies meet or nearly do, in the world. `pointA - pointB = distance * normal`. */
export interface Contact {
  /** Stays the same from pose to pose for as long as the same two features are in contact. */
  id: number;
  pointA: Vec3;
  pointB: Vec3;
  /** Of length 1, from B to A. */
  normal: Vec3;
  /** Negative where the bodies overlap: then its size is the local depth. */
  distance: number;
}

/** A contact that may yet prove redundant. */
export interface ContactCandidate {
  id: number;
  pointB: Vec3;
  normal: Vec3;
  distance: number;
  /** True where no contact beside it can be a shorter way out, as for a point that is this deep in a solid. */
  firm: boolean;
  /** True where the body goes on much deeper beside it, so that undoing this depth would free nothing. */
  leaning?: boolean;
  /** True where its distance is that of the whole bodies, so that no other between the same features may replace it. */
  settled?: boolean;
  /** How far the point has slipped past the end of the face that it is measured against, as in a room's corner. */
  slip?: number;
}

/** How deep the bodies must overlap for a candidate to be real. Its points may be about that far off them. */
export function presumedDepth({ distance, slip = 0 }: ContactCandidate): number {
  return Math.max(-distance, slip);
}

/** More than three times the features of the largest mesh, and small enough that its square is a safe integer. */
export const FEATURE_LABELS: number = 94_000_000;

/** The identity of a contact between two features, each with a label below `FEATURE_LABELS`. */
export function contactId(labelA: number, labelB: number): number {
  return labelA * FEATURE_LABELS + labelB;
}
