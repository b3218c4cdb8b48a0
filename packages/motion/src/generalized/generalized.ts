import { penetration, type Shape } from "@unclash/core";
import { add, type FullPose, type Pose } from "@unclash/math";
import { refuseUnknownOptions } from "@unclash/math/internal";
import { courseOf, poseAt } from "../sweep/course.js";
import { measure } from "../sweep/measures.js";
import { lowerFromInside, lowerFromVertices, type Placed, solidsOf } from "./lower.js";
import { deepestPieces } from "./pieces.js";
import { type ScrewMotion, Screws } from "./screws.js";
import { UpperSearch } from "./upper.js";

export interface GeneralizedPenetrationOptions {
  /** The search ends once `lower` is within this share of `upper`. It is also the translational depth's gap. */
  readonly gap?: number;
  /** The most work for each of the searches that it is made of, as for `penetration`. */
  readonly budget?: number;
}

/**
 * Bounds on the least, over all motions that end at a free pose, of the longest path that a point of A travels.
 * Whatever the status, paper.lower <= lower <= the true value <= upper <= paper.upper <= translational.
 */
export interface GeneralizedPenetration {
  /** "apart" and "touching": the bounds are 0. "proven": they are within the gap. "bounded": they are further apart. */
  status: "apart" | "touching" | "proven" | "bounded";
  lower: number;
  /** No point of A travels a longer arc on `motion`. */
  upper: number;
  /** Where `motion` ends. A is free there. */
  pose: FullPose;
  motion: ScrewMotion;
  /** The length of the shortest freeing translation that was found. */
  translational: number;
  /** The bounds of Zhang, Kim, Varadhan and Manocha alone: convex pieces, and translation or convex separators. */
  paper: { lower: number; upper: number };
}

const DEFAULT_GAP = 0.01;
const DEFAULT_BUDGET = 1_000_000;

/** How far A must move to come free of B if it may also turn. Equal inputs give equal answers. */
export function generalizedPenetration(
  a: Shape,
  poseA: Pose,
  b: Shape,
  poseB: Pose,
  options: GeneralizedPenetrationOptions = {},
): GeneralizedPenetration {
  refuseUnknownOptions("generalizedPenetration", options, ["gap", "budget"]);
  const { gap = DEFAULT_GAP, budget = DEFAULT_BUDGET } = options;
  const [courseA, courseB] = [courseOf(poseA, poseA), courseOf(poseB, poseB)];
  const first: Placed = { shape: a, pose: poseAt(courseA, 0) };
  const second: Placed = { shape: b, pose: poseAt(courseB, 0) };
  const straight = penetration(a, first.pose, b, poseB, { gap, budget });
  const { status, depth, translation } = straight;
  if (status === "apart" || status === "touching" || (a.convex && b.convex)) {
    // Turning gains nothing between convex bodies.
    const { position } = first.pose;
    return {
      status: status === "budget" || status === "local" ? "bounded" : status,
      lower: straight.lower,
      upper: depth,
      pose: { ...first.pose, position: add(position, translation) },
      motion: { pivot: position, linear: translation, angular: [0, 0, 0] },
      translational: depth,
      paper: { lower: straight.lower, upper: depth },
    };
  }

  const { rounding, touch } = measure(a, courseA, b, courseB);
  const screws = new Screws(a, courseA);
  const search = new UpperSearch(screws, first, second, translation, budget);
  const upperNow = (): number => Math.min(depth, search.best.arc * screws.radius * (1 + 1e-14));

  const ofPieces = deepestPieces(a, first.pose, b, second.pose, { floor: 0, enough: (1 - gap / 8) * depth, budget });
  // Whether a ball is free depends only on how far its centre has moved.
  let lower = Math.max(ofPieces, a.kind === "sphere" ? straight.lower : 0);
  const isSettled = (): boolean => lower >= (1 - gap) * upperNow();
  if (!isSettled()) search.trySeparators(rounding);
  const paperUpper = upperNow();
  if (!isSettled()) {
    const solids = solidsOf(first, second);
    const inside = solids ? lowerFromInside(...solids, paperUpper, gap, budget, Math.max(rounding, touch / 100)) : 0;
    lower = Math.max(lower, inside, lowerFromVertices(first, second));
  }
  if (!isSettled()) search.optimise(lower / (1 - gap) / screws.radius);

  // A free pose may overlap by a hair, which the convex sets do not allow for.
  const upper = upperNow();
  const allowing = (bound: number): number => (bound > upper ? Math.max(upper, bound - touch) : bound);
  return {
    status: isSettled() ? "proven" : "bounded",
    lower: allowing(lower),
    upper,
    pose: screws.poseAfter(search.best.twist),
    motion: screws.motionOf(search.best.twist),
    translational: depth,
    paper: { lower: Math.min(allowing(lower), ofPieces), upper: paperUpper },
  };
}
