// Plates: for each slot of a standard tree, the slab across its faces' mean normal. On a smooth surface a DOP is as
// loose as it is wide, but a plate only as thick as the surface bends, so bounds from plates leave a number of
// candidates that hardly grows with the fineness of the mesh.
import {
  isLeaf,
  linkOf,
  MAX_DEPTH,
  nodeBytes,
  STANDARD_DEGREE,
  STANDARD_K,
  TREE_HEADER_BYTES,
  Tree,
} from "@unclash/bvh-build/assembly/tree";
import { greater, Vec3, vec3At } from "@unclash/math/assembly/vec3";

export const PLATES_BYTES = 80;
/** Covers the float32 rounding of one level's reach, in a tree whose radius is below 2. */
const ROUNDING: f32 = 1e-6;

/** The plates of a node's four slots, one a lane, about the tree's centre. A normal has length 1 or 0. */
@unmanaged
export class Plates {
  x: v128;
  y: v128;
  z: v128;
  along: v128;
  against: v128;

  /**
   * How far the slots of `node` reach along a direction, but for rounding. The direction is a multiple of the normal,
   * which the plate bounds, plus a remainder, which the slot's box bounds.
   * @inline
   */
  reach(node: usize, x: v128, y: v128, z: v128): v128 {
    const share = f32x4.add(f32x4.add(f32x4.mul(x, this.x), f32x4.mul(y, this.y)), f32x4.mul(z, this.z));
    const inX = boxReach(f32x4.sub(x, f32x4.mul(share, this.x)), v128.load(node), v128.load(node, 16));
    const inY = boxReach(f32x4.sub(y, f32x4.mul(share, this.y)), v128.load(node, 32), v128.load(node, 48));
    const inZ = boxReach(f32x4.sub(z, f32x4.mul(share, this.z)), v128.load(node, 64), v128.load(node, 80));
    return f32x4.add(f32x4.add(inX, inY), f32x4.add(inZ, boxReach(share, this.along, this.against)));
  }
}

/** The reach of an interval along a multiple of its axis. @inline */
function boxReach(multiple: v128, along: v128, against: v128): v128 {
  return f32x4.mul(f32x4.abs(multiple), v128.bitselect(against, along, i32x4.shr_s(multiple, 31)));
}

/** `all` is the address of a tree's plates, which come in the order of its nodes. @inline */
export function platesOf(all: usize, tree: Tree, node: usize): Plates {
  const index = u32(node - changetype<usize>(tree) - TREE_HEADER_BYTES) / nodeBytes(STANDARD_DEGREE, STANDARD_K);
  return changetype<Plates>(all + PLATES_BYTES * index);
}

/** For each depth, the sum of the faces' normals so far, each as long as its area. */
const sums = memory.data(24 * (MAX_DEPTH + 2), 8);
const edge = changetype<Vec3>(memory.data(24, 8));
const normal = changetype<Vec3>(memory.data(24, 8));
const reaches = memory.data(32, 16);

/** Writes a slot's plate: across `normal`, around the faces and plates of the node that it leads to. */
function writePlate(slot: usize, all: usize, tree: Tree, node: usize): void {
  normal.normalize();
  normal.set(f32(normal.x), f32(normal.y), f32(normal.z));
  const x = f32x4.splat(f32(normal.x));
  const y = f32x4.splat(f32(normal.y));
  const z = f32x4.splat(f32(normal.z));
  const below = platesOf(all, tree, node);
  v128.store(reaches, below.reach(node, x, y, z));
  v128.store(reaches, below.reach(node, f32x4.neg(x), f32x4.neg(y), f32x4.neg(z)), 16);
  let along: f64 = -Infinity;
  let against: f64 = -Infinity;
  for (let lane: usize = 0; lane < 16; lane += 4) {
    const link = linkOf(node + lane, STANDARD_DEGREE, STANDARD_K);
    for (let k = 0; isLeaf(link) && k < 3; k++) {
      edge.setDifference(tree.vertex(tree.leaf(link).corner(k)), tree.centre());
      along = greater(along, edge.dot(normal));
      against = greater(against, -edge.dot(normal));
    }
    if (isLeaf(link) || link === 0) continue;
    along = greater(along, load<f32>(reaches + lane));
    against = greater(against, load<f32>(reaches + lane, 16));
  }
  for (let axis = 0; axis < 3; axis++) store<f32>(slot + 16 * axis, f32(normal.component(axis)));
  store<f32>(slot, f32(along) + ROUNDING, 48);
  store<f32>(slot, f32(against) + ROUNDING, 64);
}

/** Fits the plates of a node and of all below it, and leaves the sum of their normals in `sum`. */
function fitNode(all: usize, tree: Tree, node: usize, sum: Vec3): void {
  const part = vec3At(changetype<usize>(sum) + 24);
  const plates = changetype<usize>(platesOf(all, tree, node));
  // Faces and empty slots get no normal, which leaves them to their boxes.
  for (let row: usize = 0; row < usize(PLATES_BYTES); row += 16) v128.store(plates + row, f32x4.splat(0));
  sum.set(0, 0, 0);
  for (let lane: usize = 0; lane < 16; lane += 4) {
    const link = linkOf(node + lane, STANDARD_DEGREE, STANDARD_K);
    if (link === 0) continue;
    if (isLeaf(link)) {
      const face = tree.leaf(link);
      edge.setDifference(tree.vertex(face.corner(1)), tree.vertex(face.corner(0)));
      part.setDifference(tree.vertex(face.corner(2)), tree.vertex(face.corner(0)));
      part.setCross(edge, part);
    } else {
      fitNode(all, tree, tree.node(link), part);
      normal.copy(part);
      writePlate(plates + lane, all, tree, tree.node(link));
    }
    // Winding may be mixed, and the two sides of a thin wall should add up.
    sum.setStep(sum, part, copysign(1.0, sum.dot(part)));
  }
}

/** `all` needs PLATES_BYTES for each node, and for one more. */
export function fitPlates(all: usize, tree: usize): void {
  fitNode(all, changetype<Tree>(tree), changetype<Tree>(tree).rootSlot(), vec3At(sums));
}
