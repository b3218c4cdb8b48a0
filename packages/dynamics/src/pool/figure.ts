// Collision in the plane. A line is a rectangle of no width and an AABB one that is not turned, so three tests serve
// all ten pairs of shapes.
import { clamp, cosine, magnitude, sine } from "./trig.js";

/** A thinner overlap, in millimetres, is only a touch. */
export const TOUCH = 1e-6;

/** A circle or a rectangle, placed in the pool. */
export interface Figure {
  isRound: boolean;
  x: number;
  y: number;
  cos: number;
  sin: number;
  halfLength: number;
  halfWidth: number;
  /** Of the circumcircle. */
  radius: number;
}

/** Moving A by `depth` along the unit normal (x, y) leaves it touching B. */
export interface Overlap {
  depth: number;
  x: number;
  y: number;
}

export function createFigure(): Figure {
  return { isRound: true, x: 0, y: 0, cos: 1, sin: 0, halfLength: 0, halfWidth: 0, radius: 0 };
}

export function createOverlap(): Overlap {
  return { depth: 0, x: 1, y: 0 };
}

export function copyFigure(out: Figure, from: Figure): Figure {
  out.isRound = from.isRound;
  out.x = from.x;
  out.y = from.y;
  out.cos = from.cos;
  out.sin = from.sin;
  out.halfLength = from.halfLength;
  out.halfWidth = from.halfWidth;
  out.radius = from.radius;
  return out;
}

export function makeRound(out: Figure, radius: number): Figure {
  out.isRound = true;
  out.radius = out.halfLength = out.halfWidth = radius;
  return out;
}

export function makeRectangular(out: Figure, length: number, width: number): Figure {
  out.isRound = false;
  out.halfLength = length / 2;
  out.halfWidth = width / 2;
  out.radius = magnitude(length, width) / 2;
  return out;
}

export function placeFigure(out: Figure, x: number, y: number, angle: number): void {
  out.x = x;
  out.y = y;
  out.cos = cosine(angle);
  out.sin = sine(angle);
}

/** How far the figure reaches from its centre along a unit direction. */
function reach(figure: Figure, x: number, y: number): number {
  if (figure.isRound) return figure.radius;
  const { cos, sin } = figure;
  return figure.halfLength * Math.abs(x * cos + y * sin) + figure.halfWidth * Math.abs(y * cos - x * sin);
}

/** Where one of the two is round, a negative depth is minus their distance. */
export function measureRound(out: Overlap, circle: Figure, other: Figure): void {
  const dx = circle.x - other.x;
  const dy = circle.y - other.y;
  if (other.isRound) {
    const distance = magnitude(dx, dy);
    out.depth = circle.radius + other.radius - distance;
    out.x = distance > 0 ? dx / distance : 1;
    out.y = distance > 0 ? dy / distance : 0;
    return;
  }
  const { cos, sin, halfLength, halfWidth } = other;
  const along = dx * cos + dy * sin;
  const across = dy * cos - dx * sin;
  let u = along - clamp(along, -halfLength, halfLength);
  let v = across - clamp(across, -halfWidth, halfWidth);
  const distance = magnitude(u, v);
  if (distance > 0) {
    out.depth = circle.radius - distance;
    u /= distance;
    v /= distance;
  } else {
    const toEnd = halfLength - Math.abs(along);
    const toSide = halfWidth - Math.abs(across);
    out.depth = circle.radius + Math.min(toEnd, toSide);
    if (toEnd < toSide) u = along < 0 ? -1 : 1;
    else v = across < 0 ? -1 : 1;
  }
  out.x = u * cos - v * sin;
  out.y = u * sin + v * cos;
}

/** Keeps the axis if the overlap along it is the least so far. False if it separates the two. */
function tryAxis(out: Overlap, a: Figure, b: Figure, x: number, y: number): boolean {
  const offset = (a.x - b.x) * x + (a.y - b.y) * y;
  const depth = reach(a, x, y) + reach(b, x, y) - Math.abs(offset);
  if (depth < out.depth) {
    out.depth = depth;
    out.x = offset < 0 ? -x : x;
    out.y = offset < 0 ? -y : y;
  }
  return depth > TOUCH;
}

function shapesOverlap(out: Overlap, a: Figure, b: Figure): boolean {
  if (a.isRound) {
    measureRound(out, a, b);
  } else if (b.isRound) {
    measureRound(out, b, a);
    out.x = -out.x;
    out.y = -out.y;
  } else {
    out.depth = Number.POSITIVE_INFINITY;
    return (
      tryAxis(out, a, b, -b.sin, b.cos) &&
      tryAxis(out, a, b, -a.sin, a.cos) &&
      tryAxis(out, a, b, b.cos, b.sin) &&
      tryAxis(out, a, b, a.cos, a.sin)
    );
  }
  return out.depth > TOUCH;
}

/** The circumcircles are tested first. `out` means something only when the answer is true. */
export function overlaps(out: Overlap, a: Figure, b: Figure): boolean {
  const dx = a.x - b.x;
  const dy = a.y - b.y;
  const radii = a.radius + b.radius;
  return dx * dx + dy * dy < radii * radii && shapesOverlap(out, a, b);
}

/** The index of the first of `others` that the figure overlaps, or -1. */
export function findOverlap(figure: Figure, others: readonly Figure[]): number {
  const overlap = createOverlap();
  return others.findIndex((other: Figure): boolean => overlaps(overlap, figure, other));
}

/** How far the figure reaches beyond the nearer of the two walls that cross an axis, (1, 0) or (0, 1). */
export function beyondWall(figure: Figure, x: number, y: number, poolSize: number): number {
  return Math.abs(figure.x * x + figure.y * y) + reach(figure, x, y) - poolSize / 2;
}

export function isInPool(figure: Figure, size: readonly [number, number]): boolean {
  return beyondWall(figure, 1, 0, size[0]) <= TOUCH && beyondWall(figure, 0, 1, size[1]) <= TOUCH;
}
