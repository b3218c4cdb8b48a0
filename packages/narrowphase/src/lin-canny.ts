import type { Pose, Vec3 } from "@unclash/math";
import { heap } from "@unclash/wasm";
import { ConvexBody } from "./convex-body.js";
import { edgesOf, placeWalk, verticesFrom } from "./convex-edges.js";
import { convexDistance } from "./convex-queries.js";
import { FIRST_VECTOR, LENGTH, readVector, SECOND_VECTOR, STEPS } from "./convex-slate.js";
import { kernel } from "./generated/convex-walks.js";

export interface Feature {
  kind: "vertex" | "edge" | "face";
  /** Numbered as in the body's `toMesh()`. */
  vertices: number[];
}

export interface TrackedDistance {
  /** Touching counts as intersecting. "budget" is as for `convexDistance`, and comes only with `fallback`. */
  status: "apart" | "intersecting" | "budget";
  distance: number;
  /** In the world. For bodies that intersect, both points are one that they share. */
  pointA: Vec3;
  pointB: Vec3;
  /** How many pairs of features the walk looked at. */
  steps: number;
  /** Rounding kept the walk from a confirmed end, so GJK gave the answer. */
  fallback: boolean;
}

const KINDS = ["vertex", "edge", "face"] as const;
const APART = 0;
const UNDECIDED = 2;

/** A feature is the address of a half-edge, plus its kind. */
function describeFeature(body: ConvexBody, feature: number): Feature {
  const kind = feature % 4;
  return { kind: KINDS[kind], vertices: verticesFrom(body, feature - kind, kind === 2 ? Infinity : kind + 1) };
}

/** Follows the closest features of two polytopes from pose to pose, by Lin and Canny's method. */
export class FeatureTracker {
  readonly #a: ConvexBody;
  readonly #b: ConvexBody;
  readonly #featuresAt: number = kernel().featuresAddress() >> 2;
  #featureA: number = 0;
  #featureB: number = 0;

  constructor(a: ConvexBody, b: ConvexBody) {
    ConvexBody.hullOf(a);
    ConvexBody.hullOf(b);
    this.#a = a;
    this.#b = b;
  }

  /** Walks from the features at which the last update ended. */
  update(poseA: Pose, poseB: Pose): TrackedDistance {
    const a = this.#a;
    const b = this.#b;
    const slate = placeWalk(poseA, poseB);
    heap.u32[this.#featuresAt] = this.#featureA;
    heap.u32[this.#featuresAt + 1] = this.#featureB;
    const code = kernel().trackFeatures(ConvexBody.addressOf(a), edgesOf(a), ConvexBody.addressOf(b), edgesOf(b));
    const steps = heap.f64[slate + STEPS];
    if (code === UNDECIDED) {
      this.reset();
      const { status, distance, pointA, pointB } = convexDistance(a, poseA, b, poseB);
      const verdict = distance > 0 ? "apart" : "intersecting";
      return { status: status === "budget" ? status : verdict, distance, pointA, pointB, steps, fallback: true };
    }
    this.#featureA = heap.u32[this.#featuresAt];
    this.#featureB = heap.u32[this.#featuresAt + 1];
    return {
      status: code === APART ? "apart" : "intersecting",
      distance: heap.f64[slate + LENGTH],
      pointA: readVector(slate + FIRST_VECTOR),
      pointB: readVector(slate + SECOND_VECTOR),
      steps,
      fallback: false,
    };
  }

  /** The features of A and B at which the last update ended; null before one, and after a fallback. */
  features(): [Feature, Feature] | null {
    if (this.#featureA === 0) return null;
    return [describeFeature(this.#a, this.#featureA), describeFeature(this.#b, this.#featureB)];
  }

  /** Makes the next update start cold. */
  reset(): void {
    this.#featureA = 0;
    this.#featureB = 0;
  }
}

export function createFeatureTracker(a: ConvexBody, b: ConvexBody): FeatureTracker {
  return new FeatureTracker(a, b);
}
