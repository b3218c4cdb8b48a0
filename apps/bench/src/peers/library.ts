import type { Mesh } from "@unclash/mesh";
import type { RigidPose } from "../poses.js";

export type Query = "intersects" | "pairs" | "distance" | "penetration";

/** Converts a pose to the library's own form, which is not timed. The call then gives 0 or 1, a count, or a length. */
export type Asker = (pose: RigidPose) => () => number;

/** Its queries set it, posed, against itself at the origin. */
export interface Body {
  readonly queries: Partial<Record<Query, Asker>>;
  dispose(): void;
}

/** One that runs in this process. */
export interface Library {
  readonly name: string;
  /** Converts a mesh to the library's own form, which is not timed. The call then builds a body. */
  builder(mesh: Mesh): () => Body;
}

export interface Case {
  readonly query: Query;
  readonly distance: number;
  readonly poses: readonly RigidPose[];
}

/** What all libraries are given. */
export interface Scene {
  readonly name: string;
  readonly mesh: Mesh;
  readonly cases: readonly Case[];
}

/** One library against Unclash, on the same poses. Times are in microseconds. */
export interface Comparison {
  readonly library: string;
  readonly scene: string;
  readonly query: Query | "build";
  readonly distance?: number;
  readonly theirs: number;
  readonly ours: number;
  readonly answers: number;
  readonly disagreements: number;
}
