import { type Pose, UnclashError, type Vec3, type Vec3Like } from "@unclash/math";
import {
  checkLimit,
  checkNumbers,
  checkRange,
  MAX_POSITION,
  refuseArgument,
  refuseUnknownOptions,
  writePlacement,
} from "@unclash/math/internal";
import { heap } from "@unclash/wasm";
import { ConvexBody } from "./convex-body.js";
import { type ConvexCache, type ConvexOptions, loadCache, saveCache } from "./convex-cache.js";
import { FIRST_VECTOR, LENGTH, LOWER, POSE_B, readVector, SECOND_VECTOR } from "./convex-slate.js";
import { type Kernel, kernel } from "./generated/convex.js";

export interface ConvexDistance {
  /** "budget": the search stopped with the true distance somewhere from `lower` to the distance of the points. */
  status: "complete" | "budget";
  /** 0 unless a plane was found between the bodies. */
  distance: number;
  lower: number;
  /** The point of A that is nearest to B, in the world. At distance 0, both points are one that the bodies share. */
  pointA: Vec3;
  pointB: Vec3;
}

/** Whatever the status, `translation` frees A, its length is `depth`, and no move shorter than `lower` does. */
export interface ConvexPenetration {
  status: "apart" | "touching" | "proven" | "budget";
  depth: number;
  lower: number;
  translation: Vec3;
}

export interface SurfacePoint {
  distance: number;
  point: Vec3;
  /** An outward unit normal at `point`. */
  normal: Vec3;
}

export interface ConvexPenetrationOptions extends ConvexOptions {
  /** How close the bounds must come for the status "proven", as a share of the depth. 0.01 by default. */
  readonly gap?: number;
}

export interface RaycastOptions {
  /** Hits further away than this are passed over. No limit by default. */
  readonly maxDistance?: number;
}

const CACHE_OPTIONS: readonly string[] = ["cache"];
const PENETRATION_OPTIONS: readonly string[] = ["cache", "gap"];
const RAY_OPTIONS: readonly string[] = ["maxDistance"];
const STATUSES = ["apart", "touching", "proven", "budget"] as const;
const RAY_MISSED = -1;

let exports: Kernel;
let slate = 0;

function place(poseA: Pose): void {
  if (slate === 0) {
    exports = kernel();
    slate = exports.slateAddress() >> 3;
  }
  writePlacement(heap.f64, slate, poseA);
}

/** Returns whether the query starts warm. */
function placePair(poseA: Pose, poseB: Pose, cache: ConvexCache | undefined): boolean {
  place(poseA);
  writePlacement(heap.f64, slate + POSE_B, poseB);
  return cache !== undefined && loadCache(slate, cache);
}

/** Whether two bodies share a point, to within the rounding of their coordinates. */
export function convexIntersects(
  a: ConvexBody,
  poseA: Pose,
  b: ConvexBody,
  poseB: Pose,
  options?: ConvexOptions,
): boolean {
  if (options !== undefined) refuseUnknownOptions("convexIntersects", options, CACHE_OPTIONS);
  const cache = options?.cache;
  const warm = placePair(poseA, poseB, cache);
  const answer = exports.intersects(ConvexBody.addressOf(a), ConvexBody.addressOf(b), warm);
  if (cache !== undefined) saveCache(slate, cache);
  return answer !== 0;
}

/** How far apart two bodies are, and where. */
export function convexDistance(
  a: ConvexBody,
  poseA: Pose,
  b: ConvexBody,
  poseB: Pose,
  options?: ConvexOptions,
): ConvexDistance {
  if (options !== undefined) refuseUnknownOptions("convexDistance", options, CACHE_OPTIONS);
  const cache = options?.cache;
  const warm = placePair(poseA, poseB, cache);
  const converged = exports.distance(ConvexBody.addressOf(a), ConvexBody.addressOf(b), warm);
  if (cache !== undefined) saveCache(slate, cache);
  return {
    status: converged ? "complete" : "budget",
    distance: heap.f64[slate + LENGTH],
    lower: heap.f64[slate + LOWER],
    pointA: readVector(slate + FIRST_VECTOR),
    pointB: readVector(slate + SECOND_VECTOR),
  };
}

/** The shortest translation that frees A from B. The search always goes as far as it can, whatever the gap. */
export function convexPenetration(
  a: ConvexBody,
  poseA: Pose,
  b: ConvexBody,
  poseB: Pose,
  options: ConvexPenetrationOptions = {},
): ConvexPenetration {
  refuseUnknownOptions("convexPenetration", options, PENETRATION_OPTIONS);
  const { cache, gap = 0.01 } = options;
  checkRange("gap", gap, 0, 1);
  const warm = placePair(poseA, poseB, cache);
  const code = exports.penetration(ConvexBody.addressOf(a), ConvexBody.addressOf(b), warm, gap);
  if (cache !== undefined) saveCache(slate, cache);
  const status = STATUSES[code];
  if (status === "apart" || status === "touching") return { status, depth: 0, lower: 0, translation: [0, 0, 0] };
  const translation = readVector(slate + FIRST_VECTOR);
  return { status, depth: heap.f64[slate + LENGTH], lower: heap.f64[slate + LOWER], translation };
}

function writeVector(at: number, name: string, vector: Vec3Like): void {
  for (let k = 0; k < 3; k++) {
    const value = vector?.length === 3 ? vector[k] : Number.NaN;
    if (!(typeof value === "number" && Math.abs(value) <= MAX_POSITION)) checkNumbers(name, vector, 3, MAX_POSITION);
    heap.f64[slate + at + k] = value;
  }
}

/** The point of a body's surface that is nearest to `point`. The distance is negative inside the body. */
export function convexClosestPoint(body: ConvexBody, pose: Pose, point: Vec3Like): SurfacePoint {
  place(pose);
  writeVector(FIRST_VECTOR, "the point", point);
  const distance = exports.closestPoint(ConvexBody.addressOf(body));
  return { distance, point: readVector(slate + FIRST_VECTOR), normal: readVector(slate + SECOND_VECTOR) };
}

/** Checks a ray's options, and returns how far it reaches. */
export function maxDistanceOf(options: RaycastOptions | undefined): number {
  if (options === undefined) return Infinity;
  refuseUnknownOptions("a ray", options, RAY_OPTIONS);
  const { maxDistance = Infinity } = options;
  checkLimit("maxDistance", maxDistance);
  return maxDistance;
}

/** Where a ray first touches a body, or null. From inside, that is at its origin, with the nearest surface's normal. */
export function convexRaycast(
  body: ConvexBody,
  pose: Pose,
  origin: Vec3Like,
  direction: Vec3Like,
  options?: RaycastOptions,
): SurfacePoint | null {
  const maxDistance = maxDistanceOf(options);
  place(pose);
  writeVector(FIRST_VECTOR, "the ray's origin", origin);
  writeVector(SECOND_VECTOR, "the ray's direction", direction);
  const size = Math.hypot(direction[0], direction[1], direction[2]);
  if (size === 0) refuseArgument("the ray's direction must not be zero");

  for (let k = 0; k < 3; k++) heap.f64[slate + SECOND_VECTOR + k] /= size;
  const distance = exports.raycast(ConvexBody.addressOf(body), maxDistance);
  if (distance === RAY_MISSED) return null;
  if (distance < 0) throw new UnclashError("not-converged", "the ray grazes too many faces of the body to be followed");
  const along = (k: number): number => origin[k] + distance * (direction[k] / size);
  return { distance, point: [along(0), along(1), along(2)], normal: readVector(slate + SECOND_VECTOR) };
}
