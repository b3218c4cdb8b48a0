// Balls that lie in a body. A ball in A and a ball in B overlap, and so do the bodies, for a whole ball of
// translations: its centre takes one centre to the other, and its radius is the sum of theirs. A point of a face
// counts as a ball of radius 0. Balls are found as the proof needs them, and any of A's combines with any of B's.

import { greater, Vec3 } from "@unclash/math/assembly/vec3";
import { List } from "@unclash/wasm/assembly/list";
import { boundaryNormal, boundaryPoint, clearanceOf, hasSolid, isInside, treeOf, unitOf } from "./bodies";
import { search } from "./search";

const BALL_BYTES = 32;
/** How many of the latest balls are looked through for a partner. */
const RECENT: u32 = 128;

/** In B's coordinates, with A at its starting pose. */
@unmanaged
export class Ball {
  private x: f64;
  private y: f64;
  private z: f64;
  radius: f64;

  /** @inline */
  centre(): Vec3 {
    return changetype<Vec3>(this);
  }
}

const point = changetype<Vec3>(memory.data(24, 8));
const inward = changetype<Vec3>(memory.data(24, 8));
const anchor = changetype<Vec3>(memory.data(24, 8));
const centre = changetype<Vec3>(memory.data(24, 8));

/** The address holds until the next ball is added. @inline */
export function ballAt(ofA: bool, index: i32): Ball {
  return changetype<Ball>(search.balls(ofA).at(index, BALL_BYTES));
}

/** Returns the new ball's number. */
export function addBall(ofA: bool, at: Vec3, radius: f64): i32 {
  const ball = changetype<Ball>(search.balls(ofA).push(BALL_BYTES));
  ball.centre().copy(at);
  ball.radius = radius;
  return search.balls(ofA).length - 1;
}

/** How deep two balls overlap with A moved by `t`. */
export function overlapOfBalls(ofA: i32, ofB: i32, t: Vec3): f64 {
  if (ofA < 0 || ofB < 0) return -Infinity;
  point.setSum(ballAt(true, ofA).centre(), t);
  return (
    ballAt(true, ofA).radius + ballAt(false, ofB).radius - sqrt(point.distanceSquared(ballAt(false, ofB).centre()))
  );
}

const COUPLE_BYTES = 40;
const RECENT_COUPLES: u32 = 512;

/** A ball of overlapping translations that has been of use, and the two balls that it comes from. */
@unmanaged
export class Couple extends Ball {
  ofA: i32;
  ofB: i32;
}

export function addCouple(t: Vec3, radius: f64, ofA: i32, ofB: i32): void {
  const couple = changetype<Couple>(search.couples().push(COUPLE_BYTES));
  couple.centre().copy(t);
  couple.radius = radius;
  couple.ofA = ofA;
  couple.ofB = ofB;
}

/** Which of the latest balls in a list holds `at` deepest, and deeper than `depth`; -1 if none does. @inline */
function deepestBall(list: List, recordBytes: u32, recent: u32, at: Vec3, depth: f64): i32 {
  let best = -1;
  let deepest = depth;
  for (let index = list.length - min(list.length, recent); index < list.length; index++) {
    const ball = changetype<Ball>(list.at(index, recordBytes));
    const reach = greater(0, ball.radius - deepest);
    const squared = at.distanceSquared(ball.centre());
    if (squared < reach * reach) {
      deepest = ball.radius - sqrt(squared);
      best = index;
    }
  }
  return best;
}

/** The recent couple that overlaps deepest at `t`, if any overlaps there. */
export function deepestCouple(t: Vec3): Couple | null {
  const index = deepestBall(search.couples(), COUPLE_BYTES, RECENT_COUPLES, t, 0);
  return index < 0 ? null : changetype<Couple>(search.couples().at(index, COUPLE_BYTES));
}

/** Sets `point` to the centre of the other body's ball, as one body sees it with A moved by `t`. @inline */
function locate(inA: bool, other: i32, t: Vec3): void {
  point.setStep(ballAt(!inA, other).centre(), t, inA ? -1 : 1);
}

/** The ball of one body, among its latest and `incumbent`, that overlaps the ball `other` deepest at `t`. */
export function bestKnownPartner(inA: bool, incumbent: i32, other: i32, t: Vec3): i32 {
  locate(inA, other, t);
  const held = ballAt(inA, incumbent);
  const depth = held.radius - sqrt(point.distanceSquared(held.centre()));
  const better = deepestBall(search.balls(inA), BALL_BYTES, RECENT, point, depth);
  return better < 0 ? incumbent : better;
}

/** Set by `findPartner`: where the partner meets the boundary of its body, and which way is inside from there. */
let canInflate = false;

/** Adds the ball of one body that overlaps the ball `other` deepest at `t`, give or take `tolerance`. */
export function findPartner(inA: bool, other: i32, t: Vec3, tolerance: f64): i32 {
  locate(inA, other, t);
  const distance = clearanceOf(inA, point, Infinity, tolerance);
  const inside = distance > tolerance && isInside(inA, point);
  anchor.copy(boundaryPoint);
  boundaryNormal(inward, inA);
  canInflate = inward.lengthSquared() > 0;
  if (distance > 4 * tolerance) inward.setDifference(anchor, point);
  inward.setScaled(inward, inside || distance <= 4 * tolerance ? -1 : 1);
  canInflate = canInflate && inward.normalize() > 0;
  return inside ? addBall(inA, point, distance - tolerance) : addBall(inA, anchor, 0);
}

/**
 * Adds a ball that is as large as possible and comes within about `inset` of where the last partner met the
 * boundary. Its flatter side covers wider cells. Returns -1 if none is found with a radius above `smallest`.
 */
export function inflatePartner(inA: bool, inset: f64, smallest: f64, largest: f64): i32 {
  if (!canInflate || !hasSolid(inA)) return -1;
  anchor.setStep(anchor, inward, inset);
  let radius = min(largest, treeOf(inA).radius * unitOf(inA));
  for (let round = 0; round < 4 && radius > smallest; round++) {
    centre.setStep(anchor, inward, radius);
    const tolerance = inset / 2;
    const clearance = clearanceOf(inA, centre, radius + inset, tolerance);
    if (clearance >= radius - inset) {
      return clearance > tolerance && isInside(inA, centre) ? addBall(inA, centre, clearance - tolerance) : -1;
    }
    // Shrink to the ball through the anchor that just touches the point in the way.
    point.setDifference(boundaryPoint, anchor);
    radius = (0.9 * point.lengthSquared()) / (2 * point.dot(inward));
  }
  return -1;
}
