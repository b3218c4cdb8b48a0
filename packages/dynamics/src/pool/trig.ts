// Math.sin and Math.cos round differently from one engine to the next, and a match magnifies the last bit. These use
// only operations that IEEE 754 fixes, so a match saved in a browser ends the same in Node.

const QUARTER_TURN = 1.5707963267948966;

/** The sine of `angle` plus some quarter turns. */
function shiftedSine(angle: number, quarterTurns: number): number {
  const nearest = Math.round(angle / QUARTER_TURN);
  const rest = angle - nearest * QUARTER_TURN;
  const quadrant = (nearest + quarterTurns) & 3;
  const square = rest * rest;
  // Taylor's series in Horner's form; within an eighth of a turn, its next term is below the rounding.
  let sum = 1;
  for (let power = quadrant & 1 ? 16 : 15; power > 1; power -= 2) sum = 1 - (sum * square) / (power * (power - 1));
  const value = quadrant & 1 ? sum : sum * rest;
  return quadrant & 2 ? -value : value;
}

export function sine(angle: number): number {
  return shiftedSine(angle, 0);
}

export function cosine(angle: number): number {
  return shiftedSine(angle, 1);
}

/** Stands in for Math.hypot, for the same reason. */
export function magnitude(x: number, y: number): number {
  return Math.sqrt(x * x + y * y);
}

export function clamp(value: number, low: number, high: number): number {
  return Math.min(high, Math.max(low, value));
}

/** The same direction, from -π to π. */
export function wrapAngle(angle: number): number {
  return angle - 2 * Math.PI * Math.round(angle / (2 * Math.PI));
}
