// A cloud seen along an axis: the least rectangle, circle and polygon around its shadow. Flat points have z = 0.
import { leastBall } from "./ball.js";
import { type Axes, extentAlong } from "./frame.js";

export type Corner = [x: number, y: number];

/** Two sides of a polygon never turn by more than this, or their corner would lie far out. */
const MAX_TURN = 3;
/** A side that saves less than this share of the area is not worth having. */
const LEAST_SAVING = 0.004;

export function shadowOf(points: ArrayLike<number>, [x, y]: Axes): Float64Array {
  const shadow = new Float64Array(points.length);
  for (let at = 0; at < points.length; at += 3) {
    shadow[at] = x[0] * points[at] + x[1] * points[at + 1] + x[2] * points[at + 2];
    shadow[at + 1] = y[0] * points[at] + y[1] * points[at + 1] + y[2] * points[at + 2];
  }
  return shadow;
}

/** A side of a polygon: the angle of its outward normal, that normal, and how far out it lies. */
interface Side {
  readonly angle: number;
  readonly x: number;
  readonly y: number;
  readonly offset: number;
}

function sideAt(shadow: Float64Array, angle: number, padding: number = 0): Side {
  const [x, y] = [Math.cos(angle), Math.sin(angle)];
  return { angle, x, y, offset: extentAlong(shadow, [x, y, 0])[1] + padding };
}

/** The angles of the normals of the shadow's hull, rising. Only a fit's tightness rests on them, so signs are plain. */
function hullAngles(shadow: Float64Array): number[] {
  const angles: number[] = [];
  const order = Array.from({ length: shadow.length / 3 }, (_: unknown, index: number): number => 3 * index);
  order.sort((a: number, b: number): number => shadow[a] - shadow[b] || shadow[a + 1] - shadow[b + 1]);
  const isConvex = (a: number, b: number, c: number): boolean =>
    (shadow[b] - shadow[a]) * (shadow[c + 1] - shadow[a + 1]) -
      (shadow[b + 1] - shadow[a + 1]) * (shadow[c] - shadow[a]) >
    1e-15;
  for (let half = 0; half < 2; half++, order.reverse()) {
    const chain: number[] = [];
    for (const next of order) {
      while (chain.length > 1 && !isConvex(chain[chain.length - 2], chain[chain.length - 1], next)) chain.pop();
      chain.push(next);
    }
    for (let k = 1; k < chain.length; k++) {
      const [from, to] = [chain[k - 1], chain[k]];
      angles.push(Math.atan2(shadow[from] - shadow[to], shadow[to + 1] - shadow[from + 1]));
    }
  }
  return angles.length > 0 ? angles.sort((a: number, b: number): number => a - b) : [0];
}

/** The least rectangle has a side on the hull. `margin` widens each, so that flat ones still compare. */
export function leastRectangle(shadow: Float64Array, margin: number): { angle: number; area: number } {
  let best = { angle: 0, area: Infinity };
  for (const angle of hullAngles(shadow)) {
    const [x, y] = [Math.cos(angle), Math.sin(angle)];
    const [along, across] = [extentAlong(shadow, [x, y, 0]), extentAlong(shadow, [-y, x, 0])];
    const area = (along[1] - along[0] + margin) * (across[1] - across[0] + margin);
    if (area < best.area) best = { angle, area };
  }
  return best;
}

export function circleArea(shadow: Float64Array, margin: number): number {
  return Math.PI * (leastBall(shadow).radius + margin / 2) ** 2;
}

function turnBetween(from: number, to: number): number {
  return to > from ? to - from : to - from + 2 * Math.PI;
}

function meeting(a: Side, b: Side): Corner {
  const along = (b.offset - a.offset * (a.x * b.x + a.y * b.y)) / (a.x * b.y - a.y * b.x);
  return [a.x * a.offset - a.y * along, a.y * a.offset + a.x * along];
}

function areaOf(corners: readonly Corner[]): number {
  let twice = 0;
  for (let k = 0, last = corners.length - 1; k < corners.length; last = k++) {
    twice += corners[last][0] * corners[k][1] - corners[last][1] * corners[k][0];
  }
  return Math.abs(twice) / 2;
}

/** The polygon around the shadow whose sides have normals at these angles, counter-clockwise. */
export function polygonAround(shadow: Float64Array, angles: readonly number[], padding: number): Corner[] {
  const sides = angles.map((angle: number): Side => sideAt(shadow, angle, padding));
  return sides.map((side: Side, k: number): Corner => meeting(side, sides[(k + 1) % sides.length]));
}

/** Starts from the hull, and drops the side whose loss adds least until at most `most` are left. */
export function leastPolygon(shadow: Float64Array, margin: number, most: number): { angles: number[]; area: number } {
  const distinct = hullAngles(shadow).filter(
    (angle: number, k: number, all: number[]): boolean =>
      k === 0 || (angle - all[k - 1] > 1e-3 && turnBetween(angle, all[0]) > 1e-3),
  );
  const sides: Side[] = [];
  for (const [k, angle] of distinct.entries()) {
    const turn = turnBetween(angle, distinct[(k + 1) % distinct.length]);
    const steps = Math.ceil(turn / MAX_TURN);
    for (let step = 0; step < steps; step++) sides.push(sideAt(shadow, angle + (turn * step) / steps));
  }
  const lossAt = (k: number): number => {
    const [before, side, after] = [sides.at(k - 1) as Side, sides[k], sides[(k + 1) % sides.length]];
    if (turnBetween(before.angle, after.angle) > MAX_TURN) return Infinity;
    return areaOf([meeting(before, side), meeting(before, after), meeting(side, after)]);
  };
  const anglesOf = (): number[] => sides.map((side: Side): number => side.angle);
  const losses = sides.map((_: Side, k: number): number => lossAt(k));
  const trifle = LEAST_SAVING * areaOf(polygonAround(shadow, anglesOf(), 0));
  for (;;) {
    const least = Math.min(...losses);
    if (!(least < Infinity) || (sides.length <= most && least > trifle)) break;
    const k = losses.indexOf(least);
    sides.splice(k, 1);
    losses.splice(k, 1);
    for (const beside of [(k + sides.length - 1) % sides.length, k % sides.length]) losses[beside] = lossAt(beside);
  }
  return { angles: anglesOf(), area: areaOf(polygonAround(shadow, anglesOf(), margin / 2)) };
}
