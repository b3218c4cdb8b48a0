import type { Shape } from "@unclash/core";
import { length, subtract } from "@unclash/math";
import type { Course } from "./course.js";

/** The lengths in the world that a sweep's thresholds derive from. */
export interface Measures {
  /** The diagonal of the smaller body, or of the larger where the smaller is a point. */
  readonly size: number;
  /** More than the rounding of any gap between the bodies. */
  readonly rounding: number;
  /** Bodies that are no further apart than this are in touch, and so are those that overlap by no more. */
  readonly touch: number;
}

export function diagonalOf({ bounds }: Shape, course: Course): number {
  return course.scale * length(subtract(bounds.max, bounds.min));
}

function armOf({ bounds }: Shape, course: Course): number {
  return course.scale * Math.max(length(bounds.min), length(bounds.max));
}

export function measure(a: Shape, ofA: Course, b: Shape, ofB: Course): Measures {
  const diagonalA = diagonalOf(a, ofA);
  const diagonalB = diagonalOf(b, ofB);
  const offset = Math.max(length(subtract(ofA.from, ofB.from)), length(subtract(ofA.to, ofB.to)));
  const rounding = 4e-15 * (offset + armOf(a, ofA) + armOf(b, ofB) + diagonalA + diagonalB) + 1e-140;
  const remoteness = Math.max(length(ofA.from), length(ofA.to), length(ofB.from), length(ofB.to));
  const smaller = Math.min(diagonalA, diagonalB);
  return {
    size: smaller > 0 ? smaller : diagonalA + diagonalB,
    rounding,
    touch: Math.max(1e-10 * smaller, 4 * rounding, 1.4e-15 * remoteness),
  };
}
