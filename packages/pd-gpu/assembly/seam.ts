// A point on a face can still be deep in the material: where solids of one mesh lie flush, their faces are buried.
import { Face } from "@unclash/bvh-build/assembly/tree";
import { Vec3, vec3At } from "@unclash/math/assembly/vec3";
import { TRIANGLE_BYTES, Triangle } from "@unclash/narrowphase/assembly/triangle";
import { closestOnTriangle } from "@unclash/narrowphase/assembly/triangle-closest";
import { facesNear, isInside, readFace, treeOf, unitOf } from "./bodies";
import { epsilon, spend } from "./search";

const MAX_FACES = 128;
const MAX_PLANES = 8;
/** In epsilons: the most that a face may miss the point by, and be taken as passing through it. */
const FURTHEST_PLANE: f64 = 1000;

const faces = memory.data(4 * MAX_FACES, 4);
/** The planes of the faces that pass through the point: each a unit normal, and its dot product with the face. */
const planes = memory.data(32 * MAX_PLANES, 8);
let planeCount = 0;

const triangle = changetype<Triangle>(memory.data(TRIANGLE_BYTES, 16));
const scratch = changetype<Vec3>(memory.data(24, 8));
const line = changetype<Vec3>(memory.data(24, 8));
const first = changetype<Vec3>(memory.data(24, 8));
const second = changetype<Vec3>(memory.data(24, 8));

/** @inline */
function normalAt(index: i32): Vec3 {
  return vec3At(planes + 32 * index);
}

function liesInKnownPlane(): bool {
  for (let index = 0; index < planeCount; index++) {
    const level = load<f64>(planes + 32 * index, 24);
    const extent = triangle.extent(normalAt(index));
    if (max(f64x2.extract_lane(extent, 0) + level, f64x2.extract_lane(extent, 1) - level) <= epsilon) return true;
  }
  return false;
}

/** Finds the planes of the faces within `near`, and returns how far all other faces are; 0 if it cannot. */
function findPlanes(isA: bool, point: Vec3, count: i32, near: f64, reach: f64): f64 {
  let clearance = reach;
  planeCount = 0;
  for (let pass = 0; pass < 2; pass++) {
    for (let index = 0; index < count; index++) {
      const face = load<Face>(faces + 4 * index);
      readFace(triangle, isA, face);
      if (face.side() === 0 || liesInKnownPlane()) continue;
      const distance = sqrt(closestOnTriangle(scratch, point, triangle));
      if (pass === 1) clearance = min(clearance, distance);
      else if (distance <= near) {
        if (planeCount === MAX_PLANES) return 0;
        triangle.normal(normalAt(planeCount));
        if (!(normalAt(planeCount).normalize() > 0)) continue;
        store<f64>(planes + 32 * planeCount, normalAt(planeCount).dot(triangle.corner(0)), 24);
        planeCount++;
      }
    }
  }
  return clearance;
}

function isInsideAlong(isA: bool, point: Vec3, direction: Vec3, distance: f64): bool {
  scratch.setStep(point, direction, distance);
  return isInside(isA, scratch);
}

/**
 * The planes cut space into cones. Each has an edge where two of its planes meet, so the wedges between any two planes
 * are tried at both ends of their line, too near to it for another plane to come between.
 */
function allConesAreInside(isA: bool, point: Vec3, distance: f64): bool {
  for (let i = 0; i < planeCount; i++) {
    for (let j = 0; j < i; j++) {
      line.setCross(normalAt(i), normalAt(j));
      const sine = line.normalize();
      let aside: f64 = 0.5;
      for (let k = 0; k < planeCount; k++) {
        const slope = abs(normalAt(k).dot(line));
        if (slope * distance > epsilon) aside = min(aside, slope / 2);
      }
      if (!(aside * sine * distance > 16 * FURTHEST_PLANE * epsilon)) return false;
      for (let cone = 0; cone < 8; cone++) {
        first.setStep(normalAt(i), normalAt(j), cone & 1 ? 1 : -1);
        first.normalize();
        first.setStep(line, first, cone & 2 ? aside : -aside);
        first.normalize();
        if (!isInsideAlong(isA, point, first, cone & 4 ? distance : -distance)) return false;
      }
    }
  }
  return true;
}

/** Planes that share a line cut space into wedges, each between two of them. No face passes through a wedge. */
function allWedgesAreInside(isA: bool, point: Vec3, distance: f64): bool {
  if (planeCount === 1) {
    return isInsideAlong(isA, point, normalAt(0), distance) && isInsideAlong(isA, point, normalAt(0), -distance);
  }
  line.setCross(normalAt(0), normalAt(1));
  if (!(line.normalize() > 1e-6)) return false;
  for (let i = 0; i < planeCount; i++) {
    if (abs(normalAt(i).dot(line)) * distance > epsilon) return allConesAreInside(isA, point, distance);
    for (let wedge = 0; wedge < 4 * i; wedge++) {
      first.setCross(line, normalAt(i));
      second.setCross(line, normalAt(wedge >> 2));
      first.setStep(first, second, wedge & 1 ? 1 : -1);
      if (!(first.normalize() > 1e-6 && isInsideAlong(isA, point, first, wedge & 2 ? distance : -distance)))
        return false;
    }
  }
  return true;
}

/** How deep in the body's material a point on one of its faces is, at least; 0 where it is on the outside. */
export function depthInSeam(isA: bool, point: Vec3): f64 {
  for (let reach = treeOf(isA).radius * unitOf(isA); reach > 16 * epsilon; reach /= 4) {
    spend(1);
    const count = facesNear(faces, MAX_FACES, isA, point, reach);
    if (count < 0) continue;
    // A face that only just misses the point leaves no room for a test, so it is taken as passing through.
    for (let near = 3 * epsilon; near < FURTHEST_PLANE * epsilon; near *= 6) {
      const clearance = findPlanes(isA, point, count, near, reach);
      if (clearance <= 6 * near) continue;
      return planeCount > 0 && allWedgesAreInside(isA, point, clearance / 2) ? clearance - 2 * near : 0;
    }
    break;
  }
  return 0;
}
