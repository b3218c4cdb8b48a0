// Judges a match in the pool from its outlines alone, by edges and points, where the match uses separating axes.

type Point = readonly [number, number];
type Outline =
  | { readonly kind: "circle"; readonly centre: Point; readonly radius: number }
  | { readonly kind: "polygon"; readonly corners: readonly Point[] };

interface Body {
  readonly position: Point;
  readonly outline: Outline;
}

interface Moment {
  readonly period: number;
  readonly lastKickOff: number;
  readonly ball: Body;
  readonly fish: readonly Body[];
  readonly obstacles: readonly { readonly outlines: readonly Outline[] }[];
}

/** Millimetres. */
const SLACK = 1e-4;

function gap(a: Point, b: Point): number {
  return Math.sqrt((a[0] - b[0]) ** 2 + (a[1] - b[1]) ** 2);
}

/** How far the point is to the left of the line from a to b. */
function leftOf(a: Point, b: Point, point: Point): number {
  return ((b[0] - a[0]) * (point[1] - a[1]) - (b[1] - a[1]) * (point[0] - a[0])) / gap(a, b);
}

function someEdge(corners: readonly Point[], test: (a: Point, b: Point) => boolean): boolean {
  return corners.some((corner, i) => test(corner, corners[(i + 1) % corners.length]));
}

function centreOf(outline: Outline): Point {
  if (outline.kind === "circle") return outline.centre;
  const [a, , c] = outline.corners;
  return [(a[0] + c[0]) / 2, (a[1] + c[1]) / 2];
}

function radiusOf(outline: Outline): number {
  return outline.kind === "circle" ? outline.radius : gap(outline.corners[0], outline.corners[2]) / 2;
}

/** Whether some of the segment lies inside the outline, or the two cross. */
function enters(from: Point, to: Point, outline: Outline): boolean {
  if (outline.kind === "circle") {
    const [dx, dy] = [to[0] - from[0], to[1] - from[1]];
    const along = ((outline.centre[0] - from[0]) * dx + (outline.centre[1] - from[1]) * dy) / (dx * dx + dy * dy || 1);
    const t = Math.min(1, Math.max(0, along));
    return gap([from[0] + t * dx, from[1] + t * dy], outline.centre) < outline.radius - SLACK;
  }
  const parts = (a: Point, b: Point, p: Point, q: Point): boolean =>
    Math.min(leftOf(a, b, p), leftOf(a, b, q)) < -SLACK && Math.max(leftOf(a, b, p), leftOf(a, b, q)) > SLACK;
  const holds = (point: Point): boolean => !someEdge(outline.corners, (a, b) => !(leftOf(a, b, point) > SLACK));
  return (
    holds(from) ||
    holds([(from[0] + to[0]) / 2, (from[1] + to[1]) / 2]) ||
    someEdge(outline.corners, (a, b) => parts(a, b, from, to) && parts(from, to, a, b))
  );
}

export function outlinesOverlap(a: Outline, b: Outline): boolean {
  if (gap(centreOf(a), centreOf(b)) >= radiusOf(a) + radiusOf(b) - SLACK) return false;
  if (a.kind === "circle" && b.kind === "circle") return true;
  const reaches = (one: Outline, other: Outline): boolean =>
    enters(centreOf(one), centreOf(one), other) ||
    (one.kind === "polygon" && someEdge(one.corners, (from, to) => enters(from, to, other)));
  return reaches(a, b) || reaches(b, a);
}

/** Where a point would be, had it moved rigidly with the outline. */
function carried(point: Point, before: Outline, after: Outline): Point {
  const heading = (outline: Outline): number => {
    if (outline.kind === "circle") return 0;
    const [front, , , back] = outline.corners;
    return Math.atan2(front[1] - back[1], front[0] - back[0]);
  };
  const [from, to, turn] = [centreOf(before), centreOf(after), heading(after) - heading(before)];
  const [x, y] = [point[0] - from[0], point[1] - from[1]];
  return [to[0] + x * Math.cos(turn) - y * Math.sin(turn), to[1] + x * Math.sin(turn) + y * Math.cos(turn)];
}

function isInside(outline: Outline, size: Point): boolean {
  const [points, radius] = outline.kind === "circle" ? [[outline.centre], outline.radius] : [outline.corners, 0];
  return points.every(
    ([x, y]) => Math.abs(x) + radius <= size[0] / 2 + SLACK && Math.abs(y) + radius <= size[1] / 2 + SLACK,
  );
}

/** How many bodies are out of the pool, and how many pairs overlap. */
export function countPoolFaults(size: Point, { fish, ball, obstacles }: Moment): { escapes: number; overlaps: number } {
  const others = obstacles.flatMap(({ outlines }) => outlines);
  const faults = { escapes: 0, overlaps: 0 };
  for (const { outline } of [...fish, ball]) {
    if (!isInside(outline, size)) faults.escapes++;
    for (const other of others) if (outlinesOverlap(outline, other)) faults.overlaps++;
    others.push(outline);
  }
  return faults;
}

/**
 * How many bodies' centres went through an obstacle between two periods, seen from that obstacle. It takes their paths
 * as straight, so it suits only speeds of about a body's width a period.
 */
export function countPoolCrossings(before: Moment, after: Moment): number {
  if (after.lastKickOff === after.period) return 0;
  const [starts, ends] = [before, after].map(({ fish, ball }) => [...fish, ball].map(({ position }) => position));
  const [were, are] = [before, after].map(({ obstacles }) => obstacles.flatMap(({ outlines }) => outlines));
  let crossings = 0;
  for (const [k, outline] of are.entries()) {
    const centre = centreOf(outline);
    const range = radiusOf(outline) + gap(centreOf(were[k]), centre);
    for (let i = 0; i < ends.length; i++) {
      if (gap(ends[i], centre) > 2 * (range + gap(starts[i], ends[i]))) continue;
      if (enters(carried(starts[i], were[k], outline), ends[i], outline)) crossings++;
    }
  }
  return crossings;
}
