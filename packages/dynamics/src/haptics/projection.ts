// The point nearest to a target, in six dimensions, behind very stiff one-sided springs. Springs rather than hard limits
// share a load evenly, and have an answer even where the limits contradict each other.

/** A row is six numbers `a` and one `b`. Its spring pushes where a·y < b. */
export const ROW: number = 7;
const MOST_STEPS = 40;
const MOST_TRIES = 30;

function shortfall(rows: readonly number[], at: number, y: readonly number[]): number {
  let value = rows[at + 6];
  for (let k = 0; k < 6; k++) value -= rows[at + k] * y[k];
  return value;
}

/** Solves a positive definite system of six equations, each given as its row. The solution replaces `right`. */
function solve(matrix: number[], right: number[]): void {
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

/** Newton's step from `y`, as if the springs that push there went on pushing. */
function newtonStep(target: readonly number[], y: number[], rows: readonly number[], stiffness: number): number[] {
  const matrix: number[] = [];
  for (let k = 0; k < 36; k++) matrix.push(k % 7 === 0 ? 1 : 0);
  const step = y.map((value: number, k: number): number => target[k] - value);
  for (let at = 0; at < rows.length; at += ROW) {
    const push = shortfall(rows, at, y);
    if (push <= 0) continue;
    for (let i = 0; i < 6; i++) {
      const weight = stiffness * rows[at + i];
      step[i] += weight * push;
      for (let k = 0; k < 6; k++) matrix[6 * i + k] += weight * rows[at + k];
    }
  }
  solve(matrix, step);
  return step;
}

/** Where a convex energy is least, from its slope and curvature at 0 without the springs, and each spring's line. */
function lineMinimum(slope: number, curvature: number, pushes: number[], rates: number[], stiffness: number): number {
  let [low, high, share] = [0, Infinity, 1];
  for (let tries = 0; tries < MOST_TRIES; tries++) {
    let [first, second] = [slope + share * curvature, curvature];
    for (let i = 0; i < pushes.length; i++) {
      const push = pushes[i] - share * rates[i];
      if (push <= 0) continue;
      first -= stiffness * push * rates[i];
      second += stiffness * rates[i] * rates[i];
    }
    const next = share - first / second;
    if (Math.abs(next - share) <= 1e-9 * share) return share;
    if (first > 0) high = share;
    else low = share;
    share = next > low && next < high ? next : (low + high) / 2;
  }
  return share;
}

/** The y at which |y - target|² + stiffness Σ max(0, b - a·y)² is least, and each spring's force there. */
export function project(
  target: readonly number[],
  rows: readonly number[],
  stiffness: number,
): { y: number[]; loads: number[] } {
  const y = [0, 0, 0, 0, 0, 0];
  for (let steps = 0; steps < MOST_STEPS; steps++) {
    const step = newtonStep(target, y, rows, stiffness);
    const pushes: number[] = [];
    const rates: number[] = [];
    let isSettled = true;
    for (let at = 0; at < rows.length; at += ROW) {
      const push = shortfall(rows, at, y);
      const rate = rows[at + 6] - shortfall(rows, at, step);
      if (push > 0 !== push > rate) isSettled = false;
      pushes.push(push);
      rates.push(rate);
    }
    let [slope, curvature] = [0, 0];
    for (let k = 0; k < 6; k++) {
      slope += (y[k] - target[k]) * step[k];
      curvature += step[k] * step[k];
    }
    const share = isSettled ? 1 : lineMinimum(slope, curvature, pushes, rates, stiffness);
    for (let k = 0; k < 6; k++) y[k] += share * step[k];
    if (isSettled) break;
  }
  const loads: number[] = [];
  for (let at = 0; at < rows.length; at += ROW) loads.push(stiffness * Math.max(0, shortfall(rows, at, y)));
  return { y, loads };
}
