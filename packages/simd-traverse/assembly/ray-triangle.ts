// Where the current ray first meets a closed triangle. Exact signs decide whether it does; only the place is rounded.
import { orient2d, orient3d } from "@unclash/math/assembly/predicates";
import { Vec3 } from "@unclash/math/assembly/vec3";
import { nextCorner, Triangle } from "@unclash/narrowphase/assembly/triangle";
import { anchor, direction, lead, origin, signOfSweep, sweepAlong, turnAboutRay } from "./ray";

const normal = changetype<Vec3>(memory.data(24, 8));
const offset = changetype<Vec3>(memory.data(24, 8));

/** Whether the last hit was by a ray in the triangle's plane. */
export let edgeOn = false;

/** The steps from the anchor between which the ray's line is over the triangle, from `cutChord`. */
let chordStart: f64 = 0;
let chordEnd: f64 = 0;

function stepsTo(point: Vec3): f64 {
  offset.setDifference(point, anchor);
  return offset.dot(direction) / direction.lengthSquared();
}

/** The axis along which a triangle is best seen together with a ray that grazes it. */
function clearestView(triangle: Triangle): i32 {
  let best = 0;
  let widest: f64 = 0;
  for (let axis = 0; axis < 3; axis++) {
    for (let k = 0; k < 3; k++) {
      const width = abs(sweepAlong(axis, triangle.corner(k), triangle.cornerAfter(k)));
      if (width > widest) best = axis;
      widest = max(widest, width);
    }
  }
  return best;
}

function extendChord(from: Vec3, to: Vec3, share: f64): void {
  const steps = (1 - share) * stepsTo(from) + share * stepsTo(to);
  chordStart = min(chordStart, steps);
  chordEnd = max(chordEnd, steps);
}

/**
 * Returns false if the line passes the triangle, seen along the axis `view`. Where the line runs along an edge in that
 * view, rounding decides where they cross: a `generous` chord takes in every place where they might.
 */
function cutChord(triangle: Triangle, view: i32, generous: bool): bool {
  chordStart = Infinity;
  chordEnd = -Infinity;
  let side = signOfSweep(view, origin, triangle.corner(0));
  for (let k = 0; k < 3; k++) {
    const from = triangle.corner(k);
    const to = triangle.cornerAfter(k);
    const nextSide = signOfSweep(view, origin, to);
    if (side === 0 || side === -nextSide) {
      const before = side === 0 ? 0 : abs(sweepAlong(view, anchor, from));
      const width = before + abs(sweepAlong(view, anchor, to));
      const share = before === 0 ? 0 : before / width;
      const rounding =
        8 * f64.EPSILON * (anchor.magnitude() + from.magnitude() + to.magnitude()) * direction.magnitude();
      const doubt = !generous ? 0 : width > rounding ? rounding / width : 1;
      extendChord(from, to, max(0, share - doubt));
      extendChord(from, to, min(1, share + doubt));
    }
    side = nextSide;
  }
  return chordStart <= chordEnd;
}

function turnInView(view: i32, a: Vec3, b: Vec3, c: Vec3): i32 {
  const u = nextCorner(view);
  const v = nextCorner(u);
  return orient2d(a.component(u), a.component(v), b.component(u), b.component(v), c.component(u), c.component(v));
}

function hitInPlane(triangle: Triangle): f64 {
  let view = clearestView(triangle);
  let turn = 0;
  for (let tries = 0; tries < 3; tries++) {
    turn = turnInView(view, triangle.corner(0), triangle.corner(1), triangle.corner(2));
    if (turn !== 0) break;
    view = nextCorner(view);
  }
  if (turn === 0 || !cutChord(triangle, view, false)) return Infinity;
  let startsInside = true;
  for (let k = 0; k < 3; k++) {
    if (turnInView(view, triangle.corner(k), triangle.cornerAfter(k), origin) !== -turn) continue;
    if (signOfSweep(view, triangle.corner(k), triangle.cornerAfter(k)) !== turn) return Infinity;
    startsInside = false;
  }
  return startsInside ? -lead : max(-lead, chordStart);
}

/** The steps from the anchor to the hit, or Infinity. A triangle without area is never hit. */
export function hitTriangle(triangle: Triangle): f64 {
  const a = triangle.corner(0);
  const b = triangle.corner(1);
  const c = triangle.corner(2);
  const first = turnAboutRay(a, b);
  const second = turnAboutRay(b, c);
  if (first * second < 0) return Infinity;
  const third = turnAboutRay(c, a);
  if (first * third < 0 || second * third < 0) return Infinity;
  // The three volumes add up to normal . direction.
  const heading = first + second + third;
  edgeOn = heading === 0;
  if (edgeOn) return hitInPlane(triangle);
  const side = orient3d(a, b, c, origin);
  if (side * heading > 0) return Infinity;
  if (side === 0) return -lead;

  triangle.normal(normal);
  offset.setDifference(a, anchor);
  const approach = normal.dot(direction);
  let steps = approach === 0 ? -Infinity : normal.dot(offset) / approach;
  // At a shallow angle, rounding can carry the crossing of the plane far off the triangle.
  if (abs(approach) <= 0.1 * normal.magnitude()) {
    cutChord(triangle, clearestView(triangle), true);
    steps = min(chordEnd, max(chordStart, steps));
  }
  return max(-lead, steps);
}
