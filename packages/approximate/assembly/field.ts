// The distance from a shape, in the builder's frame: about the whole shape's centre, in units of its diagonal.
import { Face, Tree } from "@unclash/bvh-build/assembly/tree";
import { Vec3 } from "@unclash/math/assembly/vec3";
import { Triangle } from "@unclash/narrowphase/assembly/triangle";
import { findNearest, gatherFacesNear } from "@unclash/simd-traverse/assembly/nearest";
import { insideSolid } from "@unclash/simd-traverse/assembly/winding";

let tree = changetype<Tree>(0);
/** Tree coordinates are `origin` plus `stretch` times the builder's. */
let stretch: f64 = 1;
const origin = changetype<Vec3>(memory.data(24, 8));
const inTree = changetype<Vec3>(memory.data(24, 8));

export function useTree(address: usize, x: f64, y: f64, z: f64, diagonal: f64): void {
  tree = changetype<Tree>(address);
  stretch = diagonal / tree.unit;
  origin.set(x / tree.unit, y / tree.unit, z / tree.unit);
}

export function isInside(point: Vec3): bool {
  inTree.setStep(origin, point, stretch);
  return insideSolid(tree, inTree);
}

/** As `findNearest`, which also leaves the face. */
export function distanceToFaces(point: Vec3, limit: f64, tolerance: f64): f64 {
  inTree.setStep(origin, point, stretch);
  return findNearest(tree, inTree, limit * stretch, tolerance * stretch) / stretch;
}

/** As `gatherFacesNear`. */
export function gatherFaces(out: usize, most: i32, point: Vec3, radius: f64): i32 {
  inTree.setStep(origin, point, stretch);
  return gatherFacesNear(out, most, tree, inTree, radius * stretch);
}

export function readFace(out: Triangle, face: Face): void {
  for (let k = 0; k < 3; k++) {
    out.corner(k).setDifference(tree.vertex(face.corner(k)), origin);
    out.corner(k).setScaled(out.corner(k), 1 / stretch);
  }
}
