// The point nearest to a target, in six dimensions, behind very stiff one-sided springs. Springs rather than hard limits
// share a load evenly, and have an answer even where the limits contradict each other.
import type { Vec3 } from "@unclash/math";

/** A row is six numbers `a`, one `b`, and room for its shortfall b - a·y and for the rate at which a step lowers that. */
const BOUND = 6;
const SHORTFALL = 7;
const RATE = 8;
const ROW = 9;
const MOST_STEPS = 40;
const MOST_TRIES = 30;

/** Solves a positive definite system of six equations, each given as its row. The solution replaces `right`. */
function solve(matrix: Float64Array, right: Float64Array): void {
  for (let i = 0; i < 6; i++) {
    for (let j = i + 1; j < 6; j++) {
      const factor = matrix[6 * j + i] / matrix[7 * i];
      for (let k = i; k < 6; k++) matrix[6 * j + k] -= factor * matrix[6 * i + k];
      right[j] -= factor * right[i];
    }
  }
  for (let i = 5; i >= 0; i--) {
    for (let k = i + 1; k < 6; k++) right[i] -= matrix[6 * i + k] * right[k];
    right[i] /= matrix[7 * i];
  }
}

/** Finds the y at which |y - target|² + stiffness Σ max(0, b - a·y)² is least. */
export class Projection {
  readonly target: Float64Array = new Float64Array(6);
  readonly y: Float64Array = new Float64Array(6);
  /** How many springs there are. Setting it to 0 starts again. */
  count: number = 0;
  readonly #stiffness: number;
  readonly #step: Float64Array = new Float64Array(6);
  readonly #matrix: Float64Array = new Float64Array(36);
  #rows: Float64Array = new Float64Array(64 * ROW);

  constructor(stiffness: number) {
    this.#stiffness = stiffness;
  }

  /** Adds a spring whose `a` is `normal`, and then its moment about the origin from the point x y z. */
  add(normal: Vec3, x: number, y: number, z: number, bound: number): void {
    const at = ROW * this.count++;
    if (at === this.#rows.length) {
      const grown = new Float64Array(2 * at);
      grown.set(this.#rows);
      this.#rows = grown;
    }
    const rows = this.#rows;
    for (let k = 0; k < 3; k++) rows[at + k] = normal[k];
    rows[at + 3] = y * normal[2] - z * normal[1];
    rows[at + 4] = z * normal[0] - x * normal[2];
    rows[at + 5] = x * normal[1] - y * normal[0];
    rows[at + BOUND] = bound;
  }

  /** A spring's force at `y`. */
  loadOf(spring: number): number {
    return this.#stiffness * Math.max(0, this.#rows[ROW * spring + SHORTFALL]);
  }

  run(): void {
    const rows = this.#rows;
    const end = ROW * this.count;
    this.y.fill(0);
    for (let at = 0; at < end; at += ROW) rows[at + SHORTFALL] = rows[at + BOUND];
    for (let steps = 0, isSettled = false; steps < MOST_STEPS && !isSettled; steps++) {
      const step = this.#newtonStep();
      isSettled = true;
      for (let at = 0; at < end; at += ROW) {
        let rate = 0;
        for (let k = 0; k < 6; k++) rate += rows[at + k] * step[k];
        rows[at + RATE] = rate;
        if (rows[at + SHORTFALL] > 0 !== rows[at + SHORTFALL] > rate) isSettled = false;
      }
      const share = isSettled ? 1 : this.#lineMinimum();
      for (let k = 0; k < 6; k++) this.y[k] += share * step[k];
      for (let at = 0; at < end; at += ROW) rows[at + SHORTFALL] -= share * rows[at + RATE];
    }
  }

  /** As if the springs that push at `y` went on pushing. */
  #newtonStep(): Float64Array {
    const rows = this.#rows;
    const step = this.#step;
    const matrix = this.#matrix.fill(0);
    for (let k = 0; k < 6; k++) {
      matrix[7 * k] = 1;
      step[k] = this.target[k] - this.y[k];
    }
    for (let at = 0; at < ROW * this.count; at += ROW) {
      for (let i = 0; i < 6 && rows[at + SHORTFALL] > 0; i++) {
        const weight = this.#stiffness * rows[at + i];
        step[i] += weight * rows[at + SHORTFALL];
        for (let k = 0; k < 6; k++) matrix[6 * i + k] += weight * rows[at + k];
      }
    }
    solve(matrix, step);
    return step;
  }

  /** The share of the step at which the energy, which is convex and quadratic in parts, is least. */
  #lineMinimum(): number {
    const rows = this.#rows;
    const step = this.#step;
    let low = 0;
    let high = Infinity;
    let share = 1;
    for (let tries = 0; tries < MOST_TRIES; tries++) {
      let slope = 0;
      let curvature = 0;
      for (let k = 0; k < 6; k++) {
        slope += (this.y[k] + share * step[k] - this.target[k]) * step[k];
        curvature += step[k] * step[k];
      }
      for (let at = 0; at < ROW * this.count; at += ROW) {
        const push = rows[at + SHORTFALL] - share * rows[at + RATE];
        if (push <= 0) continue;
        slope -= this.#stiffness * push * rows[at + RATE];
        curvature += this.#stiffness * rows[at + RATE] * rows[at + RATE];
      }
      const next = share - slope / curvature;
      if (Math.abs(next - share) <= 1e-9 * share) break;
      if (slope > 0) high = share;
      else low = share;
      share = next > low && next < high ? next : (low + high) / 2;
    }
    return share;
  }
}
