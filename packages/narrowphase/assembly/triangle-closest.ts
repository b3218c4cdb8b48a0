// Closest points of points, segments and triangles, in float64. Triangles without area are their edges.
import { clampToUnit, greater, Vec3 } from "@unclash/math/assembly/vec3";
import { nextCorner, Triangle } from "./triangle";

const normal = changetype<Vec3>(memory.data(24, 8));
const candidateA = changetype<Vec3>(memory.data(24, 8));
const candidateB = changetype<Vec3>(memory.data(24, 8));
const crossing = changetype<Vec3>(memory.data(24, 8));

/** Whether `point` is on the inner side of the edge from `from` to `to`, seen along the triangle's normal. @inline */
function withinEdge(point: Vec3, from: Vec3, to: Vec3, triangleNormal: Vec3): bool {
  const ex = to.x - from.x;
  const ey = to.y - from.y;
  const ez = to.z - from.z;
  const px = point.x - from.x;
  const py = point.y - from.y;
  const pz = point.z - from.z;
  const n = triangleNormal;
  return (ey * pz - ez * py) * n.x + (ez * px - ex * pz) * n.y + (ex * py - ey * px) * n.z > 0;
}

/**
 * Drops `point` onto the triangle's plane and says whether it lands inside. The test of the corners' extent
 * guards needles, whose nearly parallel edges cannot tell on their own where the needle ends.
 */
function projectInside(out: Vec3, point: Vec3, triangle: Triangle, triangleNormal: Vec3): bool {
  const a = triangle.corner(0);
  const b = triangle.corner(1);
  const c = triangle.corner(2);
  const n = triangleNormal;
  if (!(withinEdge(point, a, b, n) && withinEdge(point, b, c, n) && withinEdge(point, c, a, n))) return false;
  out.setDifference(point, a);
  out.setStep(point, n, -out.dot(n) / n.lengthSquared());
  const longest = max(a.distanceSquared(b), max(b.distanceSquared(c), c.distanceSquared(a)));
  return max(out.distanceSquared(a), max(out.distanceSquared(b), out.distanceSquared(c))) <= longest;
}

/** @inline */
function closestOnSegment(out: Vec3, point: Vec3, from: Vec3, to: Vec3): f64 {
  const ex = to.x - from.x;
  const ey = to.y - from.y;
  const ez = to.z - from.z;
  const along = (point.x - from.x) * ex + (point.y - from.y) * ey + (point.z - from.z) * ez;
  const share = clampToUnit(along / (ex * ex + ey * ey + ez * ez + f64.MIN_NORMAL_VALUE));
  out.set(from.x + share * ex, from.y + share * ey, from.z + share * ez);
  return out.distanceSquared(point);
}

/** Writes the point of `triangle` nearest to `point`, and returns its squared distance. */
export function closestOnTriangle(out: Vec3, point: Vec3, triangle: Triangle): f64 {
  triangle.normal(normal);
  if (projectInside(out, point, triangle, normal)) return out.distanceSquared(point);
  let least = closestOnSegment(out, point, triangle.corner(2), triangle.corner(0));
  for (let k = 0; k < 2; k++) {
    const squared = closestOnSegment(normal, point, triangle.corner(k), triangle.corner(k + 1));
    if (squared < least) {
      least = squared;
      out.copy(normal);
    }
  }
  return least;
}

/** Writes the closest points of segments pq and rs, and returns their squared distance. @inline */
function closestOfSegments(outA: Vec3, outB: Vec3, p: Vec3, q: Vec3, r: Vec3, s: Vec3): f64 {
  const ux = q.x - p.x;
  const uy = q.y - p.y;
  const uz = q.z - p.z;
  const vx = s.x - r.x;
  const vy = s.y - r.y;
  const vz = s.z - r.z;
  const wx = r.x - p.x;
  const wy = r.y - p.y;
  const wz = r.z - p.z;
  // Cross products keep the lines' closest point accurate at angles where the usual normal equations cancel.
  const nx = uy * vz - uz * vy;
  const ny = uz * vx - ux * vz;
  const nz = ux * vy - uy * vx;
  const tiny = f64.MIN_NORMAL_VALUE;
  const skew = (wy * vz - wz * vy) * nx + (wz * vx - wx * vz) * ny + (wx * vy - wy * vx) * nz;
  const onLine = clampToUnit(skew / (nx * nx + ny * ny + nz * nz + tiny));
  const uv = ux * vx + uy * vy + uz * vz;
  const onB = clampToUnit((onLine * uv - (wx * vx + wy * vy + wz * vz)) / (vx * vx + vy * vy + vz * vz + tiny));
  const onA = clampToUnit((onB * uv + (wx * ux + wy * uy + wz * uz)) / (ux * ux + uy * uy + uz * uz + tiny));
  outA.set(p.x + onA * ux, p.y + onA * uy, p.z + onA * uz);
  outB.set(r.x + onB * vx, r.y + onB * vy, r.z + onB * vz);
  return outA.distanceSquared(outB);
}

/** Improves on the squared distance `least` with the corners of `corners` that lie over `face`. */
function closestCornerToFace(outCorner: Vec3, outFace: Vec3, corners: Triangle, face: Triangle, least: f64): f64 {
  let best = least;
  face.normal(normal);
  for (let k = 0; k < 3; k++) {
    if (!projectInside(candidateA, corners.corner(k), face, normal)) continue;
    const squared = candidateA.distanceSquared(corners.corner(k));
    if (squared < best) {
      best = squared;
      outCorner.copy(corners.corner(k));
      outFace.copy(candidateA);
    }
  }
  return best;
}

/** Whether a plane across `axis`, which points from A to B, keeps the triangles the root of `squared` apart. @inline */
function partedBy(axis: Vec3, a: Triangle, b: Triangle, squared: f64): bool {
  const gap = -f64x2.extract_lane(b.extent(axis), 0) - f64x2.extract_lane(a.extent(axis), 1);
  return gap > 0 && gap * gap >= squared * axis.lengthSquared();
}

/** The corner at which the longest edge starts. @inline */
function longestEdge(triangle: Triangle): i32 {
  const first = triangle.corner(0).distanceSquared(triangle.corner(1));
  const second = triangle.corner(1).distanceSquared(triangle.corner(2));
  const third = triangle.corner(2).distanceSquared(triangle.corner(0));
  return select(2, i32(second > first), third > greater(first, second));
}

/**
 * Writes the closest points of two triangles that do not cross, and returns their squared distance. Returns Infinity
 * instead, as soon as that is known to be `limit` or more.
 */
export function closestOfTriangles(outA: Vec3, outB: Vec3, a: Triangle, b: Triangle, limit: f64 = Infinity): f64 {
  a.centroid(candidateA);
  b.centroid(crossing);
  crossing.setDifference(crossing, candidateA);
  if (partedBy(crossing, a, b, limit)) return Infinity;
  let least: f64 = Infinity;
  // The line between the nearest points of two edges often parts the triangles, above all for the longest edges.
  for (let pairs = 0, i = longestEdge(a), j = longestEdge(b); pairs < 9; pairs++, j = nextCorner(j)) {
    if (pairs === 3 || pairs === 6) i = nextCorner(i);
    const squared = closestOfSegments(
      candidateA,
      candidateB,
      a.corner(i),
      a.cornerAfter(i),
      b.corner(j),
      b.cornerAfter(j),
    );
    if (!(squared < least)) continue;
    least = squared;
    outA.copy(candidateA);
    outB.copy(candidateB);
    crossing.setDifference(candidateB, candidateA);
    if (limit <= least && partedBy(crossing, a, b, limit)) return Infinity;
  }
  return closestCornerToFace(outB, outA, b, a, closestCornerToFace(outA, outB, a, b, least));
}

const facing = changetype<Vec3>(memory.data(24, 8));

/** Improves on the squared miss `least` with the points where edges of `edges` pass through the plane of `face`. */
function closestPiercing(out: Vec3, edges: Triangle, face: Triangle, least: f64): f64 {
  let best = least;
  face.normal(facing);
  for (let k = 0; k < 3; k++) {
    crossing.setDifference(edges.corner(k), face.corner(0));
    const start = crossing.dot(facing);
    crossing.setDifference(edges.cornerAfter(k), face.corner(0));
    const end = crossing.dot(facing);
    if (start > 0 === end > 0) continue;
    crossing.setBetween(edges.corner(k), edges.cornerAfter(k), start / (start - end));
    const squared = closestOnTriangle(candidateA, crossing, face);
    if (squared < best) {
      best = squared;
      out.copy(crossing);
    }
  }
  return best;
}

const otherEnd = changetype<Vec3>(memory.data(24, 8));

/** Writes a point common to two triangles that intersect, to within rounding. */
export function sharedPointOfTriangles(out: Vec3, a: Triangle, b: Triangle): void {
  closestPiercing(out, b, a, closestPiercing(out, a, b, closestOfTriangles(out, otherEnd, a, b)));
}
