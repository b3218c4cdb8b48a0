// The star-shapedness test, after Varadhan and Manocha.
//
// The free space ends where a corner of one body meets an edge of the other: at f = 0, for f the corner's height over
// the edge's line. If f rises towards a guard g at every such configuration q of a cell, a straight move from a free
// configuration to g never makes contact. By Taylor's theorem that slope is at least f(g) less a term in the squares of
// the cell's sides, so it is enough that each f(g) exceeds that term: a linear condition, up to another such term.
import type { NearEdges } from "../planar/clearance.js";
import type { Edge } from "../planar/edges.js";
import type { Span } from "../planar/span.js";

/** In a cell's own coordinates, which run from -1 to 1. */
export type Local = [x: number, y: number, angle: number];

/** One f, to first order about the cell's centre. */
export interface ContactSurface {
  readonly height: number;
  readonly slope: Local;
  /** The most that f differs from this within the cell. */
  readonly error: number;
}

/** A cell with more is left to be split. */
const MAX_SURFACES = 16;
const MAX_PROJECTIONS = 24;
/** Sines below this are rounding. */
const STRAIGHT = 1e-9;

/** Whether a corner can rest on a line whose unit normal is given in the corner's frame, give or take a turn. */
function canRest(corner: Edge, normalX: number, normalY: number, turn: number): boolean {
  const isReflex = corner.backX * corner.normalX + corner.backY * corner.normalY > STRAIGHT;
  const ahead = normalY * corner.normalX - normalX * corner.normalY;
  const behind = normalX * corner.backX + normalY * corner.backY;
  return !isReflex && Math.min(ahead, behind) >= -turn - STRAIGHT;
}

/**
 * The surface of a corner against an edge, unless they never meet in the cell. `arm` leads from the robot's origin to
 * the corner, and `offset` from the edge's start to the corner. `sign` is 1 if the corner is the robot's, and else -1.
 */
function surfaceOf(
  span: Span,
  sign: number,
  [armX, armY, offsetX, offsetY]: readonly number[],
  [normalX, normalY, length]: readonly number[],
  slack: number,
): ContactSurface | undefined {
  const { halfX, halfY, halfAngle, shift } = span;
  const arm = Math.sqrt(armX * armX + armY * armY);
  const bend = sign > 0 ? (arm * halfAngle) / 2 : ((arm + shift) * halfAngle) / 2 + shift;
  const error = bend * halfAngle + slack;
  const height = normalX * offsetX + normalY * offsetY;
  const turning = (normalY * armX - normalX * armY) * halfAngle;
  if (Math.abs(height) > Math.abs(normalX) * halfX + Math.abs(normalY) * halfY + Math.abs(turning) + error)
    return undefined;
  const along = normalX * offsetY - normalY * offsetX;
  const sliding = Math.abs(normalX * armX + normalY * armY) * halfAngle;
  const play = Math.abs(normalY) * halfX + Math.abs(normalX) * halfY + sliding + error;
  if (along < -play || along > length + play) return undefined;
  return { height, slope: [sign * normalX * halfX, sign * normalY * halfY, sign * turning], error };
}

/** All surfaces that may bound the free space within a cell, or undefined if they are too many. */
export function contactSurfaces(near: NearEdges, span: Span, slack: number): ContactSurface[] | undefined {
  const surfaces: ContactSurface[] = [];
  for (const own of near.robot) {
    const x = span.turnX(own.x, own.y);
    const y = span.turnY(own.x, own.y);
    const normalX = span.turnX(own.normalX, own.normalY);
    const normalY = span.turnY(own.normalX, own.normalY);
    for (const other of near.obstacles) {
      const otherX = other.x - span.x;
      const otherY = other.y - span.y;
      const backX = span.cos * other.normalX + span.sin * other.normalY;
      const backY = span.cos * other.normalY - span.sin * other.normalX;
      const ofOwnCorner =
        canRest(own, backX, backY, span.chord) &&
        surfaceOf(span, 1, [x, y, x - otherX, y - otherY], [other.normalX, other.normalY, other.length], slack);
      const ofOtherCorner =
        canRest(other, normalX, normalY, span.chord) &&
        surfaceOf(span, -1, [otherX, otherY, otherX - x, otherY - y], [normalX, normalY, own.length], slack);
      if (ofOwnCorner) surfaces.push(ofOwnCorner);
      if (ofOtherCorner) surfaces.push(ofOtherCorner);
      if (surfaces.length > MAX_SURFACES) return undefined;
    }
  }
  return surfaces;
}

/**
 * Looks in a box for a point where each surface's linear f exceeds `errors` times its error, by projecting on the one
 * that falls shortest. It aims `room` higher, as a share of how much f varies in the cell. It may miss a point that exists.
 */
function project(
  surfaces: readonly ContactSurface[],
  low: Local,
  high: Local,
  errors: number,
  room: number,
): Local | undefined {
  const point: Local = [(low[0] + high[0]) / 2, (low[1] + high[1]) / 2, (low[2] + high[2]) / 2];
  for (let round = 0; round < MAX_PROJECTIONS; round++) {
    let worst: Local | undefined;
    let shortfall = 0;
    for (const { height, slope, error } of surfaces) {
      const margin = room * (Math.abs(slope[0]) + Math.abs(slope[1]) + Math.abs(slope[2]));
      const lack = errors * error + margin - height - slope[0] * point[0] - slope[1] * point[1] - slope[2] * point[2];
      if (lack < 0 || lack + margin / 2 < shortfall) continue;
      worst = slope;
      shortfall = lack + margin / 2;
    }
    if (!worst) return point;
    let squared = 0;
    for (let k = 0; k < 3; k++) if (worst[k] > 0 ? point[k] < high[k] : point[k] > low[k]) squared += worst[k] ** 2;
    if (squared === 0) return undefined;
    for (let k = 0; k < 3; k++)
      point[k] = Math.max(low[k], Math.min(high[k], point[k] + (worst[k] * shortfall) / squared));
  }
  return undefined;
}

function findAbove(surfaces: readonly ContactSurface[], low: Local, high: Local, errors: number): Local | undefined {
  const barely = project(surfaces, low, high, errors, 0.005);
  return barely && (project(surfaces, low, high, errors, 0.15) ?? barely);
}

/**
 * A point that every free configuration of the cell sees. If it is not free itself, none is. It may be a whole side
 * away from a surface's point, not half of one, so Taylor's term is four errors; the linear f takes a fifth.
 */
export function findGuard(surfaces: readonly ContactSurface[]): Local | undefined {
  return findAbove(surfaces, [-1, -1, -1], [1, 1, 1], 5);
}

/** A point in a part of the cell that is above all surfaces, as the whole way from the guard then is. */
export function findConnector(surfaces: readonly ContactSurface[], low: Local, high: Local): Local | undefined {
  return findAbove(surfaces, low, high, 1);
}
