// Whether a point is inside a tree's solids, by the signed crossings of a ray along x.
import {
  Face,
  HAS_CAVITY,
  HAS_SOLID,
  isLeaf,
  linkOf,
  MAX_DEPTH,
  rowStride,
  STANDARD_DEGREE,
  STANDARD_K,
  slotStride,
  Tree,
} from "@unclash/bvh-build/assembly/tree";
import { nudgedOrient2d, orient3d } from "@unclash/math/assembly/predicates";
import { Vec3 } from "@unclash/math/assembly/vec3";
import { TRIANGLE_BYTES, Triangle } from "@unclash/narrowphase/assembly/triangle";
import { trianglesIntersect } from "@unclash/narrowphase/assembly/triangle-intersect";
import { loadRow } from "./alignment";

export const OUTSIDE = 0;
export const INSIDE = 1;
export const ON_FACE = 2;

/** A step down leaves at most 15 links behind. */
const stack = memory.data(4 * 16 * MAX_DEPTH, 4);
const triangle = changetype<Triangle>(memory.data(TRIANGLE_BYTES, 16));
/** A point, as a triangle. */
const speck = changetype<Triangle>(memory.data(TRIANGLE_BYTES, 16));

/**
 * Which side of an edge the ray passes, seen along x. A tie is broken as if the ray were moved a little along y and
 * far less along z, the same for both faces at an edge, so that no crossing is lost or counted twice.
 */
function sideOfEdge(from: Vec3, to: Vec3, point: Vec3): i32 {
  return nudgedOrient2d(from.y, from.z, to.y, to.z, point.y, point.z);
}

/** 1 when the ray from `point`, with this sign of x, leaves the material through the face; -1 when it enters. */
function crossing(tree: Tree, face: Face, point: Vec3, heading: i32): i32 {
  const a = tree.vertex(face.corner(0));
  const b = tree.vertex(face.corner(1));
  const c = tree.vertex(face.corner(2));
  const turn = sideOfEdge(a, b, point);
  if (turn === 0 || sideOfEdge(b, c, point) !== turn || sideOfEdge(c, a, point) !== turn) return 0;
  return orient3d(a, b, c, point) === -turn * heading ? turn * heading * face.side() : 0;
}

/** Whether a point, in tree coordinates, may be in the box around the tree. @inline */
export function withinBounds(tree: Tree, point: Vec3): bool {
  const slack = 1e-15 * tree.magnitude;
  const centre = tree.centre();
  const half = tree.halfSize();
  return (
    abs(point.x - centre.x) <= half.x + slack &&
    abs(point.y - centre.y) <= half.y + slack &&
    abs(point.z - centre.z) <= half.z + slack
  );
}

function isOnFace(tree: Tree, face: Face, point: Vec3): bool {
  tree.readTriangle(triangle, face);
  for (let corner = 0; corner < 3; corner++) speck.corner(corner).copy(point);
  return trianglesIntersect(speck, triangle);
}

/** One bit for each of four slots, or for one unless `many`, whose box the ray meets. @inline */
function slotsMet(degree: i32, slots: usize, aheadRow: usize, start: v128, y: v128, z: v128): u32 {
  const many = degree !== 2;
  const row = rowStride(degree);
  const inY = v128.and(
    f32x4.le(y, loadRow(many, slots + 2 * row)),
    f32x4.le(f32x4.neg(y), loadRow(many, slots + 3 * row)),
  );
  const inZ = v128.and(
    f32x4.le(z, loadRow(many, slots + 4 * row)),
    f32x4.le(f32x4.neg(z), loadRow(many, slots + 5 * row)),
  );
  const met = i32x4.bitmask(v128.and(v128.and(inY, inZ), f32x4.le(start, loadRow(many, slots + aheadRow))));
  return many ? met : met & 1;
}

/**
 * Where a point, in tree coordinates, is: OUTSIDE, INSIDE or ON_FACE. Exact, but that without `findsFaces` a point on a
 * face gets either of the other two answers.
 * @inline
 */
export function locate(degree: i32, k: i32, findsFaces: bool, tree: Tree, point: Vec3): i32 {
  if (!(findsFaces || tree.has(HAS_SOLID)) || !withinBounds(tree, point)) return OUTSIDE;
  // Rounding to float32 keeps the order of a coordinate and a support, so these need no slack.
  const x = point.x - tree.centre().x;
  const y = f32x4.splat(f32(point.y - tree.centre().y));
  const z = f32x4.splat(f32(point.z - tree.centre().z));
  const heading = x < 0 ? -1 : 1;
  const start = f32x4.splat(f32(abs(x)));
  const aheadRow: usize = x < 0 ? rowStride(degree) : 0;

  let winding = 0;
  store<u32>(stack, linkOf(tree.rootSlot(), degree, k));
  for (let top = stack + 4; top !== stack; ) {
    top -= 4;
    const link = load<u32>(top);
    if (isLeaf(link)) {
      if (findsFaces && isOnFace(tree, tree.leaf(link), point)) return ON_FACE;
      if (tree.leaf(link).side() !== 0) winding += crossing(tree, tree.leaf(link), point, heading);
      continue;
    }
    const node = tree.node(link);
    let hits = slotsMet(degree, node, aheadRow, start, y, z);
    if (degree !== 4) {
      const step = degree === 2 ? 1 : 4;
      for (let first = step; first < degree; first += step) {
        hits |= slotsMet(degree, node + slotStride(degree, k) * first, aheadRow, start, y, z) << first;
      }
    }
    for (; hits !== 0; hits &= hits - 1) {
      store<u32>(top, linkOf(node + slotStride(degree, k) * ctz(hits), degree, k));
      top += 4;
    }
  }
  // A negative count is a lobe that a shell turned inside out by crossing itself, unless cavities overlap there.
  return winding > 0 || (winding < 0 && !tree.has(HAS_CAVITY)) ? INSIDE : OUTSIDE;
}

/** For a standard tree. Exact for a point that is not on a face; for one that is, either answer may come. */
export function insideSolid(tree: Tree, point: Vec3): bool {
  return locate(STANDARD_DEGREE, STANDARD_K, false, tree, point) === INSIDE;
}

/** @inline */
function locateByK(degree: i32, tree: Tree, point: Vec3): i32 {
  if (tree.k === 6) return locate(degree, 6, false, tree, point);
  if (tree.k === 14) return locate(degree, 14, false, tree, point);
  return tree.k === 18 ? locate(degree, 18, false, tree, point) : locate(degree, 26, false, tree, point);
}

export function insideSolidOfAnyLayout(tree: Tree, point: Vec3): bool {
  if (tree.degree === 2) return locateByK(2, tree, point) === INSIDE;
  return (tree.degree === 4 ? locateByK(4, tree, point) : locateByK(16, tree, point)) === INSIDE;
}
