import { refuseOption } from "@unclash/math/internal";
import { heap } from "@unclash/wasm";
import { CACHED_AXIS } from "./convex-slate.js";

/** Carries the last parting direction of one pair of bodies to its next query. */
export class ConvexCache {
  /** From B to A, in B's frame; zero before the first query. */
  readonly axis: Float64Array = new Float64Array(3);
}

export function createConvexCache(): ConvexCache {
  return new ConvexCache();
}

export interface ConvexOptions {
  /** The query starts from its direction, and leaves its own there. */
  readonly cache?: ConvexCache;
}

/** Copies the cache to a kernel's slate. Returns whether it holds a direction. */
export function loadCache(slate: number, cache: ConvexCache): boolean {
  if (!(cache instanceof ConvexCache)) refuseOption("cache", "one from createConvexCache", cache);
  const { axis } = cache;
  for (let k = 0; k < 3; k++) heap.f64[slate + CACHED_AXIS + k] = axis[k];
  const size = Math.abs(axis[0]) + Math.abs(axis[1]) + Math.abs(axis[2]);
  return size > 1e-40 && size < 1e10;
}

export function saveCache(slate: number, cache: ConvexCache): void {
  for (let k = 0; k < 3; k++) cache.axis[k] = heap.f64[slate + CACHED_AXIS + k];
}
