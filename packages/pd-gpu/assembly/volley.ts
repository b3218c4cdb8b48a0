// The search for good upper bounds: volleys of rays, of which the best are walked to their local minima.
import { Vec3 } from "@unclash/math/assembly/vec3";
import { TRIANGLE_BYTES, Triangle } from "@unclash/narrowphase/assembly/triangle";
import { centreOffset, radiusOfA, treeB } from "@unclash/simd-traverse/assembly/pair";
import { readFace } from "./bodies";
import { Finding, sumAt, sumCount } from "./examine";
import { ALONG_DIRECTION, ANYWHERE, basisVector, confineDirection } from "./freedom";
import { settle } from "./minimum";
import { jump, jumpPast } from "./rays";
import { epsilon, hasBody, offer, outOfBudget, search } from "./search";

const MAX_RAYS = 256;
const RAY_BYTES = 40;

@unmanaged
class Ray {
  private x: f64;
  private y: f64;
  private z: f64;
  /** Where it is examined next; Infinity once it has ended. */
  length: f64;
  /** How far that is beyond the last point known to overlap. */
  lead: f64;

  /** @inline */
  direction(): Vec3 {
    return changetype<Vec3>(this);
  }
}

const rays = memory.data(RAY_BYTES * MAX_RAYS, 8);
let rayCount = 0;

const direction = changetype<Vec3>(memory.data(24, 8));
const total = changetype<Vec3>(memory.data(24, 8));
const triangle = changetype<Triangle>(memory.data(TRIANGLE_BYTES, 16));

/** @inline */
function rayAt(index: i32): Ray {
  return changetype<Ray>(rays + RAY_BYTES * index);
}

export function clearRays(): void {
  rayCount = 0;
}

/** Adds a ray that is first examined at `length`, along as much of a vector as the search may move along. */
export function addRay(along: Vec3, length: f64): void {
  if (rayCount === MAX_RAYS) return;
  const ray = rayAt(rayCount);
  ray.direction().copy(along);
  ray.length = length;
  ray.lead = 0;
  if (confineDirection(ray.direction())) rayCount++;
}

/**
 * Advances the rays together, shortest first, and walks from the first `exits` that come free. Each jump is at least
 * `growth` times the length so far: a ray may then pass over a narrow free stretch, which the proof will find.
 * Rays end at `overshoot` times the best length, since a longer exit can still lead down to a better minimum.
 */
export function shootRays(exits: i32, growth: f64, overshoot: f64): void {
  for (let found = 0; found < exits && rayCount > 0 && !outOfBudget(); ) {
    let ray = rayAt(0);
    for (let index = 1; index < rayCount; index++) if (rayAt(index).length < ray.length) ray = rayAt(index);
    if (ray.length >= overshoot * search.upper) return;
    const next = jump(ray.direction(), ray.length);
    if (next > ray.length) {
      ray.length = max(next, (1 + growth) * ray.length);
      ray.lead = ray.length - next;
      continue;
    }
    direction.setScaled(ray.direction(), ray.length);
    settle(direction, max(0.5 * ray.lead, 0.02 * ray.length + epsilon));
    ray.length = Infinity;
    found++;
  }
}

/** A first free translation, without any search: out of B's bounds, by the nearest side where that is allowed. */
export function offerBoundsExit(): void {
  if (search.freedom !== ANYWHERE) {
    basisVector(direction, 0);
    direction.setScaled(direction, 1.001 * (treeB.radius + radiusOfA()) + 4 * epsilon - direction.dot(centreOffset));
    offer(direction, false);
    return;
  }
  for (let side = 0; side < 6; side++) {
    const axis = side >> 1;
    const sign: f64 = side & 1 ? -1 : 1;
    const length =
      1.001 * (treeB.halfSize().component(axis) + radiusOfA()) + 4 * epsilon - sign * centreOffset.component(axis);
    direction.set(axis === 0 ? 1 : 0, axis === 1 ? 1 : 0, axis === 2 ? 1 : 0);
    direction.setScaled(direction, sign * length);
    offer(direction, false);
  }
}

/** Adds `count` rays spread evenly over the sphere along a spiral. Each `turn` gives other directions. */
export function addSpreadRays(count: i32, turn: f64, length: f64): void {
  if (search.freedom === ALONG_DIRECTION) {
    addRay(search.axis(), length);
    return;
  }
  let x = Math.cos(turn);
  let y = Math.sin(turn);
  for (let index = 0; index < count; index++) {
    const z = 1 - (2 * f64(index) + 1) / f64(count);
    direction.set(x * sqrt(1 - z * z), y * sqrt(1 - z * z), z);
    addRay(direction, length);
    // The golden angle.
    const turned = -0.7373688780783197 * x - 0.6754902942615238 * y;
    y = 0.6754902942615238 * x - 0.7373688780783197 * y;
    x = turned;
  }
}

/** Adds the rays suggested by the sums just found at the origin: along the faces' mean normal, and centre from centre. */
export function addLikelyRays(finding: Finding): void {
  total.set(0, 0, 0);
  let oriented = hasBody();
  for (let index = 0; hasBody() && index < sumCount; index++) total.setSum(total, sumAt(index).slab(0).axis());
  for (let index = 0; !hasBody() && index < 2 * sumCount; index++) {
    const isA = (index & 1) === 1;
    const face = isA ? sumAt(index >> 1).faceA : sumAt(index >> 1).faceB;
    readFace(triangle, isA, face);
    triangle.normal(direction);
    direction.normalize();
    oriented = oriented || face.side() !== 0;
    const side =
      face.side() !== 0 ? f64(isA ? -face.side() : face.side()) : oriented ? 0 : total.dot(direction) < 0 ? -1 : 1;
    total.setStep(total, direction, side);
  }
  addRayFromOrigin(total, finding);
  total.setScaled(total, -1);
  if (!oriented) addRayFromOrigin(total, finding);
  addRayFromOrigin(centreOffset, finding);
}

/** The ray is tilted a little, since one that runs exactly along flush faces is slow to examine. */
function addRayFromOrigin(along: Vec3, finding: Finding): void {
  const length = along.length();
  direction.set(along.x + 0.0031 * length, along.y - 0.0047 * length, along.z + 0.0023 * length);
  if (confineDirection(direction)) addRay(direction, jumpPast(finding, direction, 0));
}
