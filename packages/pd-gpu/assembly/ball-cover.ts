// Removes from a cell what a pair of balls shows to be overlapping.
import { Vec3 } from "@unclash/math/assembly/vec3";
import { TRIANGLE_BYTES, Triangle } from "@unclash/narrowphase/assembly/triangle";
import {
  addBall,
  addCouple,
  ballAt,
  bestKnownPartner,
  deepestCouple,
  findPartner,
  inflatePartner,
  overlapOfBalls,
} from "./balls";
import { depthIn, hasSolid, outwardNormal, readFace } from "./bodies";
import { Cell } from "./cell";
import { hasBody, proofMargin, search } from "./search";
import { Sum } from "./sum";

const origin = changetype<Vec3>(memory.data(24, 8));
const centre = changetype<Vec3>(memory.data(24, 8));
const middle = changetype<Vec3>(memory.data(24, 8));
const axis = changetype<Vec3>(memory.data(24, 8));
const triangle = changetype<Triangle>(memory.data(TRIANGLE_BYTES, 16));

/**
 * Given a sphere around all that matters of the cell, cuts off the side of the plane where it meets the ball's
 * sphere: within the first sphere, that side is in the ball.
 */
function cutAtMeeting(cell: Cell, around: Vec3, aroundRadius: f64, ballCentre: Vec3, ballRadius: f64): void {
  axis.setDifference(ballCentre, around);
  const apart = axis.normalize();
  if (apart + aroundRadius <= ballRadius) cell.cornerCount = 0;
  else if (apart > abs(aroundRadius - ballRadius)) {
    const along = ((apart - ballRadius) * (apart + ballRadius) + aroundRadius * aroundRadius) / (2 * apart);
    // A sliver is not worth the corners that cutting it off would add.
    const offset = axis.dot(around) + along;
    const extent = cell.extent(axis);
    const high = f64x2.extract_lane(extent, 1);
    if (high - offset > 0.15 * (high + f64x2.extract_lane(extent, 0))) cell.clip(axis, offset, 1);
  }
}

/** Cuts off much of what is both in a ball of overlapping translations and within `reach` of the origin. */
export function removeBall(cell: Cell, ballCentre: Vec3, radius: f64, reach: f64): void {
  const shrunk = radius - proofMargin();
  if (shrunk <= 0) return;
  if (cell.radiusAbout(ballCentre) <= shrunk) {
    cell.cornerCount = 0;
    return;
  }
  cutAtMeeting(cell, origin, min(reach, cell.radiusAbout(origin)), ballCentre, shrunk);
  if (cell.cornerCount === 0) return;
  cell.middle(middle);
  cutAtMeeting(cell, middle, cell.radiusAbout(middle), ballCentre, shrunk);
}

/** Returns the radius of the pair's ball of translations, and leaves its centre in `centre`. */
function removePair(cell: Cell, ofA: i32, ofB: i32, reach: f64): f64 {
  const radius = ballAt(true, ofA).radius + ballAt(false, ofB).radius;
  centre.setDifference(ballAt(false, ofB).centre(), ballAt(true, ofA).centre());
  removeBall(cell, centre, radius, reach);
  return radius;
}

/** Makes a pair the cell's own, for its pieces to start from, if it does better at `probe`. */
function remember(cell: Cell, ofA: i32, ofB: i32, probe: Vec3): void {
  if (overlapOfBalls(ofA, ofB, probe) <= overlapOfBalls(cell.ballOfA, cell.ballOfB, probe)) return;
  cell.ballOfA = ofA;
  cell.ballOfB = ofB;
}

/** Takes in a pair that was just found. Returns whether nothing is left of the cell. */
function useNewPair(cell: Cell, ofA: i32, ofB: i32, probe: Vec3, reach: f64): bool {
  remember(cell, ofA, ofB, probe);
  const radius = removePair(cell, ofA, ofB, reach);
  if (centre.distanceSquared(probe) < radius * radius) addCouple(centre, radius, ofA, ofB);
  return cell.cornerCount === 0;
}

/** Uses the balls found so far. Returns how deep their best pair overlaps at `probe`. */
export function removeKnownBalls(cell: Cell, probe: Vec3, reach: f64): f64 {
  const couple = deepestCouple(probe);
  if (couple !== null) remember(cell, couple.ofA, couple.ofB, probe);
  if (cell.ballOfA < 0) return -Infinity;
  cell.ballOfB = bestKnownPartner(false, cell.ballOfB, cell.ballOfA, probe);
  cell.ballOfA = bestKnownPartner(true, cell.ballOfA, cell.ballOfB, probe);
  removePair(cell, cell.ballOfA, cell.ballOfB, reach);
  return overlapOfBalls(cell.ballOfA, cell.ballOfB, probe);
}

/**
 * Starting from one body's ball, finds the other's best partner for it, then the first's for that, and so on.
 * `size` is the cell's radius about the probe.
 */
function climb(cell: Cell, startsInA: bool, start: i32, probe: Vec3, size: f64, reach: f64): void {
  let inA = !startsInA;
  let other = start;
  for (let round = 0; round < 2; round++, inA = !inA) {
    const tolerance = 0.04 * min(size, max(search.upper - probe.length(), 0));
    let partner = findPartner(inA, other, probe, tolerance);
    const depth = inA ? overlapOfBalls(partner, other, probe) : overlapOfBalls(other, partner, probe);
    if (useNewPair(cell, inA ? partner : other, inA ? other : partner, probe, reach)) return;

    const inset = 0.1 * max(depth, 4 * tolerance);
    const inflated = inflatePartner(inA, inset, 1.5 * ballAt(inA, partner).radius + inset, 16 * size);
    if (inflated >= 0) {
      partner = inflated;
      if (useNewPair(cell, inA ? partner : other, inA ? other : partner, probe, reach)) return;
    }
    other = partner;
  }
}

/** Looks for better balls near the cell's own pair. */
export function improveBalls(cell: Cell, probe: Vec3, size: f64, reach: f64): void {
  const fromA = ballAt(true, cell.ballOfA).radius >= ballAt(false, cell.ballOfB).radius;
  climb(cell, fromA, fromA ? cell.ballOfA : cell.ballOfB, probe, size, reach);
}

/** Looks for balls where two faces cross, from the corner of one that is furthest behind the other. */
export function seedBallsAtCrossing(cell: Cell, sum: Sum, probe: Vec3, size: f64, reach: f64): void {
  const inA = !hasBody() && sum.faceB.side() !== 0;
  if (hasBody()) axis.setScaled(sum.slab(0).axis(), -1);
  else if (!inA && sum.faceA.side() === 0) return;
  else outwardNormal(axis, !inA, inA ? sum.faceB : sum.faceA);
  readFace(triangle, inA, inA ? sum.faceA : sum.faceB);
  let deepest = triangle.corner(0);
  for (let k = 1; k < 3; k++) if (axis.dot(triangle.corner(k)) < axis.dot(deepest)) deepest = triangle.corner(k);
  climb(cell, inA, addBall(inA, deepest, 0), probe, size, reach);
}

/** Looks for balls around a point of both bodies, given in B's coordinates with A moved by `probe`. */
export function seedBallsAtPoint(cell: Cell, shared: Vec3, probe: Vec3, size: f64, reach: f64): void {
  const inA = hasSolid(false);
  middle.setStep(shared, probe, inA ? -1 : 0);
  climb(cell, inA, addBall(inA, middle, depthIn(inA, middle)), probe, size, reach);
}
