// Whether a point is inside a tree's solids, by the signed crossings of a ray along x.
import {
  Face,
  HAS_CAVITY,
  HAS_SOLID,
  isLeaf,
  linkOf,
  MAX_DEPTH,
  STANDARD_DEGREE,
  STANDARD_K,
  Tree,
} from "@unclash/bvh-build/assembly/tree";
import { orient2d, orient3d, signOf } from "@unclash/math/assembly/predicates";
import { Vec3 } from "@unclash/math/assembly/vec3";

const stack = memory.data(4 * STANDARD_DEGREE * MAX_DEPTH, 4);

/**
 * Which side of an edge the ray passes, seen along x. A tie is broken as if the ray were moved a little along y and
 * far less along z, the same for both faces at an edge, so that no crossing is lost or counted twice.
 */
function sideOfEdge(from: Vec3, to: Vec3, point: Vec3): i32 {
  const side = orient2d(from.y, from.z, to.y, to.z, point.y, point.z);
  if (side !== 0) return side;
  return from.z !== to.z ? signOf(from.z - to.z) : signOf(to.y - from.y);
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

/** Exact for a point, in tree coordinates, that is not on a face; for one that is, either answer may come. */
export function insideSolid(tree: Tree, point: Vec3): bool {
  if (!tree.has(HAS_SOLID) || !withinBounds(tree, point)) return false;
  // Rounding to float32 keeps the order of a coordinate and a support, so these need no slack.
  const x = point.x - tree.centre().x;
  const y = f32x4.splat(f32(point.y - tree.centre().y));
  const z = f32x4.splat(f32(point.z - tree.centre().z));
  const heading = x < 0 ? -1 : 1;
  const start = f32x4.splat(f32(abs(x)));
  const aheadRow: usize = x < 0 ? 16 : 0;

  let winding = 0;
  store<u32>(stack, linkOf(tree.rootSlot(), STANDARD_DEGREE, STANDARD_K));
  for (let top = stack + 4; top !== stack; ) {
    top -= 4;
    const link = load<u32>(top);
    if (isLeaf(link)) {
      if (tree.leaf(link).side() !== 0) winding += crossing(tree, tree.leaf(link), point, heading);
      continue;
    }
    const node = tree.node(link);
    const inY = v128.and(f32x4.le(y, v128.load(node, 32)), f32x4.le(f32x4.neg(y), v128.load(node, 48)));
    const inZ = v128.and(f32x4.le(z, v128.load(node, 64)), f32x4.le(f32x4.neg(z), v128.load(node, 80)));
    const met = v128.and(v128.and(inY, inZ), f32x4.le(start, v128.load(node + aheadRow)));
    for (let hits = i32x4.bitmask(met); hits !== 0; hits &= hits - 1) {
      store<u32>(top, linkOf(node + 4 * ctz(hits), STANDARD_DEGREE, STANDARD_K));
      top += 4;
    }
  }
  // A negative count is a lobe that a shell turned inside out by crossing itself, unless cavities overlap there.
  return winding > 0 || (winding < 0 && !tree.has(HAS_CAVITY));
}
