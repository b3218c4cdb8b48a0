import { FIRST_VECTOR } from "./convex-slate.js";
import { kernel } from "./generated/convex.js";

/** Queries on the addresses of two bodies. They allocate nothing, and answer -1 where GJK did not converge. */
export interface PlacedConvexQueries {
  /** Where the caller writes the two placements. */
  placementsAddress(): number;
  /** Where `distance` leaves a point of each body, in the world. */
  pointsAddress(): number;
  intersects(a: number, b: number): number;
  distance(a: number, b: number): number;
  isClear(a: number, b: number, clearance: number): number;
}

let queries: PlacedConvexQueries | undefined;

/** For packages that place poses themselves, as a batch does. */
export function placedConvexQueries(): PlacedConvexQueries {
  queries ??= {
    placementsAddress: kernel().slateAddress,
    pointsAddress: (): number => kernel().slateAddress() + 8 * FIRST_VECTOR,
    intersects: kernel().placedIntersects,
    distance: kernel().placedDistance,
    isClear: kernel().placedIsClear,
  };
  return queries;
}
