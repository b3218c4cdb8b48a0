import type { Shape } from "@unclash/core";
import { add, dot, length, scale, subtract, type Vec3 } from "@unclash/math";
import { diagonalOf } from "@unclash/math/internal";
import type { Course } from "./course.js";

/** With coarser rounding than this share of the larger body, nearly every pair of triangles would be in doubt. */
const COARSEST = 1e-3;

/** The lengths in the world that a sweep's thresholds derive from. */
export interface Measures {
  /** The diagonal of the smaller body, or of the larger where the smaller is a point. */
  readonly size: number;
  /** More than the rounding of any gap between the bodies. */
  readonly rounding: number;
  /** Bodies that are no further apart than this are in touch, and so are those that overlap by no more. */
  readonly touch: number;
  /** No point of one body moves faster than this, as the other sees it. */
  readonly speed: number;
  /** False for bodies that stay out of each other's reach, however they turn. */
  readonly mayMeet: boolean;
  readonly isLostToRounding: boolean;
}

export function worldDiagonalOf({ bounds }: Shape, course: Course): number {
  return course.scale * diagonalOf(bounds);
}

function armOf({ bounds }: Shape, course: Course): number {
  const furthest = (k: number): number => Math.max(-bounds.min[k], bounds.max[k]);
  return course.scale * length([furthest(0), furthest(1), furthest(2)]);
}

function closestApproach(from: Vec3, to: Vec3): number {
  const travel = subtract(to, from);
  const share = -dot(from, travel) / (dot(travel, travel) + Number.MIN_VALUE);
  return length(add(from, scale(travel, Math.max(0, Math.min(1, share)))));
}

export function measure(a: Shape, ofA: Course, b: Shape, ofB: Course): Measures {
  const [diagonalA, diagonalB] = [worldDiagonalOf(a, ofA), worldDiagonalOf(b, ofB)];
  const [smaller, larger] = [Math.min(diagonalA, diagonalB), Math.max(diagonalA, diagonalB)];
  const [from, to] = [subtract(ofA.from, ofB.from), subtract(ofA.to, ofB.to)];
  const arms = armOf(a, ofA) + armOf(b, ofB);
  const rounding = 4e-15 * (Math.max(length(from), length(to)) + arms + diagonalA + diagonalB) + 1e-140;
  const remoteness = Math.max(length(ofA.from), length(ofA.to), length(ofB.from), length(ofB.to));
  // A point has no size of its own, and `penetration` may call it free a little deeper in than this rounding.
  const touch = Math.max(smaller > 0 ? 1e-10 * smaller : 1e-12 * larger, 4 * rounding, 1.4e-15 * remoteness);
  return {
    size: smaller > 0 ? smaller : larger,
    rounding,
    touch,
    speed: length(subtract(to, from)) + (ofA.angle + ofB.angle) * (Math.max(length(from), length(to)) + arms),
    mayMeet: closestApproach(from, to) <= arms + touch,
    isLostToRounding: larger > 0 && rounding > COARSEST * larger,
  };
}
