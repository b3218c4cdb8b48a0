// Local optimisation over position and rotation, as a sequence of linear programs: the shortest screw that keeps a list
// of gaps from being negative, to first order. It may start in overlap. What it gives are only proposals.
import { cross, dot, length, unit, type Vec3 } from "@unclash/math";
import { type Constraint, minimise, product } from "./linear-program.js";
import { AT_REST, displace, fastestOf, type Screws, type Twist, velocityAt } from "./screws.js";

/** A point of A as the screw leaves it, which may move by `width` against `normal`. In the units of `Screws`. */
export interface Gap {
  readonly point: Vec3;
  readonly normal: Vec3;
  readonly width: number;
}

/** The gaps of at most `margin` at the end of a screw. */
export type GapFinder = (twist: Twist, margin: number) => Gap[];

export interface Proposal {
  readonly twist: Twist;
  readonly arc: number;
  /** The depth of the worst gap, or 0. */
  readonly overlap: number;
}

const MAX_STEPS = 24;
/** In radians. A first-order model of a longer turn is of no use. */
const MAX_TURN = 0.3;
/** What a unit of overlap costs in the program, in units of arc. A wedge pays many times its overlap to come free. */
const OVERLAP_COST = 200;
/** The search ends at steps of this share of the arc. */
const PRECISION = 2e-4;
const DIFFERENCE = 1e-7;

/** The unknowns are the six changes of the twist, the longest arc, and the overlap that is left. */
function constraintOf(twist: Twist, { point, normal, width }: Gap, clearance: number): Constraint {
  const origin = displace(
    twist.map((part: number): number => -part),
    point,
  );
  const level = dot(normal, displace(twist, origin));
  const rates = twist.map((_: number, k: number): number => {
    const nudged = twist.map((part: number, at: number): number => (at === k ? part + DIFFERENCE : part));
    return (dot(normal, displace(nudged, origin)) - level) / DIFFERENCE;
  });
  return { row: [...rates, 0, 1], bound: clearance - width };
}

/** The constraint that the fastest point of a twist, plus the change, is no faster than `limit` plus `arcs` times the arc. */
function speedLimit(point: Vec3, twist: Twist, offset: Twist, limit: number, arcs: number): Constraint {
  const heading = unit(velocityAt(twist, point));
  const gradient = [...heading, ...cross(point, heading)];
  return { row: [...gradient.map((part: number): number => -part), arcs, 0], bound: product(gradient, offset) - limit };
}

/** The best change of the twist that moves no point further than about `stride`. The arc may be `slack` too long. */
function solveStep(
  screws: Screws,
  twist: Twist,
  constraints: readonly Constraint[],
  stride: number,
  slack: number,
): Twist {
  const limits = twist.map((_: number, k: number): number => (k < 3 ? stride : Math.min(MAX_TURN, 20 * stride)));
  const costs = [...twist.map((_: number, k: number): number => 1e-8 * (k + 3)), 1, OVERLAP_COST];
  const least = [...limits.map((limit: number): number => -limit), 0, 0];
  const all = [
    ...constraints,
    ...limits.map(
      (limit: number, k: number): Constraint => ({
        row: costs.map((_: number, at: number): number => (at === k ? -1 : 0)),
        bound: -limit,
      }),
    ),
  ];
  const violated = (x: readonly number[]): Constraint | undefined => {
    let worst: Constraint | undefined;
    let most = 1e-13;
    for (const constraint of all) {
      const excess = constraint.bound - product(constraint.row, x);
      if (excess <= most) continue;
      worst = constraint;
      most = excess;
    }
    const changed = twist.map((part: number, k: number): number => part + x[k]);
    const whole = fastestOf(screws.extremes, changed);
    if (whole.speed - x[6] - slack > most) return speedLimit(whole.point, changed, twist, 0, 1);
    if (worst) return worst;
    const step = fastestOf(screws.extremes, x);
    return step.speed > 1.2 * stride ? speedLimit(step.point, x, AT_REST, stride, 0) : undefined;
  };
  return minimise(costs, least, violated).slice(0, 6);
}

/** The less the better. */
export function meritOf({ arc, overlap }: Proposal): number {
  return arc + 4 * overlap;
}

/** Each twist that it passes through, from `start` on. `scope` is the length of arc that is at stake. */
export function descend(screws: Screws, start: Twist, findGaps: GapFinder, scope: number): Proposal[] {
  const proposals: Proposal[] = [];
  let twist = start;
  let stride = scope / 4;
  let before = Infinity;
  let moved = Infinity;
  for (let step = 0; step < MAX_STEPS; step++) {
    const gaps = findGaps(twist, 1.3 * stride);
    const overlap = gaps.reduce((most: number, gap: Gap): number => Math.max(most, -gap.width), 0);
    const arc = screws.longestArc(twist);
    proposals.push({ twist, arc, overlap });
    if (moved < PRECISION * arc) break;
    // Every step is taken, since the next mends its overlap. One that did no good only makes the next shorter.
    const merit = meritOf(proposals[step]);
    if (merit > before - 0.02 * moved) stride = Math.min(stride, moved) / 2;
    before = merit;
    const size = Math.max(arc, overlap);
    const constraints = gaps.map((gap: Gap): Constraint => constraintOf(twist, gap, 1e-6 * size));
    const change = solveStep(screws, twist, constraints, stride, PRECISION * size);
    twist = twist.map((part: number, k: number): number => part + change[k]);
    if (!(length(twist.slice(3)) <= Math.PI)) break;
    moved = fastestOf(screws.extremes, change).speed;
  }
  return proposals;
}
