import type { Pose, Vec3 } from "@unclash/math";
import { checkLimit, refuseUnknownOptions } from "@unclash/math/internal";
import { checkOptions, type InterferenceSettings, solidInterference } from "@unclash/pd-gpu/internal";
import { depthOperand, penetration } from "../depth.js";
import { distance } from "../proximity.js";
import { Shape } from "../shape.js";
import { isSolid } from "../solidity.js";

export interface InterferenceOptions {
  /** How far `lower` may fall short of `upper`, as a share of it, for the status "proven". 0.2 by default. */
  readonly gap?: number;
  /** The search stops once it has shown that the interference is no more than this length. 0 by default. */
  readonly tolerance?: number;
  /** The most work to spend, in steps of a few microseconds. It is not a time, so answers are repeatable. */
  readonly budget?: number;
}

/** How thick an overlap is, in the world. Whatever the status, lower <= the true interference <= upper. */
export interface Interference {
  /**
   * "apart" and "touching": both bounds are 0. "within": `upper <= tolerance`. "proven": `lower` is above the tolerance
   * and within the gap of `upper`. "budget": the search stopped before it had shown either.
   */
  status: "apart" | "touching" | "within" | "proven" | "budget";
  lower: number;
  upper: number;
  /**
   * A point of both bodies, whose depths inside them add up to at least `lower` if both are solids. For bodies that are
   * apart, it is the point of A that is nearest to B.
   */
  point: Vec3;
}

const NAMES: readonly string[] = ["gap", "tolerance", "budget"];
/** For open surfaces whose bounds lie on both sides of the tolerance. */
const FINEST_GAP = 1e-6;

function checkInterferenceOptions(options: InterferenceOptions): InterferenceSettings {
  refuseUnknownOptions("interference", options, NAMES);
  const { gap = 0.2, tolerance = 0 } = options;
  checkLimit("tolerance", tolerance);
  return { gap, tolerance, budget: checkOptions({ gap, budget: options.budget }).budget };
}

function statusOf(lower: number, upper: number, { gap, tolerance }: InterferenceSettings): Interference["status"] {
  if (upper <= tolerance) return "within";
  return lower > tolerance && lower >= (1 - gap) * upper ? "proven" : "budget";
}

/** Open surfaces have no inside, so their interference is their depth. */
function boundsByDepth(a: Shape, poseA: Pose, b: Shape, poseB: Pose, settings: InterferenceSettings): [number, number] {
  let [lower, upper] = [0, Infinity];
  for (let gap = settings.gap; ; gap /= 16) {
    const found = penetration(a, poseA, b, poseB, { gap, budget: settings.budget });
    lower = Math.max(lower, found.lower);
    upper = Math.min(upper, found.depth);
    const isFinal = found.status !== "proven" || gap < FINEST_GAP || statusOf(lower, upper, settings) !== "budget";
    if (isFinal) return [Math.min(lower, upper), upper];
  }
}

/**
 * How thick an overlap is: the greatest sum of one point's depths inside the two solids. A pin that is 0.01 too wide
 * for its bore has an interference of 0.005, however far it must move to come free. If either body has an open shell,
 * it is the penetration depth.
 */
export function interference(
  a: Shape,
  poseA: Pose,
  b: Shape,
  poseB: Pose,
  options: InterferenceOptions = {},
): Interference {
  const first = Shape.geometryOf(a);
  const second = Shape.geometryOf(b);
  const settings = checkInterferenceOptions(options);
  const sharedPoint = (): Vec3 => distance(a, poseA, b, poseB).pointA;
  // Even without a budget, this decides whether the bodies overlap, and its move bounds the interference.
  const { status, depth } = penetration(a, poseA, b, poseB, { budget: 0 });
  if (status === "apart" || status === "touching") return { status, lower: 0, upper: 0, point: sharedPoint() };
  if (!(isSolid(a) && isSolid(b))) {
    const [lower, upper] = boundsByDepth(a, poseA, b, poseB, settings);
    return { status: statusOf(lower, upper, settings), lower, upper, point: sharedPoint() };
  }
  const found = solidInterference(depthOperand(first), poseA, depthOperand(second), poseB, settings);
  const upper = Math.max(found.lower, Math.min(found.upper, depth));
  return {
    status: statusOf(found.lower, upper, settings),
    lower: found.lower,
    upper,
    point: found.point ?? sharedPoint(),
  };
}
