import { type Pose, UnclashError, type Vec3 } from "@unclash/math";
import { checkChoice, refuseUnknownOptions } from "@unclash/math/internal";
import { heap } from "@unclash/wasm";
import { ConvexBody } from "./convex-body.js";
import { type ConvexOptions, loadCache, saveCache } from "./convex-cache.js";
import { edgesOf, placeWalk } from "./convex-edges.js";
import { FIRST_VECTOR, LENGTH, readVector, STEPS } from "./convex-slate.js";
import { kernel } from "./generated/convex-walks.js";

const GUESSES = ["centroids", "features", "samples"] as const;
/** The line between the centroids, the normal where Lin-Canny finds the bodies to meet, or the best of 26 directions. */
export type DeepGuess = (typeof GUESSES)[number];

export interface DeepOptions extends ConvexOptions {
  /** Where to start while the cache holds no direction. "centroids" by default. */
  readonly guess?: DeepGuess;
}

export interface DeepPenetration {
  /** "local": `translation` frees A, and no move in a nearby direction is shorter. One in another direction may be. */
  status: "apart" | "touching" | "local";
  depth: number;
  /** A local minimum proves nothing from below. */
  lower: 0;
  translation: Vec3;
  /** How many vertex hub pairs the walk looked at. */
  steps: number;
}

const OPTION_NAMES: readonly string[] = ["cache", "guess"];
const STATUSES = ["apart", "touching", "local"] as const;

/** A locally shortest translation that frees polytope A from polytope B, by DEEP. */
export function deepPenetration(
  a: ConvexBody,
  poseA: Pose,
  b: ConvexBody,
  poseB: Pose,
  options: DeepOptions = {},
): DeepPenetration {
  refuseUnknownOptions("deepPenetration", options, OPTION_NAMES);
  const { cache, guess = "centroids" } = options;
  checkChoice("guess", guess, GUESSES);
  let start = GUESSES.indexOf(guess);
  if (Math.max(ConvexBody.hullOf(a).dimension, ConvexBody.hullOf(b).dimension) < 2) {
    throw new UnclashError("invalid-shape", "DEEP needs a face on one of the bodies, but both are segments or points");
  }
  const slate = placeWalk(poseA, poseB);
  if (cache !== undefined && loadCache(slate, cache)) start = GUESSES.length;
  const code = kernel().deepPenetration(
    ConvexBody.addressOf(a),
    edgesOf(a),
    ConvexBody.addressOf(b),
    edgesOf(b),
    start,
  );
  if (cache !== undefined) saveCache(slate, cache);
  const status = STATUSES[code];
  const steps = heap.f64[slate + STEPS];
  if (status !== "local") return { status, depth: 0, lower: 0, translation: [0, 0, 0], steps };
  return { status, depth: heap.f64[slate + LENGTH], lower: 0, translation: readVector(slate + FIRST_VECTOR), steps };
}
