// Whether two closed triangles share a point. Every decision is an exact sign, so the answer is exact.
import { DETERMINANT_ERROR, exactOrient3d, orient2d, orient3d } from "@unclash/math/assembly/predicates";
import { Vec3 } from "@unclash/math/assembly/vec3";
import { nextCorner, Triangle } from "./triangle";

// The sides of three corners are packed in one number: bit k when corner k is above a plane, bit k + 3 when below.
const ALL_ABOVE = 0b000111;
const ALL_BELOW = 0b111000;

/** @inline */
function sideOfCorner(sides: i32, corner: i32): i32 {
  return ((sides >> corner) & 1) - ((sides >> (corner + 3)) & 1);
}

/** @inline */
function noneInPlane(sides: i32): bool {
  return ((sides | (sides >> 3)) & 7) === 7;
}

function exactSides(plane: Triangle, other: Triangle, known: i32): i32 {
  let sides = known;
  for (let k = 0; k < 3; k++) {
    if (sideOfCorner(known, k) !== 0) continue;
    const side = orient3d(plane.corner(0), plane.corner(1), plane.corner(2), other.corner(k));
    sides |= (i32(side > 0) | (i32(side < 0) << 3)) << k;
  }
  return sides;
}

/** @inline */
function certainSide(point: Vec3, origin: Vec3, nx: f64, ny: f64, nz: f64, ex: f64, ey: f64, ez: f64): i32 {
  const x = point.x - origin.x;
  const y = point.y - origin.y;
  const z = point.z - origin.z;
  const height = nx * x + ny * y + nz * z;
  const error = DETERMINANT_ERROR * (ex * abs(x) + ey * abs(y) + ez * abs(z));
  return i32(height > error) | (i32(height < -error) << 3);
}

/** Where the corners of `other` are about the plane of `plane`; all count as in it when `plane` has no area. */
function sidesOf(plane: Triangle, other: Triangle): i32 {
  const origin = plane.corner(0);
  const ux = plane.corner(1).x - origin.x;
  const uy = plane.corner(1).y - origin.y;
  const uz = plane.corner(1).z - origin.z;
  const vx = plane.corner(2).x - origin.x;
  const vy = plane.corner(2).y - origin.y;
  const vz = plane.corner(2).z - origin.z;
  const nx = uy * vz - uz * vy;
  const ny = uz * vx - ux * vz;
  const nz = ux * vy - uy * vx;
  const ex = abs(uy * vz) + abs(uz * vy);
  const ey = abs(uz * vx) + abs(ux * vz);
  const ez = abs(ux * vy) + abs(uy * vx);
  const sides =
    certainSide(other.corner(0), origin, nx, ny, nz, ex, ey, ez) |
    (certainSide(other.corner(1), origin, nx, ny, nz, ex, ey, ez) << 1) |
    (certainSide(other.corner(2), origin, nx, ny, nz, ex, ey, ez) << 2);
  return noneInPlane(sides) ? sides : exactSides(plane, other, sides);
}

/** The orientation of three points seen along `axis`. */
function turnAlong(axis: i32, a: Vec3, b: Vec3, c: Vec3): i32 {
  const u = nextCorner(axis);
  const v = nextCorner(u);
  return orient2d(a.component(u), a.component(v), b.component(u), b.component(v), c.component(u), c.component(v));
}

/** For two segments in one plane. They meet when they do seen along every axis: one view keeps the plane. */
function coplanarSegmentsMeet(p: Vec3, q: Vec3, r: Vec3, s: Vec3): bool {
  for (let axis = 0; axis < 3; axis++) {
    if (max(p.component(axis), q.component(axis)) < min(r.component(axis), s.component(axis))) return false;
    if (max(r.component(axis), s.component(axis)) < min(p.component(axis), q.component(axis))) return false;
  }
  for (let axis = 0; axis < 3; axis++) {
    if (turnAlong(axis, p, q, r) * turnAlong(axis, p, q, s) > 0) return false;
    if (turnAlong(axis, r, s, p) * turnAlong(axis, r, s, q) > 0) return false;
  }
  return true;
}

/** For a segment in the triangle's plane, or any segment when the triangle has no area. */
function flatSegmentMeets(p: Vec3, q: Vec3, triangle: Triangle): bool {
  let axis = 0;
  let turn = 0;
  for (; axis < 3; axis++) {
    turn = turnAlong(axis, triangle.corner(0), triangle.corner(1), triangle.corner(2));
    if (turn !== 0) break;
  }
  let holdsStart = turn !== 0;
  for (let k = 0; k < 3; k++) {
    const from = triangle.corner(k);
    const to = triangle.cornerAfter(k);
    if (coplanarSegmentsMeet(p, q, from, to) && (turn !== 0 || exactOrient3d(p, q, from, to) === 0)) return true;
    holdsStart = holdsStart && turnAlong(axis, from, to, p) === turn;
  }
  return holdsStart;
}

/** Whether an edge of `edges`, whose corners have these `sides` about `triangle`, meets `triangle`. */
function anyEdgeMeets(edges: Triangle, sides: i32, triangle: Triangle): bool {
  for (let k = 0; k < 3; k++) {
    const p = edges.corner(k);
    const q = edges.cornerAfter(k);
    const sideOfP = sideOfCorner(sides, k);
    if (sideOfP === sideOfCorner(sides, nextCorner(k))) {
      if (sideOfP === 0 && flatSegmentMeets(p, q, triangle)) return true;
      continue;
    }
    const first = orient3d(p, q, triangle.corner(0), triangle.corner(1));
    const second = orient3d(p, q, triangle.corner(1), triangle.corner(2));
    if (first * second < 0) continue;
    const third = orient3d(p, q, triangle.corner(2), triangle.corner(0));
    if (first * third >= 0 && second * third >= 0) return true;
  }
  return false;
}

/** The corner that is alone on its side of a plane, when none is in it. @inline */
function loneCorner(sides: i32): i32 {
  const above = sides & 7;
  return ctz(popcnt(above) === 1 ? above : ~above);
}

export function trianglesIntersect(a: Triangle, b: Triangle): bool {
  const sidesOfA = sidesOf(b, a);
  if (sidesOfA === ALL_ABOVE || sidesOfA === ALL_BELOW) return false;
  const sidesOfB = sidesOf(a, b);
  if (sidesOfB === ALL_ABOVE || sidesOfB === ALL_BELOW) return false;
  if (!noneInPlane(sidesOfA) || !noneInPlane(sidesOfB)) {
    return anyEdgeMeets(a, sidesOfA, b) || anyEdgeMeets(b, sidesOfB, a);
  }

  // Each triangle cuts the line common to both planes in an interval, whose ends are on the two edges at its lone
  // corner. Wind each so that the other's lone corner is above it: then two orientations compare the intervals.
  const loneA = loneCorner(sidesOfA);
  const loneB = loneCorner(sidesOfB);
  const nextA = select(nextCorner(loneA), nextCorner(nextCorner(loneA)), (sidesOfB >> loneB) & 1);
  const nextB = select(nextCorner(loneB), nextCorner(nextCorner(loneB)), (sidesOfA >> loneA) & 1);
  return (
    orient3d(a.corner(loneA), a.corner(nextA), b.corner(loneB), b.corner(nextB)) <= 0 &&
    orient3d(a.corner(loneA), a.corner(3 - loneA - nextA), b.corner(3 - loneB - nextB), b.corner(loneB)) <= 0
  );
}
