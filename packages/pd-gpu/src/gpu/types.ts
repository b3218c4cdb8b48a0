// What the shader is asked and answers. The entries' declarations reach this file, so it names no WebGPU type.
import type { Tree } from "@unclash/bvh-build";
import type { Vec3 } from "@unclash/math";
import type { PenetrationQuery } from "../queries.js";

export type TreeQuery = PenetrationQuery<Tree>;

/** What one call cost on the device. */
export interface GpuCounts {
  rays: number;
  /** Those that ran out of steps, and so propose nothing. */
  raysGivenUp: number;
  dispatches: number;
  readBacks: number;
  /** The most that the buffers took at one time, shapes included. */
  peakBytes: number;
}

/** The shader's shortest way out, in the world. It was found in float32, and nothing has confirmed it. */
export interface Proposal {
  depth: number;
  translation: Vec3;
}

export interface Proposals {
  /** In the order of the queries. Null where every ray gave up. */
  proposals: (Proposal | null)[];
  /** For the whole call. */
  counts: GpuCounts;
}
