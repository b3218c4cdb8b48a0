// A straight path against the open surfaces of one body.
import {
  isLeaf,
  linkOf,
  MAX_DEPTH,
  STANDARD_DEGREE,
  STANDARD_K,
  supportOf,
  Tree,
} from "@unclash/bvh-build/assembly/tree";
import { orient3d } from "@unclash/math/assembly/predicates";
import { Vec3, vec3At } from "@unclash/math/assembly/vec3";
import { TRIANGLE_BYTES, Triangle } from "@unclash/narrowphase/assembly/triangle";
import { closestOfTriangles } from "@unclash/narrowphase/assembly/triangle-closest";
import { inFrameOf, treeOf, unitOf } from "./bodies";
import { isFold, SAME_LAYER } from "./fold";
import { epsilon, spend } from "./search";

const stack = memory.data(4 * STANDARD_DEGREE * MAX_DEPTH, 4);
const face = changetype<Triangle>(memory.data(TRIANGLE_BYTES, 16));
/** Segments, as triangles with a repeated corner. */
const path = changetype<Triangle>(memory.data(TRIANGLE_BYTES, 16));
const rim = changetype<Triangle>(memory.data(TRIANGLE_BYTES, 16));
const normal = changetype<Vec3>(memory.data(24, 8));
const unused = changetype<Vec3>(memory.data(24, 8));

/** Set by `trace`: 1 when the path passes through the surfaces an odd number of times. */
export let crossingParity: u32 = 0;
/** Set by `trace`: the share of the path that comes before its last passage, or 0 if it has none. */
export let lastPassage: f64 = 0;

/** Whether coinciding layers, as of a two-sided sheet, count as one. Their folds then have to count as open edges. */
let mergesLayers = false;
/** Whether a path has passed through coinciding layers since `setMergesLayers`. */
export let metLayers = false;

const MAX_PASSAGES = 16;
/** For each face passed so far, its unit normal and how far along the path that was. */
const passages = memory.data(32 * MAX_PASSAGES, 8);
let passageCount = 0;

export function setMergesLayers(merges: bool): void {
  mergesLayers = merges;
  metLayers = false;
}

/** Counts the passage through `face`. Returns false if there are too many to tell layers apart. */
function countPassage(nearness: f64): bool {
  face.normal(normal);
  normal.normalize();
  unused.setDifference(face.corner(0), path.corner(0));
  const height = unused.dot(normal);
  unused.setDifference(path.corner(1), path.corner(0));
  const share = height / unused.dot(normal);
  const along = share * unused.length();
  if (share > lastPassage) lastPassage = min(share, 1);
  let repeated = false;
  for (let index = 0; index < passageCount; index++) {
    // A path that clips a crease also passes two faces in one place, but those are not parallel.
    unused.setCross(normal, vec3At(passages + 32 * index));
    const inOnePlace = abs(load<f64>(passages + 32 * index, 24) - along) <= nearness;
    repeated = repeated || (inOnePlace && unused.lengthSquared() <= SAME_LAYER);
  }
  metLayers = metLayers || repeated;
  if (!(repeated && mergesLayers)) crossingParity ^= 1;
  if (passageCount === MAX_PASSAGES) return !mergesLayers;
  vec3At(passages + 32 * passageCount).copy(normal);
  store<f64>(passages + 32 * passageCount++, along, 24);
  return true;
}

function pathMayReach(tree: Tree, slot: usize, reach: f64): bool {
  for (let axis = 0; axis < 3; axis++) {
    const from = path.corner(0).component(axis) - tree.centre().component(axis);
    const to = path.corner(1).component(axis) - tree.centre().component(axis);
    if (min(from, to) - reach > supportOf(slot, STANDARD_DEGREE, 2 * axis)) return false;
    if (-max(from, to) - reach > supportOf(slot, STANDARD_DEGREE, 2 * axis + 1)) return false;
  }
  return true;
}

/** 1 when the path goes through the face, 0 when it misses, and -1 when it grazes it, so that nothing can be said. */
function passage(): i32 {
  const from = path.corner(0);
  const to = path.corner(1);
  const start = orient3d(face.corner(0), face.corner(1), face.corner(2), from);
  const end = orient3d(face.corner(0), face.corner(1), face.corner(2), to);
  if (start === end) return 0;
  const first = orient3d(from, to, face.corner(0), face.corner(1));
  const second = orient3d(from, to, face.corner(1), face.corner(2));
  const third = orient3d(from, to, face.corner(2), face.corner(0));
  if (first * second < 0 || second * third < 0 || third * first < 0) return 0;
  return start * end * first * second * third === 0 ? -1 : 1;
}

/**
 * Counts the crossings of a path that is nudged, by less than epsilon and always alike, out of the planes of flush
 * faces. Returns the path's distance from the surfaces' open edges, up to `reach`, or 0 if the count is unsure.
 */
export function trace(isA: bool, from: Vec3, to: Vec3, reach: f64): f64 {
  spend(0.5);
  const tree = treeOf(isA);
  unused.set(0.5377, 0.3188, 0.7254);
  path.corner(0).setStep(inFrameOf(isA, from), unused, epsilon / unitOf(isA));
  path.corner(1).setStep(inFrameOf(isA, to), unused, epsilon / unitOf(isA));
  path.corner(2).copy(path.corner(1));
  crossingParity = 0;
  lastPassage = 0;
  passageCount = 0;
  let clearance = reach / unitOf(isA);
  store<usize>(stack, tree.rootSlot());
  for (let top = stack + 4; top !== stack; ) {
    top -= 4;
    const slot = load<usize>(top);
    const link = linkOf(slot, STANDARD_DEGREE, STANDARD_K);
    if (link === 0 || !pathMayReach(tree, slot, clearance)) continue;
    if (!isLeaf(link)) {
      for (let lane = 0; lane < STANDARD_DEGREE; lane++, top += 4) store<usize>(top, tree.node(link) + 4 * lane);
      continue;
    }
    if (tree.leaf(link).side() !== 0) continue;
    tree.readTriangle(face, tree.leaf(link));
    const passed = passage();
    if (passed < 0) return 0;
    if (passed > 0 && !countPassage(epsilon / unitOf(isA))) return 0;
    const open = tree.leaf(link).openEdges();
    for (let edges: u32 = mergesLayers ? 7 : open; edges !== 0; edges &= edges - 1) {
      rim.corner(0).copy(face.corner(ctz(edges)));
      rim.corner(1).copy(face.cornerAfter(ctz(edges)));
      rim.corner(2).copy(rim.corner(1));
      const distance = sqrt(closestOfTriangles(unused, unused, path, rim));
      if (distance >= clearance) continue;
      if (((open >> ctz(edges)) & 1) !== 0 || isFold(tree, rim.corner(0), rim.corner(1))) clearance = distance;
    }
  }
  return clearance * unitOf(isA);
}
