import type { Pose, Vec3 } from "@unclash/math";
import { checkOptions, type PenetrationOptions } from "./options.js";
import { type DepthBody, DepthSearch } from "./search.js";

export type Backend = "wasm" | "webgpu";

/**
 * Bounds on the shortest translation of A that frees it from B, in the world.
 * Whatever the status, `translation` frees A, and no translation shorter than `lower` does.
 */
export interface Penetration {
  /**
   * "apart" and "touching": the depth is 0. "proven": `lower` is within the gap of `depth`. "local": only a nearby
   * minimum was asked for. "budget": the search stopped early, so the bounds hold but are further apart.
   */
  status: "apart" | "touching" | "proven" | "local" | "budget";
  /** The length of `translation`. */
  depth: number;
  lower: number;
  translation: Vec3;
  backend: Backend;
}

export function resultOf(search: DepthSearch, backend: Backend): Penetration {
  return { status: search.status === "running" ? "budget" : search.status, ...search.bounds, backend };
}

/** The shortest move that frees A from B, with a proof. Runs on WebAssembly; equal inputs give equal answers. */
export function penetration(
  a: DepthBody,
  poseA: Pose,
  b: DepthBody,
  poseB: Pose,
  options?: PenetrationOptions,
): Penetration {
  const search = new DepthSearch(a, poseA, b, poseB, checkOptions(options));
  try {
    search.begin();
    if (search.status === "running") {
      search.explore();
      search.advance(Infinity);
    }
    return resultOf(search, "wasm");
  } finally {
    search.end();
  }
}
