import { type Pose, UnclashError } from "@unclash/math";
import { refuseOption } from "@unclash/math/internal";
import type { DepthBody, PenetrationBounds } from "./search.js";
import type { AsyncPenetrationOptions } from "./slices.js";

/** One query of a batch. */
export interface PenetrationQuery<Body = DepthBody> {
  readonly a: Body;
  readonly poseA: Pose;
  readonly b: Body;
  readonly poseB: Pose;
}

export interface BatchPenetrationOptions extends Omit<AsyncPenetrationOptions, "onProgress"> {
  /** Called with the best bounds so far of the query at `index`, while it is being worked on. */
  readonly onProgress?: (bounds: PenetrationBounds, index: number) => void;
}

/** Maps over a caller's batch. A refusal keeps its code, and names the query's index. */
export function mapQueries<Query, Result>(
  queries: readonly Query[],
  map: (query: Query, index: number) => Result,
): Result[] {
  if (!Array.isArray(queries)) refuseOption("queries", "an array of { a, poseA, b, poseB }", queries);
  return Array.from(queries, (query: Query, index: number): Result => {
    if (typeof query !== "object" || query === null) refuseOption(`query ${index}`, "{ a, poseA, b, poseB }", query);
    try {
      return map(query, index);
    } catch (error) {
      if (!(error instanceof UnclashError)) throw error;
      throw new UnclashError(error.code, `query ${index}: ${error.message}`, { cause: error });
    }
  });
}
