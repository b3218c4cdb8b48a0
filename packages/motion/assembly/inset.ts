// For each vertex of a tree, a direction that leads out of all faces around it. Moving the vertices a hair against
// these parts bodies that touch, exact fits too, and opens no crack in the surface. A vertex without such a direction
// is pinched, and src/sweep/pinches.ts works out how to cut it off.
import { Tree } from "@unclash/bvh-build/assembly/tree";
import { Vec3, vec3At } from "@unclash/math/assembly/vec3";
import { nextCorner, TRIANGLE_BYTES, Triangle } from "@unclash/narrowphase/assembly/triangle";

const INSET_BYTES = 32;
export const LONGEST_INSET: f64 = 4;
const USUAL_INSET: f64 = 2;
/** How far every face should retreat, at least. */
const LEAST_RETREAT: f64 = 0.5;
const MAX_PASSES = 6;
const CUT_BYTES = 56;

@unmanaged
export class Inset extends Vec3 {
  onSolid: bool;
  isPinched: bool;
  /** Once a pinched vertex is cut: the address of a cut for each face of a solid around it. */
  cuts: usize;

  /** A cut is the move to the new end of the edge to the face's next corner, one for its other edge, and its number. */
  cutOf(face: u32, edge: i32): Vec3 {
    let cut = this.cuts;
    while (load<f64>(cut, 48) !== f64(face)) cut += CUT_BYTES;
    return vec3At(cut + 24 * edge);
  }
}

/** @inline */
export function insetAt(insets: usize, vertex: u32): Inset {
  return changetype<Inset>(insets + INSET_BYTES * vertex);
}

const triangle = changetype<Triangle>(memory.data(TRIANGLE_BYTES, 16));
const outward = changetype<Vec3>(memory.data(24, 8));
const first = changetype<Vec3>(memory.data(24, 8));
const second = changetype<Vec3>(memory.data(24, 8));

/** Fills `triangle` and `outward`. Returns false for a face without area. */
function readFace(tree: Tree, index: u32): bool {
  tree.readTriangle(triangle, tree.face(index));
  triangle.normal(outward);
  if (tree.face(index).side() < 0) outward.setScaled(outward, -1);
  return outward.normalize() > 1e-140;
}

function addNormalsByAngle(insets: usize, tree: Tree): void {
  for (let index: u32 = 0; index < tree.faceCount; index++) {
    if (!readFace(tree, index)) continue;
    for (let k = 0; k < 3; k++) {
      first.setDifference(triangle.cornerAfter(k), triangle.corner(k));
      second.setDifference(triangle.cornerAfter(nextCorner(k)), triangle.corner(k));
      const cosine = first.dot(second) / (first.length() * second.length());
      const inset = insetAt(insets, tree.face(index).corner(k));
      inset.setStep(inset, outward, Math.acos(max(-1.0, min(1.0, cosine))));
      if (tree.face(index).side() !== 0) inset.onSolid = true;
    }
  }
}

/** Bends each direction until the faces around it retreat by `least`. Returns whether all did so already. */
function relax(insets: usize, tree: Tree, least: f64): bool {
  let settled = true;
  for (let index: u32 = 0; index < tree.faceCount; index++) {
    if (!readFace(tree, index)) continue;
    for (let k = 0; k < 3; k++) {
      const inset = insetAt(insets, tree.face(index).corner(k));
      const retreat = inset.dot(outward);
      if (retreat >= least) continue;
      inset.setStep(inset, outward, 1.5 * least - retreat);
      settled = false;
    }
  }
  return settled;
}

function markPinches(insets: usize, tree: Tree): bool {
  let any = false;
  for (let index: u32 = 0; index < tree.faceCount; index++) {
    if (tree.face(index).side() === 0 || !readFace(tree, index)) continue;
    for (let k = 0; k < 3; k++) {
      const inset = insetAt(insets, tree.face(index).corner(k));
      if (inset.dot(outward) >= 0.5 * LEAST_RETREAT) continue;
      inset.isPinched = true;
      any = true;
    }
  }
  return any;
}

/** `insets` needs INSET_BYTES for each vertex. Returns whether any is pinched. */
export function fitInsets(insets: usize, address: usize): bool {
  const tree = changetype<Tree>(address);
  memory.fill(insets, 0, INSET_BYTES * tree.vertexCount);
  addNormalsByAngle(insets, tree);
  for (let vertex: u32 = 0; vertex < tree.vertexCount; vertex++) {
    const inset = insetAt(insets, vertex);
    inset.setScaled(inset, USUAL_INSET / max(1e-9, inset.length()));
  }
  let settled = false;
  for (let pass = 0; pass < MAX_PASSES && !settled; pass++) settled = relax(insets, tree, LEAST_RETREAT);
  // The two sides of a seam cannot both retreat, but neither need advance.
  for (let pass = 0; pass < 2 && !settled; pass++) settled = relax(insets, tree, 0);
  for (let vertex: u32 = 0; vertex < tree.vertexCount; vertex++) {
    const inset = insetAt(insets, vertex);
    inset.setScaled(inset, LONGEST_INSET / max(LONGEST_INSET, inset.length()));
  }
  return markPinches(insets, tree);
}

export function isPinched(insets: usize, vertex: u32): bool {
  return insetAt(insets, vertex).isPinched;
}

export function linkCuts(insets: usize, vertex: u32, cuts: usize): void {
  insetAt(insets, vertex).cuts = cuts;
}
