// The skin of a solid: those parts of its faces that have no material on one side. Where shells unite, or one crosses
// itself, the rest is buried and says nothing about depth. Each face is worked out when it is first needed.
import { Face } from "@unclash/bvh-build/assembly/tree";
import { Vec3 } from "@unclash/math/assembly/vec3";
import { TRIANGLE_BYTES, Triangle, triangleAt } from "@unclash/narrowphase/assembly/triangle";
import { insideSolid } from "@unclash/simd-traverse/assembly/winding";
import { reallocate } from "@unclash/wasm/assembly/host";
import { LIST_BYTES, List } from "@unclash/wasm/assembly/list";
import { clipPolygon, cornerOf, reachOfPolygon } from "./polygon";
import { addHullPoint, addWall, clearRegion, nextRegionFace, startRegionWalk } from "./region";
import { margin, Solid, seamWidth, spend } from "./solid";

const EXPOSURE_BYTES = 8;
const MOST_CORNERS = 12;
const SHARD_BYTES = 16 + 48 * MOST_CORNERS;
const CREASE_BYTES = 48;

/** The triangles of a solid's `patches()` that are the exposed part of one face. */
@unmanaged
export class Exposure {
  /** Counts from 1, so that 0 marks a face not yet worked out. */
  first: u32;
  count: u32;
}

/** A convex part of the face, which none of the creases before `nextCrease` passes through. */
@unmanaged
class Shard {
  cornerCount: i32;
  nextCrease: u32;

  /** @inline */
  corners(): usize {
    return changetype<usize>(this) + 16;
  }
}

/** Segments in the face, above or below which another face passes at the height of a seam. */
const creases = changetype<List>(memory.data(LIST_BYTES, 4));
const shards = changetype<List>(memory.data(LIST_BYTES, 4));
const shard = changetype<Shard>(memory.data(SHARD_BYTES, 8));
const own = changetype<Triangle>(memory.data(TRIANGLE_BYTES, 16));
const other = changetype<Triangle>(memory.data(TRIANGLE_BYTES, 16));
const normal = changetype<Vec3>(memory.data(24, 8));
const along = changetype<Vec3>(memory.data(24, 8));
const across = changetype<Vec3>(memory.data(24, 8));
const point = changetype<Vec3>(memory.data(24, 8));

/** Adds the segment in which `other` crosses the plane at `lift` above the face. */
function addCrease(lift: f64): void {
  const level = normal.dot(own.corner(0)) + lift;
  let crease: usize = 0;
  for (let k = 0; k < 3; k++) {
    const from = normal.dot(other.corner(k)) - level;
    const to = normal.dot(other.cornerAfter(k)) - level;
    if (from > 0 === to > 0) continue;
    const isFirst = crease === 0;
    if (isFirst) crease = creases.push(CREASE_BYTES);
    point.setBetween(other.corner(k), other.cornerAfter(k), from / (from - to));
    cornerOf(crease, isFirst ? 0 : 1).setStep(point, normal, -lift);
  }
}

function findCreases(solid: Solid, lift: f64): void {
  creases.length = 0;
  clearRegion(solid.tree(), normal, 2 * abs(lift));
  addWall(normal, normal.dot(own.corner(0)));
  for (let k = 0; k < 3; k++) {
    addHullPoint(own.corner(k));
    along.setDifference(own.cornerAfter(k), own.corner(k));
    across.setCross(along, normal);
    across.normalize();
    addWall(across, across.dot(own.corner(k)));
  }
  startRegionWalk();
  const floor = normal.dot(own.corner(0)) + lift;
  for (let face = nextRegionFace(floor); face !== null; face = nextRegionFace(floor)) {
    solid.tree().readTriangle(other, face);
    addCrease(lift);
  }
}

/** Whether a crease passes through the shard, further than `slack` from its rim. Leaves its normal in `across`. */
function passesThrough(crease: usize, slack: f64): bool {
  along.setDifference(cornerOf(crease, 1), cornerOf(crease, 0));
  across.setCross(along, normal);
  if (across.normalize() === 0) return false;
  const level = across.dot(cornerOf(crease, 0));
  const corners = shard.corners();
  const count = shard.cornerCount;
  if (reachOfPolygon(corners, count, across, 1) <= level + slack) return false;
  if (reachOfPolygon(corners, count, across, -1) <= slack - level) return false;
  let start: f64 = Infinity;
  let end: f64 = -Infinity;
  for (let index = 0; index < count; index++) {
    const from = cornerOf(corners, index);
    const to = cornerOf(corners, (index + 1) % count);
    const height = across.dot(from) - level;
    if (height > 0 === across.dot(to) > level) continue;
    point.setBetween(from, to, height / (across.dot(from) - across.dot(to)));
    start = min(start, along.dot(point));
    end = max(end, along.dot(point));
  }
  return start < along.dot(cornerOf(crease, 1)) && end > along.dot(cornerOf(crease, 0));
}

function split(level: f64): void {
  for (let sign: f64 = -1; sign <= 1; sign += 2) {
    const part = changetype<Shard>(shards.push(SHARD_BYTES));
    part.cornerCount = clipPolygon(part.corners(), shard.corners(), shard.cornerCount, across, level, sign);
    part.nextCrease = shard.nextCrease;
  }
}

/** Parts a shard of many corners along a diagonal. */
function splitInTwo(): void {
  const half = shard.cornerCount >> 1;
  for (let side = 0; side < 2; side++) {
    const part = changetype<Shard>(shards.push(SHARD_BYTES));
    part.nextCrease = shard.nextCrease;
    part.cornerCount = 1 + (side === 0 ? half : shard.cornerCount - half);
    for (let index = 0; index < part.cornerCount; index++) {
      cornerOf(part.corners(), index).copy(cornerOf(shard.corners(), (side * half + index) % shard.cornerCount));
    }
  }
}

/** Splits the shard at its next crease, if it has one. */
function splitAtCrease(slack: f64): bool {
  while (shard.nextCrease < creases.length) {
    const crease = creases.at(shard.nextCrease++, CREASE_BYTES);
    spend(0.01);
    if (!passesThrough(crease, slack)) continue;
    split(across.dot(cornerOf(crease, 0)));
    return true;
  }
  return false;
}

function isExposed(solid: Solid, lift: f64): bool {
  spend(0.25);
  point.set(0, 0, 0);
  for (let index = 0; index < shard.cornerCount; index++) point.setSum(point, cornerOf(shard.corners(), index));
  point.setScaled(point, 1 / f64(shard.cornerCount));
  point.setStep(point, normal, lift + normal.dot(own.corner(0)) - normal.dot(point));
  return !insideSolid(solid.tree(), point);
}

/** Adds the parts of the face that have no material at `lift` above them. Returns whether that is all of it. */
function addExposedParts(solid: Solid, lift: f64): bool {
  findCreases(solid, lift);
  shards.length = 0;
  const whole = changetype<Shard>(shards.push(SHARD_BYTES));
  whole.cornerCount = 3;
  whole.nextCrease = 0;
  memory.copy(whole.corners(), changetype<usize>(own), TRIANGLE_BYTES);
  let isWhole = true;
  while (shards.length > 0) {
    const next = changetype<Shard>(shards.at(--shards.length, SHARD_BYTES));
    memory.copy(changetype<usize>(shard), changetype<usize>(next), 16 + 24 * next.cornerCount);
    if (shard.cornerCount > MOST_CORNERS) splitInTwo();
    else if (shard.cornerCount < 3 || splitAtCrease(margin / solid.placed().scale)) continue;
    else if (!isExposed(solid, lift)) isWhole = false;
    else {
      for (let index = 2; index < shard.cornerCount; index++) {
        const patch = triangleAt(solid.patches().push(TRIANGLE_BYTES));
        for (let k = 0; k < 3; k++) patch.corner(k).copy(cornerOf(shard.corners(), k === 0 ? 0 : index + k - 2));
      }
    }
  }
  return isWhole;
}

function expose(solid: Solid, face: Face): void {
  solid.tree().readTriangle(own, face);
  own.normal(normal);
  if (normal.normalize() === 0) return;
  const lift = (f64(face.side()) * seamWidth()) / solid.placed().scale;
  const before = solid.patches().length;
  if (addExposedParts(solid, lift)) {
    solid.patches().length = before;
    memory.copy(solid.patches().push(TRIANGLE_BYTES), changetype<usize>(own), TRIANGLE_BYTES);
    // Where a shell has turned inside out by crossing itself, the open side is the inner one.
  } else addExposedParts(solid, -lift);
}

export function exposureOf(solid: Solid, face: Face): Exposure {
  const index = u32(changetype<usize>(face) - changetype<usize>(solid.tree().face(0))) >> 4;
  const exposure = changetype<Exposure>(solid.exposures().at(index, EXPOSURE_BYTES));
  if (exposure.first === 0) {
    exposure.first = solid.patches().length + 1;
    expose(solid, face);
    exposure.count = solid.patches().length + 1 - exposure.first;
  }
  return exposure;
}

/** In the solid's own coordinates. The address holds until the next face is worked out. @inline */
export function patchOf(solid: Solid, exposure: Exposure, index: u32): Triangle {
  return triangleAt(solid.patches().at(exposure.first - 1 + index, TRIANGLE_BYTES));
}

export function startSkin(solid: Solid): void {
  const bytes = EXPOSURE_BYTES * solid.tree().faceCount;
  solid.exposures().data = reallocate(solid.exposures().data, bytes);
  memory.fill(solid.exposures().data, 0, bytes);
  solid.patches().length = 0;
}

export function releaseSkin(solid: Solid): void {
  solid.exposures().release();
  solid.patches().release();
  creases.release();
  shards.release();
}
