// The kernel for two volumes of any kinds. JavaScript writes their poses to the slate, and finds the points there.
import { TRANSFORM_BYTES, Transform, transformAt } from "@unclash/math/assembly/transform";
import { greater, lesser, Vec3, vec3At } from "@unclash/math/assembly/vec3";
import {
  BARE_BODY_BYTES,
  BODY_BYTES,
  BOX,
  Body,
  CYLINDER,
  POLYTOPE,
  SPHERE,
  VERTEX_BYTES,
} from "@unclash/narrowphase/assembly/convex-body";
import { between, pair, placePair, pointToWorld, UNMOVED } from "@unclash/narrowphase/assembly/convex-pair";
import { bodiesIntersect, closestPoints } from "@unclash/narrowphase/assembly/gjk";
import { compose, VolumeRecord } from "./volume-record";

const slate = memory.data(2 * TRANSFORM_BYTES + 48, 16);
const pointA = vec3At(slate + 2 * TRANSFORM_BYTES);
const pointB = vec3At(slate + 2 * TRANSFORM_BYTES + 24);
const worldA = changetype<Transform>(memory.data(TRANSFORM_BYTES, 8));
const worldB = changetype<Transform>(memory.data(TRANSFORM_BYTES, 8));
const speck = changetype<Body>(memory.data(BARE_BODY_BYTES, 16));
const point = changetype<Vec3>(memory.data(24, 8));

export function slateAddress(): usize {
  return slate;
}

export function recordBytes(cornerCount: f64): f64 {
  return f64(TRANSFORM_BYTES + BODY_BYTES) + f64(VERTEX_BYTES) * cornerCount;
}

/** Fills the body of a zeroed record. `solid` counts sphere, cylinder, box, polytope; only the last has corners. */
export function fillBody(record: usize, solid: i32, x: f64, y: f64, z: f64, corners: usize, count: i32): void {
  const body = changetype<VolumeRecord>(record).body();
  body.kind = solid === 0 ? SPHERE : solid === 1 ? CYLINDER : solid === 2 ? BOX : POLYTOPE;
  body.diagonal = 2 * sqrt(x * x + y * y + z * z);
  body.inner = lesser(x, lesser(y, z));
  if (body.kind === SPHERE) {
    body.margin = x;
    body.reach = x;
  } else if (body.kind === POLYTOPE) {
    body.vertexCount = count;
    body.inner = -Infinity;
    for (let k = 0; k < count; k++) {
      body.vertex(k).copy(vec3At(corners + 24 * k));
      body.reach = greater(body.reach, body.vertex(k).length());
    }
  } else {
    body.halfX = x;
    body.halfY = y;
    body.halfZ = z;
    body.reach = body.kind === BOX ? body.diagonal / 2 : sqrt(x * x + z * z);
  }
  body.outer = body.reach;
}

function place(a: VolumeRecord, b: VolumeRecord): void {
  compose(worldA, transformAt(slate), a.frame());
  compose(worldB, transformAt(slate + TRANSFORM_BYTES), b.frame());
  placePair(a.body(), worldA, b.body(), worldB);
}

export function overlap(a: usize, b: usize): bool {
  place(changetype<VolumeRecord>(a), changetype<VolumeRecord>(b));
  return bodiesIntersect(between);
}

export function distance(a: usize, b: usize): f64 {
  place(changetype<VolumeRecord>(a), changetype<VolumeRecord>(b));
  const length = closestPoints(pointA, pointB, between) * pair.unit;
  pointToWorld(pointA, pointA);
  pointToWorld(pointB, pointB);
  return length;
}

/** The greatest distance of the points from the volume, or the first one found that exceeds `limit`. */
export function furthestFrom(address: usize, points: usize, count: u32, limit: f64): f64 {
  const record = changetype<VolumeRecord>(address);
  let most: f64 = 0;
  for (let k: u32 = 0; k < count && most <= limit; k++) {
    record.frame().unapply(point, vec3At(points + 24 * k));
    speck.setPoint(point);
    placePair(speck, UNMOVED, record.body(), UNMOVED);
    most = greater(most, closestPoints(pointA, pointB, between) * pair.unit);
  }
  return most;
}
