// The kernel that builds trees. JavaScript owns every buffer but the finished tree.
import { vec3At } from "@unclash/math/assembly/vec3";
import { assembleTree } from "./assemble";
import { writeItems } from "./items";
import { planTree } from "./plan";
import { measureSource, Source } from "./source";
import { splitBySurfaceArea } from "./split-sah";
import { Tree } from "./tree";

/** `items` needs 32 bytes a triangle. */
export function listItems(source: usize, items: usize): void {
  const mesh = changetype<Source>(source);
  measureSource(mesh);
  writeItems(items, mesh);
}

/** `out` needs 4 * degree bytes an item. Returns the number of nodes. */
export function planBySurfaceArea(out: usize, items: usize, count: u32, degree: i32): u32 {
  return planTree(out, items, count, degree, splitBySurfaceArea);
}

/** `scratch` needs four bytes a vertex. Returns the address of the tree. */
export function assemble(source: usize, plan: usize, nodeCount: u32, degree: i32, k: i32, scratch: usize): usize {
  const mesh = changetype<Source>(source);
  measureSource(mesh);
  return changetype<usize>(assembleTree(mesh, plan, nodeCount, degree, k, scratch));
}

/** Writes the mesh back: 24 bytes a vertex to `positions`, and 12 a triangle, in the caller's order, to `indices`. */
export function extractMesh(address: usize, positions: usize, indices: usize): void {
  const tree = changetype<Tree>(address);
  for (let vertex: u32 = 0; vertex < tree.vertexCount; vertex++) {
    vec3At(positions + 24 * vertex).setScaled(tree.vertex(vertex), tree.unit);
  }
  for (let index: u32 = 0; index < tree.faceCount; index++) {
    const face = tree.face(index);
    for (let corner = 0; corner < 3; corner++) store<u32>(indices + 12 * face.id() + 4 * corner, face.corner(corner));
  }
}
