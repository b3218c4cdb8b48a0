// Where a volume's flat walls lie along the shape's faces, distances alone close only boxes as small as the error.
// This closes large ones: push the walls in until no face is left behind them. What remains is convex and meets no
// face, so if one of its points is inside the solid, all are, and the volume is no further out than the push.
import { Face } from "@unclash/bvh-build/assembly/tree";
import { Transform } from "@unclash/math/assembly/transform";
import { greater, lesser, Vec3 } from "@unclash/math/assembly/vec3";
import { TRIANGLE_BYTES, Triangle } from "@unclash/narrowphase/assembly/triangle";
import { closestOnTriangle } from "@unclash/narrowphase/assembly/triangle-closest";
import { gatherFaces, isInside, readFace } from "./field";
import { planeAt } from "./plane";

/** With more faces about it, a box is halved first. */
const MAX_FACES = 48;
/** The most walls that a box may reach. */
const MAX_WALLS = 4;
/** A wall that leans from the push by more than this cosine is not used. */
const LEAST_LEAN: f64 = 0.05;
/** Covers the rounding of heights, at that lean. */
const SPARE: f64 = 1e-12;

const faces = memory.data(4 * MAX_FACES, 4);
const reached = memory.data(4 * MAX_WALLS, 4);
const triangle = changetype<Triangle>(memory.data(TRIANGLE_BYTES, 16));
/** The push is against this unit vector. */
const outward = changetype<Vec3>(memory.data(24, 8));
/** A point behind the walls. */
const sample = changetype<Vec3>(memory.data(24, 8));
const probe = changetype<Vec3>(memory.data(24, 8));

/** Lists the walls within `radius` of `centre`, and sets `outward` between them. 0 if they are of no use. */
function findWalls(planes: usize, count: i32, centre: Vec3, radius: f64): i32 {
  let found = 0;
  outward.set(0, 0, 0);
  for (let k = 0; k < count; k++) {
    const plane = planeAt(planes, k);
    if (plane.dot(centre) - plane.offset < -radius) continue;
    if (found === MAX_WALLS) return 0;
    store<i32>(reached + 4 * found++, k);
    outward.setSum(outward, plane);
  }
  return outward.normalize() > LEAST_LEAN ? found : 0;
}

/**
 * A bound on how far the part of a volume within `radius` of `centre` is from the solid, or Infinity if none up to
 * `aim` is found. The planes and the centre are in `frame`.
 */
export function boundBySinking(frame: Transform, planes: usize, count: i32, centre: Vec3, radius: f64, aim: f64): f64 {
  const wallCount = findWalls(planes, count, centre, radius);
  if (wallCount === 0) return Infinity;
  let descent: f64 = 0;
  for (let k = 0; k < wallCount; k++) {
    const wall = planeAt(planes, load<i32>(reached + 4 * k));
    const lean = wall.dot(outward);
    if (lean >= LEAST_LEAN) descent = greater(descent, (wall.dot(centre) - wall.offset) / lean);
  }
  // The ball holds the pushed part and the sample, which is behind every wall that is used, after any push.
  const reach = greater(radius, descent + SPARE) + aim;
  sample.setStep(centre, outward, -descent - aim - SPARE);
  frame.apply(probe, sample);
  if (!isInside(probe)) return Infinity;
  frame.apply(probe, centre);
  const faceCount = gatherFaces(faces, MAX_FACES, probe, reach + SPARE);
  if (faceCount < 0) return Infinity;

  let push: f64 = 0;
  for (let at = 0; at < faceCount; at++) {
    readFace(triangle, load<Face>(faces + 4 * at));
    for (let k = 0; k < 3; k++) frame.unapply(triangle.corner(k), triangle.corner(k));
    if (sqrt(closestOnTriangle(probe, centre, triangle)) > reach + SPARE) continue;
    let least = Infinity;
    for (let k = 0; k < wallCount; k++) {
      const wall = planeAt(planes, load<i32>(reached + 4 * k));
      const lean = wall.dot(outward);
      if (lean >= LEAST_LEAN)
        least = lesser(least, (wall.offset + f64x2.extract_lane(triangle.extent(wall), 0)) / lean);
    }
    push = greater(push, least + SPARE);
    if (push > aim) return Infinity;
  }
  return push;
}
