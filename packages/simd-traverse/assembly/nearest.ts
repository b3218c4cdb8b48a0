// The point of a tree's faces that is nearest to a given point.
import { DIRECTIONS_BYTES, Directions } from "@unclash/bv/assembly/dop";
import { SUPPORTS_BYTES } from "@unclash/bv/assembly/dop-fit";
import { Face, isLeaf, linkOf, MAX_DEPTH, STANDARD_DEGREE, STANDARD_K, Tree } from "@unclash/bvh-build/assembly/tree";
import { Vec3 } from "@unclash/math/assembly/vec3";
import { TRIANGLE_BYTES, Triangle } from "@unclash/narrowphase/assembly/triangle";
import { closestOnTriangle } from "@unclash/narrowphase/assembly/triangle-closest";
import { BLEND_ROUNDING, FAR } from "./alignment";
import { fenced } from "./lanes";

/** Entries are a link and a float32 bound on its squared distance. */
const stack = memory.data(8 * STANDARD_DEGREE * MAX_DEPTH, 8);
const directions = changetype<Directions>(memory.data(DIRECTIONS_BYTES, 16));
let directionsFilled = false;
/** The point's own supports, rounded inward. */
const supports = memory.data(SUPPORTS_BYTES, 16);
const bounds = memory.data(16, 16);
const triangle = changetype<Triangle>(memory.data(TRIANGLE_BYTES, 16));
const candidate = changetype<Vec3>(memory.data(24, 8));

/** The answer of the last `findNearest`; no face when nothing was within its limit. */
export const nearestPoint = changetype<Vec3>(memory.data(24, 8));
export let nearestFace = changetype<Face>(0);

/** How many nodes and faces it looked at, for callers that count their work. */
export let nearestVisits: u32 = 0;

function projectPoint(tree: Tree, point: Vec3): void {
  if (!directionsFilled) directions.fill(STANDARD_K);
  directionsFilled = true;
  candidate.setDifference(point, tree.centre());
  const magnitude = candidate.magnitude();
  if (magnitude > FAR) candidate.setScaled(candidate, FAR / magnitude);
  const slack = f32x4.splat(f32(0.5 * BLEND_ROUNDING * min(FAR, magnitude)));
  const x = f32x4.splat(f32(candidate.x));
  const y = f32x4.splat(f32(candidate.y));
  const z = f32x4.splat(f32(candidate.z));
  for (let first = 0; first < STANDARD_K; first += 4) {
    v128.store(supports + 4 * first, f32x4.sub(directions.project(first, x, y, z), slack));
  }
}

/** The square of the point's distance from one slab of each of a node's slots. @inline */
function slabGapSquared(node: usize, axis: i32): v128 {
  const beyond = f32x4.sub(v128.load32_splat(supports + 8 * axis), v128.load(node + 32 * axis));
  const before = f32x4.sub(v128.load32_splat(supports + 8 * axis + 4), v128.load(node + 32 * axis + 16));
  const gap = f32x4.pmax(f32x4.pmax(beyond, before), f32x4.splat(0));
  return f32x4.mul(gap, gap);
}

/** @inline */
function pairGapSquared(node: usize, first: i32, second: i32): v128 {
  return f32x4.add(slabGapSquared(node, first), slabGapSquared(node, second));
}

/** The axes hold four perpendicular triples, each a box around the DOP, and four corner slabs. @inline */
function distanceSquaredToSlots(node: usize): v128 {
  const x = slabGapSquared(node, 0);
  const y = slabGapSquared(node, 1);
  const inPlane = fenced(f32x4.add(x, y));
  const aboutZ = fenced(f32x4.add(slabGapSquared(node, 2), f32x4.pmax(inPlane, pairGapSquared(node, 7, 8))));
  const aboutY = fenced(f32x4.pmax(aboutZ, f32x4.add(y, pairGapSquared(node, 9, 10))));
  const boxes = fenced(f32x4.pmax(aboutY, f32x4.add(x, pairGapSquared(node, 11, 12))));
  const most = fenced(f32x4.pmax(boxes, f32x4.pmax(slabGapSquared(node, 3), slabGapSquared(node, 4))));
  return f32x4.pmax(most, f32x4.pmax(slabGapSquared(node, 5), slabGapSquared(node, 6)));
}

/** Slots whose bound is this or more hold nothing that is nearer than `distance` by more than `tolerance`. @inline */
function cutoffFor(distance: f64, tolerance: f64): f32 {
  const reach = distance - tolerance;
  return reach > 0 ? f32(min(3e38, reach * reach * (1 + 1e-6) + 1e-37)) : 0;
}

/**
 * Returns the distance from `point` to `nearestPoint`, or `limit` if no face is found nearer than that. The true
 * distance is at most `tolerance` less. All in tree coordinates.
 */
export function findNearest(tree: Tree, point: Vec3, limit: f64, tolerance: f64): f64 {
  projectPoint(tree, point);
  nearestFace = changetype<Face>(0);
  nearestVisits = 0;
  let leastSquared = limit * limit;
  let cutoff = cutoffFor(limit, tolerance);
  store<u32>(stack, linkOf(tree.rootSlot(), STANDARD_DEGREE, STANDARD_K));
  store<f32>(stack, 0, 4);
  for (let top = stack + 8; top !== stack; ) {
    top -= 8;
    if (load<f32>(top, 4) >= cutoff) continue;
    nearestVisits++;
    const link = load<u32>(top);
    if (isLeaf(link)) {
      tree.readTriangle(triangle, tree.leaf(link));
      const squared = closestOnTriangle(candidate, point, triangle);
      if (squared < leastSquared) {
        leastSquared = squared;
        cutoff = cutoffFor(sqrt(squared), tolerance);
        nearestPoint.copy(candidate);
        nearestFace = tree.leaf(link);
      }
      continue;
    }
    // An empty slot's bound overflows to infinity, which is never below the cutoff.
    const node = tree.node(link);
    const squared = distanceSquaredToSlots(node);
    v128.store(bounds, squared);
    const base = top;
    for (let hits = i32x4.bitmask(f32x4.lt(squared, f32x4.splat(cutoff))); hits !== 0; hits &= hits - 1) {
      const bound = load<f32>(bounds + 4 * ctz(hits));
      let at = top;
      for (; at !== base && load<f32>(at - 4) < bound; at -= 8) store<u64>(at, load<u64>(at - 8));
      store<u32>(at, linkOf(node + 4 * ctz(hits), STANDARD_DEGREE, STANDARD_K));
      store<f32>(at, bound, 4);
      top += 8;
    }
  }
  return changetype<usize>(nearestFace) === 0 ? limit : sqrt(leastSquared);
}

/**
 * Writes to `out` every face within `radius` of `point`, and perhaps a few more. Returns their number, or -1 if that
 * would exceed `most`.
 */
export function gatherFacesNear(out: usize, most: i32, tree: Tree, point: Vec3, radius: f64): i32 {
  projectPoint(tree, point);
  const cutoff = f32x4.splat(cutoffFor(radius, 0));
  let count = 0;
  store<u32>(stack, linkOf(tree.rootSlot(), STANDARD_DEGREE, STANDARD_K));
  for (let top = stack + 4; top !== stack; ) {
    top -= 4;
    const link = load<u32>(top);
    if (isLeaf(link)) {
      if (count === most) return -1;
      store<Face>(out + 4 * count++, tree.leaf(link));
      continue;
    }
    const node = tree.node(link);
    for (let hits = i32x4.bitmask(f32x4.lt(distanceSquaredToSlots(node), cutoff)); hits !== 0; hits &= hits - 1) {
      store<u32>(top, linkOf(node + 4 * ctz(hits), STANDARD_DEGREE, STANDARD_K));
      top += 4;
    }
  }
  return count;
}
