// What src/faces.ts reads of a tree.
import { Tree } from "@unclash/bvh-build/assembly/tree";

export function faceCount(tree: usize): u32 {
  return changetype<Tree>(tree).faceCount;
}

export function faceCorner(tree: usize, face: u32, k: i32): u32 {
  return changetype<Tree>(tree).face(face).corner(k);
}

export function faceSide(tree: usize, face: u32): i32 {
  return changetype<Tree>(tree).face(face).side();
}

export function vertexAddress(tree: usize, vertex: u32): usize {
  return changetype<usize>(changetype<Tree>(tree).vertex(vertex));
}

export function faceId(tree: usize, face: u32): u32 {
  return changetype<Tree>(tree).face(face).id();
}
