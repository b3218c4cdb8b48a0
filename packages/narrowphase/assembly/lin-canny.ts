// Lin and Canny's walk to the closest features of two polytopes: while one side's point lies outside the Voronoi
// region of the other side's feature, that feature gives way to the neighbour beyond the violated plane.
import { Vec3 } from "@unclash/math/assembly/vec3";
import { EDGE, FACE, Side, sideA, sideB, VERTEX } from "./convex-edges";
import { overlapAlong, ROUNDING } from "./convex-pair";
import { heightOverFace, settleFeatures } from "./lin-canny-features";

export const APART = 0;
export const INTERSECTING = 1;
/** Rounding led the walk in a circle, or to an end that no parting plane confirms. */
export const UNDECIDED = 2;

/** A Voronoi plane is violated by more than this angle, or not at all. */
const ANGLE_SLACK: f64 = 4e-15;
const CONFIRMED: f64 = 1e-13;

/** The unit direction from A's feature to B's. After an intersection, that of the face which was pierced. */
export const heading = changetype<Vec3>(memory.data(24, 8));
export let walkSteps = 0;

const local = changetype<Vec3>(memory.data(24, 8));
const first = changetype<Vec3>(memory.data(24, 8));
const second = changetype<Vec3>(memory.data(24, 8));

/** Takes the direction from the features where they fix it, since the points' difference may be mostly rounding. */
function findHeading(): void {
  if (sideA.kind === FACE) sideA.frame.rotate(heading, sideA.edge.normal());
  else if (sideB.kind === FACE) heading.setScaled(sideB.edge.normal(), -1);
  else {
    heading.setDifference(sideB.point(), sideA.point());
    sideA.frame.rotate(first, sideA.edge);
    if (sideA.kind === EDGE) heading.setStep(heading, first, -heading.dot(first));
    if (sideB.kind === EDGE) heading.setStep(heading, sideB.edge, -heading.dot(sideB.edge));
    if (sideA.kind === EDGE && sideB.kind === EDGE) {
      second.setStableCross(first, sideB.edge);
      if (second.normalize() > 1e-8) heading.setScaled(second, second.dot(heading));
    }
    heading.normalize();
  }
}

/** Moves a vertex to an edge, or an edge to a face, that leads nearer along `sign * heading`. */
function leaveRegion(side: Side, sign: f64): bool {
  if (side.kind === FACE) return false;
  side.frame.unrotate(local, heading);
  local.setScaled(local, sign);
  const start = side.edge;
  if (side.kind === EDGE) {
    const twin = start.twin;
    const here = local.dot(start.inward()) > ANGLE_SLACK;
    const there = local.dot(twin.inward()) > ANGLE_SLACK;
    if (!here && !there) return false;
    side.moveTo(FACE, here && (!there || local.dot(start.normal()) >= local.dot(twin.normal())) ? start : twin);
    return true;
  }
  let steepest = ANGLE_SLACK;
  let edge = start;
  do {
    const slope = local.dot(edge);
    if (slope > steepest) {
      steepest = slope;
      side.moveTo(EDGE, edge);
    }
    edge = edge.sibling();
  } while (edge !== start);
  return side.kind !== VERTEX;
}

/** For a point behind its face: moves to the face that it is highest above, and returns that height. */
function escapeFromBehind(side: Side, point: Vec3): f64 {
  let highest: f64 = -Infinity;
  for (let k = 0; k < side.edges.count; k++) {
    const edge = side.edges.at(k);
    // Each face has one half-edge that leads back in memory.
    if (changetype<usize>(edge.next) > changetype<usize>(edge)) continue;
    const height = heightOverFace(side, edge, point);
    if (height > highest) {
      highest = height;
      side.edge = edge;
    }
  }
  return highest;
}

/** @inline */
function currentState(): u64 {
  return (u64(sideA.feature()) << 32) | u64(sideB.feature());
}

/** Walks from the features that the sides are at. When the bodies intersect, both points are one that they share. */
export function walkToClosest(): i32 {
  // Brent's method: a state that comes round again is met within twice the length of the way to it.
  let landmark: u64 = 0;
  walkSteps = 0;
  while (currentState() !== landmark) {
    walkSteps++;
    if ((walkSteps & (walkSteps - 1)) === 0) landmark = currentState();

    settleFeatures(sideA, sideB);
    findHeading();
    const distance = sqrt(sideA.point().distanceSquared(sideB.point()));
    if (distance <= ROUNDING) {
      sideA.point().copy(sideB.point());
      return INTERSECTING;
    }
    first.setDifference(sideB.point(), sideA.point());
    if ((sideA.kind === FACE || sideB.kind === FACE) && first.dot(heading) < 0) {
      const holder = sideA.kind === FACE ? sideA : sideB;
      const point = sideA.kind === FACE ? sideB.point() : sideA.point();
      if (escapeFromBehind(holder, point) >= -4 * ROUNDING) continue;
      holder.point().copy(point);
      findHeading();
      return INTERSECTING;
    }
    if (leaveRegion(sideA, 1) || leaveRegion(sideB, -1)) continue;
    const clearance = -overlapAlong(heading);
    return clearance > 2 * ROUNDING && distance - clearance <= CONFIRMED ? APART : UNDECIDED;
  }
  return UNDECIDED;
}
