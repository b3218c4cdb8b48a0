// Convex pieces inside a polygon, for lower bounds on depth. They overlap, and each is as fat as it can be, since a thin
// piece proves little. A piece starts as the polygon's box and is cut down until no edge enters it.
import { type Edge, edgesOf } from "./edges.js";
import { type Extent, encloses, extentOf, furthestOf, type Region } from "./rings.js";
import type { Point2 } from "./types.js";

/** A corner of a piece, and the outward unit normal of the side that starts there. */
export interface Corner {
  readonly x: number;
  readonly y: number;
  readonly normalX: number;
  readonly normalY: number;
}

export interface Piece extends Extent {
  /** Counter-clockwise. */
  readonly corners: readonly Corner[];
  /** How far it reaches from the origin. */
  readonly radius: number;
}

/** What is left of an edge, as lengths from its start. */
interface Stretch {
  readonly edge: Edge;
  from: number;
  to: number;
}

/** How often the uncovered rest of an edge is halved. */
const MAX_HALVINGS = 5;

function pointOn(edge: Edge, along: number): Point2 {
  return [edge.x - along * edge.normalY, edge.y + along * edge.normalX];
}

function heightOver(side: Corner, x: number, y: number): number {
  return side.normalX * (x - side.x) + side.normalY * (y - side.y);
}

/** Shortens a stretch to its part that is at most `level` over a side. Returns whether any is left. */
function clipStretch(stretch: Stretch, side: Corner, level: number): boolean {
  const { edge } = stretch;
  const start = heightOver(side, edge.x, edge.y) - level;
  const slope = side.normalY * edge.normalX - side.normalX * edge.normalY;
  if (slope > 0) stretch.to = Math.min(stretch.to, -start / slope);
  else if (slope < 0) stretch.from = Math.max(stretch.from, -start / slope);
  return stretch.from < stretch.to && (slope !== 0 || start < 0);
}

function nearestOf(
  stretches: readonly Stretch[],
  x: number,
  y: number,
): { stretch: Stretch; point: Point2; distance: number } {
  let stretch = stretches[0];
  let least = Infinity;
  let at = 0;
  for (const candidate of stretches) {
    const { edge, from, to } = candidate;
    const along = edge.normalX * (y - edge.y) - edge.normalY * (x - edge.x);
    const clamped = Math.max(from, Math.min(to, along));
    const squared = (along - clamped) ** 2 + heightOver(edge, x, y) ** 2;
    if (!(squared < least)) continue;
    stretch = candidate;
    least = squared;
    at = clamped;
  }
  return { stretch, point: pointOn(stretch.edge, at), distance: Math.sqrt(least) };
}

function cutCorners(corners: readonly Corner[], side: Corner): Corner[] {
  const kept: Corner[] = [];
  for (const [i, corner] of corners.entries()) {
    const next = corners[(i + 1) % corners.length];
    const here = heightOver(side, corner.x, corner.y);
    const there = heightOver(side, next.x, next.y);
    if (here <= 0) kept.push(corner);
    if (here <= 0 === there <= 0) continue;
    const share = here / (here - there);
    const { normalX, normalY } = here <= 0 ? side : corner;
    kept.push({
      x: corner.x + share * (next.x - corner.x),
      y: corner.y + share * (next.y - corner.y),
      normalX,
      normalY,
    });
  }
  return kept;
}

function whole(edge: Edge): Stretch {
  return { edge, from: 0, to: edge.length };
}

/** The centre of about the largest disc in the polygon that touches an edge at a given point. */
function discCentre(boundary: readonly Stretch[], edge: Edge, along: number, widest: number): Point2 {
  const [x, y] = pointOn(edge, along);
  for (let radius = widest, round = 0; ; round++) {
    const centre: Point2 = [x - radius * edge.normalX, y - radius * edge.normalY];
    const { point, distance } = nearestOf(boundary, ...centre);
    if (distance > 0.999 * radius || round === 30) return centre;
    radius = ((point[0] - x) ** 2 + (point[1] - y) ** 2) / (-2 * heightOver(edge, ...point));
  }
}

/** Edges may enter the piece by `rounding`. */
function growPiece(
  edges: readonly Edge[],
  { minX, minY, maxX, maxY }: Extent,
  [x, y]: Point2,
  rounding: number,
): Piece | undefined {
  let corners: Corner[] = [
    { x: minX, y: minY, normalX: 0, normalY: -1 },
    { x: maxX, y: minY, normalX: 1, normalY: 0 },
    { x: maxX, y: maxY, normalX: 0, normalY: 1 },
    { x: minX, y: maxY, normalX: -1, normalY: 0 },
  ];
  let left = edges.map(whole);
  const radius = nearestOf(left, x, y).distance;
  if (!(radius > 100 * rounding)) return undefined;
  for (let cuts = 0; left.length > 0; cuts++) {
    if (cuts > 2 * edges.length) return undefined;
    const { stretch, point, distance } = nearestOf(left, x, y);
    // An edge's own line is the better cut, unless it would take from the disc.
    const side: Corner =
      heightOver(stretch.edge, x, y) <= -0.999 * radius
        ? stretch.edge
        : { x: point[0], y: point[1], normalX: (point[0] - x) / distance, normalY: (point[1] - y) / distance };
    corners = cutCorners(corners, side);
    left = left.filter((other: Stretch): boolean => clipStretch(other, side, -rounding));
  }
  return {
    corners,
    radius: furthestOf(corners),
    ...extentOf(corners.map((corner: Corner): Point2 => [corner.x, corner.y])),
  };
}

/** The part of an edge that lies on a piece, if the point at `along` does. */
function stretchOn(piece: Piece, edge: Edge, along: number, reach: number): Stretch | undefined {
  const [x, y] = pointOn(edge, along);
  if (x < piece.minX - reach || x > piece.maxX + reach || y < piece.minY - reach || y > piece.maxY + reach)
    return undefined;
  const stretch = whole(edge);
  const isLeft = piece.corners.every((side: Corner): boolean => clipStretch(stretch, side, reach));
  return isLeft && stretch.from <= along && along <= stretch.to ? stretch : undefined;
}

/** Pieces that between them line all but slight parts of the boundary. */
export function piecesOf(region: Region, rounding: number): Piece[] {
  const edges = edgesOf(region);
  const boundary = edges.map(whole);
  const extent = extentOf(region[0]);
  const pieces: Piece[] = [];
  const cover = (edge: Edge, from: number, to: number, halvings: number): void => {
    if (halvings > MAX_HALVINGS || to - from < 0.01 * edge.length) return;
    const middle = (from + to) / 2;
    let covered: Stretch | undefined;
    for (let i = pieces.length - 1; i >= 0 && !covered; i--) covered = stretchOn(pieces[i], edge, middle, 4 * rounding);
    if (!covered) {
      const centre = discCentre(boundary, edge, middle, extent.maxX - extent.minX);
      const piece = encloses(region, ...centre) ? growPiece(edges, extent, centre, rounding) : undefined;
      if (!piece) return;
      pieces.push(piece);
      covered = stretchOn(piece, edge, middle, 4 * rounding);
    }
    cover(edge, from, covered?.from ?? middle, halvings + 1);
    cover(edge, covered?.to ?? middle, to, halvings + 1);
  };
  for (const edge of edges) cover(edge, 0, edge.length, 0);
  return pieces;
}
