// The expanding polytope algorithm: the depth of the placed pair. All lengths are in the pair's frame.
import { greater, lesser, Vec3 } from "@unclash/math/assembly/vec3";
import { CONE, SPHERE } from "./convex-body";
import { setUnitNormal } from "./convex-normal";
import { frameA, pair, ROUNDING, SAMPLE_BYTES, Sample, sampleDifference } from "./convex-pair";
import { addPoint, clearPolytope, closeTetrahedron, expandPolytope, faceAt, pointAt, points } from "./epa-polytope";
import { nearestFace } from "./epa-queue";
import { contactDistance, foundApart, partingAxis, searchDistance, separation } from "./gjk";
import { simplex } from "./gjk-simplex";

/** Polytopes run out of vertices; a curved difference that is about equally near all round does not. */
const MAX_POINTS: u32 = 200_000;
const MAX_CURVED_POINTS: u32 = 2000;
/** The share of the depth that may then be left between the bounds. A wider gap gets a second, longer search. */
const ROUND_GAP: f64 = 1e-5;
/** Axes at a smaller angle than this count as parallel. The lower bound pays for it. */
const PARALLEL: f64 = 1e-12;

/** Bounds on the depth. Moving A by `upper` against `depthAxis` frees it. */
@unmanaged
export class Depth {
  lower: f64;
  upper: f64;
}

export const depth = changetype<Depth>(memory.data(16, 8));
/** A unit vector. */
export const depthAxis = changetype<Vec3>(memory.data(24, 8));

const sample = changetype<Sample>(memory.data(SAMPLE_BYTES, 8));
const opposite = changetype<Sample>(memory.data(SAMPLE_BYTES, 8));
const direction = changetype<Vec3>(memory.data(24, 8));
const radial = changetype<Vec3>(memory.data(24, 8));
const axis = changetype<Vec3>(memory.data(24, 8));

/** Samples along a unit vector, which bounds the depth from above. Returns that bound. */
function tryDirection(out: Sample, normal: Vec3): f64 {
  sampleDifference(out, normal.x, normal.y, normal.z);
  const overlap = out.dot(normal);
  if (overlap < depth.upper) {
    depth.upper = overlap;
    depthAxis.copy(normal);
  }
  return overlap;
}

/** Grows GJK's simplex into a tetrahedron. Returns false if the difference is flat, which gives it no depth. */
function startPolytope(): bool {
  addPoint(simplex.a);
  if (simplex.size > 1) addPoint(simplex.b);
  if (simplex.size > 2) addPoint(simplex.c);
  if (simplex.size > 3) {
    addPoint(simplex.d);
    if (closeTetrahedron(depth.upper)) return true;
    points.length = 3;
  }
  while (points.length < 4) {
    if (points.length === 1) direction.set(0, 0, 1);
    else if (points.length === 2) {
      direction.setDifference(pointAt(1), pointAt(0));
      direction.setPerpendicular(direction);
    } else {
      setUnitNormal(direction, pointAt(0), pointAt(1), pointAt(2));
      if (direction.lengthSquared() === 0) {
        points.length = 2;
        continue;
      }
    }
    const level = direction.dot(pointAt(0));
    const ahead = tryDirection(sample, direction) - level;
    direction.setScaled(direction, -1);
    const behind = tryDirection(opposite, direction) + level;
    if (greater(ahead, behind) <= ROUNDING) return false;
    addPoint(ahead > behind ? sample : opposite);
  }
  return closeTetrahedron(depth.upper);
}

/**
 * Bounds the depth of the cores, after a `searchDistance` that found them to meet, to within `share` of itself or
 * until the polytope has `maxPoints`. Afterwards the `faces` that are not buried enclose a part of the cores'
 * difference; there are none if that is flat.
 */
export function expandCores(share: f64, maxPoints: u32): void {
  clearPolytope();
  depth.lower = 0;
  depthAxis.setScaled(partingAxis, -1 / partingAxis.length());
  depth.upper = -separation.lower;
  if (!startPolytope()) return;
  while (true) {
    const index = nearestFace(depth.upper);
    if (index < 0) {
      depth.lower = depth.upper;
      return;
    }
    const face = faceAt(index);
    depth.lower = face.offset;
    if (depth.upper - depth.lower <= ROUNDING + share * depth.upper || points.length >= maxPoints) return;
    tryDirection(sample, face);
    if (depth.upper - depth.lower <= ROUNDING || !expandPolytope(index, sample, depth.upper)) return;
  }
}

function tryMeridian(outward: f64, upward: f64): void {
  direction.setScaled(radial, outward);
  direction.setStep(direction, axis, upward);
  direction.normalize();
  tryDirection(sample, direction);
}

/**
 * Solids of revolution with parallel axes have such a solid for a difference. Its outline is a polygon with the
 * sides of their own outlines, so few directions need trying, where EPA would have to fill in a whole circle.
 */
function solveParallelAxes(): bool {
  const a = pair.a;
  const b = pair.b;
  if (a.kind > CONE || b.kind > CONE) return false;
  const axisA = frameA.column(2);
  const tilt = a.kind === SPHERE || b.kind === SPHERE ? 0.0 : abs(axisA.x) + abs(axisA.y);
  if (tilt > PARALLEL) return false;
  if (b.kind === SPHERE) axis.copy(axisA);
  else axis.set(0, 0, 1);
  radial.setStableCross(axis, frameA.position());
  radial.setCross(axis, radial);
  if (radial.normalize() < 1e-100) radial.setPerpendicular(axis);

  depth.upper = Infinity;
  tryMeridian(1, 0);
  tryMeridian(0, 1);
  tryMeridian(0, -1);
  if (a.kind === CONE) tryMeridian(2 * a.halfZ, copysign(a.halfX, axisA.dot(axis)));
  if (b.kind === CONE) tryMeridian(2 * b.halfZ, -b.halfX);
  depth.lower = depth.upper - 2 * tilt;
  return true;
}

/** Returns false for bodies that are apart. Otherwise bounds their depth, margins included, to `share` of itself. */
export function searchDepth(guess: Vec3, share: f64): bool {
  clearPolytope();
  searchDistance(guess, ROUNDING, contactDistance());
  if (foundApart()) return false;
  const margins = pair.marginA + pair.marginB;
  if (separation.lower > ROUNDING) {
    // Only the margins overlap.
    depthAxis.setScaled(partingAxis, -1 / partingAxis.length());
    depth.upper = -separation.lower;
    depth.lower = -separation.upper;
  } else if (!solveParallelAxes()) {
    expandCores(share, pair.a.hasCurvedCore() || pair.b.hasCurvedCore() ? MAX_CURVED_POINTS : MAX_POINTS);
    if (points.length === MAX_CURVED_POINTS && depth.lower < (1 - max(share, ROUND_GAP)) * depth.upper) {
      expandCores(max(share, ROUND_GAP), 16 * MAX_CURVED_POINTS);
    }
    if (depth.lower <= 0) depth.lower = -separation.upper;
  }
  depth.upper = greater(0, depth.upper + margins);
  depth.lower = lesser(depth.upper, greater(0, depth.lower + margins));
  return true;
}
