// A room is a convex part of one body's solid, walled off from its faces, around a point of the other body. While the
// point stays in the room the bodies overlap, so a room is a set of overlapping translations just as a sum is. Rooms
// reach where sums and balls do not: along flush faces, where nothing crosses and the overlap may be paper thin.

import { Face } from "@unclash/bvh-build/assembly/tree";
import { Vec3 } from "@unclash/math/assembly/vec3";
import { TRIANGLE_BYTES, triangleAt } from "@unclash/narrowphase/assembly/triangle";
import { closestOnTriangle } from "@unclash/narrowphase/assembly/triangle-closest";
import { facesNear, isInside, readFace } from "./bodies";
import { Cell } from "./cell";
import { freeDepth, proofMargin, spend } from "./search";
import { MAX_SLABS, Sum } from "./sum";

const MAX_FACES = 96;

const faces = memory.data(4 * MAX_FACES, 4);
/** For each face, where it would be met: its triangle as translations, then its squared distance from the probe. */
const OBSTACLE_BYTES = TRIANGLE_BYTES + 8;
const obstacles = memory.data(OBSTACLE_BYTES * MAX_FACES, 8);

const inHolder = changetype<Vec3>(memory.data(24, 8));
const closest = changetype<Vec3>(memory.data(24, 8));
const normal = changetype<Vec3>(memory.data(24, 8));

/** @inline */
function distanceOf(obstacle: usize): f64 {
  return load<f64>(obstacle, TRIANGLE_BYTES);
}

/** The least dot product of the obstacle with an axis. @inline */
function startAlong(obstacle: usize, axis: Vec3): f64 {
  return -f64x2.extract_lane(triangleAt(obstacle).extent(axis), 0);
}

/** Adds a wall between the probe and an obstacle, unless the cell ends before it. Returns false if it cannot. */
function wallOff(room: Sum, obstacle: usize, cell: Cell, probe: Vec3): bool {
  for (let index = 0; index < room.slabCount; index++) {
    if (startAlong(obstacle, room.slab(index).axis()) >= room.slab(index).high - proofMargin() / 4) return true;
  }
  // The face's own plane also walls off its flat neighbours, so it is taken unless it passes much nearer.
  closestOnTriangle(closest, probe, triangleAt(obstacle));
  closest.setDifference(closest, probe);
  if (closest.normalize() <= freeDepth()) return false;
  triangleAt(obstacle).normal(normal);
  normal.normalize();
  const facing = normal.dot(closest);
  if (abs(facing) > 0.9) normal.setScaled(normal, facing > 0 ? 1 : -1);
  else normal.copy(closest);

  const wall = startAlong(obstacle, normal);
  if (wall - proofMargin() >= f64x2.extract_lane(cell.extent(normal), 1)) return true;
  if (room.slabCount === MAX_SLABS || wall - normal.dot(probe) <= freeDepth()) return false;
  const slab = room.slab(room.slabCount++);
  slab.axis().copy(normal);
  slab.low = -Infinity;
  slab.high = wall;
  return true;
}

/**
 * Writes the room in one body, the holder, around a point of the other, given with A at its starting pose. The room
 * holds `probe`, and is true only within the cell, whose radius about the probe is `size`. Returns false if the
 * point is not inside the holder, or too many faces are near.
 */
export function buildRoom(room: Sum, holderIsA: bool, point: Vec3, cell: Cell, probe: Vec3, size: f64): bool {
  const sign: f64 = holderIsA ? -1 : 1;
  inHolder.setStep(point, probe, sign);
  if (!isInside(holderIsA, inHolder)) return false;
  const reach = size + freeDepth();
  const count = facesNear(faces, MAX_FACES, holderIsA, inHolder, reach);
  spend(1 + f64(count) / 32);
  if (count < 0) return false;

  for (let index = 0; index < count; index++) {
    const triangle = triangleAt(obstacles + OBSTACLE_BYTES * index);
    readFace(triangle, holderIsA, load<Face>(faces + 4 * index));
    for (let k = 0; k < 3; k++) {
      triangle.corner(k).setDifference(triangle.corner(k), point);
      triangle.corner(k).setScaled(triangle.corner(k), sign);
    }
    store<f64>(changetype<usize>(triangle), closestOnTriangle(closest, probe, triangle), TRIANGLE_BYTES);
  }
  // Nearest first, since near walls hide far faces.
  room.slabCount = 0;
  for (let done = 0; done < count; done++) {
    let nearest = obstacles;
    for (let index = 1; index < count; index++) {
      if (distanceOf(obstacles + OBSTACLE_BYTES * index) < distanceOf(nearest))
        nearest = obstacles + OBSTACLE_BYTES * index;
    }
    if (distanceOf(nearest) > reach * reach) break;
    if (!wallOff(room, nearest, cell, probe)) return false;
    store<f64>(nearest, Infinity, TRIANGLE_BYTES);
  }
  return true;
}
