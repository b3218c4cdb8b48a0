// The C-obstacle query of Zhang, Kim, Varadhan and Manocha: a cell is blocked if two convex pieces are deeper in each
// other at its centre than the robot can move within it. The depth of two convex polygons is their least overlap along
// the normal of any side. It is compared with two bounds on the motion, either of which will do if it holds for all
// normals: that of the piece's furthest point, as in the paper, and that of just the deepest corner along each normal.
import type { Corner, Piece } from "./pieces.js";
import type { Span } from "./span.js";

/** Walks counter-clockwise from a corner to the one that is lowest along a vector. Any other would be a safe answer too. */
function lowestCorner(corners: readonly Corner[], start: number, x: number, y: number): number {
  let best = start;
  let least = x * corners[best].x + y * corners[best].y;
  // From the first corner it goes all round. Otherwise it looks past two that are no lower, since corners may coincide.
  for (let step = 1, misses = 0; step < corners.length && (misses < 3 || start === 0); step++) {
    const index = (start + step) % corners.length;
    const height = x * corners[index].x + y * corners[index].y;
    misses++;
    if (height >= least) continue;
    least = height;
    best = index;
    misses = 0;
  }
  return best;
}

function staysInside(own: Piece, other: Piece, span: Span, slack: number): boolean {
  const swing = own.radius * span.chord;
  let beatsFurthest = true;
  let beatsDeepest = true;
  let deepest = 0;
  for (const { x, y, normalX, normalY } of other.corners) {
    const backX = span.cos * normalX + span.sin * normalY;
    const backY = span.cos * normalY - span.sin * normalX;
    deepest = lowestCorner(own.corners, deepest, backX, backY);
    const corner = own.corners[deepest];
    const armX = span.turnX(corner.x, corner.y);
    const armY = span.turnY(corner.x, corner.y);
    const overlap = normalX * (x - span.x - armX) + normalY * (y - span.y - armY);
    beatsFurthest &&= overlap > slack + swing + span.moveAlong(normalX, normalY, 0, 0);
    beatsDeepest &&= overlap > slack + span.moveAlong(normalX, normalY, armX, armY);
    if (!(beatsFurthest || beatsDeepest)) return false;
  }
  deepest = 0;
  for (const side of own.corners) {
    const normalX = span.turnX(side.normalX, side.normalY);
    const normalY = span.turnY(side.normalX, side.normalY);
    deepest = lowestCorner(other.corners, deepest, normalX, normalY);
    const armX = other.corners[deepest].x - span.x;
    const armY = other.corners[deepest].y - span.y;
    const overlap = side.normalX * side.x + side.normalY * side.y - normalX * armX - normalY * armY;
    beatsFurthest &&= overlap > slack + swing + span.moveAlong(normalX, normalY, 0, 0);
    beatsDeepest &&= overlap > slack + span.moveAlongTurning(normalX, normalY, armX, armY);
    if (!(beatsFurthest || beatsDeepest)) return false;
  }
  return true;
}

/** Whether a piece's box reaches into a box about a point by more than the cell's own half sides. */
function reachesInto(piece: Piece, span: Span, x: number, y: number, halfX: number, halfY: number): boolean {
  const reachX = halfX - span.halfX;
  const reachY = halfY - span.halfY;
  return piece.minX < x + reachX && piece.maxX > x - reachX && piece.minY < y + reachY && piece.maxY > y - reachY;
}

/** Whether one pair of pieces overlaps all through the cell. No point of the robot is beyond `radius` from its origin. */
export function isBlocked(
  robot: readonly Piece[],
  radius: number,
  obstacles: readonly Piece[],
  span: Span,
  slack: number,
): boolean {
  const near = obstacles.filter((piece: Piece): boolean => reachesInto(piece, span, span.x, span.y, radius, radius));
  for (const own of robot) {
    const halfX = (own.maxX - own.minX) / 2;
    const halfY = (own.maxY - own.minY) / 2;
    const x = span.x + span.turnX(own.minX + halfX, own.minY + halfY);
    const y = span.y + span.turnY(own.minX + halfX, own.minY + halfY);
    const wide = Math.abs(span.cos) * halfX + Math.abs(span.sin) * halfY;
    const high = Math.abs(span.sin) * halfX + Math.abs(span.cos) * halfY;
    for (const other of near) {
      if (reachesInto(other, span, x, y, wide, high) && staysInside(own, other, span, slack)) return true;
    }
  }
  return false;
}
